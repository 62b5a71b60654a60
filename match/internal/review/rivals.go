package review

import "slices"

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
func (c *catalog) keepBest(pairs []Pair) (queue []Pair) {
	slices.SortFunc(pairs, bestFirst)
	pairs = c.onePerQuestion(pairs)
	c.scoreAgainstRivals(pairs)
	slices.SortFunc(pairs, bestFirst)

	queued := make([]uint8, c.Products.Len())
	partnered := map[rivalry]bool{}
	for _, pair := range pairs {
		x, y := c.rivalriesOf(pair)
		if partnered[x] || partnered[y] {
			continue
		}
		if pair.Score >= clearPartner {
			partnered[x], partnered[y] = true, true
		}
		p, q := c.Products.Of(pair.A), c.Products.Of(pair.B)
		if isWanted(pair, len(queue)) && max(queued[p], queued[q]) < pairsPerProduct {
			queue = append(queue, pair)
			queued[p]++
			queued[q]++
		}
	}
	return queue
}

func isWanted(pair Pair, queueLength int) bool {
	if pair.Score >= worthAsking {
		return true
	}
	return pair.Reason != SimilarTitles && (pair.unopposed || queueLength < shortQueue)
}

// A rivalry is the candidates of one product at one supplier. At most one of them is likely to be right.
type rivalry struct {
	product uint32
	seller  int
}

func (c *catalog) rivalriesOf(pair Pair) (x, y rivalry) {
	return rivalry{c.Products.Of(pair.A), c.sellerOf(pair.B)}, rivalry{c.Products.Of(pair.B), c.sellerOf(pair.A)}
}

func (c *catalog) scoreAgainstRivals(pairs []Pair) {
	odds := make(map[rivalry]float64, len(pairs))
	for _, pair := range pairs {
		x, y := c.rivalriesOf(pair)
		odds[x] += pair.odds
		odds[y] += pair.odds
	}
	for i, pair := range pairs {
		x, y := c.rivalriesOf(pair)
		rivals := odds[x] + odds[y] - 2*pair.odds
		pairs[i].Score = pair.odds / (1 + pair.odds + rivalWeight*rivals)
	}
}
