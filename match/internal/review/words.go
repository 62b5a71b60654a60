package review

import (
	"math"
	"math/bits"
	"slices"
	"unicode/utf8"

	"github.com/partmatch/partmatch/match/internal/batch"
	"github.com/partmatch/partmatch/match/internal/rows"
	"github.com/partmatch/partmatch/match/internal/rules"
)

// A word is a piece of a title, hashed as a formatted part number would be.
type word struct {
	hash   uint64
	start  uint8
	length uint8
	digits uint8
	joined bool // it spans hyphens or dots, and its pieces are words too
}

// What folded gives for a byte that is no part of a word.
const (
	between    = 0
	insideCode = 1
)

// folded gives letters in capitals, and digits as they are.
var folded = func() (table [256]byte) {
	for c := range table {
		switch {
		case c >= 'a' && c <= 'z':
			table[c] = byte(c - 'a' + 'A')
		case c >= 'A' && c <= 'Z', isDigit(byte(c)), c >= utf8.RuneSelf:
			table[c] = byte(c)
		case c == '-', c == '.', c == '/', c == '_':
			table[c] = insideCode
		}
	}
	return table
}()

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

const hashBase = 0x100000001b3

// extend adds a folded character to a hash. Leading zeros change nothing.
func extend(hash uint64, c byte) uint64 {
	if hash == 0 && c == '0' {
		return 0
	}
	return hash*hashBase + uint64(c)
}

func wordHash(text []byte) (hash uint64) {
	for _, c := range text {
		if folded[c] > insideCode {
			hash = extend(hash, folded[c])
		}
	}
	return hash
}

func (w *word) add(c byte) {
	w.hash = extend(w.hash, c)
	w.length++
	if isDigit(c) {
		w.digits++
	}
}

// maxTitle is how much of a title is read; the rest is seldom more than advertising.
const maxTitle = 240

// splitWords appends a title's words. "KFC-1652" gives KFC, 1652 and KFC1652.
func splitWords(words []word, title string) []word {
	title = title[:min(len(title), maxTitle)]
	first := len(words) // the first piece of the code that is being read
	for i := 0; i < len(title); i++ {
		var hash uint64
		start, digits := i, 0
		for ; i < len(title) && folded[title[i]] > insideCode; i++ {
			hash = extend(hash, folded[title[i]])
			if isDigit(title[i]) {
				digits++
			}
		}
		if i > start {
			words = append(words, word{hash: hash, start: uint8(start), length: uint8(i - start), digits: uint8(digits)})
		}
		codeGoesOn := i < len(title)-1 && folded[title[i]] != between
		if codeGoesOn {
			continue
		}
		if len(words)-first > 1 {
			words = append(words, joinedWord(title[words[first].start:i]))
		}
		first = len(words)
	}
	return words
}

// joinedWord makes one word of a text, without its separators.
func joinedWord(text string) word {
	w := word{joined: true}
	for _, c := range []byte(text) {
		if folded[c] > insideCode {
			w.add(folded[c])
		}
	}
	return w
}

// appendNumbers adds a title's words as the normalizer reads them, where that differs, so that
// WK8422 in a title agrees with the number WK8422.
func appendNumbers(words []word, row *batch.Matched) []word {
	for number := range rules.NumbersIn(row.ReadUnder(), row.Title()) {
		w := joinedWord(number[:min(len(number), maxClueNumber)])
		if !slices.ContainsFunc(words, func(known word) bool { return known.hash == w.hash }) {
			words = append(words, w)
		}
	}
	return words
}

// wordCounts estimates in how many titles each word is, from an even sample of the rows.
type wordCounts struct {
	counts  []uint16
	shift   int
	titles  int
	weights []float64 // by count
}

func countWords(table *rows.Table) *wordCounts {
	var words []word
	return countInSample(table, func(title string, count func(hash uint64)) {
		words = splitWords(words[:0], title)
		for _, each := range words {
			count(each.hash)
		}
	})
}

func countInSample(table *rows.Table, split func(title string, count func(hash uint64))) *wordCounts {
	const (
		sample       = 1 << 17
		bitsPerTitle = 6 // 64 slots for each, so that few words share one
	)
	slotBits := bits.Len(uint(min(table.Len(), sample))) + bitsPerTitle
	w := &wordCounts{counts: make([]uint16, 1<<slotBits), shift: 64 - slotBits}
	most := 0
	count := func(hash uint64) {
		if n := w.slot(hash); *n < math.MaxUint16 {
			*n++
			most = max(most, int(*n))
		}
	}
	for i := 0; i < table.Len(); i += table.Len()/sample + 1 {
		w.titles++
		split(table.Row(uint32(i)).Title(), count)
	}
	for count := range most + 1 {
		w.weights = append(w.weights, weightOf(count, w.titles))
	}
	return w
}

func (w *wordCounts) slot(hash uint64) *uint16 { return &w.counts[scatter(hash)>>w.shift] }

func (w *wordCounts) count(hash uint64) int { return int(*w.slot(hash)) }

func (w *wordCounts) isRare(hash uint64) bool { return w.count(hash) <= crowded }

func (w *wordCounts) weight(hash uint64) float64 { return w.weights[w.count(hash)] }

// weightOf is greater the rarer a word is.
func weightOf(count, titles int) float64 {
	const unseenTitles = 100 // a small catalog shows little of what is rare
	return math.Log(1 + float64(titles+unseenTitles)/float64(count+1))
}
