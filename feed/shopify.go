package feed

import (
	"cmp"
	"slices"
	"strings"
)

// shopify reads a product export, in which only a product's first row has its title, vendor,
// condition and status, and further images have rows of their own.
type shopify struct {
	handleColumn, statusColumn int
	product                    shopifyProduct
}

type shopifyProduct struct{ handle, brand, title, condition, status string }

func newShopify(folded []string) *shopify {
	handle := max(slices.Index(folded, "handle"), slices.Index(folded, "urlhandle"))
	if handle < 0 || !slices.Contains(folded, "vendor") && !slices.Contains(folded, "variantsku") {
		return nil
	}
	return &shopify{handleColumn: handle, statusColumn: slices.Index(folded, "status")}
}

// complete fills in a variant's cells, and reports whether the row is a variant at all.
func (s *shopify) complete(rec *Record, c *cells) bool {
	p := &s.product
	if handle := rec.cell(s.handleColumn); handle != p.handle {
		*p = shopifyProduct{handle: handle}
	}
	p.brand = cmp.Or(c[iBrand], p.brand)
	p.title = cmp.Or(c[iTitle], p.title)
	p.condition = cmp.Or(c[iCondition], p.condition)
	p.status = cmp.Or(rec.cell(s.statusColumn), p.status)
	c[iBrand], c[iTitle], c[iCondition] = p.brand, p.title, p.condition
	c[iSKU] = strings.TrimPrefix(c[iSKU], "'") // the export's guard for leading zeros
	return c[iSKU] != "" || c[iCost] != "" || c[iGTIN] != ""
}

func (s *shopify) isOffSale() bool {
	return strings.EqualFold(s.product.status, "archived") || strings.EqualFold(s.product.status, "draft")
}
