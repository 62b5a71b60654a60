package review

import "math/bits"

// A clueIndex is a hash table built once. Most lookups find nothing, and stop at its Bloom filter.
type clueIndex struct {
	filter []uint64 // a word for every two slots
	starts []uint32 // where each slot starts in clues, and where the last one ends
	clues  []clue
	shift  int // from a scattered key to its slot
}

func scatter(key uint64) uint64 { return key * 0xbf58476d1ce4e5b9 }

func newClueIndex(clues []clue) *clueIndex {
	const cluesPerSlot = 2
	slotBits := max(bits.Len(uint(len(clues)/cluesPerSlot)), 1)
	slots := 1 << slotBits
	x := &clueIndex{
		filter: make([]uint64, slots/2), starts: make([]uint32, slots+1),
		clues: make([]clue, len(clues)), shift: 64 - slotBits,
	}
	// A counting sort: starts first holds each slot's end, and is walked back to its start.
	for _, c := range clues {
		x.starts[x.slotOf(c.key)]++
	}
	for slot := range slots {
		x.starts[slot+1] += x.starts[slot]
	}
	for _, c := range clues {
		slot := x.slotOf(c.key)
		x.filter[slot/2] |= filterBits(c.key)
		x.starts[slot]--
		x.clues[x.starts[slot]] = c
	}
	return x
}

func (x *clueIndex) slotOf(key uint64) uint64 { return scatter(key) >> x.shift }

// filterBits picks two bits of a word, by parts of the key that do not choose the slot.
func filterBits(key uint64) uint64 {
	h := scatter(key)
	return 1<<(h>>20%64) | 1<<(h>>26%64)
}

// near returns the clues with a key, and perhaps a few others. It returns none for a crowded key.
func (x *clueIndex) near(key uint64) []clue {
	slot := x.slotOf(key)
	wanted := filterBits(key)
	if x.filter[slot/2]&wanted != wanted {
		return nil
	}
	found := x.clues[x.starts[slot]:x.starts[slot+1]]
	if len(found) > 2*crowded { // twice, since other keys share the slot
		return nil
	}
	return found
}
