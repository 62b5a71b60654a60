package learn

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/partmatch/partmatch/match/internal/group"
	"github.com/partmatch/partmatch/match/internal/rulekind"
	"github.com/partmatch/partmatch/normalize"
)

// Matching compares prices to tell a part from a fitting, and to check a number that was worked out.
// Where two sellers' prices are on different scales, it needs to know the usual ratio between them.

// A priceTie is that ratio for two sellers.
type priceTie struct {
	sellers [2]*seller
	steadiness
	examples []string
	isNeeded bool
}

func (j *judge) priceTies(book *ruleBook) (ties []priceTie) {
	const minPairs, scalesDiffer = 8, 2
	agreed := group.Where(j.meetings, func(met meeting) bool { return met.move == 0 && j.questionOf(met).size() == 0 })
	for between := range group.By(agreed, func(met meeting) [2]*seller { return met.sellers() }) {
		priced := group.Where(between, func(met meeting) bool { return met.probe.price > 0 && met.other.price > 0 })
		t := priceTie{sellers: between[0].sellers(), steadiness: steadinessOf(pricesIn(priced))}
		if t.pairs < minPairs || t.isScattered() {
			continue
		}
		for _, met := range priced[:maxExamples] {
			t.examples = append(t.examples, fmt.Sprintf("%s: %.2f at %s, %.2f at %s", met.probe.text,
				met.probe.price/microsPerUnit, met.probe.seller.name, met.other.price/microsPerUnit, met.other.seller.name))
		}
		if priced[0].probe.currency == priced[0].other.currency {
			t.isNeeded = !isWithin(t.usual, scalesDiffer)
		} else {
			t.isNeeded = book.worksOutNumbersOf(t.sellers[0].name) || book.worksOutNumbersOf(t.sellers[1].name)
		}
		ties = append(ties, t)
	}
	slices.SortStableFunc(ties, func(a, b priceTie) int { return b.pairs - a.pairs })
	return ties
}

const microsPerUnit = 1e6

// proposePriceLevels gives the level 1 to one seller, unless some have a level already, and one to
// each that ties lead to from there.
func (j *judge) proposePriceLevels(book *ruleBook) {
	ties := j.priceTies(book)
	first := slices.IndexFunc(ties, func(t priceTie) bool { return t.isNeeded })
	if first < 0 {
		return
	}
	levels := map[*seller]float64{}
	for _, s := range j.sellers {
		if level := book.given.For(s.name, "").Habits().PriceLevel; level > 0 {
			levels[s] = float64(level)
		}
	}
	if len(levels) == 0 {
		levels[ties[first].sellers[1]] = 1
		book.add(ties[first].proposal(ties[first].sellers[1], 1))
	}
	isHalfKnown := func(t priceTie) bool { return levels[t.sellers[0]] > 0 != (levels[t.sellers[1]] > 0) }
	for next := slices.IndexFunc(ties, isHalfKnown); next >= 0; next = slices.IndexFunc(ties, isHalfKnown) {
		t := ties[next]
		s, level := t.sellers[0], levels[t.sellers[1]]*t.usual
		if levels[s] > 0 {
			s, level = t.sellers[1], levels[s]/t.usual
		}
		levels[s] = level
		book.add(t.proposal(s, level))
	}
}

func (t priceTie) proposal(s *seller, level float64) Proposal {
	const digits = 3
	decimals := max(digits-1-int(math.Floor(math.Log10(level))), 0)
	return Proposal{
		Rule:    normalize.Rule{Kind: rulekind.Prices, Text: strconv.FormatFloat(level, 'f', decimals, 64), Supplier: s.name},
		Support: t.pairs, Examples: t.examples,
		Evidence: fmt.Sprintf("of %d prices for the same parts, %d at %s are near %.3g times those at %s",
			t.pairs, t.pairs-t.strays, t.sellers[0].name, t.usual, t.sellers[1].name),
	}
}
