package review

import (
	"cmp"
	"slices"

	"github.com/partmatch/partmatch/match/internal/batch"
	"github.com/partmatch/partmatch/match/internal/group"
	"github.com/partmatch/partmatch/match/internal/parallel"
	"github.com/partmatch/partmatch/match/internal/rules"
)

// findPricesApart asks, for each product whose prices are wildly apart, about the two offers beside the gap.
func (c *catalog) findPricesApart() []Pair {
	return slices.Concat(parallel.Stretches(c.Products.Len(), func(from, to int) (pairs []Pair) {
		s := scorer{catalog: c}
		var offers []price
		for product := from; product < to; product++ {
			if !c.IsMatched(product) || c.IsPlain(product) {
				continue
			}
			offers = c.appendPrices(offers[:0], uint32(product))
			for same := range group.Runs(offers, func(a, b *price) bool { return a.currency == b.currency }) {
				if cheap := gapIn(same); cheap > 0 {
					a, b := same[cheap-1].row, same[cheap].row
					pairs = append(pairs, newPair(a, b, judgement{Reason: PricesApart, odds: s.judge(a, b).odds}))
				}
			}
		}
		return pairs
	})...)
}

type price struct {
	row      uint32
	currency string
	cost     float64
}

// appendPrices orders them by currency and cost.
func (c *catalog) appendPrices(prices []price, product uint32) []price {
	var row batch.Matched
	for _, i := range c.Products.Members(product) {
		c.Load(i, &row)
		if cost := row.UnitCost(); cost > 0 {
			prices = append(prices, price{i, row.Currency, cost})
		}
	}
	slices.SortStableFunc(prices, func(a, b price) int { return cmp.Or(cmp.Compare(a.currency, b.currency), cmp.Compare(a.cost, b.cost)) })
	return prices
}

func gapIn(prices []price) int {
	const usualOffers = 8
	costs := make([]float64, 0, usualOffers)
	for _, p := range prices {
		costs = append(costs, p.cost)
	}
	return rules.PriceGap(costs)
}
