package learn

import (
	"fmt"

	"github.com/partmatch/partmatch/match/internal/rules"
)

// Makers can number alike, and whole trades share numbers such as D1210. Names, titles and prices
// tell two such makers from one maker under two names.

const (
	// samplePairs is how many shared numbers have their titles compared.
	samplePairs = 40
	// Names that differ need this many shared numbers to be sure, and manyShared to be sure despite
	// a price that is far apart.
	minAliasShared, manyShared = 8, 30
	// minAliasRatio is how many times chance such an overlap must be, unless it is of many.
	minAliasRatio = 4
)

func namesDiffer(a, b *span) bool {
	return rules.IsNamed(a.brand) && rules.IsNamed(b.brand) && a.brand != b.brand && !rules.NamesAlike(a.name, b.name)
}

// isFairShare asks for a fifth of the smaller range.
func isFairShare(shared int, a, b *span) bool { return 5*shared >= min(len(a.rows), len(b.rows)) }

// worthAnAlias is a quick look, with room for the shared rows that are matched already.
func worthAnAlias(shared int, a, b *span) bool { return isFairShare(4*shared, a, b) }

const (
	pricesDisagree = "their prices disagree"
	titlesDisagree = "their titles have no word in common"
)

// disagreement returns what speaks against a link that is far above chance, or "".
func (m *market) disagreement(l *link) string {
	titles := m.compareTitles(l)
	l.titlesNameBrand = l.isOfBareRows() && titles.mostlyName()
	apart := m.pricesAreApart(l)
	oneBrand := l.a.brand != "" && l.b.brand != "" && !namesDiffer(l.a, l.b)
	switch {
	case titles.disagree() && (l.prices.isScattered() || apart):
		return titlesDisagree + ", and " + pricesDisagree
	case oneBrand: // its titles may be in two languages
		return ""
	case l.prices.isScattered():
		return pricesDisagree
	case titles.disagree() && l.prices.pairs == 0:
		return titlesDisagree
	case !namesDiffer(l.a, l.b):
		return ""
	}
	return l.aliasDoubt(titles, apart)
}

func (l *link) aliasDoubt(titles titleTally, pricesApart bool) string {
	names := fmt.Sprintf("the names %q and %q", l.a.name, l.b.name)
	few := len(l.hits) < manyShared
	isTied := rules.NamesAkin(l.a.name, l.b.name) || titles.nameTheOther() || l.agreeingBarcodes() >= minShared
	switch {
	case !isTied:
		return names + " have nothing in common, and no barcode agrees"
	case pricesApart || few && l.prices.strays > 0:
		return names + " differ, and " + pricesDisagree
	case titles.disagree() && few:
		return names + " differ, and " + titlesDisagree
	case len(l.hits) < minAliasShared || !isFairShare(len(l.hits), l.a, l.b) || few && float64(len(l.hits)) < minAliasRatio*l.numbers.chance:
		return names + " differ, and makers can number alike"
	}
	return ""
}

func (l *link) agreeingBarcodes() (n int) {
	for _, h := range l.hits {
		if !h.a.barcode.IsZero() && h.a.barcode == h.b.barcode {
			n++
		}
	}
	return n
}

// A titleTally counts pairs of rows.
type titleTally struct {
	pairs, titled, differing int
	naming                   int // one's title has the other's brand
}

func (t *titleTally) add(a, b string) {
	t.pairs++
	if a == "" || b == "" {
		return
	}
	t.titled++
	if rules.CompareWording(a, b) == rules.Against {
		t.differing++
	}
}

// disagree is true if three in four pairs of titles share no word.
func (t titleTally) disagree() bool { return t.titled >= minShared && 4*t.differing > 3*t.titled }

func (t titleTally) nameTheOther() bool { return 2*t.naming > t.pairs }

func (t titleTally) mostlyName() bool { return 4*t.naming >= 3*t.pairs }

func (m *market) compareTitles(l *link) (t titleTally) {
	for i := 0; i < len(l.hits); i += len(l.hits)/samplePairs + 1 {
		a, b := m.titleOf(l.hits[i].a, l.a.seller), m.titleOf(l.hits[i].b, l.b.seller)
		t.add(a, b)
		if l.a.brand != l.b.brand && (rules.TitleNames(a, l.b.name) || rules.TitleNames(b, l.a.name)) {
			t.naming++
		}
	}
	return t
}
