package review

import (
	"bytes"
	"hash/maphash"
	"strings"
	"unicode"

	"github.com/partmatch/partmatch/match/internal/batch"
	"github.com/partmatch/partmatch/match/internal/rules"
)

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
	// shelf is 0, or comes from the brand within which it holds.
	shelf uint8
}

const shelves = 1 << 8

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

// A clueMaker is for one goroutine.
type clueMaker struct {
	*catalog
	row             batch.Matched
	number          numberToFind
	hashes          pieceHashes
	words           []word
	lastBrand       string
	lastBrandNumber uint64
	// common has some titles that have no digit and no rare word, by their hashes. Many feeds have few titles.
	common [1 << 10]string
}

// A numberToFind is all that the clues of a row's number are made from.
type numberToFind struct {
	text        []byte
	brand       string
	hasVariants bool
}

func (n *numberToFind) equals(other *numberToFind) bool {
	return bytes.Equal(n.text, other.text) && n.brand == other.brand && n.hasVariants == other.hasVariants
}

// read makes a row the one whose clues are made.
func (m *clueMaker) read(row uint32) {
	m.Load(row, &m.row)
	m.number.text, m.number.brand = m.row.AppendNumber(m.number.text[:0]), m.row.BrandKey()
	isFromTitle := m.row.InTitle != rules.Span{}
	m.number.hasVariants = (m.number.brand != "" || isFromTitle) && len(m.number.text) <= maxClueNumber
}

func (m *clueMaker) appendNumberClues(clues []clue, row uint32) []clue {
	if len(m.number.text) == 0 {
		return clues
	}
	clues = append(clues, clue{key: wordHash(m.number.text), row: row, cut: whole})
	if m.number.hasVariants {
		if m.lastBrand != m.number.brand {
			m.lastBrand, m.lastBrandNumber = m.number.brand, m.brands[m.number.brand]
		}
		clues = m.appendVariants(clues, row, m.lastBrandNumber)
	}
	return clues
}

func (m *clueMaker) appendTitleClues(clues []clue, row uint32) []clue {
	title := m.row.Title()
	common := &m.common[maphash.String(m.seed, title)%uint64(len(m.common))]
	if *common == title {
		return clues
	}
	before := len(clues)
	m.words = appendNumbers(splitWords(m.words[:0], title), &m.row)
	for i := range m.words {
		if w := &m.words[i]; w.length >= minWord && m.catalog.words.isRare(w.hash) {
			clues = append(clues, clue{key: w.hash, row: row, cut: titleWord})
		}
	}
	if len(clues) == before && !strings.ContainsFunc(title, unicode.IsDigit) { // with one, its words depend on the row's brand
		*common = title
	}
	return clues
}

// appendVariants appends, within the brand, the number whole, less each character, and less short affixes.
func (m *clueMaker) appendVariants(clues []clue, row uint32, brand uint64) []clue {
	const brandSpread = 0x9e3779b97f4a7c15
	add := func(hash uint64, how cut) {
		clues = append(clues, clue{hash + brand*brandSpread, row, how, uint8(brand % shelves)})
	}
	n := len(m.number.text)
	hashes := &m.hashes
	hashes.fill(m.number.text)

	add(hashes.without(0, 0), whole)
	for i := 0; i < n && n > 2; i++ {
		add(hashes.without(i, i+1), withoutChar+cut(i))
	}
	for affix := 2; affix <= maxAffix && n-affix >= MinStem; affix++ {
		add(hashes.without(0, affix), withoutAffix)
		add(hashes.without(n-affix, n), withoutAffix)
	}
	return clues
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
