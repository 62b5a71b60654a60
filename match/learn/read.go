package learn

import (
	"context"
	"maps"
	"slices"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/gtin"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/internal/because"
	"github.com/partmatch/partmatch/match/internal/group"
	"github.com/partmatch/partmatch/match/internal/parallel"
	"github.com/partmatch/partmatch/match/internal/rowplace"
	"github.com/partmatch/partmatch/match/internal/rows"
	"github.com/partmatch/partmatch/match/internal/rulekind"
	"github.com/partmatch/partmatch/match/internal/rules"
	"github.com/partmatch/partmatch/normalize"
)

func readMarket(ctx context.Context, catalog *match.Catalog, given *normalize.Normalizer) (*market, error) {
	m := &market{catalog: catalog, sellerSets: [][]*seller{nil}, setOf: make([]int32, catalog.Len())}
	r := marketReader{market: m, given: given, named: map[string]*seller{}, scope: rows.RememberScopes(given), sets: map[string]int32{}}
	if err := eachProduct(ctx, catalog, r.addStatedNumbers); err != nil {
		return nil, err
	}
	for _, name := range slices.Sorted(maps.Keys(r.named)) {
		m.sellers = append(m.sellers, r.named[name])
	}
	if slices.ContainsFunc(m.sellers, (*seller).mayKeepNumbersElsewhere) {
		r.knownBrands = m.knownBrands()
		if err := eachProduct(ctx, catalog, r.addOtherPlaces); err != nil {
			return nil, err
		}
	}
	parallel.Each(len(m.sellers), func(i int) { m.sellers[i].arrange() })
	return m, ctx.Err()
}

// eachProduct visits the products in order, while another goroutine loads the next ones.
func eachProduct(ctx context.Context, catalog *match.Catalog, visit func(index int32, p *match.Product)) error {
	const lotSize, lots = 512, 3
	loaded, spare := make(chan []match.Product, lots), make(chan []match.Product, lots)
	for range lots {
		spare <- make([]match.Product, lotSize)
	}
	go func() {
		defer close(loaded)
		for from := 0; from < catalog.Len() && ctx.Err() == nil; from += lotSize {
			lot := (<-spare)[:min(lotSize, catalog.Len()-from)]
			for i := range lot {
				catalog.Load(from+i, &lot[i])
			}
			loaded <- lot
		}
	}()
	index := int32(0)
	for lot := range loaded {
		for i := range lot {
			visit(index, &lot[i])
			index++
		}
		spare <- lot
	}
	return ctx.Err()
}

type marketReader struct {
	*market
	given       *normalize.Normalizer
	named       map[string]*seller
	scope       func(supplier, brand string) normalize.Scope
	sets        map[string]int32 // by their sellers' names
	knownBrands map[string]string
	form        []byte
	titled      rules.Row
	holders     []rules.Holder
}

func (r *marketReader) seller(name string) *seller {
	if r.named[name] == nil {
		r.named[name] = &seller{name: name, byKey: map[shelfKey]*shelf{}, givenCodes: map[string]bool{}}
	}
	return r.named[name]
}

func (r *marketReader) isNumber(text string) bool {
	r.form, _ = normalize.Scope{}.AppendForm(r.form[:0], text, normalize.IgnoreSeparators)
	return len(r.form) > 0
}

func (r *marketReader) addStatedNumbers(index int32, p *match.Product) {
	if p.Tier != match.None {
		r.setOf[index] = r.setOfSellers(p.Offers)
	}
	isMatchedByCode := p.Tier != match.None && slices.ContainsFunc(p.Offers, r.hasGivenCode)
	for i := range p.Offers {
		o := &p.Offers[i]
		s := r.seller(o.Supplier)
		s.offers++
		if len(s.products) == 0 || s.products[len(s.products)-1] != index {
			s.products = append(s.products, index)
		}
		if _, isBarcode := rules.BarcodeInSKU(o.SKU); isBarcode {
			r.hasBarcodesInSKUs = true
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
	own := plain(o.MPN)
	for i := range offers[:min(len(offers), mostPartners)] {
		if other := &offers[i]; other.Supplier != o.Supplier && own != "" && plain(other.MPN) == own {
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
	if isKnown {
		return set
	}
	var sellers []*seller
	for ofSeller := range group.By(offers, func(o match.Offer) string { return o.Supplier }) {
		sellers = append(sellers, r.seller(ofSeller[0].Supplier))
	}
	set = int32(len(r.sellerSets))
	r.sets[string(r.form)] = set
	r.sellerSets = append(r.sellerSets, sellers)
	return set
}

func (r *marketReader) hasGivenCode(o match.Offer) bool {
	_, brands := r.scope(o.Supplier, o.Brand).CutCode(normalize.Prefix, o.MPN)
	return len(brands) > 0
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
func (r *marketReader) shelve(s *seller, o *match.Offer, from source, added row) *shelf {
	scope, name := r.scope(s.name, o.Brand), o.Brand
	rest, brands := scope.CutCode(normalize.Prefix, added.text)
	code := added.text[:len(added.text)-len(rest)]
	key := shelfKey{source: from, brand: scope.Brand(), settled: len(brands) > 0}
	if key.settled {
		s.givenCodes[plain(code)] = true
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
			key.brand = r.scope(s.name, name).Brand()
		}
	}
	added.number = rest
	shelf := r.shelfOf(s, key, name)
	shelf.rows = append(shelf.rows, added)
	return shelf
}

func saysReman(o *match.Offer) bool {
	return o.Condition == feed.Reman || normalize.Scope{}.SaysReman(o.Title) || normalize.Scope{}.SaysReman(o.MPN)
}

func (m *market) currencyIndex(code string) uint8 {
	if !slices.Contains(m.currencies, code) {
		m.currencies = append(m.currencies, code)
	}
	return uint8(slices.Index(m.currencies, code))
}

func (r *marketReader) shelfOf(s *seller, key shelfKey, name string) *shelf {
	found := s.byKey[key]
	if found == nil {
		found = &shelf{shelfKey: key, seller: s, name: name}
		// The name must mean this brand in a rule for any supplier.
		if r.given.Brand(name) != key.brand || key.brand == "" {
			found.name = key.brand
		}
		s.byKey[key], s.shelves = found, append(s.shelves, found)
	}
	return found
}
