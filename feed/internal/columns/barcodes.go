package columns

import (
	"errors"
	"slices"

	"github.com/partmatch/partmatch/feed/internal/cells"
	"github.com/partmatch/partmatch/gtin"
)

// findBarcodesByValue takes a column whose check digits hold throughout, whatever it is called.
func (p *planner) findBarcodesByValue() {
	const enough, nearlyAll = 5, 0.8
	p.giveFirst(GTIN, "its values are barcodes", func(c *column) bool {
		return c.distinct >= enough && c.share(isBarcode) >= nearlyAll && !c.has(aside|pack|carton)
	})
}

// checkBarcodes judges each column as a whole, since one wrong number in ten passes a check digit.
func (p *planner) checkBarcodes(sample Sample) {
	for _, i := range slices.Clone(p.Fields[GTIN]) {
		var t barcodeTally
		for row := range sample.Data {
			t.add(sample.Data[row].Cell(i))
		}
		switch c := p.columns[i]; {
		case t.lacksCheckDigits():
			p.Columns[i].LacksCheckDigit = true
			p.doubt(NoCheckDigits, GTIN, c)
		case t.isJunk() && !p.given[GTIN]:
			p.Columns[i].HoldsNoBarcodes = true
			p.doubt(NoBarcodes, GTIN, c)
			if p.Has(SKU, MPN) { // else it is all that names the rows
				p.Fields[GTIN] = slices.DeleteFunc(p.Fields[GTIN], func(other int) bool { return other == i })
				p.take(c, "it is named like a barcode, but holds other numbers")
			}
		}
	}
}

// A barcodeTally counts the cells of a column.
type barcodeTally struct {
	good, bad int
	// short has the length of a UPC or an EAN less one digit. Of those, passing pass as they are, or with a zero before
	// them, and zeroFirst are UPCs that start with the zero which a spreadsheet would have dropped.
	short, passing, zeroFirst int
}

func (t *barcodeTally) add(cell string) {
	const shortUPC, shortEAN, severalCodes, shortestNumber = 11, 12, 25, 3
	_, _, err := gtin.Repair(cell)
	switch {
	case err == nil || errors.Is(err, gtin.ErrSpreadsheet) || len(cell) >= severalCodes:
		t.good++
	case cells.HasDigit(cell) && len(cell) >= shortestNumber: // N/A and 0 only mean "none"
		t.bad++
	}
	digits := cells.BarcodeDigits(cell)
	if len(digits) != shortUPC && len(digits) != shortEAN {
		return
	}
	t.short++
	if err == nil {
		t.passing++
	}
	if len(digits) == shortUPC && digits[0] == '0' {
		t.zeroFirst++
	}
}

func (t *barcodeTally) lacksCheckDigits() bool {
	const fewestToTell = 4
	areAllShort := 10*t.short >= 9*(t.good+t.bad)
	mostFail := t.short >= fewestToTell && 2*t.passing < t.short || t.zeroFirst > 0 && 2*t.passing <= t.short
	return areAllShort && mostFail
}

func (t *barcodeTally) isJunk() bool {
	const fewestToTell = 100
	return t.bad >= fewestToTell && 10*t.good < t.bad
}
