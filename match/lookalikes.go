package match

import (
	"context"
	"slices"
)

const (
	// worthAsking is the score from which a look-alike is queued.
	worthAsking = 0.25
	// shortQueue is so little work that it is filled up with weaker likenesses of numbers.
	shortQueue = 50
	// rivalWeight is how much a row's other candidates at the same supplier count against one.
	rivalWeight = 0.7
)

// findLookalikes returns each row's best few candidates, best first.
func (r *reviewer) findLookalikes(ctx context.Context) ([]pair, error) {
	indexed := r.rowsToIndex()
	r.words = r.countWords()
	var clues []clue
	maker := clueMaker{reviewer: r}
	for i, yes := range indexed {
		if yes {
			clues = append(clues, maker.make(uint32(i))...)
		}
	}
	index := newClueIndex(clues)

	const batch = 1 << 13
	found := make([][]pair, (len(r.rows)+batch-1)/batch)
	inParallel(len(found), func(b int) {
		s := seeker{clueMaker: clueMaker{reviewer: r}, scorer: scorer{reviewer: r}, index: index, indexed: indexed}
		for i := b * batch; i < min((b+1)*batch, len(r.rows)) && len(clues) > 0 && ctx.Err() == nil; i++ {
			found[b] = append(found[b], s.seek(uint32(i))...)
		}
	})
	return r.keepBest(slices.Concat(found...)), ctx.Err()
}

func (r *reviewer) rowsToIndex() []bool {
	sizes, largest := make([]int, r.suppliers), uint32(0)
	for i := range uint32(len(r.rows)) {
		s := r.supplierOf(i)
		if sizes[s]++; sizes[s] > sizes[largest] {
			largest = s
		}
	}
	indexed := make([]bool, len(r.rows))
	for p := range uint32(r.Len()) {
		if rows := r.rowsOf(p); !slices.ContainsFunc(rows, func(i uint32) bool { return r.supplierOf(i) == largest }) {
			for _, i := range rows {
				indexed[i] = true
			}
		}
	}
	return indexed
}

type seeker struct {
	clueMaker
	scorer  scorer
	index   *clueIndex
	indexed []bool
	others  []uint32
	pairs   []pair
}

// seek returns a row's best candidates among the indexed rows.
func (s *seeker) seek(i uint32) []pair {
	s.others, s.pairs = s.others[:0], s.pairs[:0]
	p := s.productOf[i]
	for _, own := range s.make(i) {
		for _, c := range s.index.near(own.key) {
			if c.key != own.key || !c.cut.meets(own.cut) || s.indexed[i] && c.row <= i {
				continue
			}
			if q := s.productOf[c.row]; s.conflict(p, q) == "" && !s.shareSupplier(p, q) {
				s.others = append(s.others, c.row)
			}
		}
	}
	if len(s.others) == 0 {
		return nil
	}
	slices.Sort(s.others)
	for _, other := range slices.Compact(s.others) {
		if len(s.decidedPairs) > 0 && s.decidedPairs[s.productPair(i, other)] {
			continue
		}
		if j := s.scorer.judge(i, other); j.reason != "" && (j.reason != SimilarTitles || j.odds > 0.01) {
			s.pairs = append(s.pairs, newPair(i, other, j))
		}
	}
	slices.SortFunc(s.pairs, bestFirst)
	return s.pairs[:min(len(s.pairs), 4*candidatesPerRow)]
}

// keepBest scores each pair against its rivals, since a row is seldom two of one supplier's
// products, and keeps the best few of each product.
func (r *reviewer) keepBest(pairs []pair) []pair {
	slices.SortFunc(pairs, bestFirst)
	pairs = r.onePerProductPair(pairs)
	type rivalry struct{ product, supplier uint32 }
	sides := func(c *pair) (x, y rivalry) {
		return rivalry{r.productOf[c.a], r.supplierOf(c.b)}, rivalry{r.productOf[c.b], r.supplierOf(c.a)}
	}
	odds := make(map[rivalry]float64, len(pairs))
	for i := range pairs {
		x, y := sides(&pairs[i])
		odds[x] += pairs[i].odds
		odds[y] += pairs[i].odds
	}
	for i := range pairs {
		c := &pairs[i]
		x, y := sides(c)
		c.score = c.odds / (1 + c.odds + rivalWeight*(odds[x]+odds[y]-2*c.odds))
	}
	slices.SortFunc(pairs, bestFirst)
	kept, queued := make([]uint8, r.Len()), 0
	return slices.DeleteFunc(pairs, func(c pair) bool {
		p, q := r.productOf[c.a], r.productOf[c.b]
		wanted := c.score >= worthAsking || c.reason != SimilarTitles && (c.unopposed || queued < shortQueue)
		if !wanted || kept[p] >= candidatesPerRow || kept[q] >= candidatesPerRow {
			return true
		}
		kept[p], kept[q], queued = kept[p]+1, kept[q]+1, queued+1
		return false
	})
}
