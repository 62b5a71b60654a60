package store

import (
	"context"
	"iter"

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
