package learn

import (
	"slices"
	"strings"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/internal/rowplace"
	"github.com/partmatch/partmatch/match/internal/rules"
	"github.com/partmatch/partmatch/normalize"
)

// Beside the number column, a seller's second numbers, SKUs and the words of its titles are shelved too.

// mayKeepNumbersElsewhere spares a seller whose stated numbers meet others' the search for codes in other places.
func (s *seller) mayKeepNumbersElsewhere() bool {
	const fewMatched, manyUnnumbered = 10, 10 // one in so many
	return fewMatched*s.matched < s.offers || manyUnnumbered*(s.offers-s.numbered) > s.offers
}

func (r *marketReader) addOtherPlaces(index int32, p *match.Product) {
	for i := range p.Offers {
		o := &p.Offers[i]
		s := r.sellerOf(o)
		if !s.seller.isSearched {
			continue
		}
		beside := r.isNumber(o.MPN)
		if mayBeNumber(o.SecondMPN) && o.SecondMPN != o.MPN {
			if !beside && o.SecondMPN != o.SKU {
				s.ownSKUs++
			}
			r.shelve(s, o, source{place: rowplace.InSecondMPN, beside: beside}, r.rowOf(index, o, o.SecondMPN))
		}
		_, isBarcode := rules.BarcodeInSKU(o.SKU)
		if mayBeNumber(o.SKU) && !isBarcode && (!beside || !strings.Contains(plain(o.SKU), plain(o.MPN))) {
			r.shelve(s, o, source{place: rowplace.InSKU, beside: beside}, r.rowOf(index, o, o.SKU))
		}
		r.addTitle(index, s, o)
		r.noteBrandInTitle(s, o)
	}
}

func (r *marketReader) noteBrandInTitle(s *sellerReader, o *match.Offer) {
	if o.Brand != "" || len(s.brandsInTitles) >= minLabelBrands {
		return
	}
	s.brandsInTitles = appendBrandInTitle(s.brandsInTitles, brandInTitle(r.brandNames, o.Title))
}

// appendBrandInTitle keeps the first few.
func appendBrandInTitle(names []string, name string) []string {
	if name == "" || len(names) >= minLabelBrands || slices.Contains(names, name) {
		return names
	}
	return append(names, name)
}

func mayBeNumber(text string) bool {
	const longest = 40
	return len(text) <= longest && !isLetters(text)
}

func (r *marketReader) addTitle(product int32, s *sellerReader, o *match.Offer) {
	if isLetters(o.Title) {
		return
	}
	brand := r.brandAt(s, o.Brand)
	if brand.scope.Brand() == "" {
		brand = r.brandAt(s, brandInTitle(r.brandNames, o.Title))
	}
	reader := rules.Rules{Scope: r.scope, Titles: true}
	reader.Read(&r.titled, &feed.Row{Supplier: o.Supplier, Brand: brand.text, Title: o.Title}, brand.scope)
	r.holders = r.titled.AppendHolders(r.holders[:0])
	for _, h := range r.holders {
		if plain(h.Text()) != plain(o.MPN) {
			key := shelfKey{source: source{place: rowplace.InTitle}, brand: brand.scope.Brand(), settled: true}
			r.lot.rows = append(r.lot.rows, shelvedRow{r.rowOf(product, o, h.Text()), s.shelfOf(brand, key, brand.text)})
		}
	}
}

// knownBrands returns a name for each brand that some seller states, by its key.
func (m *market) knownBrands() map[string]string {
	names := map[string]string{}
	for _, s := range m.sellers {
		for _, shelf := range s.shelves {
			if rules.IsNamed(shelf.brand) {
				names[shelf.brand] = shelf.name
			}
		}
	}
	return names
}

// brandInTitle returns the first known brand among a title's first words, or "".
func brandInTitle(known map[string]string, title string) string {
	const firstWords, longestName = 8, 3
	words := strings.Fields(title)
	words = words[:min(len(words), firstWords)]
	for i := range words {
		for end := min(i+longestName, len(words)); end > i; end-- {
			name := known[normalize.Brand(strings.Join(words[i:end], " "))]
			if name != "" && rules.TitleNames(title, name) {
				return name
			}
		}
	}
	return ""
}
