// Package ids makes the ids of products and pairs, and carries product ids from one result to the next.
package ids

import (
	"cmp"
	"slices"

	"github.com/partmatch/partmatch/match/internal/group"
)

// An id stays with its part. In turn, it goes to:
//  1. the product with most of its offers, among those where one of them has its part;
//  2. a product of new offers that has its part;
//  3. the product with most of its offers;
//  4. any product that has its part and no id.

// A Keeper gives out ids.
type Keeper struct {
	// IDs are the products' default ids. Keep replaces them.
	IDs []uint64
	// Overlaps come from Sum.
	Overlaps []Overlap
	// PartsOf returns the known parts of a product's offers.
	PartsOf func(product uint32) []uint64
	// TakenAmong returns those of some ids that are in use elsewhere. It may be nil.
	TakenAmong func(ids []uint64) ([]uint64, error)

	hasEarlierID []bool // by product
	given        []bool // by claim.earlier
}

type claim struct {
	Overlap
	earlier uint32 // numbers the earlier products
	// founded is true if the id was made from this product's first offer.
	founded bool
}

// Keep gives each product the earlier id that it has the best claim to, or else one that was never used.
func (k *Keeper) Keep() error {
	k.hasEarlierID = make([]bool, len(k.IDs))
	k.given = make([]bool, len(k.Overlaps))
	byOffers := k.claimsByOffers()
	hasOldOffers := make([]bool, len(k.IDs))
	for _, c := range byOffers {
		hasOldOffers[c.Product] = true
	}
	k.grant(byOffers, func(c claim) bool { return c.HoldsPart })
	byPart := k.claimsByPart()
	k.grant(byPart, func(c claim) bool { return !hasOldOffers[c.Product] })
	k.grant(byOffers, func(claim) bool { return true })
	k.grant(byPart, func(claim) bool { return true })

	var unnamed []int
	for product := range k.IDs {
		if !k.hasEarlierID[product] {
			unnamed = append(unnamed, product)
		}
	}
	return k.mint(unnamed)
}

// mint moves products on from their default ids until each has one that was never used.
func (k *Keeper) mint(products []int) error {
	for len(products) > 0 {
		wanted := make([]uint64, len(products))
		for i, product := range products {
			for k.wasUsed(k.IDs[product]) {
				k.IDs[product] = Mix(k.IDs[product])
			}
			wanted[i] = k.IDs[product]
		}
		if k.TakenAmong == nil {
			return nil
		}
		taken, err := k.TakenAmong(wanted)
		if err != nil {
			return err
		}
		slices.Sort(taken)
		products = slices.DeleteFunc(products, func(product int) bool {
			_, isTaken := slices.BinarySearch(taken, k.IDs[product])
			return !isTaken
		})
		for _, product := range products {
			k.IDs[product] = Mix(k.IDs[product])
		}
	}
	return nil
}

func (k *Keeper) wasUsed(id uint64) bool {
	_, found := slices.BinarySearchFunc(k.Overlaps, id, func(o Overlap, id uint64) int { return cmp.Compare(o.ID, id) })
	return found
}

func (k *Keeper) grant(claims []claim, isDue func(claim) bool) {
	for _, c := range claims {
		if isDue(c) && !k.given[c.earlier] && !k.hasEarlierID[c.Product] {
			k.IDs[c.Product] = c.ID
			k.given[c.earlier] = true
			k.hasEarlierID[c.Product] = true
		}
	}
}

func (k *Keeper) eachEarlier(do func(earlier uint32, same []Overlap)) {
	earlier := uint32(0)
	for same := range group.Runs(k.Overlaps, sameID) {
		do(earlier, same)
		earlier++
	}
}

func (k *Keeper) claimsByOffers() []claim {
	claims := make([]claim, 0, len(k.IDs))
	k.eachEarlier(func(earlier uint32, same []Overlap) {
		for _, o := range same {
			if o.Product != Gone {
				claims = append(claims, claim{o, earlier, k.IDs[o.Product] == o.ID})
			}
		}
	})
	slices.SortFunc(claims, strongestFirst)
	return claims
}

// claimsByPart looks only at the ids and products that are still free.
func (k *Keeper) claimsByPart() (claims []claim) {
	const mostPerPart = 16 // past that, the part tells nothing
	free := map[uint64][]claim{}
	k.eachEarlier(func(earlier uint32, same []Overlap) {
		if o := same[len(same)-1]; !k.given[earlier] && o.Part != 0 && len(free[o.Part]) < mostPerPart {
			free[o.Part] = append(free[o.Part], claim{Overlap: o, earlier: earlier})
		}
	})
	for product := uint32(0); len(free) > 0 && int(product) < len(k.IDs); product++ {
		if k.hasEarlierID[product] {
			continue
		}
		for _, part := range k.PartsOf(product) {
			for _, c := range free[part] {
				c.Product, c.founded = product, k.IDs[product] == c.ID
				claims = append(claims, c)
			}
		}
	}
	slices.SortFunc(claims, func(a, b claim) int { return cmp.Or(group.TrueFirst(a.founded, b.founded), strongestFirst(a, b)) })
	return claims
}

func strongestFirst(a, b claim) int {
	return cmp.Or(group.TrueFirst(!a.Retired, !b.Retired), cmp.Compare(b.Offers, a.Offers), group.TrueFirst(a.founded, b.founded), byID(a.Overlap, b.Overlap))
}

// Heirs returns, for each earlier id that no product has now, its overlap with the product that has most of its offers.
func (k *Keeper) Heirs() (heirs []Overlap) {
	k.eachEarlier(func(earlier uint32, same []Overlap) {
		if k.given[earlier] || same[0].Product == Gone {
			return
		}
		listed := slices.DeleteFunc(slices.Clone(same), func(o Overlap) bool { return o.Product == Gone })
		heirs = append(heirs, slices.MaxFunc(listed, func(a, b Overlap) int { return cmp.Compare(a.Offers, b.Offers) }))
	})
	return heirs
}
