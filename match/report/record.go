package report

import (
	"strconv"
	"strings"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/gtin"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/internal/csvcell"
)

// A record takes the cells of a line, with one call for each column. It makes CSV of them, unless it is a list.
type record struct {
	csv []byte // each cell ends in a comma

	isList  bool
	columns []column
	cells   []string
}

func (r *record) text(name, cell string) { r.anyText(name, textKind, cell) }

func (r *record) prose(name, cell string) { r.anyText(name, proseKind, cell) }

func (r *record) anyText(name string, kind columnKind, cell string) {
	if r.isList {
		r.list(name, kind, cell)
		return
	}
	r.csv = csvcell.Append(r.csv, cell)
}

func (r *record) list(name string, kind columnKind, cell string) {
	r.columns, r.cells = append(r.columns, column{name, kind}), append(r.cells, cell)
}

// own takes r.csv with a value of our own making appended, which is never quoted.
func (r *record) own(name string, kind columnKind, csv []byte) {
	if r.isList {
		r.list(name, kind, string(csv))
		return
	}
	r.csv = append(csv, ',') //nolint:gocritic // csv is r.csv, grown
}

func (r *record) word(name, word string) { r.own(name, textKind, append(r.csv, word...)) }

func (r *record) number(name string, n int) {
	r.own(name, numberKind, strconv.AppendInt(r.csv, int64(n), 10))
}

// count is blank for none.
func (r *record) count(name string, n int) {
	if n > 0 {
		r.number(name, n)
		return
	}
	r.own(name, numberKind, r.csv)
}

// money names the currency only if it is not the row's.
func (r *record) money(name string, m feed.Money, currency string) {
	if m.IsZero() || m.Currency == currency {
		r.own(name, numberKind, m.AppendAmount(r.csv))
		return
	}
	r.own(name, numberKind, append(r.csv, m.String()...))
}

func (r *record) stock(name string, stock feed.Stock) {
	csv, _ := stock.AppendText(r.csv)
	r.own(name, numberKind, csv)
}

func (r *record) barcodes(name string, codes []gtin.GTIN) {
	csv := r.csv
	for i, code := range codes {
		if i > 0 {
			csv = append(csv, ' ')
		}
		csv, _ = code.AppendText(csv)
	}
	r.own(name, textKind, csv)
}

// newLayout finds each section's columns, by having it write a blank line.
func newLayout(sections ...section) layout {
	var blank line
	blank.setOffer(new(match.Product), new(match.Offer))
	for i, s := range sections {
		r := record{isList: true}
		s.write(&r, &blank)
		sections[i].columns, sections[i].commas = r.columns, strings.Repeat(",", len(r.columns))
	}
	return sections
}

func (all layout) columns() (columns []column) {
	for _, s := range all {
		columns = append(columns, s.columns...)
	}
	return columns
}

// A lineWriter writes lines in a layout, on one goroutine.
type lineWriter struct {
	layout
	line   line
	record record
}

func (w *lineWriter) appendRow(dst []byte, row *feed.Row) []byte {
	w.line.setRow(row)
	return w.appendLine(dst)
}

func (w *lineWriter) appendOffers(dst []byte, p *match.Product) []byte {
	for i := range p.Offers {
		w.line.setOffer(p, &p.Offers[i])
		dst = w.appendLine(dst)
	}
	return dst
}

func (w *lineWriter) appendLine(dst []byte) []byte {
	r := &w.record
	r.csv = dst
	for i := range w.layout {
		s := &w.layout[i]
		if s.isBlank == nil || !s.isBlank(&w.line) {
			s.write(r, &w.line)
			continue
		}
		r.csv = append(r.csv, s.commas...)
	}
	return endRecord(r.csv)
}

// cellsOf returns an offer's cells as they are. They last until the next call.
func (w *lineWriter) cellsOf(p *match.Product, o *match.Offer) []string {
	w.line.setOffer(p, o)
	w.record = record{isList: true, columns: w.record.columns[:0], cells: w.record.cells[:0]}
	for _, s := range w.layout {
		s.write(&w.record, &w.line)
	}
	return w.record.cells
}
