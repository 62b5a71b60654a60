package review

import (
	"context"
	"slices"
	"sync"

	"github.com/partmatch/partmatch/match/internal/parallel"
	"github.com/partmatch/partmatch/match/internal/rules"
)

// Two products that one supplier lists both of are seldom a pair, so in a pair at least one
// lacks the largest supplier. Only the rows of such products are indexed, under clues made from
// their numbers and titles. Then every row looks up its own clues.

// findLookalikes returns each row's best few candidates, best first.
func (c *catalog) findLookalikes(ctx context.Context) ([]Pair, error) {
	indexed := c.rowsToIndex()
	if !slices.Contains(indexed, true) {
		return nil, ctx.Err()
	}
	var beside sync.WaitGroup
	beside.Go(func() { c.trigrams() }) // which all the seekers would soon be waiting for
	index := newClueIndex(c.cluesOf(indexed))
	beside.Wait()

	// Rows are taken by product, since those of one mostly have one number, and those of the next the same brand.
	seekers := sync.Pool{New: func() any { return newSeeker(c, index, indexed) }}
	found := parallel.Stretches(c.Products.Len(), func(from, to int) (pairs []Pair) {
		s := seekers.Get().(*seeker)
		defer seekers.Put(s)
		for product := uint32(from); product < uint32(to) && ctx.Err() == nil; product++ {
			c.ReadAhead(&c.Products, product)
			for _, row := range c.Products.Members(product) {
				pairs = append(pairs, s.bestFor(row, product)...)
			}
		}
		return pairs
	})
	return c.keepBest(slices.Concat(found...)), ctx.Err()
}

func (c *catalog) cluesOf(indexed []bool) [][]filedClue {
	return parallel.Stretches(c.Len(), func(from, to int) []filedClue {
		maker := clueMaker{catalog: c}
		var clues []clue
		for row := uint32(from); row < uint32(to); row++ {
			if indexed[row] {
				maker.read(row)
				clues = maker.appendTitleClues(maker.appendNumberClues(clues, row), row)
			}
		}
		filed := make([]filedClue, len(clues))
		for i, each := range clues {
			filed[i] = filedClue{each, c.profiles[c.Products.Of(each.row)]}
		}
		return filed
	})
}

func (c *catalog) rowsToIndex() []bool {
	hasLargest := make([]bool, c.Products.Len())
	for row, end := c.rowsOfLargestSeller(); row < end; row++ {
		hasLargest[c.Products.Of(row)] = true
	}
	indexed := make([]bool, c.Len())
	parallel.Ranges(c.Len(), func(from, to int) {
		for row := uint32(from); row < uint32(to); row++ {
			indexed[row] = !hasLargest[c.Products.Of(row)] || c.isLoneTitle(row)
		}
	})
	return indexed
}

// isLoneTitle is true for an unmatched row whose number is from its title. Its supplier may well
// list the part a second time, with the number in its place.
func (c *catalog) isLoneTitle(row uint32) bool {
	outcome := c.Outcome(row)
	return outcome.InTitle != rules.Span{} && outcome.Tier == rules.None
}

func (c *catalog) rowsOfLargestSeller() (from, to uint32) {
	for seller := range c.Sellers() {
		if start, end := c.RowsOf(seller); end-start > to-from {
			from, to = start, end
		}
	}
	return from, to
}
