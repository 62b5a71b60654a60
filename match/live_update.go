package match

import (
	"context"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/normalize"
)

// Put adds offers, and replaces those that are listed under the same supplier and SKU.
func (l *Live) Put(ctx context.Context, offers ...feed.Row) (Update, error) {
	return l.update(ctx, Edit{Put: feed.Rows(offers...)}, func() {
		for i := range offers {
			l.forgetStock(RefOf(&offers[i]))
		}
	})
}

// Remove takes offers out. It passes over those that are not listed. Decisions on them are kept,
// and hold again if they return.
func (l *Live) Remove(ctx context.Context, offers ...Ref) (Update, error) {
	return l.update(ctx, Edit{Remove: offers}, func() {
		for _, ref := range offers {
			l.forgetStock(ref)
		}
	})
}

// Decide adds decisions. Each overrules any earlier one on the same two offers, until it is undone.
func (l *Live) Decide(ctx context.Context, decisions ...Decision) (Update, error) {
	for _, decision := range decisions {
		if _, ok := decision.offerKeys(); !ok {
			return Update{}, DecisionProblem{decision, ErrUnknownOffer}
		}
	}
	u, _, err := l.decide(ctx, func() ([]Decision, error) { return decisions, nil })
	return u, err
}

// Undo withdraws the decisions on the same offers as those given, whatever they said. What they overruled is in force again.
func (l *Live) Undo(ctx context.Context, decisions ...Decision) (Update, error) {
	l.updating.Lock()
	defer l.updating.Unlock()
	edit := Edit{Undo: decisions}
	for _, d := range inForce(decisions) {
		if earlier := l.overruled[d.pair()]; len(earlier) > 0 {
			edit.Decide = append(edit.Decide, earlier[len(earlier)-1])
		}
	}
	return l.apply(ctx, edit, func() {
		for _, d := range edit.Decide {
			earlier := l.overruled[d.pair()]
			if l.overruled[d.pair()] = earlier[:len(earlier)-1]; len(earlier) == 1 {
				delete(l.overruled, d.pair())
			}
		}
	})
}

// SetRules matches all offers again under another rule table, and keeps their ids. To undo that, set the earlier one.
func (l *Live) SetRules(ctx context.Context, table *normalize.Normalizer) (Update, error) {
	l.updating.Lock()
	defer l.updating.Unlock()
	opts := l.engine.linker.opts
	opts.Normalizer, opts.Decisions = table, l.engine.linker.decisions.all()
	next := NewEngine(&l.store, opts)
	return l.applyWith(ctx, next, Edit{All: true}, func() { l.engine = next })
}

// TakeOut takes an offer out of its product; see [Engine.TakeOut]. It returns the decisions, to store or to undo.
func (l *Live) TakeOut(ctx context.Context, offer Ref) (Update, []Decision, error) {
	return l.decide(ctx, func() ([]Decision, error) { return l.engine.TakeOut(ctx, offer) })
}

// Join makes one product of those that two offers are in; see [Engine.Join]. It returns the decisions, to store or to undo.
func (l *Live) Join(ctx context.Context, a, b Ref) (Update, []Decision, error) {
	return l.decide(ctx, func() ([]Decision, error) { return l.engine.Join(ctx, a, b) })
}

// decide calls choose in the update's turn.
func (l *Live) decide(ctx context.Context, choose func() ([]Decision, error)) (Update, []Decision, error) {
	l.updating.Lock()
	defer l.updating.Unlock()
	decisions, err := choose()
	if err != nil {
		return Update{}, nil, err
	}
	var overruled []Decision
	for _, d := range inForce(decisions) {
		if earlier, isDecided := l.engine.linker.decisions.on(d.pair()); isDecided {
			overruled = append(overruled, earlier)
		}
	}
	u, err := l.apply(ctx, Edit{Decide: decisions}, func() { l.overrule(overruled) })
	return u, decisions, err
}

func (l *Live) overrule(decisions []Decision) {
	for _, d := range decisions {
		l.overruled[d.pair()] = append(l.overruled[d.pair()], d)
	}
}

func (l *Live) update(ctx context.Context, edit Edit, also func()) (Update, error) {
	l.updating.Lock()
	defer l.updating.Unlock()
	return l.apply(ctx, edit, also)
}

// apply is for an update whose turn it is. Unless also is nil, readers see its changes together with the edit.
func (l *Live) apply(ctx context.Context, edit Edit, also func()) (Update, error) {
	return l.applyWith(ctx, l.engine, edit, also)
}

func (l *Live) applyWith(ctx context.Context, engine *Engine, edit Edit, also func()) (Update, error) {
	d, err := engine.write(ctx, edit)
	if err != nil {
		return Update{}, err
	}
	l.state.Lock()
	defer l.state.Unlock()
	l.store.commit()
	d.adoptDecisions()
	l.products += len(d.Added) - len(d.Removed)
	if also != nil {
		also()
	}
	if l.noteUnpinned(edit.Decide); len(edit.Decide)+len(d.Added)+len(d.Changed) > 0 || edit.All {
		l.pinWaiting()
	}
	return d.Update, nil
}
