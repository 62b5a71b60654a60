package learn

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/gtin"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/normalize"
)

// A market is every seller's numbered rows, as the given rules leave them.
type market struct {
	catalog *match.Catalog
	sellers []*seller // by name
	// sellersOf lists, for each product that several have, who has it.
	sellersOf  map[int32][]*seller
	currencies []string
	// byBarcode holds the brands that barcodes put together, with examples of their parts.
	byBarcode map[[2]*shelf]*sharedBarcodes
}

type seller struct {
	name    string
	rows    int
	shelves []*shelf
	byKey   map[shelfKey]*shelf
	// label is the text that starts all its numbers, if there is one.
	label string
	// usualCode is the length that most of its codes have, or 0.
	usualCode int
	// givenCodes are those that the given rules take off its numbers, as letters and digits.
	givenCodes map[string]bool
}

// A shelf is one seller's rows of one brand, or of none.
type shelf struct {
	shelfKey
	seller *seller
	name   string // of the brand, as the seller or a given rule spells it
	rows   []row  // by number
	whole  *span  // the range with no code
	coded  []*span
}

type shelfKey struct {
	brand string // folded
	// lead is what comes off every number already: a label, or a given code that names no brand.
	lead string
	// settled rows have a given code that names their brand, so nothing more comes off.
	settled bool
}

type row struct {
	number    string // letters and digits only, without the shelf's lead
	mpn       string
	barcode   gtin.GTIN // if it has just one
	price     float32   // of one unit, or 0
	product   int32
	firstWord uint8 // how long its number runs before any separator
	currency  uint8
	saysReman bool
	// codeLength is that of the code under which the row is known to match, plus one.
	codeLength uint8
}

// matchesUncut is the codeLength of a row that is known to match with no further code taken off.
const matchesUncut = 1

func readMarket(ctx context.Context, catalog *match.Catalog, given *normalize.Normalizer) (*market, error) {
	m := &market{catalog: catalog, sellersOf: map[int32][]*seller{}, byBarcode: map[[2]*shelf]*sharedBarcodes{}}
	reader := marketReader{market: m, given: given, named: map[string]*seller{}, scopes: map[[2]string]normalize.Scope{}}
	var p match.Product
	for i := range catalog.Len() {
		if i%1024 == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		catalog.Load(i, &p)
		reader.addProduct(int32(i), &p)
	}
	var wg sync.WaitGroup
	for _, name := range slices.Sorted(maps.Keys(reader.named)) {
		m.sellers = append(m.sellers, reader.named[name])
		wg.Go(reader.named[name].arrange)
	}
	wg.Wait()
	return m, ctx.Err()
}

type marketReader struct {
	*market
	given  *normalize.Normalizer
	named  map[string]*seller
	scopes map[[2]string]normalize.Scope
	form   []byte
}

func (r *marketReader) scope(supplier, brand string) normalize.Scope {
	s, ok := r.scopes[[2]string{supplier, brand}]
	if !ok {
		s = r.given.For(supplier, brand)
		r.scopes[[2]string{supplier, brand}] = s
	}
	return s
}

func (r *marketReader) addProduct(index int32, p *match.Product) {
	var linkedByBarcode []*shelf
	isMatchedByCode := p.Tier != match.None && slices.ContainsFunc(p.Offers, r.hasGivenCode)
	for i := range p.Offers {
		o := &p.Offers[i]
		shelf := r.addOffer(index, o, isMatchedByCode)
		if p.Tier != match.None && !slices.Contains(r.sellersOf[index], shelf.seller) {
			r.sellersOf[index] = append(r.sellersOf[index], shelf.seller)
		}
		if o.Link >= match.Verified && shelf.brand != "" && !slices.Contains(linkedByBarcode, shelf) {
			linkedByBarcode = append(linkedByBarcode, shelf)
		}
	}
	r.noteSharedBarcode(linkedByBarcode, p)
}

func (r *marketReader) hasGivenCode(o match.Offer) bool {
	_, brands := r.scope(o.Supplier, o.Brand).CutLineCode(o.MPN)
	return len(brands) > 0
}

