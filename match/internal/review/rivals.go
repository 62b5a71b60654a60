package review

import (
	"slices"

	"github.com/partmatch/partmatch/match/internal/parallel"
)

const (
	// pairsPerProduct is the most look-alikes that one product is queued with.
	pairsPerProduct = 3
	// worthAsking is the score from which a look-alike is queued.
	worthAsking = 0.3
	// clearPartner is the score from which a pair's rows are not offered to others of the same suppliers.
	clearPartner = 0.9
	// shortQueue is so little work that it is filled up with weaker likenesses of numbers.
	shortQueue = 50
	// rivalWeight is how much a product's other candidates at the same supplier count against one.
	rivalWeight = 0.7
)

// keepBest returns the best few look-alikes of each product, best first.
func (c *catalog) keepBest(pairs []Pair) []Pair {
	parallel.Sort(pairs, bestFirst)
	pairs = c.onePerQuestion(pairs)
	c.scoreAgainstRivals(pairs)

	q := queue{catalog: c, queued: make([]uint8, c.Products.Len()), partnered: map[rivalry]bool{}}
	var strong []Pair
	for _, pair := range pairs {
		if pair.Score >= worthAsking {
			strong = append(strong, pair)
		}
	}
	q.takeBest(strong)
	// Most of the weak ones are not wanted once the queue has some length, and need not be sorted.
	q.takeBest(slices.DeleteFunc(pairs, func(pair Pair) bool { return pair.Score >= worthAsking || !q.wants(pair) }))
	return q.pairs
}

type queue struct {
	*catalog
	pairs     []Pair
	queued    []uint8 // by product
	partnered map[rivalry]bool
}

func (q *queue) takeBest(pairs []Pair) {
	parallel.Sort(pairs, bestFirst)
	for _, pair := range pairs {
		x, y := q.rivalriesOf(pair)
		if q.partnered[x] || q.partnered[y] {
			continue
		}
		if pair.Score >= clearPartner {
			q.partnered[x], q.partnered[y] = true, true
		}
		if q.wants(pair) && max(q.queued[x.product], q.queued[y.product]) < pairsPerProduct {
			q.pairs = append(q.pairs, pair)
			q.queued[x.product]++
			q.queued[y.product]++
		}
	}
}

func (q *queue) wants(pair Pair) bool {
	if pair.Score >= worthAsking {
		return true
	}
	return pair.Reason != SimilarTitles && (pair.unopposed || len(q.pairs) < shortQueue)
}

// A rivalry is the candidates of one product at one supplier. At most one of them is likely to be right.
type rivalry struct{ product, seller uint32 }

func (c *catalog) rivalriesOf(pair Pair) (x, y rivalry) {
	x = rivalry{c.Products.Of(pair.A), uint32(c.SellerOf(pair.B))}
	y = rivalry{c.Products.Of(pair.B), uint32(c.SellerOf(pair.A))}
	return x, y
}

func (c *catalog) scoreAgainstRivals(pairs []Pair) {
	rivalries := make([]rivalry, 2*len(pairs)) // two for each pair
	parallel.Ranges(len(pairs), func(from, to int) {
		for i := from; i < to; i++ {
			rivalries[2*i], rivalries[2*i+1] = c.rivalriesOf(pairs[i])
		}
	})
	firsts := firstPlaces(rivalries, func(r rivalry) uint32 { return r.product })
	odds := make([]float64, len(rivalries)) // of each, at its first place
	for place, first := range firsts {
		odds[first] += pairs[place/2].odds
	}
	for i, pair := range pairs {
		rivals := odds[firsts[2*i]] + odds[firsts[2*i+1]] - 2*pair.odds
		pairs[i].Score = pair.odds / (1 + pair.odds + rivalWeight*rivals)
	}
}
