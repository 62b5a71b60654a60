package store

import (
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/feed/stock"
)

// This file stores the state of package stock. Every decision about it is made there.

func (k Kind) source() stock.Source {
	if k == StockOnly {
		return stock.StockFile
	}
	return stock.Feed
}

// A shape is what the next file of a kind is compared with.
type shape struct {
	stock.Shape
	EndsLine bool `json:"ends_line,omitzero"`
}

type supplierState struct {
	stock.Supplier
	offers  int
	maxAge  time.Duration
	shapes  map[Kind]shape
	version int64
	// olderOffer stands in for what the offers of schema 2 do not say.
	olderOffer stock.Offer
}

func readSupplier(ctx context.Context, q Querier, name string) (s supplierState, err error) {
	var history *stock.Supplier
	var asOf, wholeAsOf pgtype.Timestamptz
	var hasStockFile bool
	err = q.QueryRow(ctx, `SELECT offers, max_stock_age, shapes, version, history, stock_as_of, complete_as_of, has_stock_file FROM suppliers WHERE name = $1`,
		name).Scan(&s.offers, &s.maxAge, &s.shapes, &s.version, &history, &asOf, &wholeAsOf, &hasStockFile)
	if hasStockFile {
		s.olderOffer.By = stock.StockFile
	}
	s.olderOffer.At = wholeAsOf.Time
	switch {
	case history != nil:
		s.Supplier = *history
	case asOf.Valid:
		// Schema 2 kept one date for both sources, and nothing of their fetches.
		longAgo := time.Unix(1, 0)
		s.Sources[stock.Feed] = stock.History{AsOf: wholeAsOf.Time, Fetched: longAgo}
		s.Sources[s.olderOffer.By] = stock.History{AsOf: asOf.Time, WholeAsOf: wholeAsOf.Time, Fetched: longAgo, NewestDate: wholeAsOf.Time}
	}
	return s, err
}

// stockColumns are the columns of offers that hold a stock.Offer, but for what is held.
const stockColumns = `listed, stock, stock_by, stock_as_of, other_stock, other_as_of, dispute`

func appendStock(values []any, o *stock.Offer) []any {
	return append(values, o.Listed, o.Stock.String(), int16(o.By), timeOrNil(o.At), textOrNull(o.Other.String()), timeOrNil(o.OtherAt), int16(o.Dispute))
}

// A stockScanner reads stockColumns.
type stockScanner struct {
	listed      bool
	stock       string
	other       pgtype.Text
	by          pgtype.Int2
	at, otherAt pgtype.Timestamptz
	dispute     int16
}

func (s *stockScanner) targets() []any {
	return []any{&s.listed, &s.stock, &s.by, &s.at, &s.other, &s.otherAt, &s.dispute}
}

func (s *stockScanner) result(older stock.Offer) (o stock.Offer, err error) {
	o = stock.Offer{Listed: s.listed, By: stock.Source(s.by.Int16), At: s.at.Time, OtherAt: s.otherAt.Time, Dispute: stock.Dispute(s.dispute)}
	if !s.by.Valid {
		if o.By = older.By; !s.at.Valid {
			o.At = older.At
		}
	}
	var otherErr error
	o.Stock, err = feed.ParseStock(s.stock)
	o.Other, otherErr = feed.ParseStock(s.other.String)
	return o, errors.Join(err, otherErr)
}

// eachHeld gives what held files say of a supplier's offers.
func eachHeld(ctx context.Context, q Querier, supplier string, each func(sku string, source stock.Source, held stock.Held)) error {
	var sku, text string
	var kind Kind
	held := stock.Held{Says: true}
	rows, _ := q.Query(ctx, `SELECT sku, kind, stock, waived FROM paused WHERE supplier = $1`, supplier)
	_, err := pgx.ForEachRow(rows, []any{&sku, &kind, &text, &held.Waived}, func() (err error) {
		held.Stock, err = feed.ParseStock(text)
		each(sku, kind.source(), held)
		return err
	})
	return err
}

// SaleColumns are what a SaleScanner reads, from the offers o and the suppliers u, either of which may be missing.
const SaleColumns = `coalesce(o.listed, false), coalesce(o.stock, ''), u.stock_as_of, coalesce(u.max_stock_age, '0'), now(),
	(SELECT json_agg(json_build_object('kind', h.kind, 'Stock', h.stock, 'Waived', h.waived)) FROM paused h WHERE (h.supplier, h.sku) = (o.supplier, o.sku))`

// A SaleScanner asks the rule what an offer has on sale.
type SaleScanner struct {
	Rule stock.Rule
	Now  time.Time

	listed bool
	stock  string
	asOf   pgtype.Timestamptz
	held   []struct {
		Kind Kind
		stock.Held
	}
}

// Targets are for SaleColumns.
func (s *SaleScanner) Targets() []any {
	return []any{&s.listed, &s.stock, &s.asOf, &s.Rule.MaxAge, &s.Now, &s.held}
}

// A Sale is an offer's stock as it counts now.
type Sale struct {
	Listed bool       `json:"-"`
	AsOf   *time.Time `json:"stock_as_of"`
	OnSale feed.Stock `json:"on_sale"`
	// Stale stock is older than its supplier's limit.
	Stale bool `json:"stale,omitzero"`
	// Paused stock is that which a held feed says is gone, or less.
	Paused bool `json:"paused,omitzero"`
}

// Result describes the row that was last scanned.
func (s *SaleScanner) Result() (sale Sale, err error) {
	o := stock.Offer{Listed: s.listed}
	o.Stock, err = feed.ParseStock(s.stock)
	for _, h := range s.held {
		h.Says = true
		o.Held[h.Kind.source()] = h.Held
	}
	s.held = nil
	sale = Sale{Listed: s.listed, OnSale: s.Rule.OnSale(o, s.asOf.Time, s.Now)}
	if s.asOf.Valid {
		sale.AsOf, sale.Stale = new(s.asOf.Time), !s.Now.Before(s.Rule.Expires(s.asOf.Time))
	}
	sale.Paused = s.listed && !sale.Stale && s.Rule.IsLess(sale.OnSale, o.Stock)
	return sale, err
}

// KeptCurrency returns the currency that an earlier release assumed for a supplier's prices, or "".
func (s *Store) KeptCurrency(ctx context.Context, supplier string) (currency string, err error) {
	err = s.Pool.QueryRow(ctx, `SELECT coalesce(max(kept_currency), '') FROM suppliers WHERE name = $1`, supplier).Scan(&currency)
	return currency, err
}
