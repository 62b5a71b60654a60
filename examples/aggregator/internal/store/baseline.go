package store

import (
	"context"
	"iter"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/compare"
)

const baselineColumns = `product, brand, mpn, supplier, sku, cost_micros, currency, stock`

func (s *Store) allAsStated(ctx context.Context) iter.Seq2[match.Product, error] {
	return s.yieldProducts(ctx, func(p *Product) match.Product { return p.Product }, `products`)
}

// TakeBaseline makes the present prices and stock what Movements looks back to.
func (s *Store) TakeBaseline(ctx context.Context) error {
	return s.IfUnlocked(ctx, "baseline", func(conn *pgx.Conn) error {
		return pgx.BeginFunc(ctx, conn, func(tx pgx.Tx) error {
			if _, err := tx.Exec(ctx, `DELETE FROM baseline; UPDATE baseline_date SET taken_at = now()`); err != nil {
				return err
			}
			return copyInto(ctx, tx, "baseline", baselineColumns, func(add copier) error {
				for p, err := range s.allAsStated(ctx) {
					for i := 0; i < len(p.Offers) && err == nil; i++ {
						o := &p.Offers[i]
						err = add(p.ID, p.Brand, p.MPN, o.Supplier, o.SKU, o.UnitCost.Micros, o.UnitCost.Currency, o.Stock.String())
					}
					if err != nil {
						return err
					}
				}
				return nil
			})
		})
	})
}

// BaselineDate returns nil if no baseline has been taken.
func (s *Store) BaselineDate(ctx context.Context) (at *time.Time, err error) {
	err = s.Pool.QueryRow(ctx, `SELECT taken_at FROM baseline_date`).Scan(&at)
	return at, err
}

// Movements returns what has changed since the baseline.
func (s *Store) Movements(ctx context.Context, rates compare.Rates) ([]compare.Movement, error) {
	var p match.Product
	var suppliers, skus, currencies, stocks []string
	var costs []int64
	earlier := scanned(ctx, s.Pool, []any{&p.ID, &p.Brand, &p.MPN, &suppliers, &skus, &costs, &currencies, &stocks}, func() (_ match.Product, err error) {
		p.Offers = make([]match.Offer, len(skus))
		for i := 0; i < len(skus) && err == nil; i++ {
			o := &p.Offers[i]
			o.Supplier, o.SKU, o.UnitCost = suppliers[i], skus[i], feed.Money{Micros: costs[i], Currency: currencies[i]}
			o.Stock, err = feed.ParseStock(stocks[i])
		}
		return p, err
	}, `SELECT product, brand, mpn, array_agg(supplier), array_agg(sku), array_agg(cost_micros), array_agg(currency), array_agg(stock)
		FROM (SELECT * FROM baseline ORDER BY product, supplier, sku) b GROUP BY 1, 2, 3`)
	return compare.Since(earlier, s.allAsStated(ctx), rates)
}
