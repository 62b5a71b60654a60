package match

import (
	"context"
	"slices"
)

// Pin is [Engine.Pin] on the present state.
func (l *Live) Pin(ctx context.Context, listings []Listing) error {
	l.state.RLock()
	defer l.state.RUnlock()
	return l.engine.Pin(ctx, listings)
}

// Follow is [Engine.Follow] on the present state, with the stock that is on sale. Give its results to [SellPolicy.Sell].
func (l *Live) Follow(ctx context.Context, listings ...Listing) ([]ListingState, error) {
	l.state.RLock()
	defer l.state.RUnlock()
	found, err := l.engine.Follow(ctx, listings...)
	for i := range found {
		l.expire(&found[i].Product)
	}
	return found, err
}

// DecisionProblems returns the decisions that are not obeyed, such as those that have lapsed.
func (l *Live) DecisionProblems(ctx context.Context) ([]DecisionProblem, error) {
	l.state.RLock()
	defer l.state.RUnlock()
	return l.engine.Check(ctx, l.engine.linker.decisions.all()...)
}

// pinWaiting is for when new offers may have come. It needs the state to itself.
func (l *Live) pinWaiting() {
	index := l.engine.linker.decisions
	var waiting []Decision
	for pair := range l.unpinned {
		if d, isInForce := index.on(pair); isInForce && !d.IsPinned() {
			waiting = append(waiting, d)
		} else {
			delete(l.unpinned, pair)
		}
	}
	pinned := slices.Clone(waiting)
	_ = l.engine.PinDecisions(context.Background(), pinned) // memory cannot fail
	for i, d := range pinned {
		if d != waiting[i] {
			index.remove(d.pair())
			l.engine.linker.file(d)
		}
	}
}

func (l *Live) noteUnpinned(decisions []Decision) {
	for _, d := range decisions {
		if !d.IsPinned() {
			l.unpinned[d.pair()] = true
		}
	}
}
