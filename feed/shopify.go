package feed

import (
	"cmp"
	"slices"
	"strings"
)

// shopify reads a product export, in which only a product's first row has its title and vendor,
// and further images have rows of their own.
type shopify struct {
	handleColumn         int
	handle, brand, title string
}

func newShopify(folded []string) *shopify {
	handle := max(slices.Index(folded, "handle"), slices.Index(folded, "urlhandle"))
	if handle < 0 || !slices.Contains(folded, "vendor") && !slices.Contains(folded, "variantsku") {
		return nil
	}
	return &shopify{handleColumn: handle}
}

// complete fills in a variant's cells, and reports whether the row is a variant at all.
func (s *shopify) complete(rec *Record, cells *[fieldCount]string) bool {
	if handle := rec.cell(s.handleColumn); handle != s.handle {
		s.handle, s.brand, s.title = handle, "", ""
	}
	s.brand, s.title = cmp.Or(cells[iBrand], s.brand), cmp.Or(cells[iTitle], s.title)
	cells[iBrand], cells[iTitle] = s.brand, s.title
	cells[iSKU] = strings.TrimPrefix(cells[iSKU], "'") // the export's guard for leading zeros
	return cells[iSKU] != "" || cells[iCost] != "" || cells[iGTIN] != ""
}