// addOffer keeps what a given code shows, so that learning again on top of learned rules finds no worse ones.
func (r *marketReader) addOffer(product int32, o *match.Offer, isMatchedByCode bool) *shelf {
	scope, name := r.scope(o.Supplier, o.Brand), o.Brand
	rest, brands := scope.CutLineCode(o.MPN)
	key := shelfKey{brand: scope.Brand(), settled: len(brands) > 0}
	switch {
	case len(brands) == 0:
		key.lead = o.MPN[:len(o.MPN)-len(rest)]
	case len(brands) == 1 && key.brand == "":
		name = brands[0]
		key.brand = r.scope(o.Supplier, name).Brand()
	}
	shelf := r.shelfOf(o.Supplier, key, name)
	if key.settled {
		shelf.seller.givenCodes[string(appendPlain(nil, o.MPN[:len(o.MPN)-len(rest)]))] = true
	}
	if r.form, _ = scope.AppendForm(r.form[:0], o.MPN, normalize.IgnoreSeparators); len(r.form) == 0 {
		return shelf
	}
	added := row{number: rest, mpn: o.MPN, product: product, saysReman: saysReman(o)}
	if isMatchedByCode && o.Inferred.MPN == "" {
		added.codeLength = matchesUncut
	}
	if len(o.GTINs) == 1 && o.GTINs[0].Identifies() {
		added.barcode = o.GTINs[0]
	}
	if o.UnitCost.Micros > 0 {
		added.price, added.currency = float32(o.UnitCost.Micros), r.currencyIndex(o.UnitCost.Currency)
	}
	shelf.rows = append(shelf.rows, added)
	shelf.seller.rows++
	return shelf
}

func saysReman(o *match.Offer) bool {
	return o.Condition == feed.Reman || normalize.SaysReman(o.Title) || normalize.SaysReman(o.MPN)
}

func (m *market) currencyIndex(code string) uint8 {
	if !slices.Contains(m.currencies, code) {
		m.currencies = append(m.currencies, code)
	}
	return uint8(slices.Index(m.currencies, code))
}

func (r *marketReader) shelfOf(supplier string, key shelfKey, name string) *shelf {
	s := r.named[supplier]
	if s == nil {
		s = &seller{name: supplier, byKey: map[shelfKey]*shelf{}, givenCodes: map[string]bool{}}
		r.named[supplier] = s
	}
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

// arrange takes off the seller's label, and sorts each shelf, which makes each range a stretch of it.
func (s *seller) arrange() {
	s.label = s.findLabel()
	for _, shelf := range s.shelves {
		if shelf.lead == "" && !shelf.settled && s.label != "" {
			shelf.lead = s.label
			for i := range shelf.rows {
				shelf.rows[i].number = cutLabel(shelf.rows[i].number, s.label)
			}
		}
		shelf.foldNumbers()
		slices.SortFunc(shelf.rows, func(a, b row) int {
			if order := strings.Compare(a.number, b.number); order != 0 {
				return order
			}
			return cmp.Compare(a.product, b.product)
		})
		shelf.findRanges()
	}
}

// foldNumbers replaces each number as written by its letters and digits, all in one allocation.
func (s *shelf) foldNumbers() {
	var text []byte
	ends := make([]int, len(s.rows))
	for i := range s.rows {
		r := &s.rows[i]
		r.firstWord = uint8(min(firstWordLength(r.number), maxSeparatedCode+1))
		text = appendPlain(text, r.number)
		ends[i] = len(text)
	}
	all, start := string(text), 0
	for i, end := range ends {
		s.rows[i].number = all[start:end]
		start = end
	}
}

// appendPlain appends the letters and digits of a text, in upper case.
func appendPlain(dst []byte, text string) []byte {
	for _, r := range text {
		if isLetterOrDigit(r) {
			dst = utf8.AppendRune(dst, unicode.ToUpper(r))
		}
	}
	return dst
}

func isLetterOrDigit(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

func firstWordLength(text string) int {
	if end := strings.IndexFunc(text, func(r rune) bool { return !isLetterOrDigit(r) }); end >= 0 {
		return end
	}
	return len(text)
}

// oneSellerListsBoth reports whether some seller has the two rows' products as different parts.
func (m *market) oneSellerListsBoth(a *row, sellerA *seller, b *row, sellerB *seller) bool {
	if a.product == b.product {
		return false
	}
	x, y := m.sellersOf[a.product], m.sellersOf[b.product]
	if sellerA == sellerB || slices.Contains(x, sellerB) || slices.Contains(y, sellerA) {
		return true
	}
	return slices.ContainsFunc(x, func(s *seller) bool { return slices.Contains(y, s) })
}

// titleOf looks a row's title up, since few are ever needed.
func (m *market) titleOf(r *row, s *seller) string {
	var p match.Product
	m.catalog.Load(int(r.product), &p)
	for _, o := range p.Offers {
		if o.Supplier == s.name && o.MPN == r.mpn {
			return o.Title
		}
	}
	return ""
}
