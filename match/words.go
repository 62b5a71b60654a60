package match

import (
	"math"
	"math/bits"
)

// A word is a piece of a title, hashed as a formatted part number would be.
type word struct {
	hash   uint64
	start  uint8
	length uint8
	digits uint8
	joined bool // it spans hyphens or dots, and its pieces are words too
}

const wordBase = 0x100000001b3

// wordChar folds letters and digits, gives 1 for what may stand inside a code, and else 0.
var wordChar = func() (t [256]byte) {
	for c := range 256 {
		switch {
		case c >= 'a' && c <= 'z':
			t[c] = byte(c - 'a' + 'A')
		case c >= 'A' && c <= 'Z' || c >= '0' && c <= '9' || c >= 0x80:
			t[c] = byte(c)
		case c == '-' || c == '.' || c == '/' || c == '_':
			t[c] = 1
		}
	}
	return t
}()

func wordHash(number []byte) (h uint64) {
	for _, c := range number {
		if c = wordChar[c]; c > 1 && (h != 0 || c != '0') {
			h = h*wordBase + uint64(c)
		}
	}
	return h
}

// maxTitle is how much of a title is read; the rest is seldom more than advertising.
const maxTitle = 240

// splitWords appends a title's words. "KFC-1652" gives KFC, 1652 and KFC1652.
func splitWords(words []word, title string) []word {
	title = title[:min(len(title), maxTitle)]
	var code word
	for i, pieces := 0, 0; i < len(title); i++ {
		w := word{start: uint8(i)}
		for ; i < len(title) && wordChar[title[i]] > 1; i++ {
			c := wordChar[title[i]]
			w.length++
			if c <= '9' {
				w.digits++
			}
			if w.hash != 0 || c != '0' {
				w.hash = w.hash*wordBase + uint64(c)
			}
			if code.hash != 0 || c != '0' {
				code.hash = code.hash*wordBase + uint64(c)
			}
		}
		if w.length > 0 {
			words, pieces = append(words, w), pieces+1
			code.length, code.digits = code.length+w.length, code.digits+w.digits
		}
		if i >= len(title)-1 || wordChar[title[i]] == 0 {
			if code.joined = true; pieces > 1 {
				words = append(words, code)
			}
			code, pieces = word{}, 0
		}
	}
	return words
}

// wordCounts estimates in how many titles each word is, from an even sample of the rows.
type wordCounts struct {
	counts []uint16
	shift  int
	titles int
}

func (r *reviewer) countWords() wordCounts {
	const sample = 1 << 17
	slotBits := bits.Len(uint(min(len(r.rows), sample))) + 6
	w := wordCounts{counts: make([]uint16, 1<<slotBits), shift: 64 - slotBits}
	var words []word
	for i := 0; i < len(r.rows); i += len(r.rows)/sample + 1 {
		words = splitWords(words[:0], r.titleOf(uint32(i)))
		w.titles++
		for _, each := range words {
			if count := &w.counts[scatter(each.hash)>>w.shift]; *count < math.MaxUint16 {
				*count++
			}
		}
	}
	return w
}

func (w *wordCounts) count(hash uint64) int { return int(w.counts[scatter(hash)>>w.shift]) }

func (w *wordCounts) isRare(hash uint64) bool { return w.count(hash) <= crowded }

// weight is greater the rarer a word is. A small catalog shows little of what is rare.
func (w *wordCounts) weight(hash uint64) float64 {
	return math.Log(1 + float64(w.titles+100)/float64(w.count(hash)+1))
}
