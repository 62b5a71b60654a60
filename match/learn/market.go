package learn

import (
	"slices"
	"unicode"

	"github.com/partmatch/partmatch/gtin"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/internal/keys"
	"github.com/partmatch/partmatch/match/internal/parallel"
	"github.com/partmatch/partmatch/match/internal/rowplace"
)

// A market is every seller's numbers, in every place that may hold them, as the given rules leave them.
type market struct {
	catalog    *match.Catalog
	loadOffers func(product int, p *match.Product)
	sellers    []*seller // by name
	// sellerSets are the sets of sellers that have some product in common, and setOf has each product's. The first is empty.
	sellerSets        [][]*seller
	setOf             []int32
	hasBarcodesInSKUs bool
	// usualRatios has, for two sellers with much in common, the first's prices over the second's.
	usualRatios map[[2]*seller]float64
}

type seller struct {
	name                      string
	offers, numbered, matched int
	products                  []int32
	rows                      int // on its shelves
	// shelves have the numbers of the place where it has most, and asides those of the others.
	shelves, asides []*shelf
	byKey           map[shelfKey]*shelf
	byCode          map[string][]*span // on its shelves
	// label is the text that starts all its numbers, and tail the code that ends them, if there is one.
	label, tail string
	// brandsInTitles are a few of those that its rows name only there.
	brandsInTitles []string
	// usualCode is the length that most of its codes have, or 0.
	usualCode int
	// givenCodes are those that the given rules take off its numbers, as letters and digits.
	givenCodes map[string]bool
	// hasCodes is true once a code is known to name the brand of some of its rows.
	hasCodes    bool
	codesInSKUs int
	// ownSKUs counts the rows with a number that is not their SKU.
	ownSKUs int
	// isSearched says that its other places are shelved too.
	isSearched bool
	// skus are those of its rows that state a number but no brand.
	skus []skuRow
}

func (s *seller) skuIsNumber() bool { return 2*s.ownSKUs < s.offers }

func (s *seller) allShelves() []*shelf { return slices.Concat(s.shelves, s.asides) }

// A shelf is one seller's numbers from one place, of one brand or of none.
type shelf struct {
	shelfKey
	seller *seller
	name   string // of the brand, as the seller or a given rule spells it
	rows   []row  // by number
	heads  []head // of the rows' numbers
	// size counts the rows that it was taken from, which for a code elsewhere than before the number are more.
	size    int
	isAside bool
	whole   *span // the range with no code
	coded   []*span
}

type shelfKey struct {
	source
	brand string // folded
	// lead is what comes off every number already: a label, or a given code that names no brand.
	lead string
	// settled rows have a given code that names their brand, or are words of titles. Nothing more comes off.
	settled bool
}

// A source says where a shelf's numbers are, and where their codes.
type source struct {
	place  rowplace.Place
	beside bool // its rows state another number
	codeAt codePlace
}

// A codePlace is where a seller puts its code. On a shelf, the code is always moved before the number.
type codePlace uint8

const (
	beforeNumber codePlace = iota
	afterNumber
	inSKU
)

type row struct {
	number    string    // letters and digits only, without the shelf's lead
	text      string    // as it is written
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

// arrange takes off each seller's label, and sorts each shelf, which makes each range a stretch of it.
func (m *market) arrange() {
	parallel.Each(len(m.sellers), func(i int) { m.sellers[i].shelveAsides() })
	var shelves []*shelf
	for _, s := range m.sellers {
		shelves = append(shelves, s.allShelves()...)
	}
	parallel.Workers(len(shelves), func() func(int) {
		var sorter shelfSorter
		return func(i int) {
			shelves[i].size = max(shelves[i].size, len(shelves[i].rows))
			sorter.sort(shelves[i])
			shelves[i].findRanges()
		}
	})
	for _, s := range m.sellers {
		s.byCode = map[string][]*span{}
		for _, shelf := range s.shelves {
			for _, coded := range shelf.coded {
				s.byCode[coded.code] = append(s.byCode[coded.code], coded)
			}
		}
	}
}

func (s *seller) shelveAsides() {
	s.setAside()
	s.label, s.tail = s.findLabel(), s.findTail()
	for _, shelf := range s.shelves {
		s.rows += len(shelf.rows)
		for i := 0; i < len(shelf.rows) && s.tail != ""; i++ {
			shelf.rows[i].number = cutTail(shelf.rows[i].number, s.tail)
		}
		if shelf.lead == "" && !shelf.settled && s.label != "" {
			shelf.lead = s.label
			for i := range shelf.rows {
				shelf.rows[i].number = cutLabel(shelf.rows[i].number, s.label)
			}
		}
	}
	s.shelveSuffixes()
	s.shelveSKUCodes()
}

// setAside keeps on the shelves the number column or, where most rows have none, what stands in for it.
func (s *seller) setAside() {
	rows := map[source]int{}
	for _, shelf := range s.shelves {
		rows[shelf.source] += len(shelf.rows)
	}
	main := source{place: rowplace.InNumber}
	for _, place := range []rowplace.Place{rowplace.InSKU, rowplace.InSecondMPN} {
		if 2*rows[source{place: place}] > s.offers {
			main = source{place: place}
		}
	}
	all := s.shelves
	s.shelves = nil
	for _, shelf := range all {
		if shelf.source == main {
			s.shelves = append(s.shelves, shelf)
		} else {
			s.addAside(shelf)
		}
	}
}

func (s *seller) addAside(shelf *shelf) {
	shelf.isAside = true
	s.asides = append(s.asides, shelf)
}

// plain returns the letters and digits of a text, in capitals.
func plain(text string) string { return string(keys.AppendLettersAndDigits(nil, text)) }

func isLetterOrDigit(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

func firstWordLength(text string) int {
	for i, char := range text {
		isUsual := '0' <= char && char <= '9' || 'A' <= char && char <= 'Z'
		if !isUsual && isSeparator(char) {
			return i
		}
	}
	return len(text)
}

// dropShelves frees most of the market's memory, for the steps that read the catalog itself.
func (m *market) dropShelves() {
	for _, s := range m.sellers {
		s.shelves, s.asides, s.byKey, s.byCode = nil, nil, nil, nil
	}
	m.usualRatios = nil
}

// sellersOf returns who has a product, if several do.
func (m *market) sellersOf(product int32) []*seller { return m.sellerSets[m.setOf[product]] }

// oneSellerListsBoth reports whether some seller has two sellers' products as different parts.
func (m *market) oneSellerListsBoth(a int32, sellerA *seller, b int32, sellerB *seller) bool {
	if a == b {
		return false
	}
	x, y := m.sellersOf(a), m.sellersOf(b)
	if sellerA == sellerB || slices.Contains(x, sellerB) || slices.Contains(y, sellerA) {
		return true
	}
	return slices.ContainsFunc(x, func(s *seller) bool { return slices.Contains(y, s) })
}

// titleOf looks a row's title up, since few are ever needed.
func (m *market) titleOf(r *row, s *seller) string {
	var p match.Product
	m.loadOffers(int(r.product), &p)
	for _, o := range p.Offers {
		if o.Supplier == s.name {
			return o.Title
		}
	}
	return ""
}
