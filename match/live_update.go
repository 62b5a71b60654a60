package match

import (
	"context"
	"fmt"

	"github.com/partmatch/partmatch/feed"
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

// Decide adds decisions. Each replaces any earlier one on the same two offers.
func (l *Live) Decide(ctx context.Context, decisions ...Decision) (Update, error) {
	for _, decision := range decisions {
		if _, ok := decision.offerKeys(); !ok {
			return Update{}, DecisionProblem{decision, ErrUnknownOffer}
		}
	}
	return l.update(ctx, Edit{Decide: decisions}, nil)
}

// Undo withdraws the decisions on the same offers as those given, whatever they said.
func (l *Live) Undo(ctx context.Context, decisions ...Decision) (Update, error) {
	return l.update(ctx, Edit{Undo: decisions}, nil)
}

// TakeOut takes an offer out of its product, as [Linker.TakeOut] does. It returns the decisions, to store or to undo.
func (l *Live) TakeOut(ctx context.Context, offer Ref) (Update, []Decision, error) {
	return l.correct(ctx, []Ref{offer}, func(p []Product) ([]Decision, error) { return l.engine.linker.TakeOut(ctx, p[0], offer) })
}

// Join makes one product of those that two offers are in, as [Linker.Join] does. It returns the decisions, to store or to undo.
func (l *Live) Join(ctx context.Context, a, b Ref) (Update, []Decision, error) {
	return l.correct(ctx, []Ref{a, b}, func(p []Product) ([]Decision, error) { return l.engine.linker.Join(ctx, p[0], p[1]) })
}

func (l *Live) correct(ctx context.Context, offers []Ref, decideOn func([]Product) ([]Decision, error)) (Update, []Decision, error) {
	l.updating.Lock()
	defer l.updating.Unlock()
	var products []Product
	for _, ref := range offers {
		p, listed := l.productOf(ref)
		if !listed {
			return Update{}, nil, fmt.Errorf("%s %q: %w", ref.Supplier, ref.SKU, ErrUnknownOffer)
		}
		products = append(products, p)
	}
	decisions, err := decideOn(products)
	if err != nil {
		return Update{}, nil, err
	}
	u, err := l.apply(ctx, Edit{Decide: decisions}, nil)
	return u, decisions, err
}

func (l *Live) update(ctx context.Context, edit Edit, also func()) (Update, error) {
	l.updating.Lock()
	defer l.updating.Unlock()
	return l.apply(ctx, edit, also)
}

// apply is for an update whose turn it is. Unless also is nil, readers see its changes together with the edit.
func (l *Live) apply(ctx context.Context, edit Edit, also func()) (Update, error) {
	d, err := l.engine.write(ctx, edit)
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
	return d.Update, nil
}
