package match

import (
	"sync"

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
	// These count the valid barcodes that link nothing, by cause. A reused one is on different parts at one supplier.
	PlaceholderBarcodes, RestrictedBarcodes, CouponBarcodes, ReusedBarcodes int
	// Suppliers are in the order of their names.
	Suppliers []SupplierStats
	// Repeats are the rows that were dropped for a differing row with their SKU; see [feed.CompareRepeats].
	Repeats []feed.Repeat
}

// Stats returns the catalog's counts. Do not modify its slices.
func (c *Catalog) Stats() Stats { return c.stats.get(c.count) }

func (c *Catalog) count() Stats {
	b := &c.batch
	s := Stats{Rows: b.Given, Offers: b.Len(), Products: c.Len(), Normalized: b.Respelled}
	s.PlaceholderBarcodes, s.RestrictedBarcodes, s.CouponBarcodes = b.Junk.Placeholder, b.Junk.Restricted, b.Junk.Coupon
	s.ReusedBarcodes = b.ReusedBarcodes
	s.Repeats = b.Repeats
	var beside sync.WaitGroup
	beside.Go(func() { s.Suppliers = c.countSuppliers() })
	for product := range c.Len() {
		first := b.Outcome(c.rowsOf(product)[0])
		s.ByTier[first.Tier]++
		if first.Condition == rules.Reman {
			s.Reman++
		}
	}
	beside.Wait()
	return s
}

// SupplierStats count one supplier's offers.
type SupplierStats struct {
	Supplier string
	Offers   int
	// Matched counts those in a product that another supplier has too.
	Matched int
}

func (c *Catalog) countSuppliers() (all []SupplierStats) {
	b := &c.batch
	for seller := range b.Sellers() {
		from, to := b.RowsOf(seller)
		s := SupplierStats{Supplier: b.Row(from).Supplier, Offers: int(to - from)}
		for row := from; row < to; row++ {
			if b.Outcome(row).Tier != rules.None {
				s.Matched++
			}
		}
		all = append(all, s)
	}
	return all
}
