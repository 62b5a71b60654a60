package store

import (
	"context"
	"errors"
	"iter"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/normalize"
)

// An Index is the stored catalog as a match.Index, for one request. Its products have only the stock that is on sale.
type Index struct {
	store      *Store
	normalizer *normalize.Normalizer
	loaded     map[string]*Product
}

// Index returns one under the present rules.
func (s *Store) Index(ctx context.Context) (*Index, error) {
	n, err := s.Normalizer(ctx)
	return &Index{s, n, map[string]*Product{}}, err
}

// Normalizer is part of match.Index.
func (x *Index) Normalizer() *normalize.Normalizer { return x.normalizer }

// Lookup is part of match.Index.
func (x *Index) Lookup(ctx context.Context, lookups ...match.Lookup) ([][]match.Entry, error) {
	found := make([][]match.Entry, len(lookups))
	queries := &pgx.Batch{}
	for i, l := range lookups {
		if len(l.Keys) == 0 {
			continue
		}
		operator := "&&"
		if l.All {
			operator = "@>"
		}
		var keys []string
		for _, key := range l.Keys {
			keys = append(keys, Text(key))
		}
		// The keys are read only after the sort, which may be of many more products.
		queries.Queue(`SELECT id, condition, keys FROM (SELECT id, first_supplier AS s, first_sku AS k FROM products WHERE keys `+operator+` $1
			ORDER BY 2, 3 LIMIT nullif($2, 0)) first JOIN products USING (id) ORDER BY s, k`, keys, l.Limit).Query(func(rows pgx.Rows) (err error) {
			found[i], err = pgx.CollectRows(rows, func(row pgx.CollectableRow) (e match.Entry, err error) {
				err = row.Scan(&e.ID, &e.Condition, &e.Keys)
				return e, err
			})
			return err
		})
	}
	err := pgx.BeginFunc(ctx, x.store.Pool, func(tx pgx.Tx) error {
		if _, err := tx.Exec(ctx, byIndex); err != nil {
			return err
		}
		return tx.SendBatch(ctx, queries).Close()
	})
	return found, err
}

// ProductsOf is part of match.Index.
func (x *Index) ProductsOf(ctx context.Context, entries ...match.Entry) (products []match.Product, err error) {
	var missing []string
	for _, e := range entries {
		if x.loaded[e.ID] == nil {
			missing = append(missing, e.ID)
		}
	}
	if len(missing) > 0 {
		found, err := x.store.Products(ctx, missing)
		if err != nil {
			return nil, err
		}
		for i := range found {
			x.loaded[found[i].ID] = &found[i]
		}
	}
	for _, e := range entries {
		if p := x.loaded[e.ID]; p != nil {
			products = append(products, p.OnSale())
		}
	}
	return products, nil
}

// Stored returns all that is known of a product that ProductsOf gave.
func (x *Index) Stored(id string) *Product { return x.loaded[id] }

// OnSale returns the product with each offer's stock as far as it can be trusted. Stock that a supplier never gave stays unknown.
func (p *Product) OnSale() match.Product {
	trusted := p.Product
	trusted.Offers = slices.Clone(p.Offers)
	for i := range trusted.Offers {
		if o := &trusted.Offers[i]; o.Stock.Level != feed.StockUnknown {
			o.Stock = p.Stock[match.RefOf(&o.Row)].OnSale
		}
	}
	return trusted
}

var errStopped = errors.New("the reader has stopped")

// AllOnSale yields every product, in the library's order.
func (s *Store) AllOnSale(ctx context.Context) iter.Seq2[match.Product, error] {
	return s.yieldProducts(ctx, (*Product).OnSale, `products`)
}

// SomeOnSale is AllOnSale for the first products whose id comes after one.
func (s *Store) SomeOnSale(ctx context.Context, after string, limit int) iter.Seq2[match.Product, error] {
	return s.yieldProducts(ctx, (*Product).OnSale, `(SELECT * FROM products WHERE id > $1 ORDER BY id LIMIT $2)`, Text(after), limit)
}

func (s *Store) yieldProducts(ctx context.Context, view func(*Product) match.Product, from string, args ...any) iter.Seq2[match.Product, error] {
	return func(yield func(match.Product, error) bool) {
		err := eachProduct(ctx, s.Pool, func(p *Product) error {
			if !yield(view(p), nil) {
				return errStopped
			}
			return nil
		}, from, args...)
		if err != nil && !errors.Is(err, errStopped) {
			yield(match.Product{}, err)
		}
	}
}
