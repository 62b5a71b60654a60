package quote

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/compare"
	"github.com/partmatch/partmatch/match/internal/group"
	"github.com/partmatch/partmatch/match/internal/purchase"
)

// stockOf is what an offer's supplier last said, even if that is stale.
func stockOf(o *match.Offer) feed.Stock {
	if o.Stale != nil {
		return o.Stale.Stock
	}
	return o.Stock
}

func isSound(o *match.Offer) bool { return o.Caveats == 0 && o.Stale == nil }

// termsOf is an offer as the planner needs it. "10+" and "yes" may be enough for any order.
func termsOf(o *match.Offer) purchase.Offer {
	terms := purchase.Offer{
		Units: o.Units(), Fewest: o.Orderable(1), Step: max(o.Multiple, 1), Stock: purchase.Unlimited,
		Prices: []purchase.Price{{Each: float64(o.Cost.Micros)}},
	}
	if stock := stockOf(o); stock.IsOut() || stock.Level == feed.StockExact {
		terms.Stock = stock.Count
	}
	for _, b := range breaksOf(o) {
		terms.Prices = append(terms.Prices, purchase.Price{From: b.From, Each: float64(b.Cost.Micros)})
	}
	return terms
}

func breaksOf(o *match.Offer) []feed.Break {
	breaks := group.Where(o.Breaks, func(b feed.Break) bool { return b.Cost.Currency == o.Cost.Currency && b.Cost.Micros > 0 })
	byFrom := func(a, b feed.Break) int { return cmp.Compare(a.From, b.From) }
	if !slices.IsSortedFunc(breaks, byFrom) {
		breaks = slices.SortedStableFunc(slices.Values(breaks), byFrom)
	}
	return breaks
}

// choiceOf is the cheapest way to have some units of an offer.
func choiceOf(o *match.Offer, terms *purchase.Offer, units int) Choice {
	packs, price := terms.Buy(units)
	c := Choice{Offer: *o, PackCost: o.Cost}
	if price > 0 {
		c.PackCost = breaksOf(o)[price-1].Cost
	}
	stock := stockOf(o)
	c.StockIsKnown = o.Stale == nil && (stock.Count >= packs || stock.InStock() && packs == 1)
	return c.withPacks(packs)
}

func (c Choice) withPacks(packs int) Choice {
	c.Packs, c.Total, c.CoreTotal = packs, times(c.PackCost, packs), times(c.Core, packs)
	return c
}

// times stops at an amount that no order may reach, and so cannot overflow.
func times(m feed.Money, n int) feed.Money {
	if float64(m.Micros)*float64(n) > maxMicros {
		return feed.Money{Micros: maxMicros, Currency: m.Currency}
	}
	return feed.Money{Micros: m.Micros * int64(n), Currency: m.Currency}
}

// An attempt is a part's lines, set against some of its offers.
type attempt struct {
	offers []*match.Offer
	terms  []purchase.Offer
	// obstacle says why the offers cannot be compared. Without one, the plan fills the served lines.
	obstacle compare.Note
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
		a.obstacle = cmp.Or(a.obstacle, compare.Obstacle(p.accounts.compared(first), first.Unit, p.accounts.compared(o), o.Unit))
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
			w.refuse(NoPrice, "no supplier gives a price for "+nameOf(part.product))
		case last.obstacle != "":
			p.refuseToCompare(w, &last)
			continue
		default:
			stocks = cmp.Or(stocks, describeStocks(priced))
			w.refuse(Short, p.whyShort(part, w.Quantity, stocks))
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
	hasEnough := func(o *match.Offer) bool {
		return o.Stock.Count >= ceilDiv(units, o.Units()) || o.Stock.InStock() && units <= o.Units()
	}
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

// refuse notes why the part that a wish tried cannot fill it. Its own part, or else the first, gives it its status.
func (w *wish) refuse(status Status, why string) {
	if w.trying.status == Replaced && w.steps > 0 {
		return // the notes on the replacements say enough
	}
	if w.Status == "" {
		w.Status, w.Product, w.FoundBy = status, w.trying.product, w.trying.foundBy
	}
	if w.trying.status == Replaced {
		w.note("%s", w.trying.why)
	}
	w.note("%s", why)
}

// refuseToCompare names the cheapest of each kind of price, among which it cannot choose. The line goes no further.
func (p *pricing) refuseToCompare(w *wish, a *attempt) {
	w.Status, w.Product, w.FoundBy = CurrenciesDiffer, w.trying.product, w.trying.foundBy
	if a.obstacle == compare.UnitsDiffer {
		w.Status = UnitsDiffer
	}
	w.trying = option{}
	type kind struct {
		currency string
		measure  feed.Unit
	}
	cheapest := map[kind]int{}
	var kinds []kind
	unitsOf := func(i int) int { return min(w.Quantity, a.terms[i].Capacity()) }
	unitCost := func(i int) float64 { return a.terms[i].Cost(unitsOf(i)) / float64(unitsOf(i)) }
	for i, o := range a.offers {
		k := kind{p.accounts.compared(o).Currency, o.Unit.Measure()}
		if known, isKnown := cheapest[k]; !isKnown {
			cheapest[k], kinds = i, append(kinds, k)
		} else if unitCost(i) < unitCost(known) {
			cheapest[k] = i
		}
	}
	slices.SortFunc(kinds, func(a, b kind) int {
		return cmp.Or(cmp.Compare(a.currency, b.currency), cmp.Compare(a.measure, b.measure))
	})
	for _, k := range kinds {
		i := cheapest[k]
		c := choiceOf(a.offers[i], &a.terms[i], unitsOf(i))
		if k.measure != "" || unitsOf(i) < w.Quantity {
			w.note("%s asks %s for %s", c.Supplier, c.Total, strings.TrimSpace(fmt.Sprint(c.Packs*c.Units(), " ", k.measure)))
		} else {
			w.note("%s asks %s", c.Supplier, c.Total)
		}
	}
	if a.obstacle == compare.CurrencyUnknown {
		w.note("%s", a.obstacle)
	}
}

func describeStocks(offers []*match.Offer) string {
	const mostNamed = 10
	var stocks []string
	for _, o := range offers[:min(len(offers), mostNamed)] {
		stock := stockOf(o)
		text := fmt.Sprintf("%s has %d", o.Supplier, stock.Count*o.Units())
		if fewest := o.Orderable(1); stock.Count > 0 && stock.Count < fewest {
			text += fmt.Sprintf(" but sells no fewer than %d", fewest*o.Units())
		}
		stocks = append(stocks, text)
	}
	if more := len(offers) - len(stocks); more > 0 {
		stocks = append(stocks, fmt.Sprintf("and %d more offers", more))
	}
	return strings.Join(stocks, ", ")
}

func (p *pricing) whyShort(part *part, units int, stocks string) string {
	why := "no one supplier has"
	if p.Split {
		why = "the suppliers together do not have"
	}
	why = fmt.Sprintf("%s %d of %s", why, units, nameOf(part.product))
	taken := part.plan.Demand()
	if taken > 0 {
		why += fmt.Sprintf(" beside the %d for other lines", taken)
	}
	if why += ": " + stocks; !p.Split && taken+units <= part.room {
		why += "; a split would fill it"
	}
	return why
}
