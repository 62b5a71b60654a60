package match

import (
	"slices"
	"sort"

	"github.com/partmatch/partmatch/gtin"
	"github.com/partmatch/partmatch/normalize"
)

const remanKey, barcodeKey = ":REMAN", "gtin:"

// SearchOptions widen a search.
type SearchOptions struct {
	// Reman includes remanufactured products.
	Reman bool
}

// Search finds products by any spelling of a part number, or by barcode, under every brand.
// hidden counts the remanufactured ones left out. The first search builds an index.
func (c *Catalog) Search(query string, opts SearchOptions) (found []Product, hidden int) {
	c.indexOnce.Do(c.buildIndex)
	var products []int
	for _, key := range QueryKeys(c.normalizer, query) {
		hash := hashOf(key, 0) >> 32
		for i := sort.Search(len(c.index), func(i int) bool { return c.index[i]>>32 >= hash }); i < len(c.index) && c.index[i]>>32 == hash; i++ {
			if p := int(uint32(c.index[i])); slices.Contains(c.SearchKeys(p), key) {
				products = append(products, p)
			}
		}
	}
	slices.Sort(products)
	for _, i := range slices.Compact(products) {
		if c.rows[c.members[c.starts[i]]].condition == isReman && !opts.Reman {
			hidden++
			continue
		}
		found = append(found, Product{})
		c.Load(i, &found[len(found)-1])
	}
	return found, hidden
}

func (c *Catalog) buildIndex() {
	keys := keyMaker{Catalog: c, general: c.normalizer.For("", "")}
	for i := range uint32(len(c.rows)) {
		keys.each(i, func(key []byte) { c.index = append(c.index, hashOf(key, 0)>>32<<32|uint64(c.productOf[i])) })
	}
	slices.Sort(c.index)
	c.index = slices.Compact(c.index)
}

// SearchKeys returns the keys under which product i is found, sorted. With [QueryKeys] it lets
// a database do Search by equality alone. The keys change with the Normalizer's fingerprint.
func (c *Catalog) SearchKeys(i int) []string {
	keys := keyMaker{Catalog: c, general: c.normalizer.For("", "")}
	var all []string
	for _, r := range c.rowsOf(uint32(i)) {
		keys.each(r, func(key []byte) { all = append(all, string(key)) })
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// QueryKeys returns the keys to look for: a product is found if [Catalog.SearchKeys] has any.
func QueryKeys(n *normalize.Normalizer, query string) []string {
	var keys []string
	if g, _, err := gtin.Repair(query); err == nil {
		keys = append(keys, barcodeKey+g.String())
	}
	core, marker := n.For("", "").AppendForm(nil, query, normalize.IgnoreMarks)
	if !marker.IsZero() {
		keys = append(keys, string(core)+remanKey)
	}
	if len(core) > 0 && marker.Word == "" {
		keys = append(keys, string(core)+marker.String())
	}
	return keys
}

type keyMaker struct {
	*Catalog
	general normalize.Scope
	buf     []byte
	codes   []barcode
}

// each gives a row's keys, some more than once.
func (k *keyMaker) each(i uint32, yield func(key []byte)) {
	ch, rec := k.record(i)
	k.codes = ch.appendBarcodes(k.codes[:0], rec)
	for _, b := range k.codes {
		if !b.code.IsPlaceholder() {
			k.buf, _ = b.code.AppendText(append(k.buf[:0], barcodeKey...))
			yield(k.buf)
		}
	}
	// A query knows no brand or supplier, so it may come with or without their prefixes.
	own, mpn := k.sourceOf(i).scope, ch.mpn(rec)
	k.spelling(i, own, mpn, yield)
	k.spelling(i, k.general, mpn, yield)
	if rest, _ := own.CutLineCode(mpn); rest != mpn {
		k.spelling(i, k.general, rest, yield)
	}
}

func (k *keyMaker) spelling(i uint32, scope normalize.Scope, number string, yield func([]byte)) {
	var marker normalize.Marker
	if k.buf, marker = scope.AppendForm(k.buf[:0], number, normalize.IgnoreMarks); len(k.buf) == 0 {
		return
	}
	if marker.Letter != 0 && k.rows[i].flags&letterCounts == 0 {
		yield(append(k.buf, marker.Letter))
		return
	}
	yield(k.buf)
	if k.rows[i].condition == isReman {
		yield(append(k.buf, remanKey...))
	}
}
