package search

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/gtin"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/internal/foundby"
	"github.com/partmatch/partmatch/match/internal/keys"
	"github.com/partmatch/partmatch/match/internal/rules"
	"github.com/partmatch/partmatch/normalize"
)

// The rules for what a number and a brand name are matching's, in internal/rules/asked*.go.
// This file turns their answers into reasons, and weighs one field of a line against another.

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

// likest finds the offer whose number is most like one that is asked for. With bySKU, an offer that has none stands by its SKU.
func (a *asker) likest(number string, p *match.Product, bySKU bool) (v verdict) {
	spelling, place := listingsOf(p, bySKU).Likest(a.n, number)
	if spelling != rules.OtherNumber {
		v.spelling, v.by = spelling, match.RefOf(&p.Offers[place].Row)
	}
	return v
}

func listingsOf(p *match.Product, bySKU bool) rules.Listings {
	return rules.Listings{Count: len(p.Offers), At: func(i int) rules.Listing {
		o := &p.Offers[i]
		listing := rules.ListingOf(&o.Row, o.Inferred.Brand, o.Inferred.MPN, p.Brand, p.Condition)
		if bySKU && o.MPN == "" && o.Inferred.MPN == "" {
			listing.Cell = o.SKU
		}
		return listing
	}}
}

func (a *asker) brandFit(s rules.Split, p *match.Product, e match.Entry) rules.BrandFit {
	return listingsOf(p, false).BrandFit(a.n, s, func() bool { return describes(s.Brand, p, e) })
}

// describes reports whether some words are all of a product's own. Those after "for" in a title are another maker's.
func describes(words string, p *match.Product, e match.Entry) bool {
	isOwn := func(o match.Offer) bool { return rules.TitleNames(o.Brand+" "+o.Title, words) }
	return strings.ContainsFunc(words, unicode.IsLetter) && hasWords(e, words) && slices.ContainsFunc(p.Offers, isOwn)
}

func (a *asker) judgeNumber(s rules.Split, p *match.Product, e match.Entry) verdict {
	v := a.likest(s.Number, p, s.Number != a.line.Query)
	if v.spelling == rules.OtherNumber {
		if v = likestSKU(s.Number, p); v.spelling == rules.AsWritten && s.Number == a.line.MPN {
			return verdict{reason: foundby.Doubtful, by: v.by}
		}
		return verdict{}
	}
	v.brand = a.brandFit(s, p, e)
	switch naming := s.Naming(a.n, v.spelling, v.brand); {
	case naming == rules.Named && a.hasOtherNumber(p): // so this is a number from another column than the maker's
		v.reason = foundby.Doubtful
	case naming == rules.Named && v.brand == rules.NoneAsked:
		v.reason = foundby.Number
	case naming == rules.Named:
		v.reason = foundby.BrandAndNumber
	case naming == rules.NearlyNamed:
		v.reason = foundby.NearSpelling
	case naming == rules.BrandInDoubt:
		v.reason = foundby.OtherBrand
	}
	return v
}

// judgeSKUAsNumber asks more of the number, since the line did not call it one.
func (a *asker) judgeSKUAsNumber(s rules.Split, p *match.Product, e match.Entry) verdict {
	v := a.judgeNumber(s, p, e)
	if v.reason.IsExact() && (v.spelling < rules.ButSeparators || v.brand == rules.NoneAsked && rules.IsShortCode(s.Number)) {
		v.reason = foundby.Doubtful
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
		v.reason = foundby.NearSpelling
	case isBorneOut:
		v.reason = foundby.SKU
	case a.brandFit(rules.Split{Brand: a.line.Brand}, p, e) == rules.OtherBrand:
		v.reason = foundby.OtherBrand
	case a.hasOtherNumber(p), mayBeChance && !isAtNamedSupplier && rules.IsShortCode(code.SKU):
		v.reason = foundby.Doubtful
	default:
		v.reason = foundby.SKU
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
	v := verdict{reason: foundby.Barcode, spelling: rules.AsWritten, brand: rules.NoneAsked, by: match.RefOf(&p.Offers[0].Row)}
	for i := range p.Offers {
		if row := &p.Offers[i].Row; slices.Contains(slices.Collect(rules.Barcodes(row)), code) {
			v.by = match.RefOf(row)
			break
		}
	}
	if !code.Identifies() || a.hasOtherNumber(p) {
		v.reason = foundby.Doubtful
	}
	return v
}

// judgeReplacement looks for a maker's new part that says it replaces the number.
func (a *asker) judgeReplacement(s rules.Split, p *match.Product, e match.Entry) verdict {
	fit := a.brandFit(s, p, e)
	for i := range p.Offers {
		o := &p.Offers[i]
		for _, r := range o.Relations {
			isOwnMaker := r.Brand == "" || a.n.Brand(r.Brand) == a.n.Brand(p.Brand)
			if r.Kind != feed.FieldReplaces || !isOwnMaker || p.Condition != feed.New {
				continue
			}
			spelling := rules.CompareAsked(a.n, s.Number, rules.Listing{Supplier: o.Supplier, Brand: o.Brand, Cell: r.Number, Maker: p.Brand})
			if rules.NamesThePart(a.n, s.Number, spelling, fit) {
				return verdict{foundby.ReplacesIt, spelling, fit, match.RefOf(&o.Row)}
			}
		}
	}
	return verdict{}
}
