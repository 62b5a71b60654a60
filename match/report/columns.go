package report

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/gtin"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/internal/pricenote"
)

// This file is the one table of a result's columns. CSV and workbooks are both written from it.

// A line is what one line of a result tells of: a row and, once that is matched, its offer and product.
type line struct {
	*feed.Row
	offer     *match.Offer
	product   *match.Product
	condition feed.Condition
	currency  string
}

func lineOfRow(row *feed.Row) line {
	return line{Row: row, condition: row.Condition, currency: cmp.Or(row.Cost.Currency, row.List.Currency, row.Core.Currency)}
}

func lineOfOffer(p *match.Product, o *match.Offer) line {
	l := lineOfRow(&o.Row)
	l.offer, l.product, l.condition = o, p, p.Condition
	return l
}

// A field is a column with the way to its cell: text for what may be anything, or else
// appendTo for a value of our own making, which is never quoted.
type field struct {
	column
	text     func(*line) string
	appendTo func([]byte, *line) []byte
}

func textField(name string, text func(*line) string) field {
	return field{column: column{name, textKind}, text: text}
}

func proseField(name string, text func(*line) string) field {
	return field{column: column{name, proseKind}, text: text}
}

func wordField(name string, word func(*line) string) field {
	return field{column: column{name, textKind}, appendTo: func(dst []byte, l *line) []byte { return append(dst, word(l)...) }}
}

// countField is blank for none.
func countField(name string, count func(*line) int) field {
	return field{column: column{name, numberKind}, appendTo: func(dst []byte, l *line) []byte {
		if n := count(l); n > 0 {
			return strconv.AppendInt(dst, int64(n), 10)
		}
		return dst
	}}
}

// moneyField names the currency only if it is not the row's.
func moneyField(name string, money func(*line) feed.Money) field {
	return field{column: column{name, numberKind}, appendTo: func(dst []byte, l *line) []byte {
		m := money(l)
		if m.Currency == l.currency || m.IsZero() {
			return m.AppendAmount(dst)
		}
		return append(dst, m.String()...)
	}}
}

func barcodesField(name string, codes func(*line) []gtin.GTIN) field {
	return field{column: column{name, textKind}, appendTo: func(dst []byte, l *line) []byte {
		for i, code := range codes(l) {
			if i > 0 {
				dst = append(dst, ' ')
			}
			dst, _ = code.AppendText(dst)
		}
		return dst
	}}
}

// relationsField writes such as "Bosch 0986 | 1234".
func relationsField(kind feed.Field) field {
	return textField(string(kind), func(l *line) string {
		return joinAll(slices.DeleteFunc(slices.Clone(l.Relations), func(r feed.Relation) bool { return r.Kind != kind }), listSeparator)
	})
}

const listSeparator = " | "

// A section is some fields side by side. Most lines have nothing in one that has isBlank, which spares asking each field.
type section struct {
	fields  []field
	isBlank func(*line) bool
}

func nameSection() section {
	return section{fields: []field{
		textField("supplier", func(l *line) string { return l.Supplier }),
		textField("sku", func(l *line) string { return l.SKU }),
	}}
}

func matchSection() section {
	return section{fields: []field{
		textField("product", func(l *line) string { return l.product.ID }),
		wordField("tier", func(l *line) string { return l.product.Tier.String() }),
		wordField("link", func(l *line) string { return l.offer.Link.String() }),
		proseField("reason", func(l *line) string { return string(l.offer.Reason) }),
	}}
}

func valueSection() section {
	return section{fields: []field{
		textField("brand", func(l *line) string { return l.Brand }),
		textField("mpn", func(l *line) string { return l.MPN }),
		barcodesField("gtin", func(l *line) []gtin.GTIN { return l.GTINs }),
		wordField("condition", func(l *line) string { return string(l.condition) }),
		moneyField("cost", func(l *line) feed.Money { return l.Cost }),
		{column: column{"stock", numberKind}, appendTo: func(dst []byte, l *line) []byte {
			dst, _ = l.Stock.AppendText(dst)
			return dst
		}},
		textField("currency", func(l *line) string { return l.currency }),
		countField("pack", func(l *line) int { return l.Pack }),
		moneyField("list", func(l *line) feed.Money { return l.List }),
		moneyField("core", func(l *line) feed.Money { return l.Core }),
		proseField("title", func(l *line) string { return l.Title }),
	}}
}

func otherBarcodesSection() section {
	return section{isBlank: func(l *line) bool { return len(l.Repaired) == 0 && l.Backfill.GTIN.IsZero() }, fields: []field{
		barcodesField("repaired_gtin", func(l *line) []gtin.GTIN { return l.Repaired }),
		wordField("backfill_gtin", func(l *line) string { return l.Backfill.GTIN.String() }),
		textField("backfill_url", func(l *line) string {
			if l.Backfill.GTIN.IsZero() {
				return ""
			}
			return l.Backfill.URL
		}),
	}}
}

