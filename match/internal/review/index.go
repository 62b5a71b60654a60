package review

import (
	"math"
	"math/bits"

	"github.com/partmatch/partmatch/match/internal/parallel"
)

// A clueIndex is built once. It has a table for each shelf, which is small enough to stay in the
// processor's cache while one brand's rows look up their clues.
type clueIndex [shelves]clueTable

// A filedClue has the profile of its row's product beside it, which rules most of them out.
type filedClue struct {
	clue
	profile profile
}

func scatter(key uint64) uint64 { return key * 0xbf58476d1ce4e5b9 }

// slotting gives a table for so many clues its size, and the shift from a scattered key to its slot.
func slotting(clues int) (slots int, shift uint) {
	const cluesPerSlot = 2
	slotBits := max(bits.Len(uint(clues/cluesPerSlot)), 1)
	return 1 << slotBits, uint(64 - slotBits)
}

func newClueIndex(lists [][]filedClue) *clueIndex {
	var sizes [shelves]int
	total := 0
	for _, list := range lists {
		total += len(list)
		for i := range list {
			sizes[list[i].shelf]++
		}
	}
	isCrowded := findCrowded(lists, total)
	x := new(clueIndex)
	for shelf, size := range sizes {
		x[shelf].clues = make([]filedClue, 0, size)
	}
	for _, list := range lists {
		for i := range list {
			if table := &x[list[i].shelf]; !isCrowded(list[i].key) {
				table.clues = append(table.clues, list[i])
			}
		}
	}
	parallel.Workers(shelves, func() func(int) {
		var spare []filedClue
		return func(shelf int) {
			spare = append(spare[:0], x[shelf].clues...)
			x[shelf].arrange(spare)
		}
	})
	return x
}

// findCrowded counts clues by slots, and not by keys. So it allows twice as many, since other keys share a slot.
func findCrowded(lists [][]filedClue, total int) (isCrowded func(key uint64) bool) {
	slots, shift := slotting(total)
	counts := make([]uint8, slots)
	for _, list := range lists {
		for i := range list {
			if count := &counts[scatter(list[i].key)>>shift]; *count < math.MaxUint8 {
				*count++
			}
		}
	}
	return func(key uint64) bool { return counts[scatter(key)>>shift] > 2*crowded }
}

// appendMayMeet appends the clues that may meet one of the index, as few do.
func (x *clueIndex) appendMayMeet(dst, clues []clue) []clue {
	for _, c := range clues {
		table := &x[c.shelf]
		keys := &table.all
		if c.cut == withoutAffix { // which meets only a whole one
			keys = &table.whole
		}
		if keys.mayHave(c.key) {
			dst = append(dst, c)
		}
	}
	return dst
}

// near returns the clues with the key of one, and perhaps a few others.
func (x *clueIndex) near(c clue) []filedClue {
	table := &x[c.shelf]
	slot := table.slotOf(c.key)
	return table.clues[table.starts[slot]:table.starts[slot+1]]
}

// A clueTable is a hash table.
type clueTable struct {
	all, whole filter   // of the keys of all clues, and of those that are whole
	starts     []uint32 // where each slot starts in clues, and where the last one ends
	clues      []filedClue
	shift      uint
}

func (t *clueTable) slotOf(key uint64) uint64 { return scatter(key) >> t.shift }

// arrange takes a copy of the clues. It is a counting sort: starts first holds each slot's end, and is walked back to its start.
func (t *clueTable) arrange(clues []filedClue) {
	const variantsPerWhole = 4 // at least
	slots, shift := slotting(len(clues))
	t.starts, t.shift = make([]uint32, slots+1), shift
	t.all, t.whole = newFilter(len(clues)), newFilter(len(clues)/variantsPerWhole)
	for i := range clues {
		t.starts[t.slotOf(clues[i].key)]++
		t.all.add(clues[i].key)
		if clues[i].cut == whole {
			t.whole.add(clues[i].key)
		}
	}
	for slot := range slots {
		t.starts[slot+1] += t.starts[slot]
	}
	for i := range clues {
		slot := t.slotOf(clues[i].key)
		t.starts[slot]--
		t.clues[t.starts[slot]] = clues[i]
	}
}
