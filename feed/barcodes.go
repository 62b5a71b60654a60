package feed

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/partmatch/partmatch/gtin"
)

func (t *typer) readBarcodes(rec *Record, column int, cell string, row *Row) {
	// A format may show zeros that the number lacks, or round away digits that it has.
	if number := rec.number(column); number != "" && strings.Trim(cell, "0123456789 -") != "" {
		cell = number
	}
	g, err := gtin.Parse(cell)
	if err == nil && t.notBarcodes == nil {
		t.addBarcode(row, g)
		return
	}
	codes := []string{cell}
	if (len(cell) > 16 || strings.Contains(cell, ":")) && err != nil && !errors.Is(err, gtin.ErrSpreadsheet) {
		codes = splitBarcodes(cell)
	}
	for _, code := range codes {
		g, repaired, err := gtin.Repair(code)
		switch {
		case errors.Is(err, gtin.ErrEmpty):
		case err != nil:
			t.badCell(rec, iGTIN, code, err)
		case repaired && !t.cfg.RepairBarcodes:
			t.badCell(rec, iGTIN, code, gtin.ErrLength)
		case t.notBarcodes[column]:
			t.badCell(rec, iGTIN, code, ErrNotBarcodes)
		case !repaired:
			t.addBarcode(row, g)
		case len(row.Repaired) < maxBarcodes && !slices.Contains(row.Repaired, g):
			row.Repaired = append(row.Repaired, g)
		}
	}
}

// barcodeType is what Shopify puts before each code.
var barcodeType = regexp.MustCompile(`(?i)\b(ean|upc|gtin|isbn):\s*|\basin:\s*\w+`)

// splitBarcodes parts a cell of several codes. Spaces part them only if no piece is too short.
func splitBarcodes(cell string) []string {
	var codes []string
	cell = barcodeType.ReplaceAllString(cell, "")
	for part := range strings.FieldsFuncSeq(cell, func(r rune) bool { return strings.ContainsRune(",;|/\r\n", r) }) {
		if words := strings.Fields(part); slices.ContainsFunc(words, func(w string) bool { return len(w) < 8 }) {
			codes = append(codes, part)
		} else {
			codes = append(codes, words...)
		}
	}
	return codes
}

// maxBarcodes bounds the search for repeats within one row.
const maxBarcodes = 256

func (t *typer) addBarcode(row *Row, g gtin.GTIN) {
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

// columnsOfJunk finds columns that are named like barcodes and hold something else, such as
// cross-reference numbers. One such number in ten of the right length passes a check digit.
func columnsOfJunk(columns []int, sample []Record) map[int]bool {
	var junk map[int]bool
	for _, c := range columns {
		good, bad := 0, 0
		for i := range sample {
			cell := sample[i].cell(c)
			if _, _, err := gtin.Repair(cell); err == nil || errors.Is(err, gtin.ErrSpreadsheet) || len(cell) > 24 {
				good++
			} else if number, _, _ := cutNumber(cell); len(number) > 2 { // N/A and 0 only mean "none"
				bad++
			}
		}
		if bad >= 100 && good*10 < bad {
			if junk == nil {
				junk = map[int]bool{}
			}
			junk[c] = true
		}
	}
	return junk
}
