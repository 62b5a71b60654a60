package learn

import (
	"bytes"
	"slices"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/gtin"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/internal/because"
	"github.com/partmatch/partmatch/match/internal/keys"
	"github.com/partmatch/partmatch/match/internal/rowplace"
	"github.com/partmatch/partmatch/match/internal/rulekind"
	"github.com/partmatch/partmatch/match/internal/rules"
	"github.com/partmatch/partmatch/normalize"
)

// usualNumber is room, in bytes, that keeps most numbers off the heap.
const usualNumber = 32

// A marketReader is for one goroutine at a time. It remembers what it has looked up from one lot to the next.
type marketReader struct {
	*reading
	lot     lot
	product match.Product

	bySupplier map[string]*sellerReader
	last       *sellerReader
	sets       map[string]int32 // by their sellers' names
	currencies []string
	form       []byte
	titled     rules.Row
	holders    []rules.Holder
}

func newMarketReader(r *reading) *marketReader {
	return &marketReader{reading: r, bySupplier: map[string]*sellerReader{}, sets: map[string]int32{}}
}

// A sellerReader is what a marketReader has for one seller.
type sellerReader struct {
	tally
	brands    map[string]*statedBrand
	lastBrand *statedBrand
}

// A statedBrand is what a seller's rows with one text for their brand share.
type statedBrand struct {
	text    string
	scope   normalize.Scope
	shelves map[shelfKey]*shelfName
	last    *shelfName
}

func (r *marketReader) sellerOf(o *match.Offer) *sellerReader {
	if r.last == nil || r.last.seller.name != o.Supplier {
		r.last = r.bySupplier[o.Supplier]
	}
	if r.last == nil {
		r.last = &sellerReader{tally: tally{seller: r.named[o.Supplier]}, brands: map[string]*statedBrand{}}
		r.bySupplier[o.Supplier] = r.last
	}
	if !r.last.isInUse {
		r.last.isInUse = true
		r.lot.tallies = append(r.lot.tallies, &r.last.tally)
	}
	return r.last
}

func (r *marketReader) brandAt(s *sellerReader, text string) *statedBrand {
	if s.lastBrand == nil || s.lastBrand.text != text {
		s.lastBrand = s.brands[text]
	}
	if s.lastBrand == nil {
		s.lastBrand = &statedBrand{text: text, scope: r.scope(s.seller.name, text), shelves: map[shelfKey]*shelfName{}}
		s.brands[text] = s.lastBrand
	}
	return s.lastBrand
}

// shelfOf takes the brand as a row states it, and its name, which may be from a code.
func (s *sellerReader) shelfOf(stated *statedBrand, key shelfKey, name string) *shelfName {
	if stated.last == nil || stated.last.shelfKey != key {
		stated.last = stated.shelves[key]
	}
	if stated.last == nil || stated.last.brandAsWritten != name {
		stated.last = &shelfName{shelfKey: key, seller: s.seller, brandAsWritten: name}
		stated.shelves[key] = stated.last
	}
	return stated.last
}

func (r *marketReader) isNumber(text string) bool {
	r.form, _ = normalize.Scope{}.AppendForm(r.form[:0], text, normalize.IgnoreSeparators)
	return len(r.form) > 0
}

func (r *marketReader) addStatedNumbers(index int32, p *match.Product) {
	if p.Tier != match.None {
		r.setOf[index] = r.setOfSellers(p.Offers)
	}
	isMatchedByCode := p.Tier != match.None && r.someHaveGivenCode(p.Offers)
	for i := range p.Offers {
		o := &p.Offers[i]
		s := r.sellerOf(o)
		if len(s.products) == 0 || s.products[len(s.products)-1] != index {
			s.products = append(s.products, index)
		}
		if _, isBarcode := rules.BarcodeInSKU(o.SKU); isBarcode {
			s.hasBarcodesInSKUs = true
		}
		if p.Tier != match.None && sharesNumber(o, p.Offers) {
			s.matched++
		}
		if !r.isNumber(o.MPN) {
			continue
		}
		s.numbered++
		if o.SKU != o.MPN {
			s.ownSKUs++
		}
		added := r.rowOf(index, o, o.MPN)
		// What a given code shows is kept, so that learning again on top of learned rules finds no worse ones.
		if isMatchedByCode && o.Inferred.MPN == "" {
			added.codeLength = matchesUncut
		}
		if shelf := r.shelve(s, o, source{place: rowplace.InNumber}, added); shelf.brand == "" && !shelf.settled {
			s.skus = append(s.skus, skuRow{o.SKU, added})
		}
	}
}

