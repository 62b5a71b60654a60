// Package rows holds millions of feed rows in little memory, and with few pointers for the garbage
// collector to follow. It knows no matching rule.
package rows

import (
	"math"
	"reflect"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/gtin"
	"github.com/partmatch/partmatch/match/internal/ids"
	"github.com/partmatch/partmatch/normalize"
)

// A row is packed into four parts: a record of its numbers, its text in one piece, a Source that it
// shares with many rows, and, for few rows, an extra.

// A Source is what many rows share.
type Source struct {
	sourceName
	// Scope is the rule table for the supplier and brand, looked up once.
	Scope        normalize.Scope
	supplierHash uint64
	// Seller numbers a Table's suppliers, in the order of their names.
	Seller int
}

type sourceName struct {
	Supplier, Brand, Currency string
	Condition                 feed.Condition
	Unit                      feed.Unit
	caveats                   feed.Caveats
}

// A record fills one line of the processor's cache.
type record struct {
	cost, list int64 // in the source's currency, or noPrice
	barcode    [1]gtin.GTIN
	stock      int32
	pack       int32

	skuLength, mpnLength, secondLength, urlLength uint16 // the terms and then the title are the rest of the text
	termsLength                                   uint8
	level                                         feed.Level

	extra uint16 // its place among its chunk's, plus one
	position
}

// A position says where a row and its parts are.
type position struct{ line, source, textStart, textEnd uint32 }

const noPrice = math.MinInt64

// contents are what records point into.
type contents struct {
	text   string
	extras []*extra
}

func currencyOf(r *feed.Row) string {
	if r.Cost.IsZero() {
		return r.List.Currency
	}
	return r.Cost.Currency
}

// fill fills in a blank record, but for its source and its extra. It appends the row's text.
func (rec *record) fill(text []byte, r *feed.Row) []byte {
	url := r.URL
	if len(url) > math.MaxUint16 { // no browser opens it
		url = ""
	}
	rec.textStart = uint32(len(text))
	text = append(text, r.SKU...)
	text = append(text, r.MPN...)
	text = append(text, r.SecondMPN...)
	text = append(text, url...)
	if hasTerms(r) {
		start := len(text)
		text = appendTerms(text, r)
		rec.termsLength = uint8(len(text) - start)
	}
	text = append(text, r.Title...)
	rec.textEnd = uint32(len(text))
	rec.skuLength, rec.mpnLength = uint16(len(r.SKU)), uint16(len(r.MPN))
	rec.secondLength, rec.urlLength = uint16(len(r.SecondMPN)), uint16(len(url))

	rec.cost, rec.list = micros(r.Cost), micros(r.List)
	rec.line, rec.level = uint32(r.Line), r.Stock.Level
	rec.stock, rec.pack = int32(min(r.Stock.Count, math.MaxInt32)), int32(min(r.Pack, math.MaxInt32))
	if len(r.GTINs) > 0 {
		rec.barcode[0] = r.GTINs[0]
	}
	return text
}

func micros(m feed.Money) int64 {
	if m.IsZero() {
		return noPrice
	}
	return m.Micros
}

// A Row is a view of a packed row. It is small enough to stay in registers.
type Row struct {
	*Source
	record   *record
	contents *contents
}

// Alone packs a row that has passed Tidy into memory of its own. scope is that of its supplier and brand.
func Alone(r *feed.Row, scope normalize.Scope) Row {
	own := new(struct {
		source   Source
		record   record
		contents contents
	})
	own.source = Source{sourceName: sourceNameOf(r), Scope: scope, supplierHash: ids.Supplier(r.Supplier)}
	var room [256]byte
	own.contents.text = string(own.record.fill(room[:0], r))
	if needsExtra(r) {
		own.contents.extras, own.record.extra = []*extra{extraOf(r)}, 1
	}
	return Row{&own.source, &own.record, &own.contents}
}

func (r Row) text() string { return r.contents.text[r.record.textStart:r.record.textEnd] }

// extra is nil for most rows.
func (r Row) extra() *extra {
	if r.record.extra == 0 {
		return nil
	}
	return r.contents.extras[r.record.extra-1]
}

