package feed

import (
	"errors"
	"slices"
	"strings"

	"github.com/partmatch/partmatch/feed/internal/cells"
	"github.com/partmatch/partmatch/feed/internal/columns"
	"github.com/partmatch/partmatch/gtin"
)

func (t *table) readBarcodes(row *Row) {
	for _, column := range t.Fields[columns.GTIN] {
		cell := t.cell(columns.GTIN, column)
		// A format may show zeros that the number lacks, or round away digits that it has.
		if stored := t.rec.Number(column); stored != "" && strings.Trim(cell, "0123456789 -") != "" {
			cell = stored
		}
		if terms := &t.Columns[column].Terms; cell == "" || terms.HoldsNoBarcodes {
			continue
		} else if terms.LacksCheckDigit {
			t.completeBarcode(cell, row)
			continue
		}
		for _, code := range cells.Barcodes(cell) {
			t.readBarcode(code, row)
		}
	}
}

func (t *table) readBarcode(code string, row *Row) {
	g, repaired, err := gtin.Repair(code)
	switch {
	case errors.Is(err, gtin.ErrEmpty):
	case err != nil:
		t.badCell(columns.GTIN, code, err)
	case repaired && !t.cfg.RepairBarcodes:
		t.badCell(columns.GTIN, code, gtin.ErrLength)
	case repaired:
		addRepaired(row, g)
	default:
		t.addBarcode(row, g)
	}
}

// completeBarcode is a repair, since nothing checks a code that comes without its check digit.
func (t *table) completeBarcode(code string, row *Row) {
	if g, err := cells.WithCheckDigit(code); err == nil && t.cfg.RepairBarcodes {
		addRepaired(row, g)
	}
}

func addRepaired(row *Row, g gtin.GTIN) {
	if len(row.Repaired) < maxBarcodes && !slices.Contains(row.Repaired, g) {
		row.Repaired = append(row.Repaired, g)
	}
}

// maxBarcodes bounds the search for repeats within one row.
const maxBarcodes = 256

func (t *table) addBarcode(row *Row, g gtin.GTIN) {
	if row.GTINs != nil {
		if len(row.GTINs) >= maxBarcodes || !slices.Contains(row.GTINs, g) {
			row.GTINs = append(row.GTINs, g)
		}
		return
	}
	if len(t.barcodes) == 0 {
		t.barcodes = make([]gtin.GTIN, 512)
	}
	t.barcodes[0] = g
	row.GTINs, t.barcodes = t.barcodes[:1:1], t.barcodes[1:]
}
