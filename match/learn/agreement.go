package learn

import (
	"fmt"
	"slices"
	"strings"

	"github.com/partmatch/partmatch/normalize"
)

// Makers can number alike. Names, titles and prices tell them from one maker under two names.

const (
	// samplePairs is how many shared numbers have their titles and prices compared.
	samplePairs = 40
	// farApart is a ratio of prices that two sellers of one part seldom reach.
	farApart = 1.6
	// Unlike names need this many shared numbers to be sure, and manyShared to be sure despite
	// a price that is far apart.
	minAliasShared, manyShared = 8, 30
	// minAliasRatio is how many times chance such an overlap must be, unless it is of many.
	minAliasRatio = 4
)

func namesDiffer(a, b *span) bool {
	named := func(s *span) bool { return s.brand != "" && !normalize.IsUnnamedLine(s.brand) }
	return named(a) && named(b) && a.brand != b.brand && !namesAlike(a.name, b.name)
}

// isFairShare asks for a fifth of the smaller range.
func isFairShare(shared int, a, b *span) bool { return 5*shared >= min(len(a.rows), len(b.rows)) }

// worthAnAlias is a quick look, with room for the shared rows that are matched already.
func worthAnAlias(shared int, a, b *span) bool { return isFairShare(4*shared, a, b) }

// namesAlike reports whether two brand names start with one word, or one is short for the other.
func namesAlike(a, b string) bool {
	const minStart = 3
	x, y := normalize.Brand(a), normalize.Brand(b)
	if len(y) < len(x) {
		a, b, x, y = b, a, y, x
	}
	short, long := wordsOf(a), wordsOf(b)
	if len(x) < minCode || len(short) == 0 || len(long) == 0 {
		return false
	}
	initials := ""
	for _, word := range long {
		initials += word[:1]
	}
	// "Brand 1" is not short for "Brand 12".
	starts := len(x) >= minStart && strings.HasPrefix(y, x) && (len(x) == len(y) || !isDigit(y[len(x)]))
	return starts || x == initials || short[0] == long[0] && !isCommonWord(short[0]) && goOnAlike(short[1:], long[1:])
}

// goOnAlike is true of what follows the first word in "JKS MFG" and "JKS Manufacturing".
func goOnAlike(a, b []string) bool {
	if len(a) == 0 || len(b) == 0 {
		return true
	}
	isFiller := func(word string) bool {
		return slices.Contains([]string{"MFG", "MANUFACTURING", "PRODUCTS", "PARTS", "INDUSTRIES", "AUTOMOTIVE", "PERFORMANCE",
			"RACING", "OFFROAD", "ENGINEERING", "ENTERPRISES", "SYSTEMS", "GROUP", "INTERNATIONAL", "USA"}, word)
	}
	return isFiller(a[0]) || isFiller(b[0]) || isLetters(a[0]) && (isShortFor(a[0], b[0]) || isShortFor(b[0], a[0]))
}

// isCommonWord knows the words with which unrelated makers' names start.
func isCommonWord(word string) bool {
	return slices.Contains([]string{"THE", "PRO", "AUTO", "AMERICAN", "POWER", "SUPER", "PERFORMANCE", "PRECISION", "GENERAL",
		"UNITED", "NATIONAL", "STANDARD", "GLOBAL", "EURO", "MOTOR", "ROCK", "ROAD", "BLACK", "ALL", "NEW"}, word)
}

func wordsOf(text string) []string {
	return strings.FieldsFunc(strings.ToUpper(text), func(r rune) bool { return !isLetterOrDigit(r) })
}

// disagreement returns what speaks against a link that is far above chance, or "".
func (m *market) disagreement(l *link) string {
	var sample []hit
	for i := 0; i < len(l.hits); i += len(l.hits)/samplePairs + 1 {
		sample = append(sample, l.hits[i])
	}
	titles := m.titlesDisagree(l, sample)
	prices := comparePrices(sample)
	oneBrand := l.a.brand != "" && l.b.brand != "" && !namesDiffer(l.a, l.b)
	switch {
	case titles && (prices.scattered || prices.apart):
		return "their titles have no word in common, and their prices disagree"
	case oneBrand: // its titles may be in two languages, and its prices wholesale and retail
		return ""
	case prices.scattered:
		return "their prices disagree"
	case titles && prices.pairs == 0:
		return "their titles have no word in common"
	case !namesDiffer(l.a, l.b):
		return ""
	}
	unlike := fmt.Sprintf("the names %q and %q have nothing in common", l.a.name, l.b.name)
	few := len(l.hits) < manyShared
	switch {
	case prices.apart || few && prices.anyApart:
		return unlike + ", and their prices disagree"
	case titles && few:
		return unlike + ", nor have their titles"
	case len(l.hits) < minAliasShared || !isFairShare(len(l.hits), l.a, l.b) || few && float64(len(l.hits)) < minAliasRatio*l.numbers.chance:
		return unlike + ", and makers can number alike"
	}
	return ""
}

// titlesDisagree is true if three in four pairs of titles share no word.
func (m *market) titlesDisagree(l *link, sample []hit) bool {
	const minWord = 3
	titled, agreeing := 0, 0
	for _, h := range sample {
		a, b := wordsOf(m.titleOf(h.a, l.a.seller)), wordsOf(m.titleOf(h.b, l.b.seller))
		if len(a) == 0 || len(b) == 0 {
			continue
		}
		titled++
		if slices.ContainsFunc(a, func(word string) bool { return len(word) >= minWord && isLetters(word) && slices.Contains(b, word) }) {
			agreeing++
		}
	}
	return titled >= minShared && 4*agreeing < titled
}

type priceComparison struct {
	pairs     int
	apart     bool // one seller's are far dearer, in one currency
	anyApart  bool // that is so of at least one part
	scattered bool // most do not even keep one ratio, as they would across currencies or markups
}

func comparePrices(sample []hit) (c priceComparison) {
	isApart := func(ratio float32) bool { return ratio > farApart || ratio < 1/farApart }
	var ratios []float32
	oneCurrency := true
	for _, h := range sample {
		if h.a.price > 0 && h.b.price > 0 {
			ratios = append(ratios, h.a.price/h.b.price)
			oneCurrency = oneCurrency && h.a.currency == h.b.currency
		}
	}
	if len(ratios) < minShared {
		return c
	}
	slices.Sort(ratios)
	usual, strays := ratios[len(ratios)/2], 0
	for _, ratio := range ratios {
		if isApart(ratio / usual) {
			strays++
		}
	}
	return priceComparison{
		pairs:     len(ratios),
		apart:     oneCurrency && isApart(usual),
		anyApart:  strays > 0 || oneCurrency && slices.ContainsFunc(ratios, isApart),
		scattered: 2*strays > len(ratios),
	}
}
