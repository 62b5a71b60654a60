package match

import (
	"context"

	"github.com/partmatch/partmatch/match/internal/because"
	"github.com/partmatch/partmatch/match/internal/parallel"
	"github.com/partmatch/partmatch/match/internal/review"
)

// A Candidate is a pair of offers for a person to judge.
type Candidate struct {
	ID     string // see Decision.PairID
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
	pairs, err := review.Queue(ctx, &c.batch)
	if err != nil {
		return nil, err
	}
	queue := make([]Candidate, len(pairs))
	parallel.Each(len(pairs), func(i int) {
		p := pairs[i]
		a, b := c.refOf(p.A), c.refOf(p.B)
		queue[i] = Candidate{ID: Decision{A: a, B: b}.PairID(), A: a, B: b, Reason: Reason(because.Queued(p.Reason)), Score: p.Score}
	})
	rows := make(map[Ref]uint32, len(queue))
	for i, p := range pairs {
		rows[queue[i].A], rows[queue[i].B] = p.A, p.B
	}
	c.queued.Store(&rows)
	return queue, nil
}
