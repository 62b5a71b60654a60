package postgres

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5/pgtype"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/feed/intake"
	"github.com/partmatch/partmatch/feed/stock"
	"github.com/partmatch/partmatch/gtin"
)

// This file turns offers into the columns of their table, and back.

// stateColumns hold an intake.Offer, in the order of writeState and stateScanner.
const stateColumns = `sku, digest, listed, stock, stock_by, stock_as_of, other_sku, other_stock, other_as_of, dispute, held, warehouses`

func (w *copier) writeState(o *intake.Offer) {
	s := &o.Stock
	w.text(o.SKU)
	w.bigint(int64(o.Digest))
	w.boolean(s.Listed)
	w.text(s.Stock.String())
	w.smallint(int(s.By))
	w.timeOrNull(s.At)
	w.textOrNull(o.OtherSKU)
	w.textOrNull(s.Other.String())
	w.timeOrNull(s.OtherAt)
	w.smallint(int(s.Dispute))
	w.jsonOrNull(s.Held != [2]stock.Held{}, func() any { return s.Held })
	w.jsonOrNull(len(o.Warehouses) > 0, func() any { return o.Warehouses })
}

func (w *copier) jsonOrNull(hasValue bool, value func() any) {
	var text []byte
	if hasValue {
		text, _ = json.Marshal(value()) // these types cannot fail
	}
	w.textOrNull(string(text))
}

// A stateScanner reads stateColumns.
type stateScanner struct {
	sku, stock           string
	digest               int64
	listed               bool
	by, dispute          int16
	at, otherAt          pgtype.Timestamptz
	otherSKU, otherStock pgtype.Text
	held, warehouses     []byte
}

func (s *stateScanner) targets() []any {
	return []any{&s.sku, &s.digest, &s.listed, &s.stock, &s.by, &s.at, &s.otherSKU, &s.otherStock, &s.otherAt, &s.dispute, &s.held, &s.warehouses}
}

// result fills o from the row that was last scanned.
func (s *stateScanner) result(o *intake.Offer) (err error) {
	*o = intake.Offer{SKU: s.sku, OtherSKU: s.otherSKU.String, Digest: uint64(s.digest)}
	o.Stock = stock.Offer{Listed: s.listed, By: stock.Source(s.by), At: s.at.Time, OtherAt: s.otherAt.Time, Dispute: uint8(s.dispute)}
	if o.Stock.Stock, err = feed.ParseStock(s.stock); err != nil || !s.otherStock.Valid && s.held == nil && s.warehouses == nil {
		return err
	}
	o.Stock.Other, err = feed.ParseStock(s.otherStock.String)
	return errors.Join(err, decodeIfAny(s.held, &o.Stock.Held), decodeIfAny(s.warehouses, &o.Warehouses))
}

func decodeIfAny[T any](text []byte, into *T) error {
	if text == nil {
		return nil
	}
	var value T // which keeps the rest of into's struct off the heap
	err := json.Unmarshal(text, &value)
	*into = value
	return err
}

// matchedColumns hold what matching and an index read of a row, and rowColumns all of it but for what is in stateColumns.
// They are in the order of writeRow and rowScanner.
const (
	matchedColumns = `brand, mpn, title, gtins, repaired, condition, pack, cost_micros, cost_currency, terms`
	rowColumns     = matchedColumns + `, list_micros, list_currency, core_micros, core_currency, url, extra`
)

func (w *copier) writeRow(r *feed.Row) {
	w.text(r.Brand)
	w.text(r.MPN)
	w.text(r.Title)
	w.text(joinBarcodes(r.GTINs))
	w.text(joinBarcodes(r.Repaired))
	w.text(string(r.Condition))
	w.bigint(int64(r.Pack))
	w.money(r.Cost)
	rare := termsOf(r)
	w.jsonOrNull(!rare.isZero(), func() any { return rare })
	w.money(r.List)
	w.money(r.Core)
	w.text(r.URL)
	w.jsonOrNull(len(r.Extra) > 0, func() any { return r.Extra })
}

func (w *copier) money(m feed.Money) {
	w.bigint(m.Micros)
	w.text(m.Currency)
}

func joinBarcodes(codes []gtin.GTIN) string {
	text := make([]byte, 0, 32)
	for i, code := range codes {
		if i > 0 {
			text = append(text, ' ')
		}
		text, _ = code.AppendText(text)
	}
	return string(text)
}

// terms are the fields of a row that few have. They are stored as JSON, so they keep their names.
type terms struct {
	plainTerms
	Breaks    []feed.Break    `json:",omitempty"`
	Relations []feed.Relation `json:",omitempty"`
}

type plainTerms struct {
	MinOrder, Multiple, QuotedPer  int           `json:",omitzero"`
	Discontinued, StepsFromMinimum bool          `json:",omitzero"`
	SecondMPN, OlderSKU            string        `json:",omitzero"`
	Unit                           feed.Unit     `json:",omitzero"`
	Caveats                        feed.Caveats  `json:",omitzero"`
	Backfill                       feed.Backfill `json:",omitzero"`
}

func (t *terms) isZero() bool {
	return t.plainTerms == plainTerms{} && len(t.Breaks)+len(t.Relations) == 0
}

func termsOf(r *feed.Row) terms {
	plain := plainTerms{r.MinOrder, r.Multiple, r.QuotedPer, r.Discontinued, r.StepsFromMinimum, r.SecondMPN, r.OlderSKU, r.Unit, r.Caveats, r.Backfill}
	return terms{plain, r.Breaks, r.Relations}
}

func (t *terms) giveTo(r *feed.Row) {
	r.MinOrder, r.Multiple, r.QuotedPer = t.MinOrder, t.Multiple, t.QuotedPer
	r.Discontinued, r.StepsFromMinimum = t.Discontinued, t.StepsFromMinimum
	r.SecondMPN, r.OlderSKU, r.Unit, r.Caveats = t.SecondMPN, t.OlderSKU, t.Unit, t.Caveats
	r.Backfill, r.Breaks, r.Relations = t.Backfill, t.Breaks, t.Relations
}

// A rowScanner reads matchedColumns or rowColumns. The caller scans the offer's names into row.
type rowScanner struct {
	row                        feed.Row
	gtins, repaired, condition string
	terms, extra               []byte
}

func (s *rowScanner) matchedTargets() []any {
	r := &s.row
	return []any{&r.Brand, &r.MPN, &r.Title, &s.gtins, &s.repaired, &s.condition, &r.Pack, &r.Cost.Micros, &r.Cost.Currency, &s.terms}
}

func (s *rowScanner) targets() []any {
	r := &s.row
	return slices.Concat(s.matchedTargets(), []any{&r.List.Micros, &r.List.Currency, &r.Core.Micros, &r.Core.Currency, &r.URL, &s.extra})
}

// result returns the row that was last scanned.
func (s *rowScanner) result() (r feed.Row, err error) {
	r = s.row
	r.Condition = feed.Condition(s.condition)
	var errGTINs, errRepaired error
	r.GTINs, errGTINs = splitBarcodes(s.gtins)
	r.Repaired, errRepaired = splitBarcodes(s.repaired)
	var rare terms
	err = errors.Join(errGTINs, errRepaired, decodeIfAny(s.extra, &r.Extra), decodeIfAny(s.terms, &rare))
	rare.giveTo(&r)
	return r, err
}

func splitBarcodes(text string) (codes []gtin.GTIN, err error) {
	for digits := range strings.FieldsSeq(text) {
		code, err := gtin.Parse(digits)
		if err != nil {
			return nil, err
		}
		codes = append(codes, code)
	}
	return codes, nil
}
