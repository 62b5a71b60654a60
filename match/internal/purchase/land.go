package purchase

import "slices"

// Terms are what a supplier asks of a whole order, in the currency of its goods. Each is 0 where it asks nothing.
type Terms struct {
	Freight, FreeFrom, Minimum float64
	// Rate turns those amounts into the ones that are compared.
	Rate float64
}

// FreightOn returns the freight on an order of some goods.
func (t Terms) FreightOn(goods float64) float64 {
	if t.FreeFrom > 0 && !isLess(goods, t.FreeFrom) {
		return 0
	}
	return t.Freight
}

// Refuses reports whether an order of some goods is below the minimum.
func (t Terms) Refuses(goods float64) bool { return isLess(goods, t.Minimum) }

// AsksAnything is false of terms that can change no plan.
func (t Terms) AsksAnything() bool { return t.Freight > 0 || t.Minimum > 0 }

// A score says how good a plan is. First come the fewest lots at suppliers who would refuse the order, and then the lowest cost.
type score struct {
	stranded int
	cost     float64
}

func (s score) isBetterThan(other score) bool {
	return s.stranded < other.stranded || s.stranded == other.stranded && isLess(s.cost, other.cost)
}

// An account is what is ordered from one supplier.
type account struct {
	Terms
	lots  int
	goods float64
}

// charges are what the terms add to a score, were there more goods.
func (a *account) charges(more float64) (s score) {
	if a.lots == 0 {
		return s
	}
	if s.cost = a.FreightOn(a.goods+more) * a.Rate; a.Refuses(a.goods + more) {
		s.stranded = a.lots
	}
	return s
}

// A tally keeps the score of a plan while ways are put in and taken out.
type tally struct {
	accounts []account
	score    score
}

func newTally(terms []Terms) *tally {
	t := &tally{accounts: make([]account, len(terms))}
	for i := range terms {
		t.accounts[i].Terms = terms[i]
	}
	return t
}

// The signs of enter.
const putIn, takeOut = 1, -1

func (t *tally) enter(p *Part, way Way, sign int) {
	for _, lot := range way.Lots {
		t.enterLot(&p.Offers[lot.Offer], lot.goods, sign)
	}
}

func (t *tally) enterLot(o *Offer, goods float64, sign int) {
	a := &t.accounts[o.Account]
	before := a.charges(0)
	a.lots += sign
	a.goods += float64(sign) * goods
	after := a.charges(0)
	t.score.stranded += after.stranded - before.stranded
	t.score.cost += after.cost - before.cost + float64(sign)*goods*o.Rate
}

func tallyOf(parts []*Part, terms []Terms) *tally {
	t := newTally(terms)
	for _, p := range parts {
		t.enter(p, p.Way, putIn)
	}
	return t
}

// Land changes the Ways of filled parts to those with the best score under their suppliers' terms.
// It changes them only for the better.
func (pl *Planner) Land(parts []*Part, terms []Terms) {
	if !slices.ContainsFunc(terms, Terms.AsksAnything) || len(parts) == 0 {
		return
	}
	const shakes = 500
	search, moves := newSearch(parts, terms), newImprover(parts, terms, pl.Split)
	moves.run(terms, 0)
	isWhole := search.run(false)
	if !isWhole {
		moves.run(terms, shakes)
	}
	if pl.Split { // the ways that split no line are few, and were worth trying first
		isWhole = search.run(true)
	}
	pl.IsBestFound = pl.IsBestFound || !isWhole
}
