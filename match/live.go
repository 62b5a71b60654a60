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
	retired  map[string]bool
}

type liveOffer struct {
	rows.Row
	keys    ownKeys
	product *liveProduct
}

func (o *liveOffer) ref() Ref { return Ref{o.Supplier, o.SKU()} }

// A liveProduct is replaced, and never changed, so a reader can keep it.
type liveProduct struct {
	id     string
	rows   []batch.Matched
	offers []*liveOffer // those of rows; only for updates
}

func (p *liveProduct) load() (product Product) {
	product.fill(p.id, p.rows)
	return product
}

func (p *liveProduct) ref(i int) Ref { return Ref{p.rows[i].Supplier, p.rows[i].SKU()} }

// NewLive returns an empty live catalog.
func NewLive(opts Options) *Live {
	return &Live{
		sources: rows.Sources{Normalizer: opts.Normalizer}, bySupplier: map[string]map[*liveOffer]struct{}{},
		linker: NewLinker(opts), holders: map[LinkKey][]*liveOffer{},
		products: map[string]*liveProduct{}, retired: map[string]bool{},
	}
}

// Live returns a live catalog that starts with c's offers, options and ids. It leaves c as it is.
func (c *Catalog) Live() *Live {
	l := NewLive(c.opts)
	made := parallel.Stretches(c.Len(), func(from, to int) (offers []*liveOffer) {
		for i := from; i < to; i++ {
			p := &liveProduct{id: c.idOf(i), rows: c.appendRows(nil, i)}
			for n, row := range c.rowsOf(i) {
				p.offers = append(p.offers, &liveOffer{Row: p.rows[n].Row, keys: c.keysOf(row), product: p})
			}
			offers = append(offers, p.offers...)
		}
		return offers
	})
	for _, offers := range made {
		for _, offer := range offers {
			l.products[offer.product.id] = offer.product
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
		return p.load(), true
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
		return offer.product.load(), true
	}
	return Product{}, false
}

// Products yields the products as they are when the loop starts, in the order of [Catalog.Products].
func (l *Live) Products() iter.Seq[Product] {
	return func(yield func(Product) bool) {
		products, _ := l.now()
		slices.SortFunc(products, func(a, b *liveProduct) int { return a.ref(0).Compare(b.ref(0)) })
		for _, p := range products {
			if !yield(p.load()) {
				return
			}
		}
	}
}

// now returns one whole state.
func (l *Live) now() ([]*liveProduct, []Decision) {
	l.state.RLock()
	defer l.state.RUnlock()
	return slices.Collect(maps.Values(l.products)), l.linker.decisions.all()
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
	replaced := l.find(refOf(&row))
	return resolve(ctx, l.store(func(offer *liveOffer) bool { return offer == replaced }), row, l.productOf)
}

// Snapshot returns the present state as a Catalog, for what needs all rows at once, such as Review
// and Stats. It costs as much as a Run, and holds up no update.
func (l *Live) Snapshot(ctx context.Context) (*Catalog, error) {
	products, decisions := l.now()
	opts := l.linker.opts
	opts.Decisions = decisions
	c, err := Run(ctx, opts, rowsIn(products))
	if err != nil {
		return nil, err
	}
	if _, err := c.KeepIDs(ctx, assignmentsIn(products)); err != nil {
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

func assignmentsIn(products []*liveProduct) iter.Seq2[Assignment, error] {
	return func(yield func(Assignment, error) bool) {
		for _, p := range products {
			for i := range p.rows {
				if !yield(Assignment{Ref: p.ref(i), Product: p.id}, nil) {
					return
				}
			}
		}
	}
}
