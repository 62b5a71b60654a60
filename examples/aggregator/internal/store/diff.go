package store

import (
	"context"
	"math"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match"
)

// A diff compares a file with its supplier's stored offers here, so that only changes go to the server.
type diff struct {
	Feed
	limits   Limits
	supplier supplierState
	offers   map[string]*offerState // by SKU

	hasher      hasher
	statesStock bool
	repeats     map[string]*feed.Row // SKUs with differing rows, and in the end the row to keep
	digest      int64                // of the file's rows, in any order
}

type supplierState struct {
	stockAsOf, completeAsOf pgtype.Timestamptz
	hasStockFile            bool
	maxStockAge             time.Duration
}

// An offerState is what is stored of an offer, and what the file makes of it.
type offerState struct {
	identity, detail int64
	stockAsOf        int64 // in microseconds
	said             int64 // digest of its row in the file
	cost, nextCost   int64
	currency         [3]byte // no pointer, for the garbage collector's sake
	stock, nextStock feed.Stock
	stored, listed   bool
	verdict
}

func currencyCode(text string) (code [3]byte) {
	copy(code[:], text)
	return code
}

type verdict struct {
	seen       bool
	staged     bool // its whole row is to be written
	blankStock bool
	rematch    bool
	repriced   bool
}

func newDiff(ctx context.Context, tx pgx.Tx, f Feed, limits Limits) (*diff, error) {
	d := &diff{Feed: f, limits: limits, repeats: map[string]*feed.Row{}}
	s, count := &d.supplier, 0
	err := tx.QueryRow(ctx, `SELECT offers, stock_as_of, complete_as_of, has_stock_file, max_stock_age FROM suppliers WHERE name = $1`,
		f.Supplier).Scan(&count, &s.stockAsOf, &s.completeAsOf, &s.hasStockFile, &s.maxStockAge)
	if err != nil {
		return nil, err
	}
	d.offers = make(map[string]*offerState, count)
	var o offerState
	var sku, stock, currency string
	var asOf pgtype.Timestamptz
	rows, _ := tx.Query(ctx, `SELECT sku, listed, identity_hash, detail_hash, cost_micros, cost_currency, stock, stock_as_of
		FROM offers WHERE supplier = $1`, f.Supplier)
	_, err = pgx.ForEachRow(rows, []any{&sku, &o.listed, &o.identity, &o.detail, &o.cost, &currency, &stock, &asOf}, func() (err error) {
		o.stock, err = feed.ParseStock(stock)
		o.stored, o.nextStock, o.nextCost, o.stockAsOf, o.currency = true, o.stock, o.cost, asOf.Time.UnixMicro(), currencyCode(currency)
		d.offers[sku] = new(o)
		return err
	})
	return d, err
}

// isNewest reports whether the file may set an offer's stock: older stock never replaces newer.
func (d *diff) isNewest(o *offerState) bool {
	return d.AsOf.UnixMicro() >= o.stockAsOf && !d.outdated()
}

func (d *diff) outdated() bool { return d.AsOf.Before(d.supplier.completeAsOf.Time) }

// read goes through the file, and stages the changed rows of a full feed if c is not nil.
func (d *diff) read(c *copier, onProblem func(feed.Problem)) (feed.Stats, error) {
	return d.Read(func(row *feed.Row) error {
		o := d.offers[row.SKU]
		if o == nil {
			o = &offerState{stockAsOf: math.MinInt64}
			if d.supplier.completeAsOf.Valid { // it was absent from a complete file
				o.stock = feed.StockOf(0)
			}
			d.offers[strings.Clone(row.SKU)] = o
		}
		identity, detail := d.hasher.hashes(row)
		said := d.hasher.text(row.SKU).numbers(identity, detail, int64(row.Stock.Level), int64(row.Stock.Count)).sum()
		d.digest += said
		if o.seen {
			if said != o.said {
				d.repeats[strings.Clone(row.SKU)] = nil
			}
			return nil
		}
		o.said = said
		return d.judge(c, o, row, identity, detail)
	}, onProblem)
}

// settleRepeats reads the file again for the SKUs that have differing rows, and judges each anew.
func (d *diff) settleRepeats(c *copier) error {
	_, err := d.Read(func(row *feed.Row) error {
		if kept, repeated := d.repeats[row.SKU]; repeated && (kept == nil || match.CompareRepeats(*row, *kept) < 0) {
			d.repeats[row.SKU] = new(*row)
		}
		return nil
	}, nil)
	for sku, row := range d.repeats {
		if err == nil {
			identity, detail := d.hasher.hashes(row)
			err = d.judge(c, d.offers[sku], row, identity, detail)
		}
	}
	return err
}

func (d *diff) judge(c *copier, o *offerState, row *feed.Row, identity, detail int64) error {
	o.verdict, o.nextStock = verdict{seen: true}, o.stock
	known := row.Stock.Level != feed.StockUnknown
	d.statesStock = d.statesStock || known || d.Kind == StockOnly
	if d.Kind == Full && !known && d.supplier.hasStockFile {
		o.blankStock = true // it means nothing if the whole feed leaves stock to the stock file
	} else if d.isNewest(o) {
		o.nextStock = row.Stock
	}
	if d.Kind == StockOnly {
		return nil
	}
	o.nextCost = row.Cost.Micros
	o.rematch = !o.listed || identity != o.identity
	o.repriced = o.listed && o.cost > 0 && (o.currency != currencyCode(row.Cost.Currency) || d.limits.isPriceMove(o.cost, o.nextCost))
	if o.staged = o.rematch || detail != o.detail; !o.staged || c == nil {
		return nil
	}
	c.row(3 + rowColumnCount)
	c.boolean(o.stored)
	c.bigint(identity, detail)
	c.copyRow(row, o.nextStock)
	return c.err
}
