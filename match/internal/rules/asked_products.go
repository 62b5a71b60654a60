package rules

import (
	"cmp"
	"slices"
	"strings"

	"github.com/partmatch/partmatch/normalize"
)

// A query names a product if some offer has its number, and some offer its brand. asked.go compares
// one number or brand with another; this file applies that to a whole query and a whole product.

// A Split is a query read as a number, and perhaps a brand.
type Split struct {
	Brand, Number string
	// NextWord is the word of the brand that was typed beside the number. It is blank for a brand that has a field of its own.
	NextWord string
}

// SplitsOf returns a query whole, and with each run of words at either end taken for a brand.
// brand is one that is known from elsewhere, or blank.
func SplitsOf(n *normalize.Normalizer, query, brand string) []Split {
	const mostBrandWords = 8
	words := strings.Fields(strings.ReplaceAll(query, ", ", " "))
	splits := []Split{{Brand: brand, Number: query}}
	for count := 1; count < len(words) && count <= mostBrandWords; count++ {
		rest := len(words) - count
		splits = append(splits,
			Split{strings.Join(words[:count], " "), strings.Join(words[count:], " "), words[count-1]},
			Split{strings.Join(words[rest:], " "), strings.Join(words[:rest], " "), words[rest]})
	}
	return WithCellsRead(n, splits)
}

// WithCellsRead adds each number without a label such as P/N, or its own brand, before it.
func WithCellsRead(n *normalize.Normalizer, splits []Split) []Split {
	for _, s := range splits {
		if number := n.For("", s.Brand).ReadCell(s.Number).Number; number != s.Number {
			splits = append(splits, Split{s.Brand, number, s.NextWord})
		}
	}
	return splits
}

// Listings are a product's offers, each made when it is needed.
type Listings struct {
	Count int
	At    func(i int) Listing
}

// Likest returns the place of the listing whose number is most like an asked one.
func (all Listings) Likest(n *normalize.Normalizer, asked string) (best Spelling, place int) {
	for i := range all.Count {
		if strings.EqualFold(asked, all.At(i).Cell) {
			return AsWritten, i
		}
	}
	a := newAsking(n, asked, all.At(0))
	var last Listing
	for i := 0; i < all.Count && best != AsWritten; i++ {
		listing := all.At(i)
		if isRepeat := listing.Cell == last.Cell && listing.Number == last.Number && best >= ButSeparators; isRepeat {
			continue
		}
		last = listing
		if spelling := a.likerThan(best, listing); spelling > best {
			best, place = spelling, i
		}
	}
	return best, place
}

// BrandFit is that of the best of a product's brands. isDescribed says whether the words of the
// split's brand are all among the product's own, as "Ridgeback front shock" may be.
func (all Listings) BrandFit(n *normalize.Normalizer, s Split, isDescribed func() bool) BrandFit {
	isTyped := s.NextWord != ""
	if s.Brand == "" || !isTyped && n.Brand(s.Brand) == "" {
		return NoneAsked
	}
	best, hasBrand := OtherBrand, false
	consider := func(supplier, name string) {
		fit := CompareAskedBrand(n, s.Brand, supplier, name)
		if fit == NoneStated {
			return
		}
		if hasBrand = true; fit == TheVeryBrand || !s.mayHoldPartOfNumber(name) {
			best = max(best, fit)
		}
	}
	consider("", all.At(0).Maker)
	for i := 0; i < all.Count && best != TheVeryBrand; i++ {
		listing := all.At(i)
		consider(listing.Supplier, cmp.Or(listing.Brand, listing.InferredBrand))
	}
	switch {
	case best < AlikeBrand && (isTyped || !hasBrand) && isDescribed():
		return AlikeBrand
	case !hasBrand && !isTyped: // typed words might as well be the rest of a longer number
		return NoneStated
	}
	return best
}

// mayHoldPartOfNumber is true of the "MANN WK" of "MANN WK 712", beside the brand MANN.
func (s Split) mayHoldPartOfNumber(name string) bool {
	const shortestWord = 4
	isWord := len(s.NextWord) >= shortestWord && !hasDigit(s.NextWord)
	return s.NextWord != "" && !isWord && !strings.Contains(normalize.Brand(name), normalize.Brand(s.NextWord)) && s.NextWord != s.Brand
}

// A Naming says how surely a query names a product that has its number. The greater, the surer.
type Naming uint8

// The namings.
const (
	NotNamed     Naming = iota // the query is more likely one longer number
	BrandInDoubt               // the product has another brand, or none to vouch for a short number
	NearlyNamed                // the number is only alike
	Named                      // surely enough to buy by
)

// Naming weighs how like its number and brand a product's are.
func (s Split) Naming(n *normalize.Normalizer, spelling Spelling, fit BrandFit) Naming {
	switch {
	case NamesThePart(n, s.Number, spelling, fit):
		return Named
	case fit == NoneAsked || fit >= AlikeBrand:
		return NearlyNamed
	case s.NextWord == "" || spelling > Respelled && !hasDigit(s.NextWord):
		return BrandInDoubt
	}
	return NotNamed
}

// A Likeness is how like a query one product is that the query names.
type Likeness struct {
	Spelling Spelling
	Fit      BrandFit
}

// IsPlainer reports whether a query more plainly means one product, of the given maker, than another.
func (a Likeness) IsPlainer(n *normalize.Normalizer, maker string, b Likeness, otherMaker string) bool {
	haveBrands := a.Fit != NoneAsked && b.Fit != NoneAsked
	switch {
	case a.Fit != b.Fit && haveBrands:
		return a.Fit > b.Fit
	case b.Spelling < ButSeparators: // so that no learned rule makes a listed number ambiguous
		return a.Spelling > b.Spelling
	}
	// One maker's K-100 is as likely to be meant as another's K100.
	return a.Spelling > b.Spelling && (haveBrands || n.Brand(maker) == n.Brand(otherMaker) || NamesAlike(maker, otherMaker))
}

// AsksForReman reports whether a query has a word for remanufactured, or a number with a marker.
func AsksForReman(n *normalize.Normalizer, query string) bool {
	isMarked := func(word string) bool { return n.Number(word).Reman() }
	return isMarked(query) || slices.ContainsFunc(strings.Fields(query), isMarked) || n.For("", "").SaysReman(query)
}
