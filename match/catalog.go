package match

import (
	"cmp"
	"iter"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/partmatch/partmatch/match/internal/batch"
	"github.com/partmatch/partmatch/match/internal/ids"
	"github.com/partmatch/partmatch/match/internal/partition"
	"github.com/partmatch/partmatch/match/internal/rules"
)

// A Catalog is the result of matching. It is safe for concurrent use, except for KeepIDs.
// Its products share its memory: do not modify their offers' slices and maps.
type Catalog struct {
	inside
	batch    batch.Batch
	opts     Options
	rules    *rules.Rules
	problems []DecisionProblem
	// leftBehind has, for each row that is taken out, those that it was taken from.
	leftBehind map[uint32][]uint32
	absences   []absence
	stale      map[Ref]*StaleStock // only in a snapshot of a live catalog

	kept  []uint64 // ids by product, after KeepIDs
	names ids.Names
	past  past

	scans atomic.Int64 // the calls of Lookup
	// queued has the rows of the last review queue, whose reader is about to look each up by its name.
	queued atomic.Pointer[map[Ref]uint32]

	// These are built when first needed.
	stats      lazy[Stats]
	formerRefs lazy[map[Ref]uint32]
	places     lazy[map[string]int] // of products, by id
	fullIndex  lazy[partition.Index]
	linkIndex  lazy[partition.Index]
	linker     lazy[*Linker]
}

type inside = batch.Inside[Product]

type lazy[T any] struct {
	once  sync.Once
	value T
}

func (l *lazy[T]) get(build func() T) T {
	l.once.Do(func() { l.value = build() })
	return l.value
}

// A Ref names an offer.
type Ref struct{ Supplier, SKU string }

// Compare orders by supplier, then SKU.
func (r Ref) Compare(other Ref) int {
	return cmp.Or(strings.Compare(r.Supplier, other.Supplier), strings.Compare(r.SKU, other.SKU))
}

// Len returns the number of products.
func (c *Catalog) Len() int { return c.batch.Products.Len() }

// Products yields every product, remanufactured ones too, ordered by their first supplier and SKU.
func (c *Catalog) Products() iter.Seq[Product] {
	return func(yield func(Product) bool) {
		for i := range c.Len() {
			var p Product
			c.Load(i, &p)
			if !yield(p) {
				return
			}
		}
	}
}

// All yields what Products does, each with a nil error. That is the form in which compare.Since and
// report.Comparison take products, since theirs may come from a file or a database.
func (c *Catalog) All() iter.Seq2[Product, error] {
	return func(yield func(Product, error) bool) {
		c.Products()(func(p Product) bool { return yield(p, nil) })
	}
}

// Load fills p with product i, from 0 to Len()-1, reusing p.Offers.
// It is Products for callers that split the work or cannot afford its allocations.
func (c *Catalog) Load(i int, p *Product) {
	c.batch.ReadAhead(&c.batch.Products, uint32(i)) // most callers go in order
	var room [usualOffers]batch.Matched
	p.fill(c.idOf(i), c.appendRows(room[:0], i), c.opts.Prefer)
	for at := 0; at < len(p.Offers) && len(c.stale) > 0; at++ {
		p.Offers[at].Stale = c.stale[RefOf(&p.Offers[at].Row)]
	}
}

func (c *Catalog) loadOffers(i int, p *Product) {
	c.batch.ReadAhead(&c.batch.Products, uint32(i))
	var rows [usualOffers]batch.Matched
	var settled [usualOffers]rules.Settled
	p.describeOffers(p.unpack(c.appendRows(rows[:0], i), settled[:0]))
	p.RankOffers()
}

// usualOffers is room for nearly every product.
const usualOffers = 8

func (c *Catalog) appendRows(dst []batch.Matched, product int) []batch.Matched {
	for _, row := range c.rowsOf(product) {
		dst = append(dst, batch.Matched{})
		c.batch.Load(row, &dst[len(dst)-1])
	}
	return dst
}

func (c *Catalog) rowsOf(product int) []uint32 { return c.batch.Products.Members(uint32(product)) }

func (c *Catalog) productOf(row uint32) int { return int(c.batch.Products.Of(row)) }

func (c *Catalog) refOf(row uint32) Ref {
	packed := c.batch.Row(row)
	return Ref{packed.Supplier, packed.SKU()}
}

// Offer returns the offer with a supplier and SKU, and its product's index for Load.
func (c *Catalog) Offer(ref Ref) (o Offer, product int, ok bool) {
	row, ok := c.find(ref)
	if !ok {
		return Offer{}, 0, false
	}
	var alone Product
	alone.fill("", []batch.Matched{c.batch.Matched(row)}, "")
	return alone.Offers[0], c.productOf(row), true
}

// find returns the row with a SKU or, failing that, the only one that has it among its former SKUs.
func (c *Catalog) find(ref Ref) (row uint32, ok bool) {
	if queued := c.queued.Load(); queued != nil {
		if row, ok = (*queued)[ref]; ok {
			return row, true
		}
	}
	if row, ok = c.batch.Find(ref.Supplier, ref.SKU); ok {
		return row, true
	}
	row, ok = c.formerRefs.get(c.findFormerRefs)[ref]
	return row, ok
}

func (c *Catalog) findFormerRefs() map[Ref]uint32 {
	holders := map[Ref]uint32{}
	var shared []Ref
	for row := range uint32(c.batch.Len()) {
		packed := c.batch.Row(row)
		for _, sku := range packed.FormerSKUs() {
			ref := Ref{packed.Supplier, sku}
			if _, known := holders[ref]; known {
				shared = append(shared, ref)
			}
			holders[ref] = row
		}
	}
	for _, ref := range shared {
		delete(holders, ref)
	}
	return holders
}
