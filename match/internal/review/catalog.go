package review

import (
	"cmp"
	"hash/maphash"
	"maps"
	"slices"
	"sync"

	"github.com/partmatch/partmatch/match/internal/batch"
	"github.com/partmatch/partmatch/match/internal/rules"
)

// A catalog is a matched batch, with what review needs to know of it as a whole. It is only read.
type catalog struct {
	*batch.Batch
	profiles []profile // by product
	answered map[question]bool
	words    *wordCounts
	trigrams func() *wordCounts // counted when first needed
	brands   map[string]uint64  // numbered by key, with 0 for none
	seed     maphash.Seed
}

// A profile is what may rule out two products being one.
type profile struct {
	sellers   uint32 // a bit for each, modulo sellerBits
	barcoded  bool
	condition rules.Condition
}

const sellerBits = 32

func newCatalog(b *batch.Batch) *catalog {
	c := &catalog{Batch: b, profiles: make([]profile, b.Products.Len()), answered: map[question]bool{}, seed: maphash.MakeSeed()}
	var beside sync.WaitGroup
	beside.Go(func() { c.words, c.brands = countWords(&b.Table), numberBrands(b) })
	for seller := range b.Sellers() {
		for i, end := b.RowsOf(seller); i < end; i++ {
			outcome := b.Outcome(i)
			p := &c.profiles[b.Products.Of(i)]
			p.sellers |= 1 << (seller % sellerBits)
			p.barcoded = p.barcoded || outcome.Barcoded
			p.condition = outcome.Condition
		}
	}
	for _, d := range b.Decisions {
		c.answered[c.questionOf(d.A, d.B)] = true
	}
	c.trigrams = sync.OnceValue(c.countTrigrams)
	beside.Wait()
	return c
}

func numberBrands(b *batch.Batch) map[string]uint64 {
	numbers := map[string]uint64{"": 0}
	for key := range b.BrandKeys() {
		numbers[key] = 0
	}
	for i, key := range slices.Sorted(maps.Keys(numbers)) {
		numbers[key] = uint64(i)
	}
	return numbers
}

// A question is what one answer settles: two products, by their first rows, or two rows within one.
type question struct{ lower, higher uint32 }

func (c *catalog) questionOf(a, b uint32) question {
	if p, q := c.Products.Of(a), c.Products.Of(b); p != q {
		a, b = c.Products.Members(p)[0], c.Products.Members(q)[0]
	}
	return question{min(a, b), max(a, b)}
}

// shareSeller reports whether one supplier lists both products, which makes them two parts.
func (c *catalog) shareSeller(p, q uint32) bool {
	if c.profiles[p].sellers&c.profiles[q].sellers == 0 {
		return false
	}
	if c.Sellers() <= sellerBits {
		return true
	}
	bySeller := func(row uint32, seller int) int { return cmp.Compare(c.SellerOf(row), seller) }
	return slices.ContainsFunc(c.Products.Members(p), func(row uint32) bool {
		_, found := slices.BinarySearchFunc(c.Products.Members(q), c.SellerOf(row), bySeller)
		return found
	})
}

// conflict says why two products cannot be one, if they cannot.
func (c *catalog) conflict(p, q uint32) Reason { return c.profiles[p].conflict(c.profiles[q]) }

func (x profile) conflict(y profile) Reason {
	switch {
	case x.condition != y.condition:
		return ConditionsDiffer
	case x.barcoded && y.barcoded:
		return BarcodesDiffer
	}
	return noReason
}
