package match

import (
	"cmp"
	"context"
	"slices"
)

// candidatesPerRow is the most look-alikes that one offer is queued with.
const candidatesPerRow = 3

// A Candidate is a pair of offers for a person to judge.
type Candidate struct {
	ID     string // see PairID
	A, B   Ref
	Reason Reason
	// Score, from 0 to 1, orders the queue. It is neither a tier nor a probability.
	Score float64
}

// Review returns the pairs that are worth a person's time, best first: conflicts, ambiguities,
// and look-alikes that were not merged. It leaves out pairs that are decided, and look-alikes
// that the catalog contradicts: where one supplier lists both, or good barcodes or conditions
// differ. The queue grows in line with the rows.
func (c *Catalog) Review(ctx context.Context) ([]Candidate, error) {
	r := newReviewer(c)
	lookalikes, err := r.findLookalikes(ctx)
	if err != nil {
		return nil, err
	}
	pairs := r.onePerProductPair(append(r.scoreDoubts(), lookalikes...))
	slices.SortFunc(pairs, bestFirst)
	queue := make([]Candidate, len(pairs))
	for i, p := range pairs {
		a, b := c.refOf(p.a), c.refOf(p.b)
		queue[i] = Candidate{PairID(a, b), a, b, p.reason, p.score}
	}
	return queue, nil
}

// A pair is two rows, the lower first.
type pair struct {
	judgement
	a, b  uint32
	score float64
}

func newPair(a, b uint32, j judgement) pair {
	return pair{j, min(a, b), max(a, b), j.odds / (1 + j.odds)}
}

func bestFirst(a, b pair) int {
	if a.score != b.score {
		return cmp.Compare(b.score, a.score)
	}
	return cmp.Or(cmp.Compare(a.a, b.a), cmp.Compare(a.b, b.b), cmp.Compare(a.reason, b.reason))
}

type reviewer struct {
	*Catalog
	profiles     []profile // by product
	decidedPairs map[[2]uint32]bool
	words        wordCounts
}

// A profile is what may rule out two products being one.
type profile struct {
	suppliers uint32 // a bit for each, modulo 32
	barcoded  bool
	condition condition
}

func newReviewer(c *Catalog) *reviewer {
	r := &reviewer{Catalog: c, profiles: make([]profile, c.Len()), decidedPairs: map[[2]uint32]bool{}}
	for i := range uint32(len(c.rows)) {
		p := &r.profiles[c.productOf[i]]
		p.suppliers |= 1 << (c.supplierOf(i) % 32)
		p.barcoded, p.condition = p.barcoded || c.rows[i].flags&barcoded != 0, c.rows[i].condition
	}
	for rows := range c.decided {
		r.decidedPairs[r.productPair(rows[0], rows[1])] = true
	}
	return r
}

// productPair is what one question settles: two products, or two rows within one.
func (r *reviewer) productPair(a, b uint32) [2]uint32 {
	if p, q := r.productOf[a], r.productOf[b]; p != q {
		a, b = r.members[r.starts[p]], r.members[r.starts[q]]
	}
	return [2]uint32{min(a, b), max(a, b)}
}

func (r *reviewer) shareSupplier(p, q uint32) bool {
	if r.profiles[p].suppliers&r.profiles[q].suppliers == 0 {
		return false
	}
	return r.suppliers <= 32 || slices.ContainsFunc(r.rowsOf(p), func(i uint32) bool {
		_, found := slices.BinarySearchFunc(r.rowsOf(q), r.supplierOf(i), func(j, s uint32) int { return cmp.Compare(r.supplierOf(j), s) })
		return found
	})
}

// conflict says why two products cannot be one, or returns "".
func (r *reviewer) conflict(p, q uint32) Reason {
	switch x, y := r.profiles[p], r.profiles[q]; {
	case x.condition != y.condition:
		return ConditionsDiffer
	case x.barcoded && y.barcoded:
		return BarcodesDiffer
	}
	return ""
}

func (r *reviewer) scoreDoubts() (pairs []pair) {
	s := scorer{reviewer: r}
	for _, d := range r.doubts {
		p, q := r.productOf[d.a], r.productOf[d.b]
		reason := doubtReasons[d.kind]
		if d.kind != barcodeOnly {
			if p == q || r.supplierOf(d.a) == r.supplierOf(d.b) || r.conflict(p, q) == "" && r.shareSupplier(p, q) {
				continue
			}
			reason = cmp.Or(r.conflict(p, q), reason)
		}
		pairs = append(pairs, newPair(d.a, d.b, judgement{reason: reason, odds: s.judge(d.a, d.b).odds}))
	}
	slices.SortFunc(pairs, bestFirst)
	return pairs
}

// onePerProductPair keeps the first pair given for each two products that are undecided.
func (r *reviewer) onePerProductPair(pairs []pair) []pair {
	asked := make(map[[2]uint32]bool, len(pairs))
	return slices.DeleteFunc(pairs, func(p pair) bool {
		key := r.productPair(p.a, p.b)
		again := asked[key] || r.decidedPairs[key]
		asked[key] = true
		return again
	})
}
