package match

import (
	"cmp"
	"context"
	"iter"
	"slices"
	"strings"
	"sync"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match/internal/group"
	"github.com/partmatch/partmatch/match/internal/rows"
)

// An Engine keeps a catalog in a [Store]. After every edit the Store has
// the products that [Run] would give, with the ids that [Catalog.KeepIDs] would keep.
//
// Its other methods may run side by side, but none beside Apply. [Live] and module postgres see to that.
type Engine struct {
	store  Store
	linker *Linker
}

// NewEngine returns one for a Store that is empty, or that was last written under the same options.
// If any but the decisions have changed since, as [Linker.Fingerprint] tells, the next [Edit] must have All.
func NewEngine(store Store, opts Options) *Engine { return &Engine{store, NewLinker(opts)} }

// An Edit is a change to a catalog. Its parts take effect in the order of these fields.
type Edit struct {
	// Remove takes offers out. Decisions on them are kept, and hold again if they return.
	Remove []Ref
	// Put adds offers, and replaces those that are listed under the same supplier and SKU. It may be nil.
	Put iter.Seq2[feed.Row, error]
	// Undo withdraws the decisions on the same pairs as these, whatever they said.
	Undo []Decision
	// Decide adds decisions. Each replaces any earlier one on its pair.
	Decide []Decision

	// All has every offer matched again.
	All bool
	// Ledger, if it is not nil, takes the place of all that the Store knows of ids. It implies All.
	Ledger iter.Seq2[Assignment, error]
}

// An Update is what one [Edit] did.
type Update struct {
	// These are product ids, sorted. A product has changed if any of its offers has, or their links.
	Added, Changed, Removed []string
	// Changes are the splits and then the merges, by id.
	Changes []Change
	// Repeats are the rows dropped for a differing row with their SKU in the same call.
	Repeats []feed.Repeat
	// Problems are the decisions on the rows concerned that could not be obeyed.
	Problems []DecisionProblem
}

// Apply makes an edit. A small one costs only the components that it touches. For a large one it
// matches everything in one run, and replaces the Store's content, which gives the same result.
func (e *Engine) Apply(ctx context.Context, edit Edit) (Update, error) {
	d, err := e.write(ctx, edit)
	if err != nil {
		return Update{}, err
	}
	d.adoptDecisions()
	return d.Update, nil
}

// A draft is an edit while it is worked out.
type draft struct {
	Edit
	store  Store
	linker *Linker
	asking sync.Mutex // a Store gets one call at a time

	put     rows.Table
	removed map[Ref]bool
	decided map[[2]LinkKey]*Decision // nil to undo

	Update
}

// write is Apply, but leaves the Engine's own decisions as they were.
func (e *Engine) write(ctx context.Context, edit Edit) (*draft, error) {
	d := &draft{Edit: edit, store: e.store, linker: e.linker, removed: map[Ref]bool{}, decided: map[[2]LinkKey]*Decision{}}
	if err := d.read(ctx); err != nil {
		return nil, err
	}
	size, err := e.store.Len(ctx)
	if err != nil {
		return nil, err
	}
	path := d.writeComponents
	if edit.All || edit.Ledger != nil || isBulk(d.put.Len()+len(d.removed), size) {
		path = d.writeAll
	}
	if err := path(ctx); err != nil {
		return nil, err
	}
	for _, ids := range [][]string{d.Added, d.Changed, d.Removed} {
		slices.Sort(ids)
	}
	slices.SortFunc(d.Changes, func(a, b Change) int { return cmp.Or(group.TrueFirst(a.Split, b.Split), strings.Compare(a.ID, b.ID)) })
	return d, nil
}

// isBulk reports whether matching everything is the quicker way. An offer that is followed costs several that are scanned.
func isBulk(edited, records int) bool {
	const fewest, costOfFollowing = 5000, 4
	return edited >= fewest && edited*costOfFollowing >= records
}

func (d *draft) read(ctx context.Context) error {
	for _, ref := range d.Remove {
		d.removed[ref] = true
	}
	for _, decision := range d.Undo {
		if _, ok := decision.offerKeys(); ok {
			d.decided[decision.pair()] = nil
		}
	}
	for _, decision := range d.Decide {
		if _, ok := decision.offerKeys(); ok {
			d.decided[decision.pair()] = &decision
		}
	}
	if d.Put == nil {
		return ctx.Err()
	}
	chunks, err := rows.Pack(ctx, d.linker.opts.Normalizer, d.Put)
	d.put, d.Repeats = rows.NewTable(chunks)
	return err
}

// standing returns those of some earlier decisions that the edit neither undoes nor replaces.
func (d *draft) standing(earlier []Decision) []Decision {
	return slices.DeleteFunc(earlier, func(old Decision) bool {
		_, isReplaced := d.decided[old.pair()]
		return isReplaced
	})
}

func (d *draft) adoptDecisions() {
	for pair, decision := range d.decided {
		d.linker.decisions.remove(pair)
		if decision != nil {
			d.linker.file(*decision)
		}
	}
}

// note adds a record to the Update. It takes whether the id had a product, has one, and has the same one.
func (u *Update) note(id string, had, has, isSame bool) {
	switch {
	case has && !had:
		u.Added = append(u.Added, id)
	case had && !has:
		u.Removed = append(u.Removed, id)
	case has && !isSame:
		u.Changed = append(u.Changed, id)
	}
}
