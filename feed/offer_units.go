package feed

import (
	"cmp"
	"strings"
	"unicode"

	"github.com/partmatch/partmatch/feed/internal/cells"
	"github.com/partmatch/partmatch/feed/internal/columns"
)

// A sale is how one row's goods are counted and priced.
type sale struct {
	// boxed is the row's pack size where prices are for single units, so that it is only the multiple in which they are sold.
	boxed int
	// quoted is what the row's prices are for, if not for one pack.
	quoted cells.Unit
	// isUnclear says that what they are for could not be read.
	isUnclear bool
}

// readSale settles the row's pack, unit, minimum and multiple. It reports whether the row can stand.
func (t *table) readSale(row *Row) (s sale, ok bool) {
	size, ok := t.readPack()
	if !ok {
		return s, false
	}
	sold := t.readUnit()
	s.quoted, s.isUnclear = t.readQuoted(sold)
	switch {
	case sold.IsPack && sold.Measure == "": // a dozen, or a box of 10
		row.Pack = sold.Count
	case sold.IsPack || sold.Count == 0 && s.quoted.Measure == cells.Package: // a box, of which only the pack column can give the size
		if row.Pack = size; size <= 1 {
			row.Unit = Package
		}
	case sold.Count > 0 || s.quoted.Count > 0: // single units
		s.quoted = cmp.Or(s.quoted, sold)
		if s.boxed = size; size == 1 {
			row.Pack = size
		}
	default:
		row.Pack = size
	}
	if s.quoted.IsMeasured() {
		row.Unit, row.Pack = Unit(s.quoted.Measure), 0
	}
	row.MinOrder = aboveOne(t.packs(columns.MinOrder, t.first[columns.MinOrder], row))
	row.Multiple = aboveOne(max(t.packs(columns.Multiple, t.first[columns.Multiple], row), s.boxed, s.soldTogether(row)))
	return s, true
}

// soldTogether is the 12 of a price per dozen. A hundred or a thousand is only a way to quote a price.
func (s sale) soldTogether(row *Row) int {
	if row.Pack > 1 || !s.quoted.IsPack {
		return 0
	}
	return s.quoted.Count
}

// readPack reads a count, or a unit such as "DZ" or "10/BX". Five litres in a can are no pack of five.
func (t *table) readPack() (size int, ok bool) {
	cell := t.values[columns.Pack]
	if cell == "" || cells.IsPlaceholder(cell) {
		return 0, true
	}
	number, marks := t.number(columns.Pack, t.first[columns.Pack])
	if strings.ContainsFunc(number, unicode.IsLetter) {
		switch unit, isUnit := t.Units.Sold(number); {
		case isUnit && unit.Measure != "":
			return 0, true
		case isUnit:
			return unit.Count, true
		}
	}
	size, err := marks.Count(strings.TrimPrefix(number, "-"))
	switch {
	case err != nil:
		t.badCell(columns.Pack, cell, errPack)
	case size < 1 || number[0] == '-':
		return 0, t.reject("pack", errPack)
	}
	return size, true
}

// readUnit takes a unit that is not known for a package, so that its price is never taken for that of one piece.
func (t *table) readUnit() cells.Unit {
	cell := t.values[columns.Unit]
	if cell == "" || cells.IsPlaceholder(cell) {
		return cells.Unit{}
	}
	unit, ok := t.Units.Sold(cell)
	if !ok {
		t.badCell(columns.Unit, cell, errUnit)
		return cells.Unit{Measure: cells.Package, Count: 1, IsPack: true}
	}
	return unit
}

// readQuoted goes by the cost's own cell, then the row's column for it, then the settings, and then the cost's header.
func (t *table) readQuoted(sold cells.Unit) (quoted cells.Unit, isUnclear bool) {
	cell := cmp.Or(cells.PerIn(t.values[columns.Cost]), t.values[columns.Per])
	switch {
	case cell != "" && !cells.IsPlaceholder(cell):
		var ok bool
		if quoted, ok = t.Units.Per(cell); !ok {
			t.badCell(columns.Per, cell, errUnit)
			return cells.Unit{}, true
		}
		if strings.ContainsFunc(cell, unicode.IsLetter) {
			return quoted.In(sold), false
		}
	case t.cfg.PricePer > 0:
		quoted.Count = t.cfg.PricePer
	default:
		quoted = t.costTerms.Per
	}
	// Beside a column of units, "Unit price" and a bare 1 mean one of those.
	if quoted == (cells.Unit{Count: 1}) && sold.Count > 0 {
		return cells.Unit{}, false
	}
	return quoted.In(sold), false
}

// perPack leaves the row's prices as what one pack costs.
func (s sale) perPack(row *Row) {
	switch {
	case s.isUnclear:
		row.Cost, row.List, row.Breaks = Money{}, Money{}, nil
	case s.quoted.Count > 0 && s.quoted.Measure != cells.Package:
		if row.scalePrices(float64(max(row.Pack, 1)), float64(s.quoted.Count)); row.Unit == Package {
			row.Unit = "" // the price is that of one piece, whatever a box holds
		}
	}
}

// packs reads a quantity. One that its header counts in pieces is rounded up to whole packs.
func (t *table) packs(f columns.Field, column int, row *Row) int {
	if column < 0 {
		return 0
	}
	number, marks := t.number(f, column)
	n, err := marks.Count(number)
	if err != nil {
		t.badCell(f, t.cell(f, column), err)
	}
	return t.inPacks(n, column, row)
}

func (t *table) inPacks(n, column int, row *Row) int {
	if t.Columns[column].InPieces && row.Pack > 1 {
		return ceilDiv(n, row.Pack)
	}
	return n
}

// aboveOne drops a minimum or a multiple that restricts nothing.
func aboveOne(n int) int {
	if n == 1 {
		return 0
	}
	return n
}
