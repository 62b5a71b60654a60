package match

import (
	"context"
	"iter"
	"slices"
	"sync"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match/internal/memory"
	"github.com/partmatch/partmatch/normalize"
)

// A Live is a catalog in memory that takes changes: an [Engine] with a [Store] of its own. Each change
// costs only the components that it touches, and leaves the products, tiers and reasons that [Run]
// would give. Ids last as under [Catalog.KeepIDs].
//
// It is safe for concurrent use. Updates take turns, and one that fails changes nothing. Readers
// run while an update is worked out, and see all of it or none.
type Live struct {
	updating sync.Mutex
	// state guards the rest. An update reads without it, since nobody else writes.
	state     sync.RWMutex
	store     memoryStore
	engine    *Engine
	products  int
	suppliers map[string]*liveSupplier
	// overruled has, by pair, the decisions that later ones have replaced, oldest first.
	overruled map[[2]LinkKey][]Decision
	// unpinned has the pairs of the decisions that wait for an offer, to learn its part.
	unpinned map[[2]LinkKey]bool
}

// NewLive returns an empty live catalog.
func NewLive(opts Options) *Live {
	l := &Live{suppliers: map[string]*liveSupplier{}, overruled: map[[2]LinkKey][]Decision{}, unpinned: map[[2]LinkKey]bool{}}
	l.noteUnpinned(opts.Decisions)
	l.engine = NewEngine(&l.store, opts)
	return l
}

// Live returns a live catalog that starts with c's offers, options and ids. It leaves c as it is.
func (c *Catalog) Live() *Live {
	l := NewLive(c.opts)
	_ = l.store.Replace(context.Background(), c.records().writes(l.engine.linker)) // only its context could fail it
	l.store.commit()
	l.products = c.Len()
	l.pinWaiting()
	return l
}

// Len returns the number of products.
func (l *Live) Len() int {
	l.state.RLock()
	defer l.state.RUnlock()
	return l.products
}

// Product returns the product with an id.
func (l *Live) Product(id string) (Product, bool) {
	l.state.RLock()
	defer l.state.RUnlock()
	slot, found := l.store.Find(id)
	if !found {
		return Product{}, false
	}
	return l.productIn(l.store.At(slot))
}

func (l *Live) productIn(kept memory.Record) (Product, bool) {
	r, err := l.engine.linker.decode(recordOf(kept))
	if err != nil || len(r.rows) == 0 {
		return Product{}, false
	}
	p := l.engine.linker.productOf(&r)
	l.expire(&p)
	return p, true
}

// ProductOf returns the product that has an offer.
func (l *Live) ProductOf(ref Ref) (Product, bool) {
	l.state.RLock()
	defer l.state.RUnlock()
	return l.productOf(ref)
}

func (l *Live) productOf(ref Ref) (Product, bool) {
	key := uint64(ref.linkKey().key())
	for _, slot := range l.store.AppendSlots(nil, key, key, 0) {
		p, _ := l.productIn(l.store.At(slot))
		if slices.ContainsFunc(p.Offers, func(o Offer) bool { return RefOf(&o.Row) == ref }) {
			return p, true
		}
	}
	return Product{}, false
}

// Products yields the products as they are when the loop starts, in the order of [Catalog.Products].
func (l *Live) Products() iter.Seq[Product] {
	return func(yield func(Product) bool) {
		l.state.RLock()
		records := l.store.Records()
		l.state.RUnlock()
		slices.SortFunc(records, memory.Record.Compare)
		for _, kept := range records {
			l.state.RLock()
			p, isPresent := l.productIn(kept)
			l.state.RUnlock()
			if isPresent && !yield(p) {
				return
			}
		}
	}
}

// Decisions returns the decisions in force, in a fixed order.
func (l *Live) Decisions() []Decision {
	l.state.RLock()
	defer l.state.RUnlock()
	return l.engine.linker.decisions.all()
}

// Successor returns the id that stands for an earlier one now, after any number of merges. Any other id it returns as it is.
func (l *Live) Successor(id string) string {
	l.state.RLock()
	defer l.state.RUnlock()
	id, _ = l.engine.Successor(context.Background(), id) // memory cannot fail
	return id
}

// Resolve is [Catalog.Resolve] on the present state.
func (l *Live) Resolve(ctx context.Context, row feed.Row) (Resolution, error) {
	l.state.RLock()
	defer l.state.RUnlock()
	r, err := l.engine.Resolve(ctx, row)
	if r.Product != nil {
		l.expire(r.Product)
	}
	for i := range r.Possibilities {
		l.expire(&r.Possibilities[i].Product)
	}
	return r, err
}

// Index returns one for search and quotes, which sees each update at once.
func (l *Live) Index() Index { return liveIndex{l} }

type liveIndex struct{ *Live }

func (l liveIndex) Lookup(ctx context.Context, lookups ...Lookup) ([][]Entry, error) {
	l.state.RLock()
	defer l.state.RUnlock()
	return l.engine.Index().Lookup(ctx, lookups...)
}

func (l liveIndex) ProductsOf(ctx context.Context, entries ...Entry) ([]Product, error) {
	l.state.RLock()
	defer l.state.RUnlock()
	products, err := l.engine.Index().ProductsOf(ctx, entries...)
	for i := range products {
		l.expire(&products[i])
	}
	return products, err
}

func (l liveIndex) Normalizer() *normalize.Normalizer {
	l.state.RLock()
	defer l.state.RUnlock()
	return l.engine.Index().Normalizer()
}

// Snapshot returns the present state as a Catalog, for what needs all rows at once, such as Review
// and Ledger. It costs a few runs, and holds up no update.
func (l *Live) Snapshot(ctx context.Context) (*Catalog, error) {
	l.state.RLock()
	linker := l.engine.linker
	opts := linker.opts
	records := recordsIn(l.store.Records())
	opts.Decisions = linker.decisions.all()
	expire := l.staleness()
	l.state.RUnlock()

	stale := map[Ref]*StaleStock{}
	rows := func(yield func(feed.Row, error) bool) {
		for row, err := range linker.rowsIn(records) {
			if was := expire(&row); was != nil {
				stale[RefOf(&row)] = was
			}
			if !yield(row, err) {
				return
			}
		}
	}
	c, err := Run(ctx, opts, rows)
	if err != nil {
		return nil, err
	}
	c.stale = stale
	if _, err := c.KeepIDs(ctx, linker.ledgerIn(records)); err != nil {
		return nil, err
	}
	return c, nil
}
