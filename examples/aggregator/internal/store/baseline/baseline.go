// Package baseline keeps the prices and stock that the change report looks back to.
package baseline

import (
	"context"
	"iter"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/partmatch/partmatch/examples/aggregator/internal/store"
	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/compare"
	"github.com/partmatch/partmatch/match/postgres"
)

func asStated(ctx context.Context, db *store.Store) iter.Seq2[match.Product, error] {
	return store.Viewed(db.Catalog.All(ctx), func(p *postgres.Product) match.Product { return p.Product })
}

// Take makes the present prices and stock the baseline.
func Take(ctx context.Context, db *store.Store) error {
	next, stop := iter.Pull2(asStated(ctx, db))
	defer stop()
	var p match.Product
	nextOffer := func() (values []any, err error) {
		if len(p.Offers) == 0 {
			if p, err, _ = next(); len(p.Offers) == 0 {
				return nil, err
			}
		}
		o := &p.Offers[0]
		p.Offers = p.Offers[1:]
		return []any{p.ID, p.Brand, p.MPN, o.Supplier, o.SKU, o.UnitCost.Micros, o.UnitCost.Currency, o.Stock.String()}, nil
	}
	return db.IfUnlocked(ctx, "baseline", func(conn *pgx.Conn) error {
		return pgx.BeginFunc(ctx, conn, func(tx pgx.Tx) error {
			if _, err := tx.Exec(ctx, `DELETE FROM baseline; UPDATE baseline_date SET taken_at = now()`); err != nil {
				return err
			}
			columns := []string{"product", "brand", "mpn", "supplier", "sku", "cost_micros", "currency", "stock"}
			_, err := tx.CopyFrom(ctx, pgx.Identifier{"baseline"}, columns, pgx.CopyFromFunc(nextOffer))
			return err
		})
	})
}

// Date returns nil if no baseline has been taken.
func Date(ctx context.Context, db *store.Store) (at *time.Time, err error) {
	err = db.Pool.QueryRow(ctx, `SELECT taken_at FROM baseline_date`).Scan(&at)
	return at, err
}

// Movements returns what has changed since the baseline.
func Movements(ctx context.Context, db *store.Store, rates compare.Rates) ([]compare.Movement, error) {
	var p match.Product
	var suppliers, skus, currencies, stocks []string
	var costs []int64
	earlier := store.Scanned(ctx, db.Pool, []any{&p.ID, &p.Brand, &p.MPN, &suppliers, &skus, &costs, &currencies, &stocks}, func() (_ match.Product, err error) {
		p.Offers = make([]match.Offer, len(skus))
		for i := 0; i < len(skus) && err == nil; i++ {
			o := &p.Offers[i]
			o.Supplier, o.SKU, o.UnitCost = suppliers[i], skus[i], feed.Money{Micros: costs[i], Currency: currencies[i]}
			o.Stock, err = feed.ParseStock(stocks[i])
		}
		return p, err
	}, `SELECT product, brand, mpn, array_agg(supplier), array_agg(sku), array_agg(cost_micros), array_agg(currency), array_agg(stock)
		FROM (SELECT * FROM baseline ORDER BY product, supplier, sku) b GROUP BY 1, 2, 3`)
	return compare.Since(earlier, asStated(ctx, db), rates)
}
