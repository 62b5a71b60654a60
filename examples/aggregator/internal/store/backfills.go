package store

import (
	"context"

	"github.com/partmatch/partmatch/feed/source"
	"github.com/partmatch/partmatch/match"

	"github.com/jackc/pgx/v5"

	"github.com/partmatch/partmatch/feed"
)

const saveBackfill = `INSERT INTO backfills (supplier, sku, mpn, gtin, url, from_file) VALUES ($1, $2, $3, $4, $5, $6)
	ON CONFLICT (supplier, sku) DO UPDATE SET mpn = $3, gtin = $4, url = $5, from_file = $6, tried_at = excluded.tried_at`

func storedBackfills(ctx context.Context, q Querier, where string, args ...any) (source.Backfills, error) {
	all := source.Backfills{}
	var ref source.Ref
	var saved source.SavedBackfill
	rows, _ := q.Query(ctx, `SELECT supplier, sku, mpn, gtin, url FROM (SELECT * FROM backfills WHERE gtin IS NOT NULL) b `+where, args...)
	_, err := pgx.ForEachRow(rows, []any{&ref.Supplier, &ref.SKU, &saved.MPN, &saved.GTIN, &saved.URL}, func() error {
		all[ref] = saved
		return nil
	})
	return all, err
}

// WithoutBarcode returns up to limit of a supplier's offers whose product page is worth reading.
// A page that gave no barcode is tried again after 30 days.
func (s *Store) WithoutBarcode(ctx context.Context, supplier string, limit int) (found []feed.Row, err error) {
	for row, err := range offerRows(ctx, s.Pool, `WHERE supplier = $1 AND listed AND NOT EXISTS (
		SELECT FROM backfills b WHERE (b.supplier, b.sku) = (o.supplier, o.sku) AND b.mpn IN ('', o.mpn)
			AND (b.gtin IS NOT NULL OR b.tried_at > now() - interval '30 days'))`, supplier) {
		if err != nil || len(found) == limit {
			return found, err
		}
		if source.NeedsBarcode(&row) {
			found = append(found, row)
		}
	}
	return found, nil
}

// SaveBackfills stores what product pages gave, a zero barcode meaning none.
func (s *Store) SaveBackfills(ctx context.Context, tried source.Backfills) error {
	ctx, cancel := afterwards(ctx) // slowly gathered, so kept even at shutdown
	defer cancel()
	return pgx.BeginFunc(ctx, s.Pool, func(tx pgx.Tx) error {
		b := &pgx.Batch{}
		var found []match.Ref
		for ref, saved := range tried {
			b.Queue(saveBackfill, ref.Supplier, ref.SKU, saved.MPN, saved.GTIN, Text(saved.URL), false)
			if !saved.GTIN.IsZero() {
				found = append(found, match.Ref(ref))
			}
		}
		if err := tx.SendBatch(ctx, b).Close(); err != nil {
			return err
		}
		return s.requestMatch(ctx, tx, found)
	})
}
