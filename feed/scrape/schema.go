package scrape

import (
	"cmp"
	"html"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/partmatch/partmatch/feed"
)

var (
	productTypes = []string{"product", "individualproduct", "productmodel", "someproducts", "productgroup", "vehicle", "car", "book"}
	offerTypes   = []string{"offer", "aggregateoffer", "offer-aggregate", "offering"}
	// asides lead from a page to things that it does not sell.
	asides = []string{"isrelatedto", "issimilarto", "isaccessoryorsparepartfor", "isconsumablefor", "itemreviewed", "mentions"}
)

// A walk collects the offers of a graph. It never enters a product's related ones.
type walk struct {
	*graph
	seen   map[*node]bool
	found  []offer
	strays []*node // offers that belong to no product, and prices that are in no item
}

func (g *graph) offers() []offer {
	w := walk{graph: g, seen: map[*node]bool{}}
	for _, root := range g.roots {
		w.visit(root, nil)
	}
	// Markup that closes the product too early leaves its offer beside it.
	for _, stray := range w.strays {
		o := g.offer([]*node{stray}, stray, nil)
		switch {
		case !o.isPriced():
		case len(w.found) == 0:
			w.found = []offer{o}
		case !w.found[0].isPriced():
			w.found[0].complete(o)
		}
	}
	return w.found
}

func (w *walk) visit(n *node, groups []*node) {
	if w.seen[n] || n.props == nil {
		return
	}
	w.seen[n] = true
	variants, offered := w.get(n, "hasvariant"), w.get(n, "itemoffered")
	switch {
	case n.is("productgroup") && slices.ContainsFunc(variants, w.isDescribed):
		for _, variant := range variants {
			w.visit(variant, []*node{n})
		}
	case n.is(productTypes...):
		w.visitProduct(n, append(groups, w.get(n, "isvariantof")...))
	case n.is(offerTypes...) && len(offered) > 0 && offered[0].is(productTypes...):
		w.seen[offered[0]] = true
		w.found = append(w.found, w.offer([]*node{n}, offered[0], nil))
	default:
		if n.is(offerTypes...) || n.props["price"] != nil && (n.props["@type"] == nil || n.is("webpage", "itempage")) {
			w.strays = append(w.strays, n)
		}
		for _, name := range slices.Sorted(maps.Keys(n.props)) {
			for _, child := range w.get(n, name) {
				if !slices.Contains(asides, name) {
					w.visit(child, nil)
				}
			}
		}
	}
}

// isDescribed is false of a variant that is only a link to its own page.
func (w *walk) isDescribed(n *node) bool {
	return n.is(productTypes...) && (n.props["offers"] != nil || n.props["sku"] != nil || n.props["name"] != nil)
}

func (w *walk) visitProduct(product *node, groups []*node) {
	inside := w.get(product, unnamed)
	outers := slices.Concat(w.get(product, "offers"), w.get(product, "offer"), w.get(product, "offerdetails"),
		slices.DeleteFunc(slices.Clone(inside), func(n *node) bool { return !n.is(offerTypes...) }))
	if len(outers) == 0 && len(groups) > 0 {
		outers = w.get(groups[0], "offers")
	}
	before := len(w.found)
	for _, outer := range outers {
		inner := slices.DeleteFunc(w.get(outer, "offers"), func(n *node) bool { return n.props == nil })
		if len(inner) == 0 {
			inner = []*node{outer}
		}
		for _, n := range inner {
			if w.seen[n] = true; n.props != nil && !n.is("demand") && !isForMembers(n) {
				w.found = append(w.found, w.offer([]*node{n, outer}, product, groups))
			}
		}
	}
	if len(w.found) == before {
		w.found = append(w.found, w.offer([]*node{product}, product, groups))
	}
	// A page that calls its whole body a product has the real one inside.
	for _, n := range inside {
		if n.is(productTypes...) && !w.found[before].isPriced() {
			w.visit(n, nil)
		}
	}
}

func isForMembers(n *node) bool {
	return n.props["validformembertier"] != nil || n.props["membershippointsearned"] != nil && n.props["price"] == nil
}

var digitalLink = regexp.MustCompile(`/(?:01|gtin)/(\d{8,14})`)

// offer reads an Offer, then the AggregateOffer around it, then its product and that one's groups.
func (g *graph) offer(offers []*node, product *node, groups []*node) offer {
	own := slices.Concat(offers[:1], g.get(offers[0], "itemoffered"), []*node{product})
	inherited := slices.Concat(own, offers, groups)
	if sku := g.text("sku", product); g.text("sku", own...) != sku && (sku != "" || len(product.props["offers"]) > 1) {
		own = own[:len(own)-1] // another variant's offer: the product's barcode is not its own
	}
	o := offer{productID: strings.TrimPrefix(g.text("productid", own...), "sku:"), ownURL: g.text("url", own...), cells: cells{
		feed.FieldSKU:   g.text("sku", own...),
		feed.FieldMPN:   g.text("mpn", own...),
		feed.FieldGTIN:  g.barcodes(own),
		feed.FieldBrand: html.UnescapeString(cmp.Or(g.text("brand", inherited...), g.text("manufacturer", inherited...))),
		feed.FieldTitle: html.UnescapeString(cmp.Or(g.text("name", product), g.text("name", groups...), g.text("name", offers...))),
		feed.FieldStock: g.stock(offers),
		"condition":     term(g.text("itemcondition", inherited...)),
	}}
	g.readPrices(&o, append(offers, product))
	return o
}

func (g *graph) barcodes(own []*node) string {
	var codes []string
	for _, name := range []string{"gtin", "gtin8", "gtin12", "gtin13", "gtin14"} {
		code := g.text(name, own...)
		if link := digitalLink.FindStringSubmatch(code); link != nil {
			code = link[1]
		}
		if code != "" {
			codes = append(codes, code)
		}
	}
	return strings.Join(codes, ";")
}

// stock believes "out of stock" over any count.
func (g *graph) stock(offers []*node) string {
	word := term(g.text("availability", offers...))
	if stock, err := feed.ParseStock(word); err == nil && stock == feed.StockOf(0) {
		return word
	}
	return cmp.Or(g.text("inventorylevel", offers[0]), word)
}
