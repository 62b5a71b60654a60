package scrape

import (
	"cmp"
	"strings"

	"github.com/PuerkitoBio/goquery"

	"github.com/partmatch/partmatch/feed"
)

// readOpenGraph returns the page's one product, if its meta tags describe one.
func readOpenGraph(doc *goquery.Document) []offer {
	tags := map[string]string{}
	for _, meta := range doc.Find("meta[content]").EachIter() {
		name := strings.ToLower(cmp.Or(meta.AttrOr("property", ""), meta.AttrOr("name", "")))
		rest, isOpenGraph := strings.CutPrefix(name, "og:")
		rest, isProduct := strings.CutPrefix(rest, "product:")
		if (isOpenGraph || isProduct) && tags[rest] == "" {
			tags[rest] = strings.TrimSpace(meta.AttrOr("content", ""))
		}
	}
	o := offer{cells: cells{
		feed.FieldSKU:   cmp.Or(tags["retailer_item_id"], tags["retailer_part_no"], tags["sku"]),
		feed.FieldMPN:   tags["mfr_part_no"],
		feed.FieldGTIN:  cmp.Or(tags["gtin"], tags["ean"], tags["upc"]),
		feed.FieldBrand: tags["brand"],
		feed.FieldTitle: tags["title"],
		feed.FieldStock: tags["availability"],
		"condition":     tags["condition"],
	}}
	currency := cmp.Or(tags["sale_price:currency"], tags["price:currency"], tags["currency"])
	for _, amount := range []string{tags["sale_price:amount"], tags["price:amount"], tags["price"]} {
		o.setPrice(amount, currency)
	}
	if !o.isPriced() && o.cells[feed.FieldSKU] == "" {
		return nil
	}
	return []offer{o}
}