func placeSection() section {
	return section{fields: []field{
		textField("url", func(l *line) string { return l.URL }),
		{column: column{"line", numberKind}, appendTo: func(dst []byte, l *line) []byte { return strconv.AppendInt(dst, int64(l.Line), 10) }},
	}}
}

// termsSection writes breaks as "100=0.60 | 500=0.55", and warehouses as "North=0 | South=40".
func termsSection() section {
	isBlank := func(l *line) bool { return l.MinOrder == 0 && l.Multiple == 0 && len(l.Breaks)+len(l.Warehouses) == 0 }
	return section{isBlank: isBlank, fields: []field{
		countField("min_order", func(l *line) int { return l.MinOrder }),
		countField("multiple", func(l *line) int { return l.Multiple }),
		textField("breaks", func(l *line) string {
			var breaks []string
			for _, b := range l.Breaks {
				breaks = append(breaks, strconv.Itoa(b.From)+"="+b.Cost.Amount())
			}
			return strings.Join(breaks, listSeparator)
		}),
		textField("warehouses", func(l *line) string {
			var warehouses []string
			for _, w := range l.Warehouses {
				warehouses = append(warehouses, w.Name+"="+w.Stock.String())
			}
			return strings.Join(warehouses, listSeparator)
		}),
	}}
}

func inferredSection() section {
	isBlank := func(l *line) bool {
		return l.offer.Inferred == match.Inferred{} && !l.offer.SuspectPrice && l.Caveats == 0
	}
	return section{isBlank: isBlank, fields: []field{
		textField("inferred_brand", func(l *line) string { return l.offer.Inferred.Brand }),
		textField("inferred_mpn", func(l *line) string { return l.offer.Inferred.MPN }),
		countField("inferred_pack", func(l *line) int { return l.offer.Inferred.Pack }),
		textField("warning", func(l *line) string { return warningOf(l.offer) }),
	}}
}

func warningOf(o *match.Offer) string {
	var notes []string
	if o.SuspectPrice {
		notes = append(notes, pricenote.SuspectPrice)
	}
	if o.Caveats != 0 {
		notes = append(notes, pricenote.On(o.Caveats))
	}
	return joinAll(notes, "; ")
}

func relationsSection() section {
	return section{isBlank: func(l *line) bool { return len(l.Relations) == 0 && !l.Discontinued }, fields: []field{
		relationsField(feed.FieldReplacedBy), relationsField(feed.FieldReplaces), relationsField(feed.FieldOE), relationsField(feed.FieldEquivalent),
		wordField("discontinued", func(l *line) string {
			if l.Discontinued {
				return "yes"
			}
			return ""
		}),
	}}
}

// lastSection is where a new column goes, since programs rely on the places of the others.
func lastSection() section {
	return section{isBlank: func(l *line) bool { return l.SecondMPN == "" && l.Unit == "" && l.Caveats == 0 }, fields: []field{
		textField("second_mpn", func(l *line) string { return l.SecondMPN }),
		textField("unit", func(l *line) string { return string(l.Unit) }),
		textField("caveats", func(l *line) string { return l.Caveats.String() }),
	}}
}

// A layout is all the columns of one kind of result.
type layout []section

func rowLayout(extra []string) layout {
	return layout{nameSection(), valueSection(), otherBarcodesSection(), placeSection(), termsSection(), relationsSection(), lastSection()}.with(extra)
}

func offerLayout(extra []string) layout {
	return layout{
		nameSection(), matchSection(), valueSection(), otherBarcodesSection(), termsSection(), inferredSection(), relationsSection(), lastSection(),
	}.with(extra)
}

// with adds columns for values of feed.Row.Extra, and marks those whose names it has already.
func (all layout) with(extra []string) layout {
	for _, key := range extra {
		name := key
		for slices.ContainsFunc(all.columns(), func(c column) bool { return c.Name == name }) {
			name = "extra_" + name
		}
		all = append(all, section{fields: []field{textField(name, func(l *line) string { return l.Extra[key] })}})
	}
	return all
}

func (all layout) columns() (columns []column) {
	for _, s := range all {
		for _, f := range s.fields {
			columns = append(columns, f.column)
		}
	}
	return columns
}

// appendCells appends a line's cells as they are.
func (all layout) appendCells(cells []string, l *line) []string {
	for _, s := range all {
		for _, f := range s.fields {
			if f.text != nil {
				cells = append(cells, f.text(l))
			} else {
				cells = append(cells, string(f.appendTo(nil, l)))
			}
		}
	}
	return cells
}
