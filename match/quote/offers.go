package quote

import (
	"cmp"
	"slices"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match"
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

// vouchesFor reports whether a stock says that there are so many packs. A bare "yes" says that of only one.
func vouchesFor(stock feed.Stock, packs int) bool {
	return stock.Count >= packs || stock.InStock() && packs == 1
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
	c.StockIsKnown = o.Stale == nil && vouchesFor(o.Stock, packs)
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
