package match

import (
	"cmp"
	"context"
	"iter"
	"maps"
	"slices"
	"sync"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match/internal/batch"
	"github.com/partmatch/partmatch/match/internal/parallel"
	"github.com/partmatch/partmatch/match/internal/rows"
)

// A Live is a catalog that takes changes. Each costs only the components that it touches, and
// leaves the products, tiers and reasons that [Run] would give. Ids last as under [Catalog.KeepIDs].
//
// It is safe for concurrent use. Updates take turns, and one that fails changes nothing. Readers
// run while an update is worked out, and see all of it or none.
// Its products share its memory: do not modify their offers' slices and maps.
type Live struct {
	// updating is held through an update, and guards what only updates use.
	updating   sync.Mutex
	sources    rows.Sources
	bySupplier map[string]map[*liveOffer]struct{}

	// state guards the rest. An update reads without it, since nobody else writes.
	state    sync.RWMutex
	linker   *Linker
	holders  map[LinkKey][]*liveOffer
	products map[string]*liveProduct
	memory   memory
}

type liveOffer struct {
	rows.Row
	keys    ownKeys
	product *liveProduct
}

func (o *liveOffer) ref() Ref { return Ref{o.Supplier, o.SKU()} }

// A liveProduct is replaced, and never changed, so a reader can keep it.
type liveProduct struct {
	entry  Assignment // its id and its part
	rows   []batch.Matched
	offers []*liveOffer // those of rows; only for updates
}

func (l *Live) load(p *liveProduct) (product Product) {
	product.fill(p.id(), p.rows, l.linker.opts.Prefer)
	return product
}

func (p *liveProduct) id() string { return p.entry.Product }

func (p *liveProduct) ref(i int) Ref { return Ref{p.rows[i].Supplier, p.rows[i].SKU()} }

// NewLive returns an empty live catalog.
func NewLive(opts Options) *Live {
	return &Live{
		sources: rows.Sources{Normalizer: opts.Normalizer}, bySupplier: map[string]map[*liveOffer]struct{}{},
		linker: NewLinker(opts), holders: map[LinkKey][]*liveOffer{},
		products: map[string]*liveProduct{}, memory: newMemory(),
	}
}

// Live returns a live catalog that starts with c's offers, options and ids. It leaves c as it is.
func (c *Catalog) Live() *Live {
	l := NewLive(c.opts)
	l.remember(c)
	made := parallel.Stretches(c.Len(), func(from, to int) (offers []*liveOffer) {
		for i := from; i < to; i++ {
			p := &liveProduct{entry: c.entryOf(i), rows: c.appendRows(nil, i)}
			for n, row := range c.rowsOf(i) {
				p.offers = append(p.offers, &liveOffer{Row: p.rows[n].Row, keys: c.keysOf(row), product: p})
			}
			offers = append(offers, p.offers...)
		}
		return offers
	})
	for _, offers := range made {
		for _, offer := range offers {
			l.products[offer.product.id()] = offer.product
			l.file(offer)
		}
	}
	return l
}

func (l *Live) file(offer *liveOffer) {
	for _, key := range offer.keys.all() {
		l.holders[key] = append(l.holders[key], offer)
	}
	if l.bySupplier[offer.Supplier] == nil {
		l.bySupplier[offer.Supplier] = map[*liveOffer]struct{}{}
	}
	l.bySupplier[offer.Supplier][offer] = struct{}{}
}

// find returns nil for an offer that is not listed.
func (l *Live) find(ref Ref) *liveOffer {
	for _, offer := range l.holders[ref.LinkKey()] {
		if offer.ref() == ref {
			return offer
		}
	}
	return nil
}

func (l *Live) store(isLeaving func(*liveOffer) bool) store[*liveOffer] {
	return store[*liveOffer]{
		linker:    l.linker,
		holders:   func(key LinkKey) []*liveOffer { return l.holders[key] },
		keysOf:    func(offer *liveOffer) ownKeys { return offer.keys },
		unpack:    (*liveOffer).Unpack,
		isLeaving: isLeaving,
	}
}

// Len returns the number of products.
func (l *Live) Len() int {
	l.state.RLock()
	defer l.state.RUnlock()
	return len(l.products)
}

// Product returns the product with an id.
func (l *Live) Product(id string) (Product, bool) {
	l.state.RLock()
	defer l.state.RUnlock()
	if p := l.products[id]; p != nil {
		return l.load(p), true
	}
	return Product{}, false
}

// ProductOf returns the product that has an offer.
func (l *Live) ProductOf(ref Ref) (Product, bool) {
	l.state.RLock()
	defer l.state.RUnlock()
	return l.productOf(ref)
}

func (l *Live) productOf(ref Ref) (Product, bool) {
	if offer := l.find(ref); offer != nil {
		return l.load(offer.product), true
	}
	return Product{}, false
}

// Products yields the products as they are when the loop starts, in the order of [Catalog.Products].
func (l *Live) Products() iter.Seq[Product] {
	return func(yield func(Product) bool) {
		products := l.allProducts()
		slices.SortFunc(products, func(a, b *liveProduct) int { return a.ref(0).Compare(b.ref(0)) })
		for _, p := range products {
			if !yield(l.load(p)) {
				return
			}
		}
	}
}

func (l *Live) allProducts() []*liveProduct {
	l.state.RLock()
	defer l.state.RUnlock()
	return slices.Collect(maps.Values(l.products))
}

// Decisions returns the decisions in force, in a fixed order.
func (l *Live) Decisions() []Decision {
	l.state.RLock()
	defer l.state.RUnlock()
	return l.linker.decisions.all()
}

// Resolve is [Catalog.Resolve] on the present state.
func (l *Live) Resolve(ctx context.Context, row feed.Row) (Resolution, error) {
	row.SKU = cmp.Or(row.SKU, anySKU)
	l.state.RLock()
	defer l.state.RUnlock()
	replaced := l.find(RefOf(&row))
	return resolve(ctx, l.store(func(offer *liveOffer) bool { return offer == replaced }), row, l.productOf)
}

// Snapshot returns the present state as a Catalog, for what needs all rows at once, such as Review
// and Ledger. It costs as much as a Run, and holds up no update.
func (l *Live) Snapshot(ctx context.Context) (*Catalog, error) {
	opts := l.linker.opts
	l.state.RLock()
	products := slices.Collect(maps.Values(l.products))
	gone := slices.AppendSeq(slices.Collect(maps.Values(l.memory.ids)), maps.Values(l.memory.offers))
	opts.Decisions = l.linker.decisions.all()
	l.state.RUnlock()

	c, err := Run(ctx, opts, rowsIn(products))
	if err != nil {
		return nil, err
	}
	if _, err := c.KeepIDs(ctx, ledgerOf(products, gone)); err != nil {
		return nil, err
	}
	return c, nil
}

func rowsIn(products []*liveProduct) iter.Seq2[feed.Row, error] {
	return func(yield func(feed.Row, error) bool) {
		var row feed.Row
		for _, p := range products {
			for i := range p.rows {
				p.rows[i].Unpack(&row)
				if !yield(row, nil) {
					return
				}
			}
		}
	}
}
