package learn

import (
	"context"
	"slices"
	"sync"

	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/internal/batch"
	"github.com/partmatch/partmatch/match/internal/group"
	"github.com/partmatch/partmatch/match/internal/parallel"
	"github.com/partmatch/partmatch/match/internal/rows"
	"github.com/partmatch/partmatch/normalize"
)

// A market is read on every core, a lot of products at a time. The lots are then added to it in their order.

func readMarket(ctx context.Context, catalog *match.Catalog, given *normalize.Normalizer) (*market, error) {
	r := newReading(catalog, given)
	if err := r.eachProduct(ctx, (*marketReader).addStatedNumbers); err != nil {
		return nil, err
	}
	if slices.ContainsFunc(r.sellers, (*seller).mayKeepNumbersElsewhere) {
		r.brandNames = r.knownBrands()
		for _, s := range r.sellers {
			s.isSearched = s.mayKeepNumbersElsewhere()
		}
		if err := r.eachProduct(ctx, (*marketReader).addOtherPlaces); err != nil {
			return nil, err
		}
	}
	r.arrange()
	return r.market, ctx.Err()
}

// A reading is what the readers of a market share.
type reading struct {
	*market
	given      *normalize.Normalizer
	named      map[string]*seller
	scope      func(supplier, brand string) normalize.Scope
	brandNames map[string]string // see knownBrands
	// sizes count the rows of each seller and brand's key, until a shelf has been made for them.
	sizes map[sellersBrand]int

	mu         sync.Mutex // guards these, and the market's sellerSets
	sets       map[string]int32
	currencies []string
}

type sellersBrand struct {
	seller *seller
	brand  string
}

func newReading(catalog *match.Catalog, given *normalize.Normalizer) *reading {
	r := &reading{
		market: &market{catalog: catalog, loadOffers: batch.Open(catalog).LoadOffers, sellerSets: [][]*seller{nil}, setOf: make([]int32, catalog.Len())},
		given:  given, named: map[string]*seller{}, scope: rows.RememberScopes(given), sizes: map[sellersBrand]int{}, sets: map[string]int32{},
	}
	for _, counted := range catalog.Stats().Suppliers {
		s := &seller{name: counted.Supplier, offers: counted.Offers, byKey: map[shelfKey]*shelf{}, givenCodes: map[string]bool{}}
		s.products = make([]int32, 0, s.offers)
		r.sellers, r.named[s.name] = append(r.sellers, s), s
	}
	for source, count := range batch.Open(catalog).RowsBySource() {
		r.sizes[sellersBrand{r.named[source.Supplier], source.Scope.Brand()}] += count
	}
	return r
}

func (r *reading) eachProduct(ctx context.Context, visit func(reader *marketReader, index int32, p *match.Product)) error {
	readers := sync.Pool{New: func() any { return newMarketReader(r) }}
	readLot := func(from, to int) *marketReader {
		reader := readers.Get().(*marketReader)
		for i := from; i < to && ctx.Err() == nil; i++ {
			r.loadOffers(i, &reader.product)
			visit(reader, int32(i), &reader.product)
		}
		return reader
	}
	for reader := range parallel.Stream(r.catalog.Len(), readLot) {
		r.add(&reader.lot)
		readers.Put(reader)
	}
	return ctx.Err()
}

// A lot is what a reader has found in some products.
type lot struct {
	rows    []shelvedRow
	tallies []*tally // those that are in use
}

type shelvedRow struct {
	row
	to *shelfName
}

// A shelfName stands for a shelf that may not be made yet.
type shelfName struct {
	shelfKey
	seller         *seller
	brandAsWritten string
	shelf          *shelf
}

// A tally is what a lot adds to a seller, beside rows.
type tally struct {
	seller                     *seller
	isInUse                    bool
	numbered, matched, ownSKUs int
	hasBarcodesInSKUs          bool
	products                   []int32
	skus                       []skuRow
	givenCodes, brandsInTitles []string
}

// add empties a lot into the market.
func (r *reading) add(l *lot) {
	for i := range l.rows {
		added := &l.rows[i]
		if added.to.shelf == nil {
			added.to.shelf = r.shelfNamed(added.to)
		}
		added.to.shelf.rows = append(added.to.shelf.rows, added.row)
	}
	for _, t := range l.tallies {
		s := t.seller
		s.numbered += t.numbered
		s.matched += t.matched
		s.ownSKUs += t.ownSKUs
		s.products, s.skus = append(s.products, t.products...), append(s.skus, t.skus...)
		r.hasBarcodesInSKUs = r.hasBarcodesInSKUs || t.hasBarcodesInSKUs
		for _, code := range t.givenCodes {
			s.givenCodes[code] = true
		}
		for _, name := range t.brandsInTitles {
			s.brandsInTitles = appendBrandInTitle(s.brandsInTitles, name)
		}
		*t = tally{seller: s, products: t.products[:0], skus: t.skus[:0]}
	}
	l.rows, l.tallies = l.rows[:0], l.tallies[:0]
}

func (r *reading) shelfNamed(name *shelfName) *shelf {
	s, key := name.seller, name.shelfKey
	if s.byKey[key] != nil {
		return s.byKey[key]
	}
	made := &shelf{shelfKey: key, seller: s, name: name.brandAsWritten}
	// The name must mean this brand in a rule for any supplier.
	if r.given.Brand(made.name) != key.brand || key.brand == "" {
		made.name = key.brand
	}
	if key.lead == "" && !key.settled { // the first such shelf most likely gets all the brand's rows
		made.rows = make([]row, 0, r.sizes[sellersBrand{s, key.brand}])
		delete(r.sizes, sellersBrand{s, key.brand})
	}
	s.byKey[key], s.shelves = made, append(s.shelves, made)
	return made
}

// numberSet takes the suppliers of some offers, and a text that stands for them.
func (r *reading) numberSet(name string, offers []match.Offer) int32 {
	r.mu.Lock()
	defer r.mu.Unlock()
	if set, isKnown := r.sets[name]; isKnown {
		return set
	}
	var sellers []*seller
	for ofSeller := range group.By(offers, func(o match.Offer) string { return o.Supplier }) {
		sellers = append(sellers, r.named[ofSeller[0].Supplier])
	}
	r.sets[name] = int32(len(r.sellerSets))
	r.sellerSets = append(r.sellerSets, sellers)
	return r.sets[name]
}

// currenciesWith returns all so far. Each keeps its place.
func (r *reading) currenciesWith(code string) []string {
	r.mu.Lock()
	defer r.mu.Unlock()
	if !slices.Contains(r.currencies, code) {
		r.currencies = append(r.currencies, code)
	}
	return r.currencies
}
