package columns

import "slices"

// A Shop has the columns by which a shop system's export ties a product's variants together. Each is -1 if there is none.
type Shop struct {
	// Handle is the same in all the rows of a Shopify product, of which only the first describes it.
	Handle int
	// Parent has, for a WooCommerce variation, the SKU of its product, or "id:" and its ID.
	Parent, ID, Type int
	// Status says whether the product is on sale.
	Status int
}

func isShopify(folded []string) bool {
	has := func(name string) bool { return slices.Contains(folded, name) }
	return (has("handle") || has("urlhandle")) && (has("vendor") || has("variantsku"))
}

// takeKnownFormat gives out the columns of a format whose names are fixed: our own, and those of shop systems.
func (p *planner) takeKnownFormat(isNamedBySource bool) {
	var names []string
	for _, c := range p.columns {
		names = append(names, c.text)
	}
	folded := foldHeaders(names)
	at := func(name string) int { return slices.Index(folded, name) }
	isOther := func(name string) bool { f, isField := FieldNamed(name); return !isField || f >= FieldCount }
	switch {
	case isNamedBySource && !slices.ContainsFunc(names, isOther):
		p.IsOwnFormat = true
		for _, c := range p.columns {
			f, _ := FieldNamed(c.text)
			p.settle(f, c.index, "it has the field's own name")
		}
	case isShopify(folded):
		p.Shop = &Shop{Handle: max(at("handle"), at("urlhandle")), Parent: -1, ID: -1, Type: -1, Status: at("status")}
		for _, f := range []Field{SKU, Brand, Title, Cost} { // a shop's "Cost per item" is what the shop paid
			if len(p.usual[f]) > 0 {
				p.settle(f, p.usual[f][0], "its place in Shopify's export")
			}
		}
	case at("regularprice") >= 0 && at("instock") >= 0 && at("type") >= 0:
		p.Shop = &Shop{Handle: -1, Parent: at("parent"), ID: at("id"), Type: at("type"), Status: at("published")}
	case at("count") >= 0 && (at("currencyid") >= 0 || at("categoryid") >= 0 && isNamedBySource):
		p.giveFirst(Stock, "its place in Yandex's YML", func(c *column) bool { return c.index == at("count") })
	}
	if s := p.Shop; s != nil {
		for _, i := range []int{s.Handle, s.Parent, s.Type, s.Status} {
			if i >= 0 && !p.taken[i] {
				p.take(p.columns[i], "it says what a shop's row is a variant of, or whether that is on sale")
			}
		}
	}
}

// settle gives a field its column as surely as a setting would.
func (p *planner) settle(f Field, column int, reason string) {
	if !p.given[f] {
		p.given[f] = true
		p.give(f, p.columns[column], reason)
	}
}
