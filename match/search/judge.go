package search

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/gtin"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/internal/keys"
	"github.com/partmatch/partmatch/match/internal/rules"
	"github.com/partmatch/partmatch/normalize"
)

// The rules for what a number and a brand name are matching's, in internal/rules/asked.go.
// This file applies them to each offer of a product, and weighs one field of a line against another.

// A verdict says whether a line names a product, and how well. Its reason is blank if the two have nothing in common.
type verdict struct {
	reason   Reason
	spelling rules.Spelling
	brand    rules.BrandFit
	by       match.Ref
}

// compare puts the better first.
func (v verdict) compare(other verdict) int {
	rank := func(v verdict) int { return slices.Index(reasonsInOrder, v.reason) }
	if v.reason.IsExact() && other.reason.IsExact() {
		return cmp.Or(cmp.Compare(other.spelling, v.spelling), cmp.Compare(rank(v), rank(other)), cmp.Compare(other.brand, v.brand))
	}
	return cmp.Compare(rank(v), rank(other))
}

func listingOf(p *match.Product, o *match.Offer) rules.Listing {
	return rules.Listing{
		Supplier: o.Supplier, Brand: o.Brand, Cell: o.MPN, Number: o.Inferred.MPN,
		Maker: p.Brand, IsReman: p.Condition == feed.Reman,
	}
}

// likest finds the offer whose number is most like one that is asked for. With bySKU, an offer that has none stands by its SKU.
func (a *asker) likest(number string, p *match.Product, bySKU bool) (v verdict) {
	var last rules.Listing
	for i := 0; i < len(p.Offers) && v.spelling != rules.AsWritten; i++ {
		o := &p.Offers[i]
		listing := listingOf(p, o)
		if bySKU && o.MPN == "" && o.Inferred.MPN == "" {
			listing.Cell = o.SKU
		}
		if isRepeat := listing.Cell == last.Cell && listing.Number == last.Number && v.spelling >= rules.ButSeparators; isRepeat {
			continue
		}
		last = listing
		if spelling := rules.CompareAsked(a.n, number, listing); spelling > v.spelling {
			v.spelling, v.by = spelling, match.RefOf(&o.Row)
		}
	}
	return v
}

// brandFit is that of the best of a product's brands.
func (a *asker) brandFit(s split, p *match.Product, e match.Entry) rules.BrandFit {
	isTyped := s.nextWord != ""
	if s.brand == "" || !isTyped && a.n.Brand(s.brand) == "" {
		return rules.NoneAsked
	}
	best, hasBrand := rules.OtherBrand, false
	consider := func(supplier, name string) {
		fit := rules.CompareAskedBrand(a.n, s.brand, supplier, name)
		if fit == rules.NoneStated {
			return
		}
		if hasBrand = true; fit == rules.TheVeryBrand || !s.mayHoldPartOfNumber(name) {
			best = max(best, fit)
		}
	}
	consider("", p.Brand)
	for i := 0; i < len(p.Offers) && best != rules.TheVeryBrand; i++ {
		consider(p.Offers[i].Supplier, cmp.Or(p.Offers[i].Brand, p.Offers[i].Inferred.Brand))
	}
	switch {
	case best < rules.AlikeBrand && (isTyped || !hasBrand) && describes(s.brand, p, e):
		return rules.AlikeBrand
	case !hasBrand && !isTyped: // typed words might as well be the rest of a longer number
		return rules.NoneStated
	}
	return best
}

// describes reports whether some words are all of a product's own. Those after "for" in a title are another maker's.
func describes(words string, p *match.Product, e match.Entry) bool {
	isOwn := func(o match.Offer) bool { return rules.TitleNames(o.Brand+" "+o.Title, words) }
	return strings.ContainsFunc(words, unicode.IsLetter) && hasWords(e, words) && slices.ContainsFunc(p.Offers, isOwn)
}

// mayHoldPartOfNumber is true of the "MANN WK" of "MANN WK 712", beside the brand MANN.
func (s split) mayHoldPartOfNumber(name string) bool {
	const shortestWord = 4
	isWord := len(s.nextWord) >= shortestWord && !hasDigit(s.nextWord)
	return s.nextWord != "" && !isWord && !strings.Contains(normalize.Brand(name), normalize.Brand(s.nextWord)) && s.nextWord != s.brand
}

func (a *asker) judgeNumber(s split, p *match.Product, e match.Entry) verdict {
	v := a.likest(s.number, p, s.number != a.line.Query)
	if v.spelling == rules.OtherNumber {
		if v = likestSKU(s.number, p); v.spelling == rules.AsWritten && s.number == a.line.MPN {
			return verdict{reason: Doubtful, by: v.by}
		}
		return verdict{}
	}
	v.brand = a.brandFit(s, p, e)
	switch isNamed := rules.NamesThePart(a.n, s.number, v.spelling, v.brand); {
	case isNamed && a.hasOtherNumber(p): // so this is a number from another column than the maker's
		v.reason = Doubtful
	case isNamed && v.brand == rules.NoneAsked:
		v.reason = Number
	case isNamed:
		v.reason = BrandAndNumber
	case v.brand == rules.NoneAsked || v.brand >= rules.AlikeBrand:
		v.reason = NearSpelling
	case s.nextWord == "" || v.spelling > rules.Respelled && !hasDigit(s.nextWord):
		v.reason = OtherBrand
	}
	return v
}

