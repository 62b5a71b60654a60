package normalize

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// remanWords say "remanufactured" wherever one stands as a word: in a number, a title or a
// condition cell. A table's reman rules add to them, and its keep rules take from them.
var remanWords = []string{
	"reman", "remfg", "remanufactured", "rebuilt", "refurb", "refurbished", "reconditioned", "recertified",
	"generalüberholt", "reconditionné", "reacondicionado", "ricondizionato", "rigenerato", "gereviseerd",
	"regenerowany", "восстановленный", "відновлений",
}

// A wordTable finds its words in free text.
type wordTable struct {
	words map[string]bool // formatted
	sieve sieve
}

// newWordTable takes formatted markers and kept words.
func newWordTable(markers []string, kept map[string]bool) *wordTable {
	t := &wordTable{words: map[string]bool{}}
	for _, word := range slices.Concat(remanWords, markers) {
		formatted := string(appendFormat(nil, word))
		if !kept[formatted] {
			t.words[formatted] = true
			t.sieve.add(formatted)
		}
	}
	return t
}

// endOfLetters returns where the letters that start at i end.
func endOfLetters(text string, i int) int {
	for i < len(text) {
		if c := text[i]; c < utf8.RuneSelf {
			if !isLetter(asciiFold[c]) {
				break
			}
			i++
			continue
		}
		r, size := utf8.DecodeRuneInString(text[i:])
		if !unicode.IsLetter(r) && !unicode.IsMark(r) {
			break
		}
		i += size
	}
	return i
}

func (t *wordTable) isIn(text string) bool {
	if !t.sieve.mayHave(text) {
		return false
	}
	var room [32]byte
	previous := ""
	for i := 0; i < len(text); i++ {
		start := i
		i = endOfLetters(text, i)
		word := text[start:i]
		if t.words[string(appendFormat(room[:0], word))] && !isNegation(previous) {
			return true
		}
		previous = cmp.Or(word, previous)
	}
	return false
}

func isNegation(word string) bool {
	return strings.EqualFold(word, "not") || strings.EqualFold(word, "non")
}

// SaysReman reports whether free text, such as a title, has a word such as REMAN, REBUILT or
// REFURBISHED, or one that a [Reman] rule adds, other than after NOT or NON. It obeys [Keep] rules.
func (s Scope) SaysReman(text string) bool { return s.brandRules().table.inText.isIn(text) }
