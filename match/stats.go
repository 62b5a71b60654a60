package match

import (
	"slices"
	"sort"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match/internal/rules"
)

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

// JunkBarcodes counts valid barcodes that link nothing, by cause.
type JunkBarcodes struct {
	Placeholder, Restricted, Coupon int
	// Reused codes are those that one supplier puts on different parts.
	Reused int
}

// Stats returns the catalog's counts.
func (c *Catalog) Stats() Stats { return c.stats.get(c.count) }

func (c *Catalog) count() Stats {
	b := &c.batch
	s := Stats{Rows: b.Given, Offers: b.Len(), Products: c.Len(), Normalized: b.Respelled}
	s.Junk = JunkBarcodes{Placeholder: b.Junk.Placeholder, Restricted: b.Junk.Restricted, Coupon: b.Junk.Coupon, Reused: b.ReusedBarcodes}
	for product := range c.Len() {
		first := b.Outcome(c.rowsOf(product)[0])
		s.ByTier[first.Tier]++
		if first.Condition == rules.Reman {
			s.Reman++
		}
	}
	return s
}

// SupplierStats count one supplier's offers.
type SupplierStats struct {
	Supplier string
	Offers   int
	// Matched counts those in a product that another supplier has too.
	Matched int
}

// Suppliers returns the counts of each supplier, in the order of their names.
func (c *Catalog) Suppliers() (all []SupplierStats) {
	b := &c.batch
	for first := 0; first < b.Len(); {
		s := SupplierStats{Supplier: b.Row(uint32(first)).Supplier}
		s.Offers = sort.Search(b.Len()-first, func(i int) bool { return b.Row(uint32(first+i)).Supplier != s.Supplier })
		for i := range s.Offers {
			if b.Outcome(uint32(first+i)).Tier != rules.None {
				s.Matched++
			}
		}
		all = append(all, s)
		first += s.Offers
	}
	return all
}

// Repeats returns the rows dropped for a differing row with their SKU; see [feed.CompareRepeats].
func (c *Catalog) Repeats() []feed.Repeat { return slices.Clone(c.batch.Repeats) }
