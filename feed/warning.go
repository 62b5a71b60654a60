package feed

import (
	"fmt"
	"slices"
	"strings"

	"github.com/partmatch/partmatch/feed/internal/columns"
	"github.com/partmatch/partmatch/feed/internal/warn"
)

// A Warning is something that a reading left in doubt, or left out. A file that leaves nothing in doubt has none.
type Warning struct {
	// Kind is one of those that docs/feeds.md in the repository lists, such as "missing field". Its words do not change.
	Kind  string
	Field Field // blank if it is about none
	// Columns are those that it is about, or that might be the missing field, as the settings name them.
	Columns []string
	// Sheets are those that it is about, in a workbook that has several.
	Sheets []string
	// Text says it all in a sentence, with the setting that would settle it.
	Text string
}

func (w Warning) String() string { return w.Text }

// findings are what the rows of a table turned out to hold.
type findings struct {
	hasRows, hasCost, hasStock, hasUnknownCurrency bool
	hasBadCells                                    [columns.FieldCount]bool
	taxed, expired, future                         int
}

func (f *findings) note(row *Row) {
	f.hasRows = true
	f.hasStock = f.hasStock || row.Stock.Level != StockUnknown
	if row.Cost.Micros > 0 {
		f.hasCost = true
		f.hasUnknownCurrency = f.hasUnknownCurrency || row.Cost.Currency == ""
	}
	if row.Caveats&WithTax != 0 {
		f.taxed++
	}
	if row.Caveats&Expired != 0 {
		f.expired++
	}
	if row.Caveats&NotYetValid != 0 {
		f.future++
	}
}

// Warnings returns, once the rows are read, what was left in doubt. One cause gives one warning.
func (r *Reader) Warnings() []Warning {
	var merged []Warning
	for _, t := range r.tables {
		for _, w := range r.warningsOf(t) {
			at := slices.IndexFunc(merged, func(other Warning) bool { return other.Text == w.Text })
			if at < 0 {
				at = len(merged)
				merged = append(merged, w)
			}
			if t.sheet != "" {
				merged[at].Sheets = append(merged[at].Sheets, t.sheet)
			}
		}
	}
	for i, w := range merged {
		if len(w.Sheets) > 0 && len(w.Sheets) < len(r.tables) {
			merged[i].Text = fmt.Sprintf("sheet %s: %s", quoted(w.Sheets), w.Text)
		}
	}
	return slices.Concat(r.warnings, merged)
}

func (r *Reader) warningsOf(t *table) (all []Warning) {
	if !t.found.hasRows {
		return nil
	}
	hasUncalculated := slices.ContainsFunc(r.warnings, func(w Warning) bool { return w.Kind == warn.DoubtfulPrices })
	for f := range columns.FieldCount {
		if rivals := t.Rivals(f); len(rivals) > 0 && (f != columns.Brand || r.cfg.Brand == "") {
			all = append(all, t.explainRivals(f, rivals))
		} else if t.givesNothing(f) && r.update == nil && !hasUncalculated {
			label := t.Columns[t.First(f)].Label
			all = append(all, Warning{Kind: warn.MissingField, Field: fieldOf(f), Text: fmt.Sprintf("no offer has %s: the column %q gives none", nameOf(f), label)})
		}
	}
	for _, doubt := range t.Doubts {
		isSettled := doubt.Kind == columns.NoCheckDigits && r.cfg.RepairBarcodes
		isSaid := doubt.Kind == columns.Guessed && len(t.Rivals(doubt.Field)) > 0
		if !isSettled && !isSaid {
			all = append(all, t.explain(doubt))
		}
	}
	all = append(all, t.found.aboutPrices()...)
	if r.isStockFile {
		all = slices.DeleteFunc(all, func(w Warning) bool { return w.Field != FieldStock && w.Field != FieldSKU })
	}
	return all
}

// givesNothing is true of a file's own column of costs or of stock that has no value, and no bad cell to say why.
func (t *table) givesNothing(f columns.Field) bool {
	isMissing := f == columns.Cost && !t.found.hasCost || f == columns.Stock && !t.found.hasStock
	return isMissing && t.Has(f) && !t.found.hasBadCells[f] && !t.IsOwnFormat
}

func nameOf(f columns.Field) string {
	return map[columns.Field]string{columns.Cost: "a cost", columns.Stock: "stock", columns.Brand: "a brand", columns.MPN: "a part number (mpn)"}[f]
}

