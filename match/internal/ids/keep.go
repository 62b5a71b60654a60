// Package ids makes the ids of products and pairs, and carries product ids from one result to the next.
package ids

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/partmatch/partmatch/match/internal/group"
)

// Names turns ids into text and back, also those that another program made. The zero value is ready.
type Names struct{ foreign map[uint64]string }

// Read returns the id for a text, which Text will give back.
func (n *Names) Read(text string) uint64 {
	const foreignSeed = 1
	if id, ours := ParseProduct(text); ours {
		return id
	}
	if n.foreign == nil {
		n.foreign = map[uint64]string{}
	}
	id := Hash(text, foreignSeed)
	n.foreign[id] = strings.Clone(text)
	return id
}

// Text writes an id.
func (n *Names) Text(id uint64) string {
	if text, isForeign := n.foreign[id]; isForeign {
		return text
	}
	return Product(id)
}

// An Overlap counts the offers of an earlier product that are in a present one.
type Overlap struct {
	ID              uint64
	Product, Offers uint32
}

// Gone is the Product of offers that are no longer listed.
const Gone = math.MaxUint32

func byID(a, b Overlap) int {
	return cmp.Or(cmp.Compare(a.ID, b.ID), cmp.Compare(a.Product, b.Product))
}

func byProduct(a, b Overlap) int {
	return cmp.Or(cmp.Compare(a.Product, b.Product), cmp.Compare(a.ID, b.ID))
}

// Sum adds up the overlaps of the same two products, in place, and orders them by id.
func Sum(all []Overlap) []Overlap {
	slices.SortFunc(all, byID)
	summed := all[:0]
	for same := range group.Runs(all, func(a, b *Overlap) bool { return byID(*a, *b) == 0 }) {
		total := same[0]
		for _, more := range same[1:] {
			total.Offers += more.Offers
		}
		summed = append(summed, total)
	}
	return summed
}

// Keep replaces each product's default id with the earlier id that it has the best claim to.
// A product with no claim gets an id that was not used before, and that isTaken does not object to.
// The overlaps come from Sum.
func Keep(ids []uint64, overlaps []Overlap, isTaken func(id uint64) bool) {
	hasEarlierID := make([]bool, len(ids))
	given := make([]bool, len(overlaps))
	for _, c := range claimsOf(ids, overlaps) {
		if !given[c.earlier] && !hasEarlierID[c.Product] {
			ids[c.Product] = c.ID
			given[c.earlier] = true
			hasEarlierID[c.Product] = true
		}
	}
	wasUsed := func(id uint64) bool {
		_, found := slices.BinarySearchFunc(overlaps, id, func(o Overlap, id uint64) int { return cmp.Compare(o.ID, id) })
		return found
	}
	for product := range ids {
		for !hasEarlierID[product] && (wasUsed(ids[product]) || isTaken(ids[product])) {
			ids[product] = Mix(ids[product])
		}
	}
}

type claim struct {
	Overlap
	earlier uint32 // numbers the earlier products
	// founded is true if the id was made from this product's first offer.
	founded bool
}

// claimsOf returns the claims, strongest first.
func claimsOf(defaults []uint64, overlaps []Overlap) (claims []claim) {
	earlier := uint32(0)
	for same := range group.Runs(overlaps, func(a, b *Overlap) bool { return a.ID == b.ID }) {
		for _, o := range same {
			if o.Product != Gone {
				claims = append(claims, claim{o, earlier, defaults[o.Product] == o.ID})
			}
		}
		earlier++
	}
	slices.SortFunc(claims, func(a, b claim) int {
		return cmp.Or(cmp.Compare(b.Offers, a.Offers), trueFirst(a.founded, b.founded), byID(a.Overlap, b.Overlap))
	})
	return claims
}

func trueFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}

// A Change is a match.Change.
type Change struct {
	Split  bool
	ID     uint64
	Others []uint64
}

// Changes returns the splits and then the merges, given the ids that Keep chose. It uses up the overlaps.
func Changes(ids []uint64, overlaps []Overlap) (changes []Change) {
	overlaps = slices.DeleteFunc(overlaps, func(o Overlap) bool { return o.Product == Gone })
	report := func(change Change, same []Overlap, other func(Overlap) uint64) {
		if len(same) == 1 {
			return
		}
		for _, o := range same {
			if other(o) != change.ID {
				change.Others = append(change.Others, other(o))
			}
		}
		changes = append(changes, change)
	}
	for same := range group.Runs(overlaps, func(a, b *Overlap) bool { return a.ID == b.ID }) {
		report(Change{Split: true, ID: same[0].ID}, same, func(o Overlap) uint64 { return ids[o.Product] })
	}
	slices.SortFunc(overlaps, byProduct)
	for same := range group.Runs(overlaps, func(a, b *Overlap) bool { return a.Product == b.Product }) {
		report(Change{ID: ids[same[0].Product]}, same, func(o Overlap) uint64 { return o.ID })
	}
	return changes
}