// sharesNumber is for a matched offer. It is false where only a barcode has joined it.
func sharesNumber(o *match.Offer, offers []match.Offer) bool {
	const mostPartners = 8
	if o.Link == match.Probable && o.Reason != because.RepairedBarcode {
		return true
	}
	own := keys.AppendLettersAndDigits(make([]byte, 0, usualNumber), o.MPN)
	others := make([]byte, 0, usualNumber)
	for i := range offers[:min(len(offers), mostPartners)] {
		if other := &offers[i]; other.Supplier != o.Supplier && len(own) > 0 && bytes.Equal(own, keys.AppendLettersAndDigits(others, other.MPN)) {
			return true
		}
	}
	return false
}

func (r *marketReader) setOfSellers(offers []match.Offer) int32 {
	r.form = r.form[:0]
	for i := range offers {
		r.form = append(append(r.form, offers[i].Supplier...), 0)
	}
	set, isKnown := r.sets[string(r.form)]
	if !isKnown {
		set = r.numberSet(string(r.form), offers)
		r.sets[string(r.form)] = set
	}
	return set
}

func (r *marketReader) someHaveGivenCode(offers []match.Offer) bool {
	for i := range offers {
		o := &offers[i]
		if _, brands := r.brandAt(r.sellerOf(o), o.Brand).scope.CutCode(normalize.Prefix, o.MPN); len(brands) > 0 {
			return true
		}
	}
	return false
}

func (r *marketReader) rowOf(product int32, o *match.Offer, text string) row {
	return row{number: text, text: text, product: product, barcode: barcodeOf(o), price: priceOf(o),
		currency: r.currencyIndex(o.UnitCost.Currency), saysReman: saysReman(o)}
}

// barcodeOf returns an offer's barcode, if it has just one that counts.
func barcodeOf(o *match.Offer) gtin.GTIN {
	if len(o.GTINs) != 1 || !o.GTINs[0].Identifies() {
		return gtin.GTIN{}
	}
	return o.GTINs[0]
}

// priceOf returns the cost of one unit, or 0 if it cannot be compared.
func priceOf(o *match.Offer) float32 {
	if rules.IsBulk(&o.Row) {
		return 0
	}
	return float32(max(o.UnitCost.Micros, 0))
}

// shelve takes off a row's number what the given rules do.
func (r *marketReader) shelve(s *sellerReader, o *match.Offer, from source, added row) *shelfName {
	stated := r.brandAt(s, o.Brand)
	scope, name := stated.scope, o.Brand
	rest, brands := scope.CutCode(normalize.Prefix, added.text)
	code := added.text[:len(added.text)-len(rest)]
	key := shelfKey{source: from, brand: scope.Brand(), settled: len(brands) > 0}
	if key.settled {
		s.givenCodes = append(s.givenCodes, plain(code))
	} else {
		key.lead = code
	}
	rest, ofSuffix := scope.CutCode(rulekind.Suffix, rest)
	skuRest, ofSKU := scope.CutCode(rulekind.SKUCode, o.SKU)
	if from.place == rowplace.InSKU && from.beside && skuRest != o.SKU {
		rest, key.settled = skuRest, true
	}
	for _, named := range [][]string{brands, ofSuffix, ofSKU} {
		key.settled = key.settled || key.brand == "" && len(named) > 0
		if key.brand == "" && len(named) == 1 {
			name = named[0]
			key.brand = r.scope(o.Supplier, name).Brand()
		}
	}
	added.number = rest
	to := s.shelfOf(stated, key, name)
	r.lot.rows = append(r.lot.rows, shelvedRow{added, to})
	return to
}

func saysReman(o *match.Offer) bool {
	return o.Condition == feed.Reman || normalize.Scope{}.SaysReman(o.Title) || normalize.Scope{}.SaysReman(o.MPN)
}

func (r *marketReader) currencyIndex(code string) uint8 {
	if !slices.Contains(r.currencies, code) {
		r.currencies = r.currenciesWith(code)
	}
	return uint8(slices.Index(r.currencies, code))
}
