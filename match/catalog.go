package match

import (
	"cmp"
	"iter"
	"maps"
	"slices"
	"sort"
	"strings"
	"sync"

	"github.com/partmatch/partmatch/normalize"
)

// A Catalog is the result of matching. It is safe for concurrent use, except for KeepIDs.
// Its products share its memory: do not modify their offers' slices and maps.
type Catalog struct {
	normalizer *normalize.Normalizer
	chunks     []*chunk
	sources    []*source
	rows       []row
	suppliers  int
	reused     map[uint64]bool // discredited barcodes

	productOf []uint32 // by row
	members   []uint32 // rows, by product
	starts    []uint32 // where each product's members start, and the last one's end
	tiers     []Tier
	ids       []uint64          // by product, after KeepIDs
	foreign   map[uint64]string // kept ids that this package did not make

	doubts   []doubt
	decided  map[[2]uint32]bool
	problems []DecisionProblem
	repeats  []Repeat
	stats    Stats

	formerOnce sync.Once
	former     map[Ref]uint32

	indexOnce sync.Once
	index     []uint64 // a search key's hash, then a product
}

// A Ref names an offer.
type Ref struct{ Supplier, SKU string }

// Compare orders by supplier, then SKU.
func (r Ref) Compare(other Ref) int {
	return cmp.Or(strings.Compare(r.Supplier, other.Supplier), strings.Compare(r.SKU, other.SKU))
}

// Stats count what a Catalog holds.
type Stats struct {
	Rows     int // given
	Offers   int // after repeated SKUs
	Products int
	ByTier   [Exact + 1]int // products
	Reman    int            // products
	// Normalized counts the matched products whose number is not written the same by all.
	Normalized int
	Junk       JunkBarcodes
}

// Stats returns the catalog's counts.
func (c *Catalog) Stats() Stats { return c.stats }

// Repeats returns the rows dropped for a differing row with their SKU; see [CompareRepeats].
func (c *Catalog) Repeats() []Repeat { return slices.Clone(c.repeats) }

// Len returns the number of products.
func (c *Catalog) Len() int { return max(len(c.starts)-1, 0) }

// Products yields every product, remanufactured ones too, ordered by their first supplier and SKU.
func (c *Catalog) Products() iter.Seq[Product] {
	return func(yield func(Product) bool) {
		for i := range c.Len() {
			var p Product
			if c.Load(i, &p); !yield(p) {
				return
			}
		}
	}
}

func (c *Catalog) rowsOf(product uint32) []uint32 {
	return c.members[c.starts[product]:c.starts[product+1]]
}

// Load fills p with product i, from 0 to Len()-1, reusing p.Offers.
// It is Products for callers that split the work or cannot afford its allocations.
func (c *Catalog) Load(i int, p *Product) {
	rows := c.rowsOf(uint32(i))
	if i%warmLot == 0 { // most callers go in order
		c.warmProducts(i)
	}
	p.ID, p.Tier, p.Condition = c.idText(c.idOf(uint32(i))), c.tiers[i], conditions[c.rows[rows[0]].condition]
	p.Brand, p.MPN, p.Title = "", "", ""
	p.Offers = slices.Grow(p.Offers[:0], len(rows))[:len(rows)]
	named := false
	for n, r := range rows {
		o := &p.Offers[n]
		c.loadOffer(r, o)
		// A supplier that states the brand is the better witness of the number, too.
		if !named {
			s := c.sourceOf(r)
			if named = o.MPN != "" && s.brand != 0 && s.brandName == o.Brand; named || p.MPN == "" {
				p.MPN, _ = s.scope.CutLineCode(o.MPN)
			}
			if named || p.Brand == "" && s.isShownAsBrand() {
				p.Brand = s.brandName
			}
		}
		if p.Title == "" {
			p.Title = o.Title
		}
	}
	p.RankOffers()
}

func (c *Catalog) loadOffer(i uint32, o *Offer) {
	r := &c.rows[i]
	ch, at := c.locate(r.ref)
	ch.read(at, &o.Row)
	o.Link, o.Reason, o.UnsizedCase = links[r.link].tier, links[r.link].reason, r.flags&unsizedCase != 0
}

// Offer returns the offer with a supplier and SKU, and its product's index for Load.
func (c *Catalog) Offer(ref Ref) (o Offer, product int, ok bool) {
	i, ok := c.find(ref)
	if !ok {
		return Offer{}, 0, false
	}
	alone := Product{Offers: make([]Offer, 1)}
	c.loadOffer(i, &alone.Offers[0])
	alone.RankOffers()
	return alone.Offers[0], int(c.productOf[i]), true
}

func (c *Catalog) find(ref Ref) (uint32, bool) {
	i, ok := sort.Find(len(c.rows), func(i int) int { return ref.Compare(c.refOf(uint32(i))) })
	if !ok {
		row, ok := c.formerRefs()[ref]
		return row, ok
	}
	return uint32(i), true
}

// formerRefs finds rows by their FormerSKU, where only one row has it.
func (c *Catalog) formerRefs() map[Ref]uint32 {
	c.formerOnce.Do(func() {
		c.former = map[Ref]uint32{}
		for i := range uint32(len(c.rows)) {
			ch, rec := c.record(i)
			if rec.extra == 0 || ch.extras[rec.extra-1].formerSKU == "" {
				continue
			}
			ref := Ref{c.sourceOf(i).supplierName, ch.extras[rec.extra-1].formerSKU}
			if _, shared := c.former[ref]; shared {
				i = gone
			}
			c.former[ref] = i
		}
		maps.DeleteFunc(c.former, func(_ Ref, i uint32) bool { return i == gone })
	})
	return c.former
}
