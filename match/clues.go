package match

import (
	"math/bits"

	"github.com/partmatch/partmatch/normalize"
)

// Two products that one supplier lists both of are never a pair, so in every pair at least one
// lacks the largest supplier. Only the rows of such products are indexed, under clues made from
// their numbers and titles; then every row looks up its own clues.

const (
	// crowded is how many indexed rows a clue may have before it says nothing.
	crowded = 24
	// maxClueNumber is the longest number that has near misses and affixes.
	maxClueNumber = 40
)

// A clue is a hashed form of a row's number or of a word in its title.
type clue struct {
	key uint64
	row uint32
	cut cut
}

// cut says how a clue was made. Values from withoutChar up add the character's position.
type cut uint8

const (
	whole cut = iota
	titleWord
	withoutAffix
	withoutChar
)

// meets reports whether equal clues made in these ways suggest one part.
func (a cut) meets(b cut) bool { return a == whole || b == whole || a == b && a != withoutAffix }

type clueMaker struct {
	*reviewer
	number []byte
	words  []word
	clues  []clue
}

// make fills m.clues for a row.
func (m *clueMaker) make(i uint32) []clue {
	m.clues = m.clues[:0]
	m.number = m.appendNumber(m.number[:0], i, normalize.IgnoreMarks)
	if n := len(m.number); n > 0 {
		m.clues = append(m.clues, clue{wordHash(m.number), i, whole})
		if brand := m.brandOf(i); brand != 0 && n <= maxClueNumber {
			m.addVariants(i, uint64(brand))
		}
	}
	m.words = splitWords(m.words[:0], m.titleOf(i))
	for _, w := range m.words {
		if w.length >= 3 && m.reviewer.words.isRare(w.hash) {
			m.clues = append(m.clues, clue{w.hash, i, titleWord})
		}
	}
	return m.clues
}

// addVariants adds, within the brand, the number whole, less each character, and less short
// affixes. Each hash is a difference of running sums, so none costs a pass of its own.
func (m *clueMaker) addVariants(i uint32, brand uint64) {
	const base = 0x100000001b3
	number, n := m.number, len(m.number)
	var sums [maxClueNumber + 1]uint64
	for j, c := range number {
		sums[j+1] = sums[j]*base + uint64(c)
	}
	salt := brand * 0x9e3779b97f4a7c15
	m.clues = append(m.clues, clue{sums[n] + salt, i, whole})
	for j, power := n-1, uint64(1); j >= 0; j, power = j-1, power*base {
		// power is base to the number of characters after j.
		if n > 2 {
			m.clues = append(m.clues, clue{sums[n] + (sums[j]-sums[j+1])*power + salt, i, withoutChar + cut(j)})
		}
		if head := j + 1; head >= 2 && head <= maxAffix && n-head >= minStem {
			m.clues = append(m.clues, clue{sums[n] - sums[head]*power + salt, i, withoutAffix})
		}
		if tail := n - j; tail >= 2 && tail <= maxAffix && j >= minStem {
			m.clues = append(m.clues, clue{sums[j] + salt, i, withoutAffix})
		}
	}
}

// clueIndex is a hash table built once. Most lookups find nothing, and stop at the filter.
type clueIndex struct {
	filter []uint64
	starts []uint32
	clues  []clue
	shift  int // from a scattered key to its slot; the filter has 32 bits to a slot
}

func scatter(key uint64) uint64 { return key * 0xbf58476d1ce4e5b9 }

func newClueIndex(clues []clue) *clueIndex {
	slotBits := max(bits.Len(uint(len(clues)/2)), 1)
	x := &clueIndex{filter: make([]uint64, 1<<(slotBits-1)), starts: make([]uint32, 1<<slotBits+2), clues: make([]clue, len(clues)), shift: 64 - slotBits}
	for _, c := range clues {
		x.starts[scatter(c.key)>>x.shift+2]++
	}
	for i := 2; i < len(x.starts); i++ {
		x.starts[i] += x.starts[i-1]
	}
	for _, c := range clues {
		h := scatter(c.key)
		x.filter[h>>(x.shift+1)] |= filterBits(h)
		x.clues[x.starts[h>>x.shift+1]] = c
		x.starts[h>>x.shift+1]++
	}
	return x
}

func filterBits(h uint64) uint64 { return 1<<(h>>20&63) | 1<<(h>>26&63) }

func (x *clueIndex) near(key uint64) []clue {
	h := scatter(key)
	if want := filterBits(h); x.filter[h>>(x.shift+1)]&want != want {
		return nil
	}
	slot := x.clues[x.starts[h>>x.shift]:x.starts[h>>x.shift+1]]
	if len(slot) > 2*crowded { // a few other keys share the slot
		return nil
	}
	return slot
}
