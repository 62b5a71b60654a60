package match

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/partmatch/partmatch/feed"
)

// ErrNotObeyed is wrapped by the error for a take-out or a join that other decisions stand in the way of.
var ErrNotObeyed = errors.New("other decisions stand in its way")

// TakeOut returns the decisions that take one offer out of its product, and leave the others
// together. They hold against later offers of the same brand and number too. It changes nothing.
func (e *Engine) TakeOut(ctx context.Context, offer Ref) ([]Decision, error) {
	return takeOut(ctx, e.store, e.linker, offer)
}

// Join returns the decisions that make one product of those that two offers are in. Each earlier
// decision that stands in the way gets one on the same pair, which must replace it. It changes nothing.
func (e *Engine) Join(ctx context.Context, a, b Ref) ([]Decision, error) {
	return join(ctx, e.store, e.linker, a, b)
}

// Check returns what would keep some decisions from being obeyed, beside those that the Engine has. It changes nothing.
func (e *Engine) Check(ctx context.Context, decisions ...Decision) ([]DecisionProblem, error) {
	var keys []LinkKey
	isAsked := map[[2]LinkKey]bool{}
	for _, d := range decisions {
		keys, isAsked[d.pair()] = append(keys, e.linker.keysOfDecision(d)...), true
	}
	t, err := startTrial(ctx, e.store, e.linker, keys)
	if err != nil {
		return nil, err
	}
	t.added = decisions
	c, err := t.match(ctx)
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(c.problems, func(p DecisionProblem) bool { return !isAsked[p.Decision.pair()] }), nil
}

// A trial tries decisions out on whole components, so that it foretells what they will do.
type trial struct {
	linker         *Linker
	rows           []feed.Row
	junk           []LinkKey
	earlier, added []Decision
}

func startTrial(ctx context.Context, f finder, l *Linker, keys []LinkKey) (*trial, error) {
	w := newWalk(f, l, len(keys))
	w.start(keys)
	if err := w.follow(ctx); err != nil {
		return nil, err
	}
	t := &trial{linker: l, rows: slices.Collect(stayingRows(w.reached)), junk: w.junk}
	t.earlier = l.decisionsOn(feed.Rows(t.rows...))
	return t, nil
}

func (t *trial) match(ctx context.Context) (*Catalog, error) {
	return t.linker.match(ctx, feed.Rows(t.rows...), slices.Concat(t.earlier, t.added), t.junk)
}

// startCorrection returns a trial, its present products, and the rows of some offers in those.
// A row has the same number in each match of the trial.
func startCorrection(ctx context.Context, f finder, l *Linker, offers ...Ref) (t *trial, c *Catalog, rows []uint32, err error) {
	var keys []LinkKey
	for _, offer := range offers {
		keys = append(keys, offer.linkKey())
	}
	if t, err = startTrial(ctx, f, l, keys); err != nil {
		return nil, nil, nil, err
	}
	if c, err = t.match(ctx); err != nil {
		return nil, nil, nil, err
	}
	for _, offer := range offers {
		row, isListed := c.find(offer)
		if !isListed {
			return nil, nil, nil, fmt.Errorf("%s %q: %w", offer.Supplier, offer.SKU, ErrUnknownOffer)
		}
		rows = append(rows, row)
	}
	return t, c, rows, nil
}

func (c *Catalog) decisionOn(a, b uint32) Decision {
	return Decision{A: c.refOf(a), B: c.refOf(b), PartA: c.partAt(a), PartB: c.partAt(b)}
}

func (c *Catalog) sameOn(a, b uint32) Decision {
	d := c.decisionOn(a, b)
	d.Same = true
	return d
}

func takeOut(ctx context.Context, f finder, l *Linker, offer Ref) ([]Decision, error) {
	t, c, rows, err := startCorrection(ctx, f, l, offer)
	if err != nil {
		return nil, err
	}
	taken := rows[0]
	others := slices.DeleteFunc(slices.Clone(c.rowsOf(c.productOf(taken))), func(row uint32) bool { return row == taken })
	if len(others) == 0 {
		return nil, fmt.Errorf("%w: %s %q is not in a product with another offer", ErrUnknownOffer, offer.Supplier, offer.SKU)
	}
	for _, d := range c.batch.Decisions { // one under former SKUs would be left to contradict the take-out
		if earlier := c.opts.Decisions[d.Index]; d.Same && d.Objection == 0 && (d.A == taken || d.B == taken) {
			earlier.Same, earlier.Out, earlier.Line = false, false, 0
			t.added = append(t.added, earlier)
		}
	}
	for _, other := range others {
		d := c.decisionOn(taken, other)
		d.Out = true
		t.added = append(t.added, d)
	}
	return t.keepTogether(ctx, others)
}

func join(ctx context.Context, f finder, l *Linker, a, b Ref) ([]Decision, error) {
	t, c, rows, err := startCorrection(ctx, f, l, a, b)
	if err != nil {
		return nil, err
	}
	left, right := c.rowsOf(c.productOf(rows[0])), c.rowsOf(c.productOf(rows[1]))
	if x, y := c.batch.Outcome(left[0]).Condition, c.batch.Outcome(right[0]).Condition; x != y {
		return nil, fmt.Errorf("%w: one is %s, and the other %s", ErrConditions, x.Name(), y.Name())
	}
	if left[0] == right[0] {
		return nil, nil
	}
	members := slices.Sorted(slices.Values(slices.Concat(left, right)))
	isMember := func(row uint32) bool {
		_, found := slices.BinarySearch(members, row)
		return found
	}
	t.added = []Decision{c.sameOn(left[0], right[0])}
	for _, d := range c.batch.Decisions {
		if d.Same || !isMember(d.A) || !isMember(d.B) {
			continue
		}
		if earlier := c.opts.Decisions[d.Index]; !d.IsInherited {
			earlier.Same, earlier.Out, earlier.Line = true, false, 0
			t.added = append(t.added, earlier)
		} else { // what is said of the very offers comes first
			t.added = append(t.added, c.sameOn(d.A, d.B))
		}
	}
	return t.keepTogether(ctx, members)
}

// keepTogether adds a "same" for each set of members that the trial leaves apart from the first, and returns all that it has added.
func (t *trial) keepTogether(ctx context.Context, members []uint32) ([]Decision, error) {
	const mostRounds = 4 // a new "same" can part rows that had joined by their number, but not without end
	for range mostRounds {
		c, err := t.match(ctx)
		if err != nil {
			return nil, err
		}
		isTied := map[int]bool{c.productOf(members[0]): true}
		for _, row := range members {
			if !isTied[c.productOf(row)] {
				isTied[c.productOf(row)] = true
				t.added = append(t.added, c.sameOn(members[0], row))
			}
		}
		if len(isTied) == 1 {
			return inForce(t.added), nil
		}
	}
	return nil, t.obstacle(ctx)
}

// obstacle says why the trial's decisions do not do what they are for.
func (t *trial) obstacle(ctx context.Context) error {
	c, err := t.match(ctx)
	if err != nil {
		return err
	}
	for _, p := range c.problems {
		if d := p.Decision; slices.Contains(t.added, d) {
			return fmt.Errorf("%w: %s %q and %s %q: %w", ErrNotObeyed, d.A.Supplier, d.A.SKU, d.B.Supplier, d.B.SKU, p.Err)
		}
	}
	return cmp.Or(ctx.Err(), ErrNotObeyed)
}