// Line returns where the row was in its file.
func (r Row) Line() int { return int(r.record.line) }

// SKU returns the row's SKU.
func (r Row) SKU() string { return r.text()[:r.record.skuLength] }

// Hash is ids.Offer of the row.
func (r Row) Hash() uint64 { return ids.Hash(r.SKU(), r.supplierHash) }

// MPN returns the row's part number, as written.
func (r Row) MPN() string { return r.text()[r.record.skuLength:][:r.record.mpnLength] }

// SecondMPN returns the row's second number, as written.
func (r Row) SecondMPN() string {
	return r.text()[r.record.skuLength:][r.record.mpnLength:][:r.record.secondLength]
}

// Title returns the row's title.
func (r Row) Title() string {
	rec := r.record
	return r.text()[int(rec.skuLength)+int(rec.mpnLength)+int(rec.secondLength)+int(rec.urlLength)+int(rec.termsLength):]
}

// FormerSKUs returns the row's former SKUs, of which nearly all rows have none.
func (r Row) FormerSKUs() []string {
	if r.extra() == nil {
		return nil
	}
	return r.extra().formerSKUs
}

// HasRelations is false for nearly every row.
func (r Row) HasRelations() bool { return r.extra() != nil && len(r.extra().relations) > 0 }

// Cost returns the cost in millionths of the Currency, or 0 if there is none, and the stated pack.
func (r Row) Cost() (micros int64, pack int) { return max(r.record.cost, 0), int(r.record.pack) }

// Prices returns the cost and the list price of a row that [Row.IsOrdinary].
func (r Row) Prices() (cost, list feed.Money) { return r.money(r.record.cost), r.money(r.record.list) }

func (r Row) money(micros int64) feed.Money {
	if micros == noPrice {
		return feed.Money{}
	}
	return feed.Money{Micros: micros, Currency: r.Currency}
}

// Stock returns the row's stock.
func (r Row) Stock() feed.Stock { return feed.Stock{Level: r.record.level, Count: int(r.record.stock)} }

// FirstBarcode returns the first of the row's own, if it has any.
func (r Row) FirstBarcode() gtin.GTIN { return r.record.barcode[0] }

// IsOrdinary is true of a row that is priced by the piece with no caveat, and has no terms and no extra.
func (r Row) IsOrdinary() bool {
	return r.record.extra == 0 && r.record.termsLength == 0 && r.Unit == "" && r.caveats == 0
}

// Unpack restores the row as it was given. Its slices and maps are shared, and must not be changed.
func (r Row) Unpack(out *feed.Row) {
	rec, text := r.record, r.text()
	*out = feed.Row{}
	out.Supplier, out.Brand, out.Condition = r.Supplier, r.Brand, r.Condition
	out.Unit, out.Caveats = r.Unit, r.caveats
	out.SKU, text = text[:rec.skuLength], text[rec.skuLength:]
	out.MPN, text = text[:rec.mpnLength], text[rec.mpnLength:]
	if rec.secondLength > 0 || rec.urlLength > 0 {
		out.SecondMPN, text = text[:rec.secondLength], text[rec.secondLength:]
		out.URL, text = text[:rec.urlLength], text[rec.urlLength:]
	}
	out.Title = text[rec.termsLength:]
	out.Pack, out.Line = int(rec.pack), int(rec.line)
	out.Stock = r.Stock()
	out.Cost, out.List = r.Prices()
	if !rec.barcode[0].IsZero() {
		out.GTINs = rec.barcode[:]
	}
	if rec.termsLength > 0 {
		readTerms(text[:rec.termsLength], r.Currency, out)
	}
	if rec.extra != 0 {
		r.extra().unpack(out)
	}
}

// SaysTheSameAs reports whether two rows differ at most in their Line.
func (r Row) SaysTheSameAs(other Row) bool {
	a, b := *r.record, *other.record
	a.position, a.extra = b.position, b.extra
	sameExtra := r.extra() == other.extra() || reflect.DeepEqual(r.extra(), other.extra())
	return a == b && r.text() == other.text() && r.sourceName == other.sourceName && sameExtra
}
