package store

import (
	"context"
	"iter"

	"github.com/jackc/pgx/v5"

	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/postgres"
)

// Viewed yields a view of each of some products, such as (*postgres.Product).OnSale.
func Viewed(products iter.Seq2[*postgres.Product, error], view func(*postgres.Product) match.Product) iter.Seq2[match.Product, error] {
	return func(yield func(match.Product, error) bool) {
		for p, err := range products {
			if err != nil {
				yield(match.Product{}, err)
				return
			}
			if !yield(view(p), nil) {
				return
			}
		}
	}
}

// Samples returns a few new products that several suppliers have.
func (s *Store) Samples(ctx context.Context) ([]*postgres.Product, error) {
	ids, err := Column[string](ctx, s.Pool, `SELECT id FROM (SELECT * FROM products ORDER BY id LIMIT 500) p WHERE tier <> 'none' AND condition = 'new' LIMIT 5`)
	if err != nil {
		return nil, err
	}
	return s.Catalog.Products(ctx, ids...)
}

// SupplierNames returns those that list something.
func (s *Store) SupplierNames(ctx context.Context) ([]string, error) {
	return Column[string](ctx, s.Pool, `SELECT name FROM suppliers WHERE offers > 0 ORDER BY name`)
}

// WhenMatched calls read on a snapshot in which no match is due, after any that was.
func (s *Store) WhenMatched(ctx context.Context, read func(*postgres.Catalog) error) (err error) {
	for isDue := true; isDue && err == nil; {
		if _, err := s.Catalog.Match(ctx); err != nil {
			return err
		}
		err = pgx.BeginTxFunc(ctx, s.Pool, pgx.TxOptions{IsoLevel: pgx.RepeatableRead, AccessMode: pgx.ReadOnly}, func(tx pgx.Tx) error {
			// This comes before the snapshot, which a bulk match would not respect.
			if _, err := tx.Exec(ctx, `LOCK records IN ACCESS SHARE MODE`); err != nil {
				return err
			}
			status, err := s.Catalog.On(tx).MatchStatus(ctx)
			if isDue = status.Due; err != nil || isDue { // a feed came in meanwhile
				return err
			}
			return read(s.Catalog.On(tx))
		})
	}
	return err
}
