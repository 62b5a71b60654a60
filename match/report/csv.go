package report

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/gtin"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/compare"
)

var (
	valueColumns = []string{
		"brand", "mpn", "gtin", "condition", "cost", "stock", "currency", "pack", "list", "core", "title",
		"repaired_gtin", "backfill_gtin", "backfill_url",
	}
	termColumns     = []string{"min_order", "multiple", "breaks", "warehouses"}
	inferredColumns = []string{"inferred_brand", "inferred_mpn", "inferred_pack", "warning"}
	relationColumns = []string{"replaced_by", "replaces", "oe", "equivalent", "discontinued"}
	lastColumns     = []string{"second_mpn", "unit", "caveats"}
	rowColumns      = slices.Concat([]string{"supplier", "sku"}, valueColumns, []string{"url", "line"}, termColumns, relationColumns, lastColumns)
	productColumns  = slices.Concat([]string{"supplier", "sku", "product", "tier", "link", "reason"},
		valueColumns, termColumns, inferredColumns, relationColumns, lastColumns)
)

// appendHeader marks the extra columns whose names it has already.
func appendHeader(dst []byte, columns, extra []string) []byte {
	columns = slices.Clone(columns)
	for _, name := range extra {
		for slices.Contains(columns, name) {
			name = "extra_" + name
		}
		columns = append(columns, name)
	}
	r := record(dst)
	for _, name := range columns {
		r = r.text(name)
	}
	return r.end()
}

func appendRow(dst []byte, row *feed.Row, extra []string) []byte {
	r := record(dst).text(row.Supplier).text(row.SKU)
	r = r.values(row, row.Condition)
	r = r.text(row.URL).word(strconv.Itoa(row.Line))
	return r.terms(row).relations(row).last(row).extra(row, extra).end()
}

func appendOffers(dst []byte, p *match.Product, extra []string) []byte {
	for i := range p.Offers {
		o := &p.Offers[i]
		r := record(dst).text(o.Supplier).text(o.SKU).text(p.ID)
		r = r.word(p.Tier.String()).word(o.Link.String()).text(string(o.Reason))
		r = r.values(&o.Row, p.Condition)
		dst = r.terms(&o.Row).inferred(o).relations(&o.Row).last(&o.Row).extra(&o.Row, extra).end()
	}
	return dst
}

// A record is CSV in the making. Each method appends cells, and a comma after each.
type record []byte

func (r record) end() []byte {
	r[len(r)-1] = '\n'
	return r
}

func (r record) text(s string) record {
	if s == "" {
		return append(r, ',')
	}
	return feed.AppendCell(r, s)
}

// word is for text of our own, which needs no quotes.
func (r record) word(s string) record { return append(append(r, s...), ',') }

func (r record) count(n int) record {
	if n > 0 {
		r = strconv.AppendInt(r, int64(n), 10)
	}
	return append(r, ',')
}

// money names the currency only if it is not the row's.
func (r record) money(m feed.Money, currency string) record {
	switch {
	case m.IsZero():
		return append(r, ',')
	case m.Currency == currency:
		return append(m.AppendAmount(r), ',')
	}
	return r.word(m.String())
}

func (r record) stock(s feed.Stock) record {
	text, _ := s.AppendText(r)
	return append(text, ',')
}

func (r record) barcodes(codes ...gtin.GTIN) record {
	for i, code := range codes {
		if i > 0 {
			r = append(r, ' ')
		}
		r, _ = code.AppendText(r)
	}
	return append(r, ',')
}

func (r record) values(row *feed.Row, condition feed.Condition) record {
	currency := cmp.Or(row.Cost.Currency, row.List.Currency, row.Core.Currency)
	r = r.text(row.Brand).text(row.MPN).barcodes(row.GTINs...).word(string(condition))
	r = r.money(row.Cost, currency).stock(row.Stock).text(currency).count(row.Pack)
	r = r.money(row.List, currency).money(row.Core, currency)
	r = r.text(row.Title).barcodes(row.Repaired...)
	if row.Backfill.GTIN.IsZero() {
		return r.word("").word("")
	}
	return r.barcodes(row.Backfill.GTIN).text(row.Backfill.URL)
}

// terms writes breaks as "100=0.60 | 500=0.55", and warehouses as "North=0 | South=40".
func (r record) terms(row *feed.Row) record {
	r = r.count(row.MinOrder).count(row.Multiple)
	if len(row.Breaks)+len(row.Warehouses) == 0 {
		return append(r, ",,"...)
	}
	var breaks, warehouses []string
	for _, b := range row.Breaks {
		breaks = append(breaks, strconv.Itoa(b.From)+"="+b.Cost.Amount())
	}
	for _, w := range row.Warehouses {
		warehouses = append(warehouses, w.Name+"="+w.Stock.String())
	}
	return r.list(breaks).list(warehouses)
}

func (r record) relations(row *feed.Row) record {
	if len(row.Relations) == 0 && !row.Discontinued {
		return append(r, ",,,,,"...)
	}
	for _, kind := range []feed.Field{feed.FieldReplacedBy, feed.FieldReplaces, feed.FieldOE, feed.FieldEquivalent} {
		var numbers []string
		for _, relation := range row.Relations {
			if relation.Kind == kind {
				numbers = append(numbers, relation.String())
			}
		}
		r = r.list(numbers)
	}
	if row.Discontinued {
		return r.word("yes")
	}
	return r.word("")
}

func (r record) last(row *feed.Row) record {
	if r = r.text(row.SecondMPN); row.Unit == "" && row.Caveats == 0 {
		return append(r, ",,"...)
	}
	return r.text(string(row.Unit)).text(row.Caveats.String())
}

func (r record) inferred(o *match.Offer) record {
	if o.Inferred == (match.Inferred{}) && !o.SuspectPrice && o.Caveats == 0 {
		return append(r, ",,,,"...)
	}
	return r.text(o.Inferred.Brand).text(o.Inferred.MPN).count(o.Inferred.Pack).text(warningOf(o))
}

func warningOf(o *match.Offer) string {
	var notes []compare.Note
	if o.SuspectPrice {
		notes = append(notes, compare.SuspectPrice)
	}
	if o.Caveats != 0 {
		notes = append(notes, compare.NoteOn(o.Caveats))
	}
	return joinAll(notes, "; ")
}

func (r record) list(items []string) record {
	if len(items) == 0 {
		return r.word("")
	}
	return r.text(strings.Join(items, " | "))
}

func (r record) extra(row *feed.Row, names []string) record {
	for _, name := range names {
		r = r.text(row.Extra[name])
	}
	return r
}
