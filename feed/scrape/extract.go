package scrape

import (
	"cmp"
	"errors"
	"html"
	"regexp"
	"slices"
	"strings"

	"github.com/PuerkitoBio/goquery"

	"github.com/partmatch/partmatch/feed"
)

var columns = []string{"sku", "brand", "mpn", "gtin", "title", "cost", "list", "core", "currency", "pack", "stock", "condition", "url"}

type cells map[feed.Field]string

func (c cells) record() feed.Record {
	if c[feed.FieldSKU] == "" && c[feed.FieldMPN] != "" {
		c[feed.FieldSKU] = strings.TrimSpace(c[feed.FieldBrand] + " " + c[feed.FieldMPN])
	}
	rec := feed.Record{Names: columns}
	for _, name := range columns {
		rec.Cells = append(rec.Cells, c[feed.Field(name)])
	}
	return rec
}

// extract returns a record for each product on a page.
func extract(doc *goquery.Document, selectors map[feed.Field]string) ([]feed.Record, error) {
	if len(selectors) > 0 {
		return selected(doc, selectors)
	}
	g := readGraph(doc)
	records := g.records(doc.Url.String())
	if len(records) == 0 {
		g.addMicrodata(doc)
		records = g.records(doc.Url.String())
	}
	if len(records) == 0 || errors.Is(g.err, feed.ErrLimit) {
		return nil, cmp.Or(g.err, ErrNoProduct)
	}
	return records, nil
}

func cutAttribute(s string) (selector, attribute string) {
	if at := strings.LastIndexByte(s, '@'); at >= 0 && !strings.ContainsAny(s[at:], `]"'`) {
		return s[:at], s[at+1:]
	}
	return s, ""
}

func selected(doc *goquery.Document, selectors map[feed.Field]string) ([]feed.Record, error) {
	c := cells{feed.FieldURL: doc.Url.String()}
	for field, s := range selectors {
		selector, attribute := cutAttribute(s)
		found := doc.Find(selector).First()
		text := found.Text()
		if attribute != "" {
			text = found.AttrOr(attribute, "")
		}
		c[field] = strings.Join(strings.Fields(text), " ")
	}
	if c[feed.FieldSKU] == "" && c[feed.FieldMPN] == "" {
		return nil, ErrNoProduct
	}
	return []feed.Record{c.record()}, nil
}

// records finds the page's own products. It never enters a product's related ones.
func (g *graph) records(pageURL string) (records []feed.Record) {
	seen := map[*node]bool{}
	var visit func(n *node, groups []*node)
	visit = func(n *node, groups []*node) {
		if seen[n] {
			return
		}
		seen[n] = true
		switch {
		case n.is("ProductGroup"):
			for _, variant := range g.get(n, "hasVariant") {
				visit(variant, []*node{n})
			}
		case n.is("Product", "IndividualProduct", "ProductModel"):
			for _, offer := range g.offers(n) {
				records = append(records, g.record(offer, n, append(groups, g.get(n, "isVariantOf")...), pageURL))
			}
		default:
			for _, name := range []string{"@graph", "mainEntity", "itemListElement", "item"} {
				for _, child := range g.get(n, name) {
					visit(child, nil)
				}
			}
		}
	}
	for _, root := range g.roots {
		visit(root, nil)
	}
	return records
}

// offers returns one offer for each SKU that a product is sold under.
func (g *graph) offers(product *node) []*node {
	var offers []*node
	skus := map[string]bool{}
	for _, outer := range g.get(product, "offers") {
		inner := g.get(outer, "offers")
		if len(inner) == 0 {
			inner = []*node{outer}
		}
		for _, offer := range inner {
			if sku := g.text("sku", offer, product); !offer.is("Demand") && !skus[sku] {
				skus[sku], offers = true, append(offers, offer)
			}
		}
	}
	if len(offers) == 0 {
		return []*node{{}}
	}
	return offers
}

var (
	digitalLink = regexp.MustCompile(`/(?:01|gtin)/(\d{8,14})`)
	pointNumber = regexp.MustCompile(`^\d+(\.\d+)?$`)
)

func (g *graph) record(offer, product *node, groups []*node, pageURL string) feed.Record {
	own := []*node{offer, product}
	inherited := slices.Concat(own, groups)
	if sku := g.text("sku", product); g.text("sku", offer, product) != sku && (sku != "" || len(product.props["offers"]) > 1) {
		own = own[:1] // another variant's offer: the product's barcode is not its own
	}
	var barcodes []string
	for _, name := range []string{"gtin", "gtin8", "gtin12", "gtin13", "gtin14"} {
		code := g.text(name, own...)
		if link := digitalLink.FindStringSubmatch(code); link != nil {
			code = link[1]
		}
		if code != "" {
			barcodes = append(barcodes, code)
		}
	}
	priced := append([]*node{offer}, slices.DeleteFunc(g.get(offer, "priceSpecification"), func(n *node) bool {
		return len(n.props["priceType"]) > 0 && term(g.text("priceType", n)) != "SalePrice"
	})...)
	price := cmp.Or(g.text("price", priced...), g.text("lowPrice", offer))
	rec := cells{
		feed.FieldSKU:       g.text("sku", own...),
		feed.FieldMPN:       g.text("mpn", own...),
		feed.FieldGTIN:      strings.Join(barcodes, ";"),
		feed.FieldBrand:     html.UnescapeString(cmp.Or(g.text("brand", inherited...), g.text("manufacturer", inherited...))),
		feed.FieldTitle:     html.UnescapeString(g.text("name", inherited[1:]...)),
		feed.FieldCost:      price,
		feed.FieldCurrency:  g.text("priceCurrency", priced...),
		feed.FieldStock:     cmp.Or(g.text("inventoryLevel", offer), term(g.text("availability", offer))),
		feed.FieldCondition: term(g.text("itemCondition", inherited...)),
		feed.FieldURL:       pageURL,
	}.record()
	if pointNumber.MatchString(price) { // schema.org prescribes the decimal point
		rec.Numbers = make([]string, len(columns))
		rec.Numbers[slices.Index(columns, "cost")] = price
	}
	return rec
}
