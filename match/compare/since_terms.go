package compare

import (
	"math"
	"slices"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/internal/sums"
)

// unitTerms are an offer's breaks and core charge for single units, so that a new pack size alone changes nothing.
type unitTerms struct {
	breaks []feed.Break
	core   int64
}

func unitTermsOf(o *match.Offer) (t unitTerms) {
	units := o.Units()
	t.core = sums.PerUnit(o.Core, units).Micros
	for _, b := range o.Breaks {
		b.From, b.Cost = b.From*units, sums.PerUnit(b.Cost, units)
		t.breaks = append(t.breaks, b)
	}
	return t
}

// costAt takes the cost that holds below the first break.
func (t unitTerms) costAt(units int, cost feed.Money) feed.Money {
	for _, b := range t.breaks {
		if b.From <= units && b.Cost.Micros > 0 {
			cost.Micros = b.Cost.Micros
		}
	}
	return cost
}

// termMoves takes an offer's movement with its unit costs. Of its breaks, it gives only the one that has changed most.
func termMoves(m Movement, was, now unitTerms, rates Rates) (moves []Movement) {
	var largest Movement
	for _, b := range slices.Concat(was.breaks, now.breaks) {
		at := m
		at.From, at.Before, at.After = b.From, was.costAt(b.From, m.Before), now.costAt(b.From, m.After)
		if min(at.Before.Micros, at.After.Micros) <= 0 {
			continue
		}
		if at.weigh(rates); math.Abs(at.Percent) > math.Abs(largest.Percent) {
			largest = at
		}
	}
	if largest.Percent > 0 {
		moves = append(moves, largest.as(breakUp))
	} else if largest.Percent < 0 {
		moves = append(moves, largest.as(breakDown))
	}
	if was.core != now.core {
		m.Before.Micros, m.After.Micros = was.core, now.core
		kind := coreUp
		if m.weigh(rates); now.core < was.core {
			kind = coreDown
		}
		moves = append(moves, m.as(kind))
	}
	return moves
}
