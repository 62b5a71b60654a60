// Package rows holds millions of feed rows in little memory, and with few pointers for the garbage
// collector to follow. It knows no matching rule.
package rows

import (
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"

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

type record struct {
	cost, list int64 // in the source's currency, or noPrice
	barcode    [1]gtin.GTIN
	line       uint32
	stock      int32
	pack       int32

	skuLength, mpnLength, secondLength, urlLength uint16 // the title is the rest of the text
	level                                         feed.Level
}

const noPrice = math.MinInt64

type extra struct {
	gtins, repaired []gtin.GTIN
	backfill        feed.Backfill
	list, core      feed.Money
	columns         map[string]string

	formerSKUs                                 []string
	minOrder, multiple, quotedPer              int
	breaks                                     []feed.Break
	warehouses                                 []feed.Warehouse
	relations                                  []feed.Relation
	discontinued, stepsFromMinimum, pricesOnly bool
}

func currencyOf(r *feed.Row) string {
	if r.Cost.IsZero() {
		return r.List.Currency
	}
	return r.Cost.Currency
}

// pack appends a row's text, and returns its record and any extra.
func pack(text []byte, r *feed.Row) ([]byte, record, *extra) {
	url := r.URL
	if len(url) > math.MaxUint16 { // no browser opens it
		url = ""
	}
	text = append(text, r.SKU...)
	text = append(text, r.MPN...)
	text = append(text, r.SecondMPN...)
	text = append(text, url...)
	text = append(text, r.Title...)
	rec := record{
		cost: micros(r.Cost), list: micros(r.List), line: uint32(r.Line), level: r.Stock.Level,
		stock: int32(min(r.Stock.Count, math.MaxInt32)), pack: int32(min(r.Pack, math.MaxInt32)),
		skuLength: uint16(len(r.SKU)), mpnLength: uint16(len(r.MPN)),
		secondLength: uint16(len(r.SecondMPN)), urlLength: uint16(len(url)),
	}
	if needsExtra(r) {
		return text, rec, extraOf(r)
	}
	copy(rec.barcode[:], r.GTINs)
	return text, rec, nil
}

func micros(m feed.Money) int64 {
	if m.IsZero() {
		return noPrice
	}
	return m.Micros
}

func needsExtra(r *feed.Row) bool {
	hasMoreBarcodes := len(r.GTINs) > 1 || len(r.Repaired) > 0 || !r.Backfill.GTIN.IsZero()
	hasMorePrices := !r.Core.IsZero() || len(r.Breaks) > 0 || !r.List.IsZero() && r.List.Currency != currencyOf(r)
	hasTerms := r.MinOrder != 0 || r.Multiple != 0 || len(r.Warehouses) > 0 || len(r.Relations) > 0 || r.Discontinued
	isFromCatalog := r.QuotedPer != 0 || r.StepsFromMinimum || r.PricesOnly
	return hasMoreBarcodes || hasMorePrices || hasTerms || isFromCatalog || len(r.FormerSKUs()) > 0 || len(r.Extra) > 0
}

func extraOf(r *feed.Row) *extra {
	return &extra{
		gtins: slices.Clip(slices.Clone(r.GTINs)), repaired: slices.Clone(r.Repaired), backfill: r.Backfill,
		list: r.List, core: r.Core, columns: maps.Clone(r.Extra), formerSKUs: cloneAll(r.FormerSKUs()),
		minOrder: r.MinOrder, multiple: r.Multiple, breaks: slices.Clone(r.Breaks), warehouses: slices.Clone(r.Warehouses),
		relations: cloneRelations(r.Relations), discontinued: r.Discontinued,
		quotedPer: r.QuotedPer, stepsFromMinimum: r.StepsFromMinimum, pricesOnly: r.PricesOnly,
	}
}

func cloneAll(texts []string) []string {
	for i := range texts {
		texts[i] = strings.Clone(texts[i])
	}
	return texts
}

// cloneRelations frees the reader's block.
func cloneRelations(relations []feed.Relation) (clones []feed.Relation) {
	for _, r := range relations {
		clones = append(clones, feed.Relation{Kind: r.Kind, Number: strings.Clone(r.Number), Brand: strings.Clone(r.Brand)})
	}
	return clones
}

// A Row is a view of a packed row.
type Row struct {
	*Source
	record *record
	text   string
	extra  *extra
}

// Alone packs a row that has passed Tidy into memory of its own. scope is that of its supplier and brand.
func Alone(r *feed.Row, scope normalize.Scope) Row {
	var room [256]byte
	text, rec, extra := pack(room[:0], r)
	own := &struct {
		source Source
		record record
	}{Source{sourceName: sourceNameOf(r), Scope: scope, supplierHash: ids.Supplier(r.Supplier)}, rec}
	return Row{&own.source, &own.record, string(text), extra}
}

// Line returns where the row was in its file.
func (r Row) Line() int { return int(r.record.line) }

// SKU returns the row's SKU.
func (r Row) SKU() string { return r.text[:r.record.skuLength] }

// Hash is ids.Offer of the row.
func (r Row) Hash() uint64 { return ids.Hash(r.SKU(), r.supplierHash) }

// MPN returns the row's part number, as written.
func (r Row) MPN() string { return r.text[r.record.skuLength:][:r.record.mpnLength] }

// afterMPN is the second number, the URL and the title.
func (r Row) afterMPN() string { return r.text[int(r.record.skuLength)+int(r.record.mpnLength):] }

// SecondMPN returns the row's second number, as written.
func (r Row) SecondMPN() string { return r.afterMPN()[:r.record.secondLength] }

func (r Row) url() string { return r.afterMPN()[r.record.secondLength:][:r.record.urlLength] }

// Title returns the row's title.
func (r Row) Title() string { return r.afterMPN()[r.record.secondLength:][r.record.urlLength:] }

// FormerSKUs returns the row's former SKUs, of which nearly all rows have none.
func (r Row) FormerSKUs() []string {
	if r.extra == nil {
		return nil
	}
	return r.extra.formerSKUs
}

// HasRelations is false for nearly every row.
func (r Row) HasRelations() bool { return r.extra != nil && len(r.extra.relations) > 0 }

// Cost returns the cost in millionths of the Currency, or 0 if there is none, and the stated pack.
func (r Row) Cost() (micros int64, pack int) { return max(r.record.cost, 0), int(r.record.pack) }

// Unpack restores the row as it was given. Its slices and maps are shared, and must not be changed.
func (r Row) Unpack(out *feed.Row) {
	rec := r.record
	*out = feed.Row{}
	out.Supplier, out.Brand, out.Condition = r.Supplier, r.Brand, r.Condition
	out.SKU, out.MPN, out.Title, out.URL = r.SKU(), r.MPN(), r.Title(), r.url()
	out.SecondMPN, out.Unit, out.Caveats = r.SecondMPN(), r.Unit, r.caveats
	out.Pack, out.Line = int(rec.pack), int(rec.line)
	out.Stock = feed.Stock{Level: rec.level, Count: int(rec.stock)}
	if rec.cost != noPrice {
		out.Cost = feed.Money{Micros: rec.cost, Currency: r.Currency}
	}
	if rec.list != noPrice {
		out.List = feed.Money{Micros: rec.list, Currency: r.Currency}
	}
	if !rec.barcode[0].IsZero() {
		out.GTINs = rec.barcode[:]
	}
	if e := r.extra; e != nil {
		out.GTINs, out.Repaired, out.Backfill = e.gtins, e.repaired, e.backfill
		out.List, out.Core, out.Breaks = e.list, e.core, e.breaks
		out.MinOrder, out.Multiple, out.Warehouses = e.minOrder, e.multiple, e.warehouses
		out.Extra, out.QuotedPer, out.StepsFromMinimum, out.PricesOnly = e.columns, e.quotedPer, e.stepsFromMinimum, e.pricesOnly
		var former [2]string
		copy(former[:], e.formerSKUs)
		out.FormerSKU, out.OlderSKU = former[0], former[1]
		out.Relations, out.Discontinued = e.relations, e.discontinued
	}
}

// SaysTheSameAs reports whether two rows differ at most in their Line.
func (r Row) SaysTheSameAs(other Row) bool {
	a, b := *r.record, *other.record
	a.line, b.line = 0, 0
	sameExtra := r.extra == other.extra || reflect.DeepEqual(r.extra, other.extra)
	return a == b && r.text == other.text && r.sourceName == other.sourceName && sameExtra
}
