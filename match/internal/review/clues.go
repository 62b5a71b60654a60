package review

import "github.com/partmatch/partmatch/match/internal/rules"

const (
	// crowded is how many rows a clue may have before it says nothing.
	crowded = 48
	// maxClueNumber is the longest number that has near misses and affixes.
	maxClueNumber = 40
	// maxAffix is the longest start or end that one number may have and another lack.
	maxAffix = 6
	// MinStem is the shortest number that says something by being inside another.
	MinStem = 4
	// minWord is the shortest word of a title that can be a number.
	minWord = 3
)

// A clue is a hashed form of a row's number, or of a word in its title.
type clue struct {
	key uint64
	row uint32
	cut cut
}

// A cut says how a clue was made. Values from withoutChar up add the character's position.
type cut uint8

const (
	whole cut = iota
	titleWord
	withoutAffix
	withoutChar
)

// meets reports whether equal clues made in these ways suggest one part.
func (a cut) meets(b cut) bool { return a == whole || b == whole || a == b && a != withoutAffix }

// A clueMaker is for one goroutine. Its result lasts until its next call.
type clueMaker struct {
	*catalog
	number []byte
	words  []word
	clues  []clue
}

func (m *clueMaker) cluesOf(row uint32) []clue {
	m.clues = m.clues[:0]
	matched := m.Matched(row)
	m.number = m.AppendNumber(m.number[:0], row)
	if len(m.number) > 0 {
		m.clues = append(m.clues, clue{wordHash(m.number), row, whole})
		identity := matched.Identity()
		isFromTitle := matched.InTitle != rules.Span{}
		if (identity.BrandKey() != "" || isFromTitle) && len(m.number) <= maxClueNumber {
			m.addVariants(row, m.brands[identity.BrandKey()])
		}
	}
	m.words = appendNumbers(splitWords(m.words[:0], matched.Title()), &matched)
	for _, w := range m.words {
		if w.length >= minWord && m.catalog.words.isRare(w.hash) {
			m.clues = append(m.clues, clue{w.hash, row, titleWord})
		}
	}
	return m.clues
}

// addVariants adds, within the brand, the number whole, less each character, and less short affixes.
func (m *clueMaker) addVariants(row uint32, brand uint64) {
	const brandSpread = 0x9e3779b97f4a7c15
	add := func(hash uint64, how cut) {
		m.clues = append(m.clues, clue{hash + brand*brandSpread, row, how})
	}
	n := len(m.number)
	var hashes pieceHashes
	hashes.fill(m.number)

	add(hashes.without(0, 0), whole)
	for i := 0; i < n && n > 2; i++ {
		add(hashes.without(i, i+1), withoutChar+cut(i))
	}
	for affix := 2; affix <= maxAffix && n-affix >= MinStem; affix++ {
		add(hashes.without(0, affix), withoutAffix)
		add(hashes.without(n-affix, n), withoutAffix)
	}
}

// pieceHashes gives the hash of a number less any one piece, without a pass over the number for each.
type pieceHashes struct {
	length int
	starts [maxClueNumber + 1]uint64 // the hash of the first so many characters
	powers [maxClueNumber + 1]uint64 // of hashBase
}

func (h *pieceHashes) fill(number []byte) {
	h.length = len(number)
	h.powers[0] = 1
	for i, c := range number {
		h.starts[i+1] = h.starts[i]*hashBase + uint64(c)
		h.powers[i+1] = h.powers[i] * hashBase
	}
}

func (h *pieceHashes) without(from, to int) uint64 {
	return h.starts[h.length] + (h.starts[from]-h.starts[to])*h.powers[h.length-to]
}
