// Package review finds the pairs of rows that are worth a person's time: those that the rules had
// doubts about, and look-alikes that no rule links. It never merges anything.
package review

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/partmatch/partmatch/match/internal/batch"
	"github.com/partmatch/partmatch/match/internal/group"
	"github.com/partmatch/partmatch/match/internal/parallel"
	"github.com/partmatch/partmatch/match/internal/rules"
)

// A Reason says why a pair is queued.
type Reason uint8

// The reasons. Their order breaks the last tie in the queue.
const (
	noReason Reason = iota
	Contradicted
	Ambiguous
	LettersDiffer
	BarcodesDiffer
	ConditionsDiffer
	BarcodeOnly
	NearMiss
	ShortAffix
	NumberInTitle
	BrandsDiffer
	SimilarTitles
	PricesApart
	ListedTwice
)

// ReasonFor words a doubt of the rules.
func ReasonFor(kind rules.DoubtKind) Reason {
	return [...]Reason{
		rules.Ambiguous: Ambiguous, rules.LettersDiffer: LettersDiffer, rules.BarcodeOnly: BarcodeOnly, rules.Contradiction: Contradicted,
	}[kind]
}

// A Pair is two rows of a batch, the lower first.
type Pair struct {
	A, B  uint32
	Score float64
	judgement
}

func newPair(a, b uint32, j judgement) Pair {
	return Pair{A: min(a, b), B: max(a, b), Score: j.odds / (1 + j.odds), judgement: j}
}

func bestFirst(x, y Pair) int {
	if x.Score != y.Score {
		return cmp.Compare(y.Score, x.Score)
	}
	return cmp.Or(cmp.Compare(x.A, y.A), cmp.Compare(x.B, y.B), cmp.Compare(x.Reason, y.Reason))
}

// Queue returns the pairs of a matched batch, best first.
func Queue(ctx context.Context, b *batch.Batch) ([]Pair, error) {
	c := newCatalog(b)
	var doubts []Pair
	var beside sync.WaitGroup
	beside.Go(func() { doubts = c.scoreDoubts() })
	lookalikes, err := c.findLookalikes(ctx)
	beside.Wait()
	if err != nil {
		return nil, err
	}
	pairs := c.onePerQuestion(slices.Concat(doubts, c.findPricesApart(), lookalikes))
	slices.SortFunc(pairs, bestFirst)
	return pairs, nil
}

func (c *catalog) scoreDoubts() (pairs []Pair) {
	s := scorer{catalog: c}
	for _, d := range c.Doubts {
		a, b := uint32(d.A), uint32(d.B)
		if reason := c.reasonToAsk(a, b, d.Kind); reason != noReason {
			pairs = append(pairs, newPair(a, b, judgement{Reason: reason, odds: s.judge(a, b).odds}))
		}
	}
	// Of several doubts on two products, a contradiction says most.
	slices.SortFunc(pairs, func(x, y Pair) int {
		return cmp.Or(group.TrueFirst(x.Reason == Contradicted, y.Reason == Contradicted), bestFirst(x, y))
	})
	return pairs
}

// reasonToAsk returns noReason for a doubt that later links, or a supplier's own list, have answered.
func (c *catalog) reasonToAsk(a, b uint32, kind rules.DoubtKind) Reason {
	if kind == rules.BarcodeOnly {
		return BarcodeOnly
	}
	p, q := c.Products.Of(a), c.Products.Of(b)
	if p == q {
		return noReason
	}
	if c.SellerOf(a) == c.SellerOf(b) {
		if title := c.Row(a).Title(); title != "" && strings.EqualFold(title, c.Row(b).Title()) && c.conflict(p, q) == noReason {
			return ListedTwice
		}
		return noReason
	}
	if kind == rules.Contradiction {
		return Contradicted
	}
	if conflict := c.conflict(p, q); conflict != noReason {
		return conflict
	}
	if c.shareSeller(p, q) {
		return noReason
	}
	return ReasonFor(kind)
}

// onePerQuestion keeps the first pair given for each question that nobody has answered.
func (c *catalog) onePerQuestion(pairs []Pair) []Pair {
	questions := make([]question, len(pairs))
	parallel.Ranges(len(pairs), func(from, to int) {
		for i := from; i < to; i++ {
			questions[i] = c.questionOf(pairs[i].A, pairs[i].B)
		}
	})
	kept := pairs[:0]
	for i, first := range firstPlaces(questions, func(q question) uint32 { return q.lower + q.higher }) {
		if int(first) == i && !c.answered[questions[i]] {
			kept = append(kept, pairs[i])
		}
	}
	return kept
}
