package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/report"
)

// A Product is a match.Product with what only the store knows of its stock.
type Product struct {
	match.Product
	Stock map[match.Ref]Sale
}

// eachProduct gives the products of a query's p, in the library's order. It reuses the product.
func eachProduct(ctx context.Context, q Querier, each func(*Product) error, from string, args ...any) error {
	p := Product{Stock: map[match.Ref]Sale{}}
	flush := func() error {
		if len(p.Offers) == 0 {
			return nil
		}
		p.RankOffers()
		return each(&p)
	}
	var next match.Product
	var o match.Offer
	var sale SaleScanner
	var row rowScanner
	var tier, link string
	targets := append([]any{
		&next.ID, &tier, &next.Condition, &next.Brand, &next.MPN, &next.Title, &link, &o.Reason, &o.UnsizedCase,
		&row.row.Backfill.GTIN, &row.row.Backfill.URL, &o.Inferred.Brand, &o.Inferred.MPN, &o.Inferred.Pack,
	}, append(sale.Targets(), row.targets()...)...)
	rows, _ := q.Query(ctx, `SELECT p.id, p.tier, p.condition, p.brand, p.mpn, p.title, a.link, a.reason, a.unsized_case, a.backfill_gtin, a.backfill_url,
			a.inferred_brand, a.inferred_mpn, a.inferred_pack, `+SaleColumns+`, `+qualified("o", rowColumns)+`
		FROM `+from+` p JOIN assignments a ON a.product = p.id JOIN offers o USING (supplier, sku) JOIN suppliers u ON u.name = o.supplier
		WHERE o.listed ORDER BY p.first_supplier, p.first_sku`, args...)
	_, err := pgx.ForEachRow(rows, targets, func() (err error) {
		if next.ID != p.ID {
			if err := flush(); err != nil {
				return err
			}
			next.Offers = p.Offers[:0]
			p.Product = next
			clear(p.Stock)
		}
		o.Row, err = row.result()
		state, saleErr := sale.Result()
		err = errors.Join(err, saleErr, p.Tier.UnmarshalText([]byte(tier)), o.Link.UnmarshalText([]byte(link)))
		p.Offers, p.Stock[match.RefOf(&o.Row)] = append(p.Offers, o), state
		return err
	})
	if err != nil {
		return err
	}
	return flush()
}

// Products returns those that have some ids.
func (s *Store) Products(ctx context.Context, ids []string) ([]Product, error) {
	return productsByID(ctx, s.Pool, ids)
}

func productsByID(ctx context.Context, q Querier, ids []string) (found []Product, err error) {
	err = eachProduct(ctx, q, func(p *Product) error {
		found = append(found, *p)
		p.Offers, p.Stock = nil, map[match.Ref]Sale{}
		return nil
	}, `(SELECT * FROM products WHERE id = ANY($1))`, ids)
	return found, err
}

// Product returns the product with an id.
func (s *Store) Product(ctx context.Context, id string) (*Product, error) {
	return productByID(ctx, s.Pool, id)
}

func productByID(ctx context.Context, q Querier, id string) (*Product, error) {
	found, err := productsByID(ctx, q, []string{Text(id)})
	if err != nil {
		return nil, err
	} else if len(found) == 0 {
		return nil, fmt.Errorf("product %.40q: %w", id, ErrNotFound)
	}
	return &found[0], nil
}

// Samples returns a few new products that several suppliers have.
func (s *Store) Samples(ctx context.Context) ([]Product, error) {
	ids, err := Column[string](ctx, s.Pool, `SELECT id FROM (SELECT * FROM products ORDER BY id LIMIT 500) p WHERE tier <> 'none' AND condition = 'new' LIMIT 5`)
	if err != nil {
		return nil, err
	}
	return s.Products(ctx, ids)
}

// Export writes the CSV of "partmatch match", after any match that is due.
func (s *Store) Export(ctx context.Context, w io.Writer) error {
	for done := false; !done; {
		if _, err := s.Rematch(ctx); err != nil {
			return err
		}
		err := pgx.BeginTxFunc(ctx, s.Pool, pgx.TxOptions{IsoLevel: pgx.RepeatableRead, AccessMode: pgx.ReadOnly}, func(tx pgx.Tx) error {
			if needed, err := s.needsMatch(ctx, tx); err != nil || needed { // a feed came in meanwhile
				return err
			}
			done = true
			extra, err := Column[string](ctx, tx, `SELECT DISTINCT json_object_keys(extra) FROM offers WHERE listed AND extra IS NOT NULL`)
			if err != nil {
				return err
			}
			slices.Sort(extra)
			csv := report.NewProductWriter(w, report.Options{Extra: extra})
			err = eachProduct(ctx, tx, func(p *Product) error { return csv.Write(&p.Product) }, `products`)
			return cmp.Or(err, csv.Flush())
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// IsEmpty reports whether no supplier lists anything.
func (s *Store) IsEmpty(ctx context.Context) (empty bool, err error) {
	err = s.Pool.QueryRow(ctx, `SELECT NOT EXISTS (SELECT FROM suppliers WHERE offers > 0)`).Scan(&empty)
	return empty, err
}
