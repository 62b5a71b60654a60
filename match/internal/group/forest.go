package group

import "slices"

// A Forest keeps the numbers from 0 up in sets that can be united. A set's root is its lowest member.
type Forest []uint32

// NewForest returns n sets of one member each.
func NewForest(n int) Forest {
	f := make(Forest, n)
	for i := range f {
		f[i] = uint32(i)
	}
	return f
}

// Root returns the lowest member of i's set.
func (f Forest) Root(i uint32) uint32 {
	for f[i] != i {
		f[i] = f[f[i]] // which halves the next walk
		i = f[i]
	}
	return i
}

// Unite makes one set of two.
func (f Forest) Unite(a, b uint32) {
	a, b = f.Root(a), f.Root(b)
	f[max(a, b)] = min(a, b)
}

// Sets lists the sets of a Forest, in the order of their lowest members.
type Sets struct {
	setOf   []uint32
	members []uint32 // set by set
	starts  []uint32 // where each set starts in members, and where the last one ends
}

// Sets numbers the sets. It takes over the forest's memory, so the forest cannot be used again.
func (f Forest) Sets() Sets { return f.SetsIn(Sets{}) }

// SetsIn is Sets that also takes over the memory of some others.
func (f Forest) SetsIn(spare Sets) Sets {
	// A parent is always lower than its child, so it has its number by the time the child needs it.
	setOf := []uint32(f)
	count := uint32(0)
	for i, parent := range f {
		if parent == uint32(i) {
			setOf[i] = count
			count++
		} else {
			setOf[i] = setOf[parent]
		}
	}
	// A counting sort: starts first holds each set's end, and is walked back to its start.
	starts := slices.Grow(spare.starts[:0], len(f)+1)[:count+1]
	clear(starts)
	for _, set := range setOf {
		starts[set]++
	}
	for set := range count {
		starts[set+1] += starts[set]
	}
	members := slices.Grow(spare.members[:0], len(f))[:len(f)]
	for i := len(setOf) - 1; i >= 0; i-- {
		starts[setOf[i]]--
		members[starts[setOf[i]]] = uint32(i)
	}
	return Sets{setOf, members, starts}
}

// Len returns the number of sets.
func (s *Sets) Len() int { return max(len(s.starts)-1, 0) }

// Of returns the set that has a member.
func (s *Sets) Of(member uint32) uint32 { return s.setOf[member] }

// Members returns a set's members, lowest first.
func (s *Sets) Members(set uint32) []uint32 { return s.members[s.starts[set]:s.starts[set+1]] }
