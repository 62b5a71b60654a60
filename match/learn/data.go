package learn

import (
	"iter"
	"slices"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/gtin"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/normalize"
)

// An offer is a row as the rules learned so far see it.
type offer struct {
	supplier, brandName, mpn string
	barcode                  gtin.GTIN
	product                  int32
	byBarcode                bool // its product is held together by barcodes
	saysReman                bool

	brand  string // folded
	number string // without line code and separators
	core   string // its key's
	letter byte
	coded  bool
	next   int32 // plus one: another offer with this number
}

type data struct {
	offers    []offer
	suppliers map[string]bool
	byNumber  map[string]int32  // plus one
	names     map[string]string // a spelling of each folded brand
	sizes     map[string]int    // different numbers, by brand
}

func newData(c *match.Catalog) *data {
	d := &data{offers: make([]offer, 0, c.Stats().Offers), suppliers: map[string]bool{}}
	var p match.Product
	for i := range c.Len() {
		c.Load(i, &p)
		for _, o := range p.Offers {
			x := offer{supplier: o.Supplier, brandName: o.Brand, mpn: o.MPN, product: int32(i), byBarcode: o.Link >= match.Verified}
			x.saysReman = o.Condition == feed.Reman || normalize.SaysReman(o.Title) || normalize.SaysReman(o.MPN)
			if len(o.GTINs) == 1 && o.GTINs[0].Identifies() {
				x.barcode = o.GTINs[0]
			}
			d.offers, d.suppliers[o.Supplier] = append(d.offers, x), true
		}
	}
	return d
}

// apply reads every offer again under a rule table.
func (d *data) apply(n *normalize.Normalizer) {
	scopes := map[[2]string]normalize.Scope{}
	scopeOf := func(supplier, brand string) normalize.Scope {
		s, ok := scopes[[2]string{supplier, brand}]
		if !ok {
			s = n.For(supplier, brand)
			scopes[[2]string{supplier, brand}] = s
			// The spelling that needs no alias is the brand's name.
			if old, ok := d.names[s.Brand()]; normalize.Brand(brand) == s.Brand() && (!ok || brand < old) {
				d.names[s.Brand()] = brand
			}
		}
		return s
	}
	d.byNumber, d.names, d.sizes = make(map[string]int32, len(d.offers)), map[string]string{}, map[string]int{}
	var buf []byte
	for i := range d.offers {
		o := &d.offers[i]
		scope := scopeOf(o.supplier, o.brandName)
		rest, brands := scope.CutLineCode(o.mpn)
		if o.coded = rest != o.mpn; scope.Brand() == "" && len(brands) == 1 {
			scope = scopeOf(o.supplier, brands[0])
		}
		var marker normalize.Marker
		if buf, marker = scope.AppendForm(buf[:0], o.mpn, normalize.IgnoreSeparators); marker.Letter != 0 {
			buf = append(buf, marker.Letter)
		}
		o.brand, o.number, o.letter, o.core = scope.Brand(), string(buf), marker.Letter, scope.Number(o.mpn).Core()
		if o.number == "" {
			continue
		}
		if !d.has(o.number, o.brand, "") {
			d.sizes[o.brand]++
		}
		o.next, d.byNumber[o.number] = d.byNumber[o.number], int32(i+1)
	}
}

// with yields offers that have a number. A number on very many rows says nothing, so it stops early.
func (d *data) with(number string) iter.Seq[*offer] {
	return func(yield func(*offer) bool) {
		for i, n := d.byNumber[number], 0; i != 0 && n < 64 && yield(&d.offers[i-1]); n++ {
			i = d.offers[i-1].next
		}
	}
}

// has reports whether a brand has a number at a supplier other than the one given.
func (d *data) has(number, brand, except string) bool {
	for o := range d.with(number) {
		if o.brand == brand && (o.supplier != except || except == "") {
			return true
		}
	}
	return false
}

func (d *data) nameOf(brand string) string {
	if name, ok := d.names[brand]; ok {
		return name
	}
	return brand
}

func barcodesDiffer(a, b *offer) bool {
	return !a.barcode.IsZero() && !b.barcode.IsZero() && a.barcode != b.barcode
}

func addOnce[T comparable](s []T, v T) []T {
	if slices.Contains(s, v) {
		return s
	}
	return append(s, v)
}
