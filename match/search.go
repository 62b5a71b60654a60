package match

import (
	"slices"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/gtin"
	"github.com/partmatch/partmatch/match/internal/batch"
	"github.com/partmatch/partmatch/match/internal/ids"
	indexkeys "github.com/partmatch/partmatch/match/internal/keys"
	"github.com/partmatch/partmatch/match/internal/partition"
	"github.com/partmatch/partmatch/match/internal/rules"
	"github.com/partmatch/partmatch/normalize"
)

const barcodeKey = indexkeys.BarcodeKind

// SearchOptions widen a search.
type SearchOptions struct {
	// Reman includes remanufactured products.
	Reman bool
}

// Search finds products by any spelling of a part number, or by barcode, under every brand.
// hidden counts the remanufactured ones left out. The first search builds an index.
// Package search takes all else that people type.
func (c *Catalog) Search(query string, opts SearchOptions) (found []Product, hidden int) {
	for _, i := range c.productsUnder(QueryKeys(c.opts.Normalizer, query)) {
		var p Product
		c.Load(i, &p)
		if p.Condition == feed.Reman && !opts.Reman {
			hidden++
		} else {
			found = append(found, p)
		}
	}
	return found, hidden
}

func (c *Catalog) productsUnder(keys []string) (products []int) {
	index := c.searchIndex.get(c.buildSearchIndex)
	for _, key := range keys {
		for _, product := range index.Find(searchHash(key)) {
			if slices.Contains(c.SearchKeys(int(product)), key) {
				products = append(products, int(product))
			}
		}
	}
	slices.Sort(products)
	return slices.Compact(products)
}

func searchHash(key string) uint32 { return uint32(ids.Hash(key, 0)) }

func (c *Catalog) buildSearchIndex() partition.Index { return c.indexBy(c.SearchKeys) }

// SearchKeys returns the keys under which product i is found, sorted. With [QueryKeys] it lets
// a database do Search by equality alone. The keys change with the Normalizer's fingerprint.
func (c *Catalog) SearchKeys(i int) []string {
	general := c.opts.Normalizer.For("", "")
	var keys []string
	for _, row := range c.rowsOf(i) {
		keys = appendSearchKeys(keys, c.batch.Matched(row), general)
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

// appendSearchKeys gives some keys more than once.
func appendSearchKeys(keys []string, row batch.Matched, general normalize.Scope) []string {
	var offer feed.Row
	row.Unpack(&offer)
	for _, code := range rules.Barcodes(&offer) {
		if !code.IsPlaceholder() {
			keys = append(keys, barcodeKey+code.String())
		}
	}
	// A query knows no brand or supplier, so it may come with or without their prefixes.
	own := row.Identity().Scope
	number := row.Cell().Number
	keys = appendNumberKeys(keys, own, number, row.Outcome)
	keys = appendNumberKeys(keys, general, offer.MPN, row.Outcome)
	if rest, _ := own.CutLineCode(number); rest != offer.MPN {
		keys = appendNumberKeys(keys, general, rest, row.Outcome)
	}
	return keys
}

func appendNumberKeys(keys []string, scope normalize.Scope, number string, known rules.Outcome) []string {
	_, marker := scope.AppendForm(nil, number, normalize.IgnoreMarks)
	endsInPlainLetter := marker.Letter != 0 && !known.LetterCounts
	return append(keys, scope.IndexKeys(number, known.Condition == rules.Reman && !endsInPlainLetter)...)
}

// QueryKeys returns the keys to look for: a product is found if [Catalog.SearchKeys] has any.
func QueryKeys(n *normalize.Normalizer, query string) []string {
	var keys []string
	if g, _, err := gtin.Repair(query); err == nil {
		keys = append(keys, barcodeKey+g.String())
	}
	return append(keys, n.QueryKeys(query)...)
}
