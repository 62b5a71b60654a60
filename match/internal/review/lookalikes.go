package review

import (
	"context"
	"slices"

	"github.com/partmatch/partmatch/match/internal/parallel"
	"github.com/partmatch/partmatch/match/internal/rules"
)

// Two products that one supplier lists both of are seldom a pair, so in a pair at least one
// lacks the largest supplier. Only the rows of such products are indexed, under clues made from
// their numbers and titles. Then every row looks up its own clues.

// findLookalikes returns each row's best few candidates, best first.
func (c *catalog) findLookalikes(ctx context.Context) ([]Pair, error) {
	indexed := c.rowsToIndex()
	var clues []clue
	maker := clueMaker{catalog: c}
	for row, isIndexed := range indexed {
		if isIndexed {
			clues = append(clues, maker.cluesOf(uint32(row))...)
		}
	}
	if len(clues) == 0 {
		return nil, ctx.Err()
	}
	index := newClueIndex(clues)

	found := parallel.Stretches(c.Len(), func(from, to int) (pairs []Pair) {
		s := seeker{catalog: c, maker: clueMaker{catalog: c}, scorer: scorer{catalog: c}, index: index, indexed: indexed}
		for row := from; row < to && ctx.Err() == nil; row++ {
			pairs = append(pairs, s.bestFor(uint32(row))...)
		}
		return pairs
	})
	return c.keepBest(slices.Concat(found...)), ctx.Err()
}

func (c *catalog) rowsToIndex() []bool {
	largest := c.largestSeller()
	isOfLargest := func(row uint32) bool { return c.sellerOf(row) == largest }
	indexed := make([]bool, c.Len())
	for product := range uint32(c.Products.Len()) {
		rows := c.Products.Members(product)
		lacksLargest := !slices.ContainsFunc(rows, isOfLargest)
		for _, row := range rows {
			indexed[row] = lacksLargest || c.isLoneTitle(row)
		}
	}
	return indexed
}

// isLoneTitle is true for an unmatched row whose number is from its title. Its supplier may well
// list the part a second time, with the number in its place.
func (c *catalog) isLoneTitle(row uint32) bool {
	outcome := c.Outcome(row)
	return outcome.InTitle != rules.Span{} && outcome.Tier == rules.None
}

func (c *catalog) largestSeller() int {
	sizes := make([]int, c.Sellers()+1) // never empty
	for row := range uint32(c.Len()) {
		sizes[c.sellerOf(row)]++
	}
	return slices.Index(sizes, slices.Max(sizes))
}

// A seeker is one goroutine's means of finding look-alikes. Its results last until its next call.
type seeker struct {
	*catalog
	maker   clueMaker
	scorer  scorer
	index   *clueIndex
	indexed []bool

	others []uint32
	pairs  []Pair
}

// bestFor returns a row's best candidates among the indexed rows.
func (s *seeker) bestFor(row uint32) []Pair {
	const (
		// Some will be lost to rivals, so more are kept than can be queued.
		kept = 4 * pairsPerProduct
		// hopeless are odds at which titles alone are not worth weighing against rivals.
		hopeless = 0.01
	)
	s.pairs = s.pairs[:0]
	for _, other := range s.sharingAClue(row) {
		if len(s.answered) > 0 && s.answered[s.questionOf(row, other)] {
			continue
		}
		j := s.scorer.judge(row, other)
		if j.Reason == noReason || j.Reason == SimilarTitles && j.odds <= hopeless {
			continue
		}
		s.pairs = append(s.pairs, newPair(row, other, j))
	}
	slices.SortFunc(s.pairs, bestFirst)
	return s.pairs[:min(len(s.pairs), kept)]
}

// sharingAClue leaves out the rows whose products cannot be one with this row's.
func (s *seeker) sharingAClue(row uint32) []uint32 {
	s.others = s.others[:0]
	p := s.Products.Of(row)
	for _, own := range s.maker.cluesOf(row) {
		for _, other := range s.index.near(own.key) {
			if other.key != own.key || !other.cut.meets(own.cut) {
				continue
			}
			if s.indexed[row] && other.row <= row { // the pair is found from its lower row
				continue
			}
			q := s.Products.Of(other.row)
			isSameNumber := own.cut <= titleWord && other.cut <= titleWord && own.cut != other.cut || own.cut == whole && other.cut == whole
			mayBeRelisted := isSameNumber && p != q && (s.isLoneTitle(row) || s.isLoneTitle(other.row)) && s.sellerOf(row) != s.sellerOf(other.row)
			if s.conflict(p, q) == noReason && (!s.shareSeller(p, q) || mayBeRelisted) {
				s.others = append(s.others, other.row)
			}
		}
	}
	slices.Sort(s.others)
	return slices.Compact(s.others)
}
