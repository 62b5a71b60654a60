package memory

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestTheTreeAgreesWithASortedList(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	const keys, slots = 300, 200
	var has [keys][slots]bool
	postings := new(loader)
	for key := range keys {
		has[key][key%slots] = true
		postings.add(postingOf(uint64(key)<<54, uint32(key%slots)))
	}
	tree := postings.root()
	for step := range 240_000 {
		key, slot := r.IntN(keys), r.IntN(slots)
		isEmptying := step > 100_000 && step < 200_000
		if isEmptying { // whole leaves and branches must go
			key, slot = step%(keys*slots)/slots, step%slots
		}
		if p := postingOf(uint64(key)<<54, uint32(slot)); has[key][slot] {
			tree.remove(p)
			has[key][slot] = false
		} else if !isEmptying {
			tree.insert(p)
			has[key][slot] = true
		}
		if step%101 != 0 {
			continue
		}
		low := r.IntN(keys - 3)
		var want []uint32
		for _, holders := range has[low : low+3] {
			for slot, isHeld := range holders {
				if isHeld {
					want = append(want, uint32(slot))
				}
			}
		}
		require.True(t, slices.Equal(want, tree.appendSlots(nil, uint64(low)<<54, uint64(low+2)<<54, 0)), "step %d", step)
	}
}
