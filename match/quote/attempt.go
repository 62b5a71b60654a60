package quote

import (
	"cmp"
	"slices"

	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/internal/group"
	"github.com/partmatch/partmatch/match/internal/pricenote"
	"github.com/partmatch/partmatch/match/internal/purchase"
)

// An attempt is a part's lines, set against some of its offers.
type attempt struct {
	offers []*match.Offer
	terms  []purchase.Offer
	// obstacle says why the offers cannot be compared. Without one, the plan fills the served lines.
	obstacle string
	plan     purchase.Part
	served   []int
}

// attempt passes over the offers that have too little to be of use.
func (p *pricing) attempt(lines []int, offers []*match.Offer) (a attempt, err error) {
	least := slices.Min(lines)
	if p.Split {
		least = 1
	}
	for _, o := range offers {
		terms := termsOf(o)
		if terms.Capacity() < least {
			continue
		}
		if terms.Account, terms.Rate, err = p.accounts.of(o); err != nil {
			return a, err
		}
		a.offers, a.terms = append(a.offers, o), append(a.terms, terms)
		first := a.offers[0]
		a.obstacle = cmp.Or(a.obstacle, pricenote.Obstacle(p.accounts.compared(first), first.Unit, p.accounts.compared(o), o.Unit))
	}
	if a.obstacle == "" {
		a.plan, a.served = p.planner.Fill(lines, a.terms)
	}
	return a, nil
}

// fillPart plans a part for the lines that it has and those that wait for it. An offer with a doubtful
// price or stale stock is used only where the others leave a line unfilled. It returns the lines that may try elsewhere.
func (p *pricing) fillPart(part *part, all []match.Offer) (refused []*wish, err error) {
	wishes := slices.Concat(part.wishes, part.waiting)
	var lines []int
	for _, w := range wishes {
		lines = append(lines, w.Quantity)
	}
	priced := part.pricedAmong(all, slices.Max(lines))
	sound := group.Where(priced, isSound)
	best, err := p.attempt(lines, sound)
	last := best
	if err == nil && best.obstacle == "" && len(best.served) < len(lines) && len(sound) < len(priced) {
		if last, err = p.attempt(lines, priced); len(last.served) > len(best.served) {
			best = last
		}
	}
	if err != nil {
		return nil, err
	}
	if p.lots += len(best.plan.Way.Lots) - len(part.plan.Way.Lots); p.lots > maxLots {
		return nil, pastLimit("filling it takes over %d SKUs; part it into smaller orders", maxLots)
	}
	part.wishes, part.waiting = nil, nil
	part.keep(&best, max(offersKept/len(p.parts), fewestKept))
	p.hasDropped = p.hasDropped || len(best.served) > 0 && len(part.offers) < len(best.offers)
	var stocks string
	for i, w := range wishes {
		if _, isServed := slices.BinarySearch(best.served, i); isServed {
			part.wishes = append(part.wishes, w)
			continue
		}
		switch {
		case len(priced) == 0:
			w.refuse(statusNoPrice, "no supplier gives a price for "+nameOf(part.product))
		case last.obstacle != "":
			p.refuseToCompare(w, &last)
			continue
		default:
			stocks = cmp.Or(stocks, describeStocks(priced))
			w.refuse(statusShort, p.whyShort(part, w.Quantity, stocks))
		}
		refused = append(refused, w)
	}
	return refused, nil
}

// pricedAmong returns the part's offers that have a price, first those that are known to have so many.
func (part *part) pricedAmong(all []match.Offer, units int) (priced []*match.Offer) {
	part.room = 0
	for i := range all {
		if o := &all[i]; o.UnitCost.Micros > 0 && part.key.has(o) {
			priced = append(priced, o)
			part.room = min(part.room+new(termsOf(o)).Capacity(), purchase.Unlimited)
		}
	}
	hasEnough := func(o *match.Offer) bool { return vouchesFor(o.Stock, ceilDiv(units, o.Units())) }
	slices.SortStableFunc(priced, func(a, b *match.Offer) int { return group.TrueFirst(hasEnough(a), hasEnough(b)) })
	return priced
}

func ceilDiv(a, b int) int { return (a + b - 1) / b }

func (part *part) keep(a *attempt, most int) {
	part.plan, part.offers = a.plan, nil
	if len(a.served) == 0 {
		part.plan = purchase.Part{}
		return
	}
	kept := part.plan.Keep(most)
	part.offers = make([]match.Offer, len(kept))
	for i, former := range kept {
		part.offers[i] = *a.offers[former]
	}
}
