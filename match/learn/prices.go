package learn

import (
	"fmt"
	"slices"

	"github.com/partmatch/partmatch/match/internal/group"
)

// Two sellers' prices for the same parts keep one ratio, whatever their currencies and markups.
// Prices for parts that only share a number do not.

const (
	// farApart is a ratio to the usual one that two sellers of one part seldom reach.
	farApart = 1.6
	// steadyWithin is a ratio that most stay within.
	steadyWithin = 1.12
	// agreeByChance is how often, at least, the prices or the titles of two different parts agree.
	agreeByChance = 0.15
)

// A pricePair is what two sellers ask for one number.
type pricePair struct{ a, b float64 }

func pricesOf(hits []hit) (pairs []pricePair) {
	for i := 0; i < len(hits); i += len(hits)/sampleRows + 1 {
		if h := hits[i]; h.a.price > 0 && h.b.price > 0 {
			pairs = append(pairs, pricePair{float64(h.a.price), float64(h.b.price)})
		}
	}
	return pairs
}

func usualRatio(pairs []pricePair) float64 {
	ratios := make([]float64, len(pairs))
	for i, p := range pairs {
		ratios[i] = p.a / p.b
	}
	slices.Sort(ratios)
	return ratios[len(ratios)/2]
}

func isWithin(ratio, limit float64) bool { return ratio <= limit && ratio >= 1/limit }

// A steadiness counts the prices that keep the usual ratio, against those that would by chance.
type steadiness struct {
	count
	usual  float64
	pairs  int
	strays int // far from the usual ratio
}

// steadinessOf takes pairs in the order of their numbers. Chance is told by setting each price beside
// the next number's, since neighbours in a series often cost the same.
func steadinessOf(pairs []pricePair) (s steadiness) {
	if len(pairs) < minShared {
		return s
	}
	s.usual, s.pairs = usualRatio(pairs), len(pairs)
	for i, p := range pairs {
		next := pairs[(i+1)%len(pairs)]
		if isWithin(p.a/p.b/s.usual, steadyWithin) {
			s.found++
		}
		if isWithin(p.a/next.b/s.usual, steadyWithin) {
			s.chance++
		}
		if !isWithin(p.a/p.b/s.usual, farApart) {
			s.strays++
		}
	}
	// The pair that gave the usual ratio proves nothing.
	s.found, s.tries = s.found-1, len(pairs)-1
	s.chance = max(s.chance, agreeByChance*float64(s.tries))
	return s
}

func (s steadiness) isScattered() bool { return 2*s.strays > s.pairs }

func (s steadiness) remark() string {
	if s.surprise() < minSurprise {
		return ""
	}
	return fmt.Sprintf("; %d of %d prices keep one ratio", s.found+1, s.pairs)
}

// noteUsualRatios needs several lines that two sellers share, so that no line is judged by itself.
func (m *market) noteUsualRatios(links []*link) {
	const minLines = 3
	m.usualRatios = map[[2]*seller]float64{}
	steady := group.Where(links, func(l *link) bool {
		return l.prices.pairs > 0 && !l.prices.isScattered() && l.surprise() >= sureSurprise
	})
	for between := range group.By(steady, func(l *link) [2]*seller { return [2]*seller{l.a.seller, l.b.seller} }) {
		var ratios []pricePair
		for _, l := range between {
			ratios = append(ratios, pricePair{l.prices.usual, 1})
		}
		if len(ratios) >= minLines || slices.ContainsFunc(between, (*link).hasPlenty) {
			m.usualRatios[[2]*seller{between[0].a.seller, between[0].b.seller}] = usualRatio(ratios)
		}
	}
}

// pricesAreApart reports whether a link's prices keep another ratio than the two sellers' do elsewhere.
func (m *market) pricesAreApart(l *link) bool {
	usual, known := m.usualRatios[[2]*seller{l.a.seller, l.b.seller}]
	return known && l.prices.pairs > 0 && !isWithin(l.prices.usual/usual, farApart)
}

// countAtUsualRatio is only for a link that cuts nothing off the start of a number, since two of a maker's series cost alike too.
func (m *market) countAtUsualRatio(l *link) (c count) {
	usual, known := m.usualRatios[[2]*seller{l.a.seller, l.b.seller}]
	cutsStart := func(s *span) bool { return s.codeAt == beforeNumber && s.code != "" }
	if !known || cutsStart(l.a) || cutsStart(l.b) {
		return c
	}
	for alike := range group.By(pricesOf(l.hits), func(p pricePair) pricePair { return p }) {
		c.tries++
		if isWithin(alike[0].a/alike[0].b/usual, steadyWithin) {
			c.found++
		}
	}
	c.chance = agreeByChance * float64(c.tries)
	return c
}

func (l *link) priceSurprise() float64 { return max(l.prices.surprise(), l.atUsualRatio.surprise()) }
