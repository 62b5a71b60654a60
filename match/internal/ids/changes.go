package ids

import (
	"cmp"
	"slices"

	"github.com/partmatch/partmatch/match/internal/group"
)

// A Change is a match.Change.
type Change struct {
	Split  bool
	ID     uint64
	Others []uint64
}

// An Overlap says that an offer of an earlier product is in a present one.
type Overlap struct {
	ID      uint64
	Product uint32
}

func byID(a, b Overlap) int {
	return cmp.Or(cmp.Compare(a.ID, b.ID), cmp.Compare(a.Product, b.Product))
}

func byProduct(a, b Overlap) int {
	return cmp.Or(cmp.Compare(a.Product, b.Product), cmp.Compare(a.ID, b.ID))
}

// Changes returns the splits and then the merges, given the present products' ids. It uses up the overlaps.
func Changes(ids []uint64, overlaps []Overlap) (changes []Change) {
	slices.SortFunc(overlaps, byID)
	overlaps = slices.Compact(overlaps)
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
