package feed

import (
	"cmp"
	"strings"

	"github.com/partmatch/partmatch/feed/internal/columns"
)

// A shop remembers the products of a shop's export, whose variants say only how they differ.
type shop struct {
	handle  string
	last    shopProduct            // Shopify's, whose rows come together
	parents map[string]shopProduct // WooCommerce's, by SKU and by "id:" and ID
	// isOffSale is about the row that is being read.
	isOffSale bool
}

type shopProduct struct {
	brand, title, condition string
	isOffSale               bool
}

// completeVariant fills in a variant's values, and reports whether the row is a variant at all.
func (t *table) completeVariant() bool {
	s, v := &t.shop, &t.values
	product := s.parents[t.rec.Cell(t.Shop.Parent)]
	if handle := t.rec.Cell(t.Shop.Handle); t.Shop.Handle >= 0 && handle == s.handle {
		product = s.last
	}
	product.brand = cmp.Or(v[columns.Brand], product.brand)
	product.title = cmp.Or(v[columns.Title], product.title)
	product.condition = cmp.Or(v[columns.Condition], product.condition)
	product.isOffSale = product.isOffSale || isOffSale(t.rec.Cell(t.Shop.Status))
	s.handle, s.last, s.isOffSale = t.rec.Cell(t.Shop.Handle), product, product.isOffSale

	v[columns.Brand], v[columns.Title], v[columns.Condition] = product.brand, product.title, product.condition
	if t.Shop.Handle >= 0 {
		v[columns.SKU] = strings.TrimPrefix(v[columns.SKU], "'") // the export's guard for leading zeros
		return v[columns.SKU] != "" || v[columns.Cost] != "" || v[columns.GTIN] != ""
	}
	if v[columns.Stock] == "parent" { // all the variations share that count, so it is none's own
		v[columns.Stock] = ""
	}
	if strings.Contains(t.rec.Cell(t.Shop.Type), "variable") {
		s.remember(product, v[columns.SKU], "id:"+t.rec.Cell(t.Shop.ID))
	}
	return true
}

func (s *shop) remember(p shopProduct, names ...string) {
	if s.parents == nil {
		s.parents = map[string]shopProduct{}
	}
	p.brand, p.title, p.condition = strings.Clone(p.brand), strings.Clone(p.title), strings.Clone(p.condition)
	for _, name := range names {
		if name != "" {
			s.parents[strings.Clone(name)] = p
		}
	}
}

// isOffSale knows Shopify's words, and WooCommerce's 0 for private and -1 for a draft.
func isOffSale(status string) bool {
	switch strings.ToLower(strings.TrimPrefix(status, "'")) {
	case "archived", "draft", "0", "-1", "false":
		return true
	}
	return false
}
