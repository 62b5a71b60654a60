package report

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/internal/pricenote"
)

// This file is the one list of a result's columns. Its header, its CSV and its workbook are all written from it.

// A line is what one line of a result tells of: a row and, once that is matched, its offer and product.
type line struct {
	*feed.Row
	offer     *match.Offer
	product   *match.Product
	condition feed.Condition
	currency  string
}

func (l *line) setRow(row *feed.Row) {
	l.Row, l.condition = row, row.Condition
	l.currency = cmp.Or(row.Cost.Currency, row.List.Currency, row.Core.Currency)
}

func (l *line) setOffer(p *match.Product, o *match.Offer) {
	l.setRow(&o.Row)
	l.offer, l.product, l.condition = o, p, p.Condition
}

// A section is some columns side by side. Most lines have nothing in one that has isBlank, which spares asking for each cell.
type section struct {
	write   func(*record, *line)
	isBlank func(*line) bool

	// These are filled in by newLayout.
	columns []column
	commas  string
}

// A layout is all the columns of one kind of result.
type layout []section

func rowLayout(extra []string) layout {
	return newLayout(names(), values(), otherBarcodes(), place(), terms(), relations(), latest()).withExtra(extra)
}

func offerLayout(extra []string) layout {
	return newLayout(names(), matching(), values(), otherBarcodes(), terms(), inferred(), relations(), latest()).withExtra(extra)
}

func names() section {
	return section{write: func(r *record, l *line) {
		r.text("supplier", l.Supplier)
		r.text("sku", l.SKU)
	}}
}

func matching() section {
	return section{write: func(r *record, l *line) {
		r.text("product", l.product.ID)
		r.word("tier", l.product.Tier.String())
		r.word("link", l.offer.Link.String())
		r.prose("reason", string(l.offer.Reason))
	}}
}

func values() section {
	return section{write: func(r *record, l *line) {
		r.text("brand", l.Brand)
		r.text("mpn", l.MPN)
		r.barcodes("gtin", l.GTINs)
		r.word("condition", string(l.condition))
		r.money("cost", l.Cost, l.currency)
		r.stock("stock", l.Stock)
		r.text("currency", l.currency)
		r.count("pack", l.Pack)
		r.money("list", l.List, l.currency)
		r.money("core", l.Core, l.currency)
		r.prose("title", l.Title)
	}}
}

func otherBarcodes() section {
	isBlank := func(l *line) bool { return len(l.Repaired) == 0 && l.Backfill.GTIN.IsZero() }
	return section{isBlank: isBlank, write: func(r *record, l *line) {
		backfill := l.Backfill
		if backfill.GTIN.IsZero() {
			backfill.URL = ""
		}
		r.barcodes("repaired_gtin", l.Repaired)
		r.word("backfill_gtin", backfill.GTIN.String())
		r.text("backfill_url", backfill.URL)
	}}
}

func place() section {
	return section{write: func(r *record, l *line) {
		r.text("url", l.URL)
		r.number("line", l.Line)
	}}
}

const listSeparator = " | "

// terms writes breaks as "100=0.60 | 500=0.55", and warehouses as "North=0 | South=40".
func terms() section {
	isBlank := func(l *line) bool { return l.MinOrder == 0 && l.Multiple == 0 && len(l.Breaks)+len(l.Warehouses) == 0 }
	return section{isBlank: isBlank, write: func(r *record, l *line) {
		var breaks, warehouses []string
		for _, b := range l.Breaks {
			breaks = append(breaks, strconv.Itoa(b.From)+"="+b.Cost.Amount())
		}
		for _, w := range l.Warehouses {
			warehouses = append(warehouses, w.Name+"="+w.Stock.String())
		}
		r.count("min_order", l.MinOrder)
		r.count("multiple", l.Multiple)
		r.text("breaks", strings.Join(breaks, listSeparator))
		r.text("warehouses", strings.Join(warehouses, listSeparator))
	}}
}

func inferred() section {
	isBlank := func(l *line) bool {
		return l.offer.Inferred == match.Inferred{} && !l.offer.SuspectPrice && l.Caveats == 0
	}
	return section{isBlank: isBlank, write: func(r *record, l *line) {
		r.text("inferred_brand", l.offer.Inferred.Brand)
		r.text("inferred_mpn", l.offer.Inferred.MPN)
		r.count("inferred_pack", l.offer.Inferred.Pack)
		r.text("warning", warningOf(l.offer))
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
	return strings.Join(notes, "; ")
}

// relations writes each kind such as "Bosch 0986 | 1234".
func relations() section {
	isBlank := func(l *line) bool { return len(l.Relations) == 0 && !l.Discontinued }
	return section{isBlank: isBlank, write: func(r *record, l *line) {
		for _, kind := range [...]feed.Field{feed.FieldReplacedBy, feed.FieldReplaces, feed.FieldOE, feed.FieldEquivalent} {
			ofKind := slices.DeleteFunc(slices.Clone(l.Relations), func(each feed.Relation) bool { return each.Kind != kind })
			r.text(string(kind), joinAll(ofKind, listSeparator))
		}
		discontinued := ""
		if l.Discontinued {
			discontinued = "yes"
		}
		r.word("discontinued", discontinued)
	}}
}

// latest is where a new column goes, since programs rely on the places of the others.
func latest() section {
	isBlank := func(l *line) bool { return l.SecondMPN == "" && l.Unit == "" && l.Caveats == 0 }
	return section{isBlank: isBlank, write: func(r *record, l *line) {
		r.text("second_mpn", l.SecondMPN)
		r.text("unit", string(l.Unit))
		r.text("caveats", l.Caveats.String())
	}}
}

// withExtra adds columns for values of feed.Row.Extra.
func (all layout) withExtra(keys []string) layout {
	for _, key := range keys {
		all = all.with(key, func(l *line) string { return l.Extra[key] })
	}
	return all
}

// with adds a column, and marks its name if another has that.
func (all layout) with(name string, cell func(*line) string) layout {
	for slices.ContainsFunc(all.columns(), func(c column) bool { return c.Name == name }) {
		name = "extra_" + name
	}
	return append(all, newLayout(section{write: func(r *record, l *line) { r.text(name, cell(l)) }})...)
}
