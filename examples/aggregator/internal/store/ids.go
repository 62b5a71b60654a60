package store

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match"
)

// keepIDs tries again while it gives a new product an id that is known outside the batch.
func (b *batch) keepIDs(ctx context.Context) error {
	previous, err := b.readLedger(ctx)
	if err != nil {
		return err
	}
	ours := map[string]bool{}
	for _, a := range previous {
		ours[a.Product] = true
	}
	for {
		if b.moves, err = b.catalog.KeepIDs(ctx, match.Assignments(previous...)); err != nil {
			return err
		}
		var minted []string
		for p := range b.catalog.Products() {
			if !ours[p.ID] {
				minted = append(minted, p.ID)
			}
		}
		taken, err := Column[string](ctx, b.tx, `SELECT product FROM assignments WHERE product = ANY($1) UNION SELECT id FROM ids WHERE id = ANY($1)`, minted)
		if err != nil || len(taken) == 0 {
			return err
		}
		for _, id := range taken {
			previous = append(previous, match.Assignment{Product: id})
		}
	}
}

// readLedger returns the batch's last assignments, their ids' own entries, and those of the ended ids that may have its parts.
func (b *batch) readLedger(ctx context.Context) (ledger []match.Assignment, err error) {
	var ids []string
	for _, m := range b.before {
		ledger = append(ledger, m.Assignment)
		ids = append(ids, m.Product)
	}
	var keys []int64
	for _, own := range b.keys {
		keys = append(keys, own...)
	}
	const columns = `id, supplier, brand, mpn, condition, successor`
	var a match.Assignment
	rows, _ := b.tx.Query(ctx, `SELECT `+columns+` FROM ids WHERE id = ANY($1) UNION
		SELECT `+columns+` FROM unnest($2::bigint[]) key JOIN ids ON keys @> ARRAY[key] AND keys IS NOT NULL
		WHERE EXISTS (SELECT FROM ids WHERE keys IS NOT NULL)`, ids, keys)
	_, err = pgx.ForEachRow(rows, []any{&a.Product, &a.Supplier, &a.Part.Brand, &a.Part.MPN, &a.Part.Condition, &a.Successor}, func() error {
		ledger = append(ledger, a)
		b.knownIDs[a.Product] = true
		return nil
	})
	return ledger, err
}

// writeIDs stores the entries of the ids whose products have changed or ended.
func (b *batch) writeIDs(ctx context.Context) error {
	isPresent := map[string]bool{}
	isDue := map[string]bool{}
	for _, p := range b.changed {
		isPresent[p.ID] = true
		isDue[p.ID] = len(p.Offers) > 1
	}
	for _, id := range b.outdated {
		isDue[id] = true
	}
	var due [][]any
	var ids []string
	for a := range b.catalog.Ledger() {
		isBack := isPresent[a.Product] && b.knownIDs[a.Product]
		if a.SKU != "" || !isDue[a.Product] && !isBack {
			continue
		}
		var endedAt *time.Time
		var keys []int64
		if !isPresent[a.Product] {
			endedAt = new(time.Now())
			keys = b.keysOf(feed.Row{Supplier: a.Supplier, Brand: a.Part.Brand, MPN: a.Part.MPN})
		}
		ids = append(ids, a.Product)
		due = append(due, []any{a.Product, a.Supplier, a.Part.Brand, a.Part.MPN, string(a.Part.Condition), a.Successor, endedAt, keys})
	}
	if _, err := b.tx.Exec(ctx, `DELETE FROM ids WHERE id = ANY($1)`, ids); err != nil {
		return err
	}
	columns := []string{"id", "supplier", "brand", "mpn", "condition", "successor", "ended_at", "keys"}
	_, err := b.tx.CopyFrom(ctx, pgx.Identifier{"ids"}, columns, pgx.CopyFromRows(due))
	return err
}

// SuccessorOf follows an id that no product has through any number of merges. It is blank if that leads to no product.
func (s *Store) SuccessorOf(ctx context.Context, id string) (successor string, err error) {
	err = s.Pool.QueryRow(ctx, `WITH RECURSIVE chain AS (
			SELECT id, successor FROM ids WHERE id = $1 AND ended_at IS NOT NULL
			UNION SELECT next.id, next.successor FROM chain JOIN ids next ON next.id = chain.successor)
		SELECT coalesce(min(p.id), '') FROM chain JOIN products p ON p.id = chain.successor`, Text(id)).Scan(&successor)
	return successor, err
}