func (t *table) explainRivals(f columns.Field, rivals []int) Warning {
	w := Warning{Kind: warn.UnusedColumn, Field: fieldOf(f), Columns: t.Labels(rivals)}
	all := quoted(w.Columns)
	switch {
	case f == columns.Discount:
		w.Text = fmt.Sprintf("the discounts in %s were not taken off; to take one off, name it for discount in the columns setting", all)
	case f == columns.Pack:
		w.Text = fmt.Sprintf("costs were taken to be for one piece; if they are for the number in %s, name that for pack in the columns setting", all)
	case f == columns.Cost && t.found.hasCost && t.Has(f):
		w.Kind, w.Columns = warn.ChosenColumn, slices.Insert(w.Columns, 0, t.Columns[t.First(f)].Label)
		w.Text = fmt.Sprintf("%q was taken for the cost, but it could be %s; name the right one in the columns setting", w.Columns[0], all)
	default:
		w.Kind = warn.MissingField
		w.Text = fmt.Sprintf("no offer has %s; if it is in %s, name that for %s in the columns setting", nameOf(f), all, f)
	}
	return w
}

func (t *table) explain(d columns.Doubt) Warning {
	w := Warning{Kind: warn.ChosenColumn, Field: fieldOf(d.Field), Columns: t.Labels(d.Columns)}
	first, rest := quoted(w.Columns[:min(len(w.Columns), 1)]), quoted(w.Columns[min(len(w.Columns), 1):])
	switch all := quoted(w.Columns); d.Kind {
	case columns.SparseKey:
		w.Text = first + " is too often blank to be the SKU; to use it all the same, name it in the columns setting"
	case columns.SharedNumber:
		w.Text = first + ` was taken for the maker's part number too; if it is only the seller's, set the mpn column to "-"`
	case columns.Guessed:
		if w.Text = fmt.Sprintf("%s was taken for the %s by its values", first, d.Field); rest != "" {
			w.Text += ", but it could be " + rest
		}
		w.Text += "; name the right one in the columns setting"
	case columns.Summed:
		w.Text = all + " were added up as the stock of warehouses; if they are not that, name the stock in the columns setting"
	case columns.Disagreeing:
		w.Text = all + " both give the stock, and the lower was taken; if only one is the stock, name it in the columns setting"
	case columns.AboveList:
		w.Text = fmt.Sprintf("the cost, %s, is mostly above the list price, %s; name both in the columns setting", first, rest)
	case columns.Repeated:
		w.Kind, w.Text = warn.RepeatedSKUs, "many rows share a SKU, and a match keeps only one of each"
		if all != "" {
			w.Text += fmt.Sprintf(": they are told apart by %s; choose rows with the only setting, or name another sku in the columns setting", all)
		}
	case columns.NoBarcodes:
		w.Kind, w.Text = warn.UnusedColumn, first+" is named like a barcode, but holds other numbers; to trust it, name it in the columns setting"
	case columns.NoCheckDigits:
		w.Kind, w.Text = warn.UnusedColumn, "the barcodes in "+first+" lack their check digits; to add them, set repair_barcodes"
	case columns.RomanM:
		w.Text = "the unit M in " + first + ` was taken for a thousand; if it is the metre, set units = { M = "metre" }`
	}
	return w
}

func (f *findings) aboutPrices() (all []Warning) {
	if f.hasUnknownCurrency {
		all = append(all, Warning{Kind: warn.UnknownCurrency, Field: "currency",
			Text: "nothing tells the currency of the prices, so they are compared only with others like them; declare it in the currency setting"})
	}
	const ranking = "; such a cost never wins against one that is current and net"
	doubtful := func(count int, format string) {
		if count > 0 {
			all = append(all, Warning{Kind: warn.DoubtfulPrices, Field: FieldCost, Text: fmt.Sprintf(format, count)})
		}
	}
	doubtful(f.taxed, "tax is included in %d of the costs"+ranking+", unless the tax_rate setting takes it off")
	doubtful(f.expired, "the price has expired for %d of the offers"+ranking)
	doubtful(f.future, "the price is not yet valid for %d of the offers"+ranking)
	return all
}

// quoted lists the first few of some names.
func quoted(names []string) string {
	const most = 8
	var shown []string
	for _, name := range names[:min(len(names), most)] {
		shown = append(shown, fmt.Sprintf("%.60q", name))
	}
	if len(names) > most {
		shown = append(shown, fmt.Sprintf("and %d more", len(names)-most))
	}
	return strings.Join(shown, ", ")
}
