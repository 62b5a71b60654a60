package store

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
)

const stagedColumns = `identity_hash, detail_hash, ` + rowColumns

// apply writes what changed, and tells the channels and the matcher, all in one transaction.
func (l *load) apply(ctx context.Context, tx pgx.Tx, d *diff, t *tally, staging string) error {
	if staging != "" {
		insert := `INSERT INTO offers (listed, ` + stagedColumns + `) SELECT true, ` + stagedColumns + ` FROM ` + staging
		// New rows go apart, because ON CONFLICT would slow them by half.
		if _, err := tx.Exec(ctx, insert+` WHERE NOT stored;`+insert+` WHERE stored ON CONFLICT (supplier, sku)
			DO UPDATE SET (listed, `+changingColumns+`) = (true, `+qualified("excluded", changingColumns)+`)`); err != nil {
			return err
		}
	}
	if err := l.updateStock(ctx, tx, t.updates); err != nil {
		return err
	}
	var asOf, completeAsOf *time.Time
	if d.statesStock {
		if asOf = &d.AsOf; !d.ChangesOnly {
			completeAsOf = asOf
		}
	}
	if _, err := tx.Exec(ctx, `UPDATE suppliers SET offers = $2, stock_as_of = greatest(stock_as_of, $3),
		complete_as_of = greatest(complete_as_of, $4), has_stock_file = has_stock_file OR $5 WHERE name = $1`,
		d.Supplier, t.listed+t.Added-t.Delisted, asOf, completeAsOf, d.Kind == StockOnly); err != nil {
		return err
	}
	if _, err := tx.Exec(ctx, `DELETE FROM holds WHERE supplier = $1 AND kind = $2`, d.Supplier, d.Kind); err != nil {
		return err
	}
	resumed, err := setPaused(ctx, tx, d.Supplier, d.Kind, nil)
	if err != nil {
		return err
	}
	if t.rematch {
		if err := l.requestMatch(ctx, tx); err != nil {
			return err
		}
	}
	// Stock that had expired comes back without any row changing. The margin covers the time until the commit.
	revived := d.statesStock && t.listed > 0 && d.AsOf.After(d.supplier.stockAsOf.Time) &&
		time.Since(d.supplier.stockAsOf.Time) > d.supplier.maxStockAge-time.Minute
	return l.announce(ctx, tx, append(t.changes, resumed...), revived)
}

// changingColumns are stagedColumns without the key.
const changingColumns = `identity_hash, detail_hash, cost_micros, list_micros, core_micros, pack, stock, cost_currency, list_currency,
	core_currency, brand, mpn, title, gtins, repaired, condition, url, extra`

// updateStock sets stock and delists. A SKU that no feed lists yet gets a row, to keep its stock until one does.
func (l *load) updateStock(ctx context.Context, tx pgx.Tx, updates []stockUpdate) error {
	if len(updates) == 0 {
		return nil
	}
	staging, err := createStaging(ctx, tx, "stock", `SELECT sku, stock, listed FROM offers`)
	if err != nil {
		return err
	}
	err = copyInto(ctx, tx, staging, func(c *copier) error {
		for _, u := range updates {
			c.row(3)
			c.text(u.sku, u.stock.String())
			c.boolean(u.listed)
		}
		return c.err
	})
	if err != nil {
		return err
	}
	var asOf *time.Time
	if l.feed.ChangesOnly {
		asOf = &l.feed.AsOf
	}
	if _, err := tx.Exec(ctx, `INSERT INTO offers AS o (supplier, sku, stock, listed, stock_as_of) SELECT $1, sku, stock, listed, $2 FROM `+staging+`
		ON CONFLICT (supplier, sku) DO UPDATE SET stock = excluded.stock, listed = excluded.listed,
			stock_as_of = greatest(o.stock_as_of, excluded.stock_as_of)`, l.feed.Supplier, asOf); err != nil {
		return err
	}
	_, err = tx.Exec(ctx, `DROP TABLE `+staging)
	return err
}
