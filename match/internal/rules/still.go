package rules

import (
	"slices"
	"strings"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/gtin"
	"github.com/partmatch/partmatch/normalize"
)

// Suppliers recycle SKUs. IsStill is the one rule for whether an offer is the part that it was.
// It goes by the default table and by the offer alone, so that no rule, decision or other offer can change its answer.

// defaults is the scope of a brand under the default table.
func defaults(brand string) normalize.Scope { return (*normalize.Normalizer)(nil).For("", brand) }

// IsStill reports whether nothing shows that an offer has become another part. What either version leaves blank shows nothing.
func IsStill(was, now *feed.Row) bool {
	if conditionHasChanged(was, now) || was.Unit != "" && now.Unit != "" && was.Unit.Measure() != now.Unit.Measure() {
		return false
	}
	barcodes := compareOwnBarcodes(was, now)
	numbers := compareOwnNumbers(was, now, barcodes)
	switch {
	case barcodes == Against || numbers == Against:
		return false
	case barcodes == For: // so another brand is a maker's new name
		return true
	case brandHasChanged(was.Brand, now.Brand):
		return false
	}
	return numbers == For || !titleHasChanged(was.Title, now.Title)
}

// OwnCondition is what an offer says of itself, in its condition column or by a word in its number or title.
func OwnCondition(offer *feed.Row) feed.Condition {
	if stated := TidyCondition(offer.Condition); stated != "" {
		return stated
	}
	row := Row{mpn: offer.MPN, title: offer.Title}
	row.Identity = Identity{Brand: offer.Brand, Scope: defaults(offer.Brand)}
	row.readCell()
	return row.Condition.Name()
}

func conditionHasChanged(was, now *feed.Row) bool {
	if was.Condition == "" { // it was not noted, so only a word in the number can tell
		before, after := OwnCondition(&feed.Row{MPN: was.MPN}), OwnCondition(&feed.Row{MPN: now.MPN})
		return was.MPN != "" && now.MPN != "" && before != after
	}
	return was.Condition != OwnCondition(now)
}

// OwnBarcode returns the least of a supplier's own barcodes that can identify a part, if there is one.
func OwnBarcode(codes []gtin.GTIN) (least gtin.GTIN) {
	for _, code := range codes {
		if code.Identifies() && (least.IsZero() || code.Compare(least) < 0) {
			least = code
		}
	}
	return least
}

// compareOwnBarcodes is silent between a unit's barcode and a case's, since a change of pack explains that.
func compareOwnBarcodes(was, now *feed.Row) Vote {
	before := OwnBarcode(was.GTINs)
	switch {
	case before.IsZero() || OwnBarcode(now.GTINs).IsZero():
		return Silent
	case slices.Contains(now.GTINs, before):
		return For
	case before.IsCase() != OwnBarcode(now.GTINs).IsCase():
		return Silent
	}
	return Against
}

func compareOwnNumbers(was, now *feed.Row, barcodes Vote) Vote {
	scopeBefore, scopeNow := defaults(was.Brand), defaults(now.Brand)
	before, after := numberIn(scopeBefore, was.MPN), numberIn(scopeNow, now.MPN)
	switch {
	case before == "" || after == "":
		return Silent
	case before == after && Distinctiveness(before) < distinctiveAlone && prefixHasChanged(was, now):
		return Against // AC1234 is not BRK1234
	case before == after, hasCodeBefore(before, after), hasCodeBefore(after, before):
		return For
	case barcodes == For && !normalize.NamesAnotherPart(before, after):
		return For
	}
	return Against
}

func prefixHasChanged(was, now *feed.Row) bool {
	before, after := defaultPrefixOf(was), defaultPrefixOf(now)
	return before != "" && after != "" && before != after
}

func defaultPrefixOf(offer *feed.Row) string {
	scope := defaults(offer.Brand)
	number := scope.ReadCell(offer.MPN).Number
	whole, _ := scope.AppendForm(nil, number, normalize.IgnoreZeros)
	core, _ := scope.AppendForm(nil, number, normalize.IgnorePrefix)
	return strings.TrimRight(strings.TrimSuffix(string(whole), string(core)), "0")
}

// hasCodeBefore reports whether one number is another after a supplier's code, as ZKD1210 is D1210.
// What is added at the end is not taken for a code: K100 is not K1000, and nor is it K100L.
func hasCodeBefore(coded, plain string) bool {
	const shortestCode = 2
	code, endsWithIt := strings.CutSuffix(coded, plain)
	return endsWithIt && len(code) >= shortestCode && isLetter(code[0]) && !normalize.NamesAnotherPart(coded, plain)
}

func brandHasChanged(was, now string) bool {
	before, after := defaults(was).Brand(), defaults(now).Brand()
	return before != "" && after != "" && before != after && !NamesAkin(was, now)
}

// titleHasChanged allows for rewording. The two must share most words of the shorter, and one with a digit if both have such.
func titleHasChanged(was, now string) bool {
	before, after := wordSetOf(was), wordSetOf(now)
	if len(before) == 0 || len(after) == 0 {
		return false
	}
	shared := slices.DeleteFunc(slices.Clone(before), func(word string) bool { return !slices.Contains(after, word) })
	areNumbered := slices.ContainsFunc(before, hasDigit) && slices.ContainsFunc(after, hasDigit)
	return 2*len(shared) <= min(len(before), len(after)) || areNumbered && !slices.ContainsFunc(shared, hasDigit)
}

func wordSetOf(title string) (words []string) {
	for _, word := range wordsOf(title) {
		words = appendNew(words, normalize.Brand(word.Of(title))) // which folds case and punctuation
	}
	return words
}

// ContradictsItself reports whether two versions of an offer could not be in one product, as when
// "Brake pad set" at 40 has become "Clip only" at 1.10.
func (rules *Rules) ContradictsItself(was, now *feed.Row) bool {
	var a, b Row
	rules.Read(&a, was, rules.Scope(was.Supplier, was.Brand))
	rules.Read(&b, now, rules.Scope(now.Supplier, now.Brand))
	a.readPrice()
	b.readPrice()
	return contradict(&a, &b)
}

// WouldJoin reports whether two offers would be one product, if two suppliers listed them and nothing else existed.
func (rules *Rules) WouldJoin(a, b *feed.Row) bool {
	alone := *rules
	alone.Reused = nil
	rules = &alone
	pair := []*Row{new(Row), new(Row)}
	for seller, offer := range []*feed.Row{a, b} {
		rules.Read(pair[seller], offer, rules.Scope(offer.Supplier, offer.Brand))
		pair[seller].Seller = seller
	}
	rules.NewMatcher().Match(pair, nil)
	return pair[0].First == pair[1].First
}
