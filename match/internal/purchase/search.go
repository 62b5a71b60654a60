package purchase

import (
	"cmp"
	"math"
	"slices"
)

// stepsToSearch are enough to try every plan for ten lines with four offers each, and most are passed over.
const stepsToSearch = 8_000_000

// A search tries every plan that could be better than the parts' present Ways, a part at a time.
type search struct {
	*tally // of the parts that have a way so far
	terms  []Terms
	steps  budget
	split  bool
	best   score

	// walks has one for each part, those with the least choice first.
	walks []*walk
	// cheapest has each part's way before any terms, and leastFrom the cost of that with all that follow it.
	cheapest  []Way
	leastFrom []float64
	// tried has the way of each part so far, or nil where its walk has it.
	tried []*Way
	// mostToCome has, for each account, the most goods that the parts with no way yet could add.
	mostToCome []float64
}

// newSearch takes parts as Fill left them.
func newSearch(parts []*Part, terms []Terms) *search {
	s := &search{terms: terms, leastFrom: make([]float64, len(parts)+1), tried: make([]*Way, len(parts)), mostToCome: make([]float64, len(terms))}
	for _, p := range parts {
		s.walks = append(s.walks, newWalk(p, &s.steps))
	}
	slices.SortStableFunc(s.walks, func(a, b *walk) int {
		return cmp.Or(cmp.Compare(min(len(a.order), 2), min(len(b.order), 2)), cmp.Compare(b.Way.cost, a.Way.cost))
	})
	for _, w := range s.walks {
		s.cheapest = append(s.cheapest, w.Way)
		s.expect(w, putIn)
	}
	for i, way := range slices.Backward(s.cheapest) {
		s.leastFrom[i] = s.leastFrom[i+1] + way.cost
	}
	return s
}

func (s *search) expect(w *walk, sign int) {
	demand := w.Demand()
	for _, offer := range w.order {
		o := &w.Offers[offer]
		s.mostToCome[o.Account] += float64(sign) * o.goods(min(demand, o.Capacity()))
	}
}

// run reports whether it tried all.
func (s *search) run(split bool) (isWhole bool) {
	var parts []*Part
	for _, w := range s.walks {
		parts = append(parts, w.Part)
	}
	s.best, s.tally = tallyOf(parts, s.terms).score, newTally(s.terms)
	s.steps, s.split = stepsToSearch, split
	s.from(0)
	return !s.steps.isSpent()
}

// from tries the ways of the nth part, and with each those of all that follow.
func (s *search) from(nth int) {
	const perStep = 8 // accounts or offers that are only added up
	if nth == len(s.walks) {
		s.keepIfBetter()
		return
	}
	w := s.walks[nth]
	if !s.steps.spend(1 + (len(s.accounts)+len(w.Lines)+2*len(w.order))/perStep) {
		return
	}
	others := s.leastScore()
	others.cost += s.leastFrom[nth+1]
	ceiling := func() float64 {
		switch cmp.Compare(others.stranded, s.best.stranded) {
		case -1:
			return math.Inf(1)
		case 0:
			return s.best.cost - others.cost
		}
		return 0
	}
	if !isLess(s.cheapest[nth].cost, ceiling()) {
		return
	}
	s.expect(w, takeOut)
	if cheapest := &s.cheapest[nth]; !s.split && cheapest.offerOf == nil && len(cheapest.Lots) > 1 { // which the walk would miss
		s.tried[nth] = cheapest
		s.goOn(nth, func(sign int) { s.enter(w.Part, *cheapest, sign) })
	}
	s.tried[nth] = nil
	w.eachWay(s.split, ceiling, func() { s.goOn(nth, func(sign int) { s.enterLoads(w, sign) }) })
	s.expect(w, putIn)
}

func (s *search) goOn(nth int, enter func(sign int)) {
	before := s.score
	enter(putIn)
	s.from(nth + 1)
	enter(takeOut)
	s.score = before // without what rounding has added
}

func (s *search) enterLoads(w *walk, sign int) {
	const offersPerStep = 16
	s.steps.spend(len(w.loads) / offersPerStep)
	for offer, units := range w.loads {
		if o := &w.Offers[offer]; units > 0 {
			s.enterLot(o, o.goods(units), sign)
		}
	}
}

// leastScore is the score so far, with only the charges that no goods to come can lift.
func (s *search) leastScore() (least score) {
	least.cost = s.score.cost
	for i := range s.accounts {
		now, sure := s.accounts[i].charges(0), s.accounts[i].charges(s.mostToCome[i])
		least.cost += sure.cost - now.cost
		least.stranded += sure.stranded
	}
	return least
}

func (s *search) keepIfBetter() {
	if !s.score.isBetterThan(s.best) {
		return
	}
	s.best = s.score
	for i, w := range s.walks {
		s.steps.spend(len(w.Lines) + len(w.Offers))
		if s.tried[i] != nil {
			w.Way = *s.tried[i]
		} else {
			w.Way = w.way()
		}
	}
}
