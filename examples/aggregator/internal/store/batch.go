package store

import (
	"context"
	"errors"
	"slices"

	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match"
)

// A BatchJob has one waiting batch matched, by whichever instance is free.
type BatchJob struct{}

// Kind names the job in River's tables.
func (BatchJob) Kind() string { return "match-batch" }

// InsertOpts leaves retries to the next MatchJob, which takes any batch that is left.
func (BatchJob) InsertOpts() river.InsertOpts {
	return river.InsertOpts{Queue: "match-batch", MaxAttempts: 1}
}

// A batch is whole components, being matched in one transaction.
type batch struct {
	tx     pgx.Tx
	offers refs
	junk   []int64
	isBulk bool

	linker   *match.Linker
	keys     map[match.Ref][]int64
	knownIDs map[string]bool // those that have an entry
	before   []lastMatch
	catalog  *match.Catalog
	moves    []match.Change

	changed  []storedProduct // those that are not stored as they are now
	outdated []string        // ids of stored products that changed or ended
	summary  Summary         // what it adds to the stored one
}

// MatchBatch matches one batch that nobody else is working on, if there is one.
func (s *Store) MatchBatch(ctx context.Context) (found bool, err error) {
	err = pgx.BeginFunc(ctx, s.Pool, func(tx pgx.Tx) error {
		if _, err := tx.Exec(ctx, `SELECT pg_advisory_xact_lock_shared(hashtextextended($1, 0))`, matchLock); err != nil {
			return err
		}
		b := &batch{tx: tx, keys: map[match.Ref][]int64{}, knownIDs: map[string]bool{}, summary: Summary{ByTier: map[string]int{}}}
		err := tx.QueryRow(ctx, `DELETE FROM batches WHERE id = (SELECT id FROM batches ORDER BY id LIMIT 1 FOR UPDATE SKIP LOCKED)
			RETURNING suppliers, skus, junk, is_bulk`).Scan(&b.offers.suppliers, &b.offers.skus, &b.junk, &b.isBulk)
		if found = err == nil; errors.Is(err, pgx.ErrNoRows) {
			return nil
		} else if err != nil {
			return err
		}
		return s.matchBatch(ctx, b)
	})
	return found, err
}

func (s *Store) matchBatch(ctx context.Context, b *batch) error {
	opts, err := s.matchOptionsWithDecisions(ctx, b.tx)
	if err != nil {
		return err
	}
	b.linker = match.NewLinker(opts)
	steps := []func(context.Context) error{
		b.match, b.keepIDs, b.compare, b.writeProducts, b.writeAssignments, b.writeKeys, b.writeIDs, b.followMerges,
	}
	for _, step := range steps {
		if err := step(ctx); err != nil {
			return err
		}
	}
	isLast, err := b.count(ctx)
	if err == nil && isLast {
		err = s.finishMatch(ctx, b)
	}
	if err != nil {
		return err
	}
	return s.announce(ctx, b.tx, b.changes(), isLast && b.isBulk)
}

func (b *batch) match(ctx context.Context) error {
	if _, err := b.tx.Exec(ctx, byIndex); err != nil {
		return err
	}
	rows, err := listedRows(ctx, b.tx, b.offers)
	if err != nil {
		return err
	}
	for i := range rows {
		b.keys[match.RefOf(&rows[i])] = b.keysOf(rows[i])
	}
	if b.before, err = lastMatchesOf(ctx, b.tx, b.offers); err != nil {
		return err
	}
	b.catalog, err = b.linker.Match(ctx, rows, convertKeys[match.LinkKey](b.junk)...)
	return err
}

// keysOf leaves out the offer's own key, which can be worked out.
func (b *batch) keysOf(row feed.Row) []int64 {
	own := match.RefOf(&row).LinkKey()
	return convertKeys[int64](slices.DeleteFunc(b.linker.Keys(row), func(key match.LinkKey) bool { return key == own }))
}

// count adds the batch to the stored summary. The other batches wait from here until its commit.
func (b *batch) count(ctx context.Context) (isLast bool, err error) {
	var total Summary
	err = b.tx.QueryRow(ctx, `UPDATE matching SET batches_left = batches_left - 1 RETURNING batches_left = 0, summary`).Scan(&isLast, &total)
	if err != nil {
		return false, err
	}
	total.add(b.summary)
	_, err = b.tx.Exec(ctx, `UPDATE matching SET summary = $1, matched_at = clock_timestamp()`, total)
	return isLast, err
}

// finishMatch also does at once what autovacuum would do too late for the next search.
func (s *Store) finishMatch(ctx context.Context, b *batch) error {
	tidy := `SELECT gin_clean_pending_list('products_keys')`
	if b.isBulk {
		tidy += `; ANALYZE (SKIP_LOCKED) products (id, keys), assignments (supplier, sku, product), link_keys (key)`
	}
	if _, err := b.tx.Exec(ctx, tidy); err != nil {
		return err
	}
	return request(ctx, b.tx, reviewTask)
}

// changes are what the channels must hear of. After a bulk match, a sweep finds all but the zeros.
func (b *batch) changes() (changes []change) {
	for _, id := range b.outdated {
		changes = append(changes, change{product: id, zero: true})
	}
	for i := 0; i < len(b.changed) && !b.isBulk; i++ {
		changes = append(changes, change{product: b.changed[i].ID})
	}
	return changes
}