// judgeSKUAsNumber asks more of the number, since the line did not call it one.
func (a *asker) judgeSKUAsNumber(s split, p *match.Product, e match.Entry) verdict {
	v := a.judgeNumber(s, p, e)
	if v.reason.IsExact() && (v.spelling < rules.ButSeparators || v.brand == rules.NoneAsked && rules.IsShortCode(s.number)) {
		v.reason = Doubtful
	}
	return v
}

func likestSKU(sku string, p *match.Product) (v verdict) {
	key := keys.SKU(sku)
	var room []byte
	for i := range p.Offers {
		o := &p.Offers[i]
		if room = keys.AppendSKU(room[:0], o.SKU); string(room) != key {
			continue
		}
		if spelling := rules.CompareAskedSKU(sku, o.SKU); spelling > v.spelling {
			v.spelling, v.by = spelling, match.RefOf(&o.Row)
		}
	}
	return v
}

// judgeSKU: a SKU means something only at its own supplier, so the rest of the line must not speak against it.
func (a *asker) judgeSKU(code feed.OrderSKU, p *match.Product, e match.Entry) verdict {
	v := likestSKU(code.SKU, p)
	v.brand = rules.NoneAsked
	isAtNamedSupplier := slices.ContainsFunc(p.Offers, func(o match.Offer) bool {
		return code.Supplier != "" && strings.EqualFold(o.SKU, code.SKU) && rules.NamesAlike(code.Supplier, o.Supplier)
	})
	if isAtNamedSupplier {
		v.brand = rules.TheVeryBrand // so that it wins over the same SKU at another
	}
	number := cmp.Or(a.line.MPN, a.line.Query)
	isBorneOut := keys.SKU(number) != keys.SKU(code.SKU) && a.likest(number, p, false).spelling != rules.OtherNumber
	mayBeChance := code.Supplier != "" || a.line.MPN != "" && p.MPN == ""
	switch {
	case v.spelling == rules.OtherNumber:
	case v.spelling == rules.NearSpelling:
		v.reason = NearSpelling
	case isBorneOut:
		v.reason = SKU
	case a.brandFit(split{brand: a.line.Brand}, p, e) == rules.OtherBrand:
		v.reason = OtherBrand
	case a.hasOtherNumber(p), mayBeChance && !isAtNamedSupplier && rules.IsShortCode(code.SKU):
		v.reason = Doubtful
	default:
		v.reason = SKU
	}
	return v
}

// hasOtherNumber reports whether the line's own number is plainly not the product's. One with more
// before or after it, such as a code for the packing, is not that.
func (a *asker) hasOtherNumber(p *match.Product) bool {
	asked := keys.Form(a.n, a.line.MPN)
	if !hasDigit(asked) || p.MPN == "" {
		return false
	}
	return a.likest(a.line.MPN, p, false).spelling == rules.OtherNumber && normalize.NamesAnotherPart(asked, keys.Form(a.n, p.MPN))
}

func (a *asker) judgeBarcode(code gtin.GTIN, p *match.Product) verdict {
	v := verdict{reason: Barcode, spelling: rules.AsWritten, brand: rules.NoneAsked, by: match.RefOf(&p.Offers[0].Row)}
	for i := range p.Offers {
		if row := &p.Offers[i].Row; slices.Contains(slices.Collect(rules.Barcodes(row)), code) {
			v.by = match.RefOf(row)
			break
		}
	}
	if !code.Identifies() || a.hasOtherNumber(p) {
		v.reason = Doubtful
	}
	return v
}

// judgeReplacement looks for a maker's new part that says it replaces the number.
func (a *asker) judgeReplacement(s split, p *match.Product, e match.Entry) verdict {
	fit := a.brandFit(s, p, e)
	for i := range p.Offers {
		o := &p.Offers[i]
		for _, r := range o.Relations {
			isOwnMaker := r.Brand == "" || a.n.Brand(r.Brand) == a.n.Brand(p.Brand)
			if r.Kind != feed.FieldReplaces || !isOwnMaker || p.Condition != feed.New {
				continue
			}
			spelling := rules.CompareAsked(a.n, s.number, rules.Listing{Supplier: o.Supplier, Brand: o.Brand, Cell: r.Number, Maker: p.Brand})
			if rules.NamesThePart(a.n, s.number, spelling, fit) {
				return verdict{ReplacesIt, spelling, fit, match.RefOf(&o.Row)}
			}
		}
	}
	return verdict{}
}
