package ids

import (
	"slices"

	"github.com/partmatch/partmatch/match/internal/group"
)

// A Change is a match.Change.
type Change struct {
	Split  bool
	ID     uint64
	Others []uint64
}

// Changes returns the splits and then the merges, given the ids that Keep chose. It uses up the overlaps.
func Changes(ids []uint64, overlaps []Overlap) (changes []Change) {
	overlaps = slices.DeleteFunc(overlaps, func(o Overlap) bool { return o.Product == Gone || o.Retired })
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
	for same := range group.Runs(overlaps, sameID) {
		report(Change{Split: true, ID: same[0].ID}, same, func(o Overlap) uint64 { return ids[o.Product] })
	}
	slices.SortFunc(overlaps, byProduct)
	for same := range group.Runs(overlaps, func(a, b *Overlap) bool { return a.Product == b.Product }) {
		report(Change{ID: ids[same[0].Product]}, same, func(o Overlap) uint64 { return o.ID })
	}
	return changes
}
