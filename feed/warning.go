package feed

import (
	"fmt"
	"slices"
	"strings"

	"github.com/partmatch/partmatch/feed/internal/columns"
)

// A Warning is something that a reading left out or assumed. A file that leaves nothing in doubt has none.
type Warning struct {
	Kind  WarningKind
	Field Field // blank if it is about none
	// Columns are those that it is about, or that might be the missing field, as the settings name them.
	Columns []string
	// Sheets are those that it is about, in a workbook that has several.
	Sheets []string
	// Text says it all in a sentence, with the setting that would settle it.
	Text string
}

func (w Warning) String() string { return w.Text }

// A WarningKind says what a Warning is about.
type WarningKind string

// The kinds of warning.
const (
	MissingField    WarningKind = "missing field"    // no offer has a cost, stock, brand or number
	UnusedColumn    WarningKind = "unused column"    // it holds money or counts
	ChosenColumn    WarningKind = "chosen column"    // the first of the columns was taken, and another may be right
	AssumedCurrency WarningKind = "assumed currency" // nothing names it
	UnreadSheet     WarningKind = "unread sheet"
	UnreadPages     WarningKind = "unread pages"
	JoinedSheets    WarningKind = "joined sheets"   // several were read as one feed, with no setting that says to
	DoubtfulPrices  WarningKind = "doubtful prices" // they include tax, have expired or were never calculated
	ChangesOnly     WarningKind = "changes only"    // see Reader.Update
)

// findings are what the rows of a table turned out to hold.
type findings struct {
	rows, cost, stock, brand, mpn bool
	assumedCurrency               string
	isComplete                    bool // further rows can add nothing
}

func (t *typer) note(row *Row) {
	f := &t.found
	f.rows = true
	f.stock = f.stock || row.Stock.Level != StockUnknown
	f.brand = f.brand || row.Brand != ""
	f.mpn = f.mpn || row.MPN != ""
	f.cost = f.cost || row.Cost.Micros > 0
	f.isComplete = f.cost && f.stock && f.brand && f.mpn
}

// Warnings returns, once the rows are read, what was left out or assumed.
func (r *Reader) Warnings() []Warning {
	var merged []Warning
	for _, t := range r.tables {
		for _, w := range t.warnings(r.isStockFile, r.isUpdate) {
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

func (t *typer) warnings(isStockFile, isUpdate bool) (all []Warning) {
	found, l := t.found, t.layout
	if !found.rows {
		return nil
	}
	for _, field := range []struct {
		index int
		found bool
	}{{iCost, found.cost}, {iStock, found.stock}, {iBrand, found.brand}, {iMPN, found.mpn}} {
		isDeclined := l.settled[field.index] && l.first[field.index] < 0
		if !field.found && !isDeclined && !isUpdate {
			all = append(all, l.missing(field.index))
		}
	}
	for _, doubt := range l.Doubts {
		all = append(all, l.explain(doubt))
	}
	if found.assumedCurrency != "" {
		all = append(all, Warning{Kind: AssumedCurrency, Field: FieldCurrency, Text: fmt.Sprintf(
			"prices were taken to be in %s, as nothing tells their currency; declare it in the currency setting", found.assumedCurrency)})
	}
	if isStockFile {
		all = slices.DeleteFunc(all, func(w Warning) bool { return w.Field != FieldStock && w.Field != FieldSKU })
	}
	return all
}

func (l *layout) missing(f int) Warning {
	w := Warning{Kind: MissingField, Field: fields[f], Columns: l.labels(l.Candidates[columns.Role(fields[f])])}
	w.Text = "no offer has " + map[int]string{iCost: "a cost", iStock: "stock", iBrand: "a brand", iMPN: "a part number (mpn)"}[f]
	if c := l.first[f]; c >= 0 && l.names[c] != string(fields[f]) {
		w.Text += fmt.Sprintf(": the column %q gives none", l.label(c))
	}
	switch {
	case len(w.Columns) > 0:
		w.Text += fmt.Sprintf("; if it is in %s, name that for %s in the columns setting", quoted(w.Columns), fields[f])
	case f == iBrand:
		w.Text += "; if all are of one, give it in the brand setting"
	}
	return w
}

func (l *layout) explain(d columns.Doubt) Warning {
	w := Warning{Kind: ChosenColumn, Field: Field(d.Role), Columns: l.labels(d.Columns)}
	first, all := w.Columns[0], quoted(w.Columns)
	switch d.Kind {
	case columns.Choice:
		w.Text = fmt.Sprintf("%q was taken for the %s, but it could be %s; name the right one in the columns setting", first, d.Role, quoted(w.Columns[1:]))
	case columns.UnusedMoney:
		w.Kind = UnusedColumn
		w.Text = fmt.Sprintf("the prices or discounts in %s were not read; name the cost, or a discount, in the columns setting", all)
	case columns.UnusedCounts:
		w.Kind = UnusedColumn
		w.Text = fmt.Sprintf("the counts in %s were not read; name the stock, pack, multiple or min_order in the columns setting", all)
	case columns.SparseKey:
		w.Text = fmt.Sprintf("%q is too often blank to be the SKU; to use it all the same, name it in the columns setting", first)
	case columns.SharedNumber:
		w.Text = fmt.Sprintf(`%q was taken for the maker's part number too; if it is only the seller's, set the mpn column to "-"`, first)
	case columns.Summed:
		w.Text = fmt.Sprintf("%s were added up as the stock of warehouses; if they are not that, name the stock in the columns setting", all)
	case columns.Taxed:
		w.Kind = DoubtfulPrices
		w.Text = fmt.Sprintf("the cost, %q, seems to include tax; to accept it, name it in the columns setting", first)
	case columns.AboveList:
		w.Text = fmt.Sprintf("the cost, %q, is mostly above the list price, %q; name both in the columns setting", first, w.Columns[1])
	}
	return w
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
