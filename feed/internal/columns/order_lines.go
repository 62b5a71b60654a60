package columns

import (
	"slices"
	"strings"

	"github.com/partmatch/partmatch/feed/internal/cells"
	"github.com/partmatch/partmatch/feed/internal/text"
)

// namedInOrder is Settings.Named for an order. It is 0 for a line as people type it, such as "K100 qty 2".
func (s *Settings) namedInOrder(row []string) int {
	const longestName, mostUnknownWords = 60, 2
	names, others := 0, 0
	for _, h := range s.Words.readAll(row) {
		isNumbered := len(h.numbers) > 0 && !h.has(barcode)
		mayBeValue := isNumbered && (len(h.unknown) > 0 || len(row) == 1 || slices.Max(h.numbers) > 9)
		f, isNamed := h.orderField()
		switch {
		case mayBeValue || len(h.text) > longestName || len(h.unknown) > mostUnknownWords || len(row) == 1 && len(h.unknown) > 0:
		case isNamed && slices.Contains([]Field{Query, MPN, SKU, GTIN}, f):
			names++
		case isNamed, h.numberKind() != noNumber, h.has(designator | quantity | name | description), h.quantityPoints() > 0:
			others++
		}
	}
	hasValues := slices.ContainsFunc(row, func(cell string) bool { _, isCount := cells.PlainCount(text.Trim(cell)); return isCount })
	if names+others < 2 && (hasValues || names == 0) {
		return 0
	}
	return 2*names + others
}

// ClassifyInOrder says what a record of an order is. An Offer is a line of it.
func (p *Plan) ClassifyInOrder(rec *text.Record) Line {
	var filled []string
	for i := range rec.Cells {
		if cell := rec.Cell(i); cell != "" && cell != "\x1a" {
			filled = append(filled, cell)
		}
	}
	name := rec.FirstOf(slices.Concat(p.Fields[MPN], p.Fields[Query], p.Fields[SKU], p.Fields[GTIN]))
	counted := rec.FirstOf(slices.Concat(p.Fields[Quantity], p.Fields[Designators]))
	isTotal := func(cell string) bool { return cells.SaysTotal(cell) && (name == "" || name == cell) }
	switch {
	case len(filled) == 0:
		return Blank
	case !slices.ContainsFunc(filled, func(cell string) bool { return !IsRule(cell) }):
		return Units
	case repeatsHeader(rec, p.shape.header):
		return RepeatedHeader
	case slices.ContainsFunc(filled, isTotal):
		return Total
	case name == "" && !cells.HasDigit(counted) && (len(filled) == 1 || p.Has(Quantity, Designators) && rec.FirstOf(p.Fields[Brand]) == ""):
		return Heading
	case len(filled) == 1 && len(p.Columns) > 1 && isHeadingOfOrder(filled[0]):
		return Heading
	case len(rec.Cells) > rec.Width && rec.Width > 0 && !text.AllBlank(rec.Cells[rec.Width:]):
		return Misshapen
	}
	return Offer
}

// isHeadingOfOrder is true of "Resistors" and "POWER SUPPLY", and false of a number, even one with no digit.
func isHeadingOfOrder(cell string) bool {
	const shortestNumber = 3
	if slices.ContainsFunc(strings.Fields(cell), func(word string) bool { return cells.HasDigit(word) && len(word) >= shortestNumber }) {
		return false
	}
	traits := traitsOf(cell)
	isOneWord := traits&hasWord != 0 && !cells.HasDigit(cell) && !strings.ContainsAny(cell, "-_/.")
	return cells.IsProse(cell) && traits&(hasSpace|hasLowerCaseWord) != 0 || isOneWord
}

// IsRule is true of a row of dashes, and of the fence around a table in Markdown.
func IsRule(cell string) bool {
	return strings.HasPrefix(cell, "```") || strings.HasPrefix(cell, "~~~") || cells.IsDashes(strings.Trim(cell, ":+| "))
}
