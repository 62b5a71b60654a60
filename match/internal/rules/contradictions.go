package rules

import (
	"cmp"
	"slices"
	"strings"

	"github.com/partmatch/partmatch/match/internal/group"
	"github.com/partmatch/partmatch/match/internal/rowplace"
	"github.com/partmatch/partmatch/normalize"
)

// Rows that share a barcode or a number contradict each other if the rest of what they say shows
// two things. No one difference does that: a title may be in another language, a number may be the
// seller's own, and a price may be for a reel.

// contradict is for two rows that some link would bring into one product.
func contradict(a, b *Row) bool {
	if a.title != b.title && a.title != "" && b.title != "" && a.goods() != b.goods() {
		return true
	}
	if shareBarcode(a, b) {
		return differDespiteBarcode(a, b)
	}
	prices := comparePrices(a, b)
	if prices == For {
		return false
	}
	if !a.isWorkedOut() && !b.isWorkedOut() {
		return prices == Against && compareTitles(a, b) == Against
	}
	// What was worked out is weaker evidence, and less is enough to outweigh it.
	_, arePriced := stepsDearer(a, b)
	return prices == Against || arePriced && compareTitles(a, b) == Against
}

// A poll has the votes on two rows.
type poll struct{ brands, numbers, titles, prices Vote }

func (p poll) count(vote Vote) (n int) {
	for _, each := range [...]Vote{p.brands, p.numbers, p.titles, p.prices} {
		if each == vote {
			n++
		}
	}
	return n
}

// pollOf leaves out the titles, which cost most, where no vote of theirs could matter.
func pollOf(a, b *Row) poll {
	p := poll{numbers: compareNumbers(a, b), prices: comparePrices(a, b)}
	if p.numbers != For || p.prices == Against {
		p.brands, p.titles = compareBrands(a, b), compareTitles(a, b)
	}
	return p
}

func differDespiteBarcode(a, b *Row) bool {
	p := pollOf(a, b)
	switch {
	case p.titles == Against && p.prices == Against:
		return true
	case p.numbers == For:
		return false
	case p.titles == Against && p.brands == Against:
		return true
	case p.titles == For || p.prices == For:
		return p.count(Against) >= 3
	}
	return p.count(Against) >= 2
}

// compareNumbers is silent on a number that may be the seller's own.
func compareNumbers(a, b *Row) Vote {
	if !a.isNumbered() || !b.isNumbered() {
		return Silent
	}
	switch {
	case !normalize.NamesAnotherPart(familyOf(a.core), familyOf(b.core)):
		return For
	case a.mentionsNumberOf(b) || b.mentionsNumberOf(a):
		return For
	case a.mayHaveOwnNumber() || b.mayHaveOwnNumber():
		return Silent
	}
	return Against
}

func (r *Row) mayHaveOwnNumber() bool {
	return strings.EqualFold(r.mpn, r.sku) || rowplace.Any(r.Scope.Habits().AlsoIn)
}

func (r *Row) mentionsNumberOf(other *Row) bool {
	isIt := func(text string) bool { return familyOf(numberIn(r.Scope, text)) == familyOf(other.core) }
	return isIt(r.sku) || isIt(r.second) || slices.ContainsFunc(ownWords(r.title), func(word Span) bool { return isIt(word.Of(r.title)) })
}

func compareBrands(a, b *Row) Vote {
	switch {
	case !a.HasName() || !b.HasName():
		return Silent
	case a.Scope.Brand() == b.Scope.Brand(), NamesAkin(a.Brand, b.Brand), TitleNames(a.title, b.Brand), TitleNames(b.title, a.Brand):
		return For
	case (alphabetOf(a.Brand) > accentedLatin) != (alphabetOf(b.Brand) > accentedLatin):
		return Silent
	}
	return Against
}

// A dispute has the contradictions among the products that are to be joined.
type dispute map[*product]stance

// A stance has a bit for each witness that is in a product, and for each that the product is opposed to.
type stance struct{ has, opposes kindSet }

func (s stance) isAgainst(other stance) bool {
	return s.opposes.overlaps(other.has) || other.opposes.overlaps(s.has)
}

// disputeAmong returns nil if there is no contradiction, as there nearly never is.
//
// Once two rows contradict each other, a gap in price is enough to tell which of them a third is not.
func disputeAmong(rows []*Row) dispute {
	if !mayContradict(rows) {
		return nil
	}
	witnesses := witnessesOf(rows)
	var disputed map[*Row]bool
	for _, a := range rows {
		own := a.product()
		for _, b := range witnesses {
			isComparedLater := len(witnesses) == len(rows) && b.Place < a.Place
			if isComparedLater || own == b.product() || !contradict(a, b) {
				continue
			}
			if disputed == nil {
				disputed = map[*Row]bool{}
			}
			disputed[a], disputed[b] = true, true
		}
	}
	if disputed == nil {
		return nil
	}
	found := dispute{}
	for _, a := range rows {
		s := found[a.product()]
		for i, b := range witnesses {
			if a.product() == b.product() {
				s.has.add(i)
			} else if (disputed[a] || disputed[b]) && (comparePrices(a, b) == Against || contradict(a, b)) {
				s.opposes.add(i)
			}
		}
		found[a.product()] = s
	}
	return found
}

// witnessesOf bounds the work of comparing each row with each. Of many rows, it takes some of each
// kind of goods, from the cheapest to the dearest.
func witnessesOf(rows []*Row) (witnesses []*Row) {
	const kindsOfGoods, crowd, fewest = 4, 1000, 3
	if len(rows) <= maxKinds {
		return rows
	}
	ofEachKind := maxKinds / kindsOfGoods
	if len(rows) > crowd {
		ofEachKind = fewest
	}
	byPrice := slices.SortedFunc(slices.Values(rows), func(a, b *Row) int {
		return cmp.Or(group.TrueFirst(a.priced, b.priced), cmp.Compare(a.priceStep, b.priceStep), cmp.Compare(a.Place, b.Place))
	})
	for alike := range group.By(byPrice, func(r *Row) remarks { return r.says(otherGoods) }) {
		if priced := group.Where(alike, func(r *Row) bool { return r.priced }); len(priced) > 0 {
			alike = priced
		}
		count := min(len(alike), ofEachKind)
		for i := range count {
			witnesses = append(witnesses, alike[i*(len(alike)-1)/max(count-1, 1)])
		}
	}
	return witnesses
}
