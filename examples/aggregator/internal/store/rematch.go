package store

import (
	"context"
	"errors"
	"fmt"
	"iter"

	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match"
)

// A MatchJob has the catalog matched, if it needs to be.
type MatchJob struct{}

// Kind names the job in River's tables.
func (MatchJob) Kind() string { return "match" }

// InsertOpts chooses the queue.
func (MatchJob) InsertOpts() river.InsertOpts {
	return river.InsertOpts{Queue: "match", MaxAttempts: 3}
}

// A Summary describes the last match. It is stored as JSON.
type Summary struct {
	Offers   int            `json:"offers"`
	Products int            `json:"products"`
	ByTier   map[string]int `json:"by_tier"`
	Merges   int            `json:"merges"`
	Splits   int            `json:"splits"`
	// Written counts the assignments that were new or changed.
	Written int `json:"written"`
}

func (s Summary) String() string {
	return fmt.Sprintf("%d offers in %d products: %d exact, %d verified, %d probable, %d with one supplier; %d merges, %d splits",
		s.Offers, s.Products, s.ByTier["exact"], s.ByTier["verified"], s.ByTier["probable"], s.ByTier["none"], s.Merges, s.Splits)
}

func (s *Store) requestMatch(ctx context.Context, tx pgx.Tx) error {
	if _, err := tx.Exec(ctx, `INSERT INTO requests (task) VALUES ('match')`); err != nil {
		return err
	}
	return s.Enqueue(ctx, tx, MatchJob{})
}

// InMatchLock runs a transaction during which no product changes.
func (s *Store) InMatchLock(ctx context.Context, do func(pgx.Tx) error) error {
	return s.Locked(ctx, "match", func(conn *pgx.Conn) error { return pgx.BeginFunc(ctx, conn, do) })
}

// needsMatch is true too where a newer library makes other keys from the same rules.
func (s *Store) needsMatch(ctx context.Context, q Querier) (needed bool, err error) {
	opts, err := s.matchOptions(ctx, q)
	if err != nil {
		return false, err
	}
	err = q.QueryRow(ctx, `SELECT EXISTS (SELECT FROM requests WHERE task = 'match') OR fingerprint NOT IN ('', $1) FROM matching`,
		opts.Normalizer.Fingerprint()).Scan(&needed)
	return needed, err
}

// Rematch brings the products up to date. It returns nil if they were.
func (s *Store) Rematch(ctx context.Context) (summary *Summary, err error) {
	if needed, err := s.needsMatch(ctx, s.Pool); err != nil || !needed {
		return nil, err
	}
	err = s.InMatchLock(ctx, func(tx pgx.Tx) error {
		if needed, err := s.needsMatch(ctx, tx); err != nil || !needed {
			return err
		}
		summary, err = s.rematch(ctx, tx)
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("matching: %w", err)
	}
	return summary, nil
}

func (s *Store) rematch(ctx context.Context, tx pgx.Tx) (*Summary, error) {
	// The requests go before anything is read: one that commits later stays, for the next match.
	if _, err := tx.Exec(ctx, `DELETE FROM requests WHERE task = 'match'`); err != nil {
		return nil, err
	}
	opts, errRules := s.matchOptions(ctx, tx)
	decisions, errDecisions := storedDecisions(ctx, tx)
	backfills, errBackfills := storedBackfills(ctx, tx)
	if err := errors.Join(errRules, errDecisions, errBackfills); err != nil {
		return nil, err
	}
	opts.Decisions = decisions
	catalog, err := match.Run(ctx, opts, backfills.Apply(offerRows(ctx, tx, `WHERE listed`)))
	if err != nil {
		return nil, err
	}
	moves, err := catalog.KeepIDs(ctx, storedAssignments(ctx, tx))
	if err != nil {
		return nil, err
	}
	stats := catalog.Stats()
	summary := &Summary{Offers: stats.Offers, Products: stats.Products, ByTier: map[string]int{}}
	for tier, n := range stats.ByTier {
		summary.ByTier[match.Tier(tier).String()] = n
	}
	w := &catalogWriter{tx: tx, catalog: catalog, summary: summary, moves: moves}
	for _, step := range []func(context.Context) error{w.compare, w.dropIndexes, w.writeProducts, w.writeAssignments, w.buildIndexes, w.followMerges, w.writeReview, w.tidy} {
		if err := step(ctx); err != nil {
			return nil, err
		}
	}
	if _, err := tx.Exec(ctx, `UPDATE matching SET fingerprint = $1, matched_at = clock_timestamp(), summary = $2`, opts.Normalizer.Fingerprint(), summary); err != nil {
		return nil, err
	}
	return summary, s.announce(ctx, tx, w.changes, w.isBulk())
}

// scanned streams a query's rows, each scanned into targets and then made into a value.
func scanned[T any](ctx context.Context, q Querier, targets []any, value func() (T, error), sql string, args ...any) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		rows, _ := q.Query(ctx, sql, args...) // the rows carry the error
		defer rows.Close()
		for rows.Next() && rows.Scan(targets...) == nil {
			if !yield(value()) {
				return
			}
		}
		if err := rows.Err(); err != nil {
			yield(*new(T), err)
		}
	}
}

func offerRows(ctx context.Context, q Querier, where string, args ...any) iter.Seq2[feed.Row, error] {
	var s rowScanner
	return scanned(ctx, q, s.targets(), s.result, `SELECT `+rowColumns+` FROM offers o `+where, args...)
}

func storedAssignments(ctx context.Context, q Querier) iter.Seq2[match.Assignment, error] {
	var a match.Assignment
	return scanned(ctx, q, []any{&a.Supplier, &a.SKU, &a.Product}, func() (match.Assignment, error) { return a, nil },
		`SELECT supplier, sku, product FROM assignments`)
}
