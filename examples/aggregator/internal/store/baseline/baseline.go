// Package baseline keeps the prices and stock that the change report looks back to, and those that it looked back to before.
package baseline

import (
	"context"
	"fmt"
	"iter"
	"slices"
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

// Take makes the present prices and stock the baseline. The one that was in use is kept as the other.
func Take(ctx context.Context, db *store.Store) error {
	next, stop := iter.Pull2(asStated(ctx, db))
	defer stop()
	var p match.Product
	var slot int16
	nextOffer := func() (values []any, err error) {
		if len(p.Offers) == 0 {
			if p, err, _ = next(); len(p.Offers) == 0 {
				return nil, err
			}
		}
		o := &p.Offers[0]
		p.Offers = p.Offers[1:]
		return []any{
			slot, p.ID, p.Brand, p.MPN, o.Supplier, o.SKU, o.UnitCost.Micros, o.UnitCost.Currency, o.Stock.String(), o.Units(), o.Core.Micros, breaksOf(o),
		}, nil
	}
	return db.IfUnlocked(ctx, "baseline", func(conn *pgx.Conn) error {
		return pgx.BeginFunc(ctx, conn, func(tx pgx.Tx) error {
			if _, err := tx.Exec(ctx, `UPDATE baseline_date SET is_in_use = NOT is_in_use`); err != nil {
				return err
			}
			err := tx.QueryRow(ctx, `UPDATE baseline_date SET taken_at = now(), has_terms = true WHERE is_in_use RETURNING slot`).Scan(&slot)
			if err != nil {
				return err
			}
			if _, err := tx.Exec(ctx, `DELETE FROM baseline WHERE slot = $1`, slot); err != nil {
				return err
			}
			columns := []string{"slot", "product", "brand", "mpn", "supplier", "sku", "cost_micros", "currency", "stock", "units", "core_micros", "breaks"}
			_, err = tx.CopyFrom(ctx, pgx.Identifier{"baseline"}, columns, pgx.CopyFromFunc(nextOffer))
			return err
		})
	})
}

// A storedBreak is a quantity, and its cost in millionths.
type storedBreak [2]int64

func breaksOf(o *match.Offer) (breaks []storedBreak) {
	for _, b := range o.Breaks {
		breaks = append(breaks, storedBreak{int64(b.From), b.Cost.Micros})
	}
	return breaks
}

// Dates say when the baselines were taken. Each is nil if there is no such baseline.
type Dates struct{ InUse, Other *time.Time }

// DatesOf returns those of the baselines.
func DatesOf(ctx context.Context, db *store.Store) (d Dates, err error) {
	err = db.Pool.QueryRow(ctx, `SELECT max(taken_at) FILTER (WHERE is_in_use), max(taken_at) FILTER (WHERE NOT is_in_use) FROM baseline_date`).
		Scan(&d.InUse, &d.Other)
	return d, err
}

// Use makes the kept baseline with a date the one in use.
func Use(ctx context.Context, db *store.Store, takenAt time.Time) error {
	return db.IfUnlocked(ctx, "baseline", func(conn *pgx.Conn) error {
		done, err := conn.Exec(ctx, `UPDATE baseline_date SET is_in_use = taken_at IS NOT DISTINCT FROM $1
			WHERE EXISTS (SELECT FROM baseline_date WHERE taken_at = $1)`, takenAt)
		if err == nil && done.RowsAffected() == 0 {
			err = fmt.Errorf("that baseline was %w", postgres.ErrNotFound)
		}
		return err
	})
}

// Movements returns what has changed since the baseline in use.
func Movements(ctx context.Context, db *store.Store, rates compare.Rates) ([]compare.Movement, error) {
	var p match.Product
	var suppliers, skus, currencies, stocks []string
	var costs, cores []int64
	var units []int
	var breaks [][]storedBreak
	hasTerms := true
	targets := []any{&p.ID, &p.Brand, &p.MPN, &hasTerms, &suppliers, &skus, &costs, &currencies, &stocks, &units, &cores, &breaks}
	earlier := store.Scanned(ctx, db.Pool, targets, func() (_ match.Product, err error) {
		p.Offers = make([]match.Offer, len(skus))
		for i := 0; i < len(skus) && err == nil; i++ {
			o := &p.Offers[i]
			amount := func(micros int64) feed.Money { return feed.Money{Micros: micros, Currency: currencies[i]} }
			o.Supplier, o.SKU, o.UnitCost, o.Pack, o.Core = suppliers[i], skus[i], amount(costs[i]), units[i], amount(cores[i])
			for _, b := range breaks[i] {
				o.Breaks = append(o.Breaks, feed.Break{From: int(b[0]), Cost: amount(b[1])})
			}
			o.Stock, err = feed.ParseStock(stocks[i])
		}
		return p, err
	}, `SELECT product, brand, mpn, has_terms, array_agg(supplier), array_agg(sku), array_agg(cost_micros), array_agg(currency), array_agg(stock),
			array_agg(units), array_agg(core_micros), json_agg(breaks)
		FROM (SELECT * FROM baseline JOIN baseline_date USING (slot) WHERE is_in_use ORDER BY product, supplier, sku) b GROUP BY 1, 2, 3, 4`)
	moves, err := compare.Since(earlier, asStated(ctx, db), rates)
	if !hasTerms {
		ofTerms := []compare.Kind{"break up", "break down", "core up", "core down"}
		moves = slices.DeleteFunc(moves, func(m compare.Movement) bool { return slices.Contains(ofTerms, m.Kind) })
	}
	return moves, err
}
