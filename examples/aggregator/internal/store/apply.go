package store

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/partmatch/partmatch/feed/stock"
	"github.com/partmatch/partmatch/match"
)

const stagedColumns = `identity_hash, detail_hash, ` + rowColumns

// changingColumns are stagedColumns without the key and the stock.
const changingColumns = `identity_hash, detail_hash, cost_micros, list_micros, core_micros, pack, cost_currency, list_currency,
	core_currency, brand, mpn, title, gtins, repaired, condition, url, extra, terms`

// writeRows writes the new and changed rows of a full feed. New ones get their own stock, as of the file.
func (l *load) writeRows(ctx context.Context, tx pgx.Tx, d *diff, e *stock.Event, staging string) error {
	var stored []string
	for sku, o := range d.offers {
		if o.staged && o.isStored {
			stored = append(stored, sku)
		}
	}
	// Stored rows go apart, because ON CONFLICT would slow the new ones by half.
	_, err := tx.Exec(ctx, `WITH moved AS (DELETE FROM `+staging+` WHERE sku IN (SELECT unnest($1::text[])) RETURNING *)
		UPDATE offers o SET (`+changingColumns+`, other_sku) = (`+qualified("s", changingColumns)+`, coalesce(s.other_sku, o.other_sku))
		FROM moved s WHERE (o.supplier, o.sku) = ($2, s.sku)`, stored, d.Supplier)
	if err != nil {
		return err
	}
	_, err = tx.Exec(ctx, `INSERT INTO offers (listed, stock_by, stock_as_of, stock_run, `+stagedColumns+`)
		SELECT true, $1, CASE WHEN stock <> '' THEN $2::timestamptz END, $3, `+stagedColumns+` FROM `+staging, stock.Feed, e.File.Latest, l.report.ID)
	return err
}

// asWritten is an offer's stock as the table has it after writeRows.
func (o *offerState) asWritten(e *stock.Event) stock.Offer {
	if o.isStored || !o.staged {
		return o.stock
	}
	written := stock.Offer{Listed: true, Stock: o.word.Stock}
	if written.Stock.String() != "" {
		written.At = e.File.Latest
	}
	return written
}

func sameStored(a, b stock.Offer) bool {
	return a.Listed == b.Listed && a.Stock == b.Stock && a.By == b.By && a.Other == b.Other && a.Dispute == b.Dispute &&
		a.At.Equal(b.At) && a.OtherAt.Equal(b.OtherAt)
}

// writeStock stores what the rule changed. A SKU that no feed lists yet gets a row, to keep its stock until one does.
func (l *load) writeStock(ctx context.Context, tx pgx.Tx, d *diff, e *stock.Event) error {
	var changed []string
	isTold := func(o *offerState) bool {
		return o.word.Named && o.nextStock.Stock == o.word.Stock && e.File.GivesStock
	}
	for sku, o := range d.offers {
		isNew := o.staged && !o.isStored
		movesStock := isTold(o) && d.hasher.text(o.nextWarehouses).sum() != o.warehouses && !isNew
		if movesStock || !sameStored(o.asWritten(e), o.nextStock) {
			changed = append(changed, sku)
		}
	}
	if len(changed) == 0 {
		return nil
	}
	slices.SortFunc(changed, strings.Compare)
	const columns = `sku, warehouses, ` + stockColumns
	staging, err := createStaging(ctx, tx, "stock", columns, "offers")
	if err != nil {
		return err
	}
	err = copyInto(ctx, tx, staging, columns, func(add copier) error {
		for _, sku := range changed {
			o := d.offers[sku]
			if !isTold(o) {
				o.nextWarehouses = ""
			}
			if err := add(appendStock([]any{sku, textOrNull(o.nextWarehouses)}, &o.nextStock)...); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	if _, err := tx.Exec(ctx, `INSERT INTO offers AS o (supplier, stock_run, sku, warehouses, `+stockColumns+`) SELECT $1, $2, * FROM `+staging+`
		ON CONFLICT (supplier, sku) DO UPDATE SET (warehouses, `+stockColumns+`) = (excluded.warehouses, `+qualified("excluded", stockColumns)+`),
			stock_run = CASE WHEN o.stock = excluded.stock THEN o.stock_run ELSE $2 END`, d.Supplier, l.report.ID); err != nil {
		return err
	}
	_, err = tx.Exec(ctx, `DROP TABLE `+staging)
	return err
}

// apply writes what changed, and asks for a match if one is needed.
func (l *load) apply(ctx context.Context, tx pgx.Tx, d *diff, e *stock.Event, t *tally, staging string) error {
	if staging != "" {
		if err := l.writeRows(ctx, tx, d, e, staging); err != nil {
			return err
		}
	}
	if err := l.writeStock(ctx, tx, d, e); err != nil {
		return err
	}
	d.supplier.offers = t.Listed + t.counts.Added - t.Delisted
	if !e.File.ChangesOnly && !e.File.Outdated {
		d.supplier.shapes[d.Kind] = shape{t.After, d.EndsLine}
	}
	if len(t.rematch) > 0 {
		if err := request(ctx, tx, learnTask); err != nil {
			return err
		}
	}
	repriced, err := withoutLoneOffers(ctx, tx, d.Supplier, t.repriced)
	if err != nil {
		return err
	}
	var offers []match.Ref
	for _, sku := range slices.Concat(t.rematch, repriced) {
		offers = append(offers, match.Ref{Supplier: d.Supplier, SKU: sku})
	}
	return l.requestMatch(ctx, tx, offers)
}

// writeSupplier stores the supplier's next state, and tells the channels of every quantity that changed.
func (l *load) writeSupplier(ctx context.Context, tx pgx.Tx, d *diff, next stock.Supplier, isApplied bool) error {
	asOf := d.supplier.AsOf()
	_, err := tx.Exec(ctx, `UPDATE suppliers SET offers = $2, history = $3, shapes = $4, stock_as_of = $5, version = version + 1 WHERE name = $1`,
		d.Supplier, d.supplier.offers, next, d.supplier.shapes, timeOrNil(next.AsOf()))
	if err != nil {
		return err
	}
	var changes []change
	for sku, o := range d.offers {
		before, after := l.opts.Rule.OnSale(o.stock, asOf, asOf), l.opts.Rule.OnSale(o.nextStock, asOf, asOf)
		if o.isStored && (before != after || o.stock.Listed != o.nextStock.Listed || isApplied && o.rematch) {
			changes = append(changes, change{supplier: d.Supplier, sku: sku, zero: before.InStock() && !after.InStock()})
		}
	}
	// Stock that had expired comes back without any row changing. The margin covers the time until the commit.
	revived := next.AsOf().After(asOf) && !asOf.IsZero() && time.Until(l.opts.Rule.Expires(asOf)) < time.Minute
	return l.announce(ctx, tx, changes, revived)
}

func timeOrNil(t time.Time) *time.Time {
	if t.IsZero() {
		return nil
	}
	return &t
}
