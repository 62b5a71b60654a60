package rules

import (
	"regexp"
	"strings"

	"github.com/partmatch/partmatch/match/internal/group"
	"github.com/partmatch/partmatch/normalize"
)

// A seller may drop a number's dots, but does not move them: 2.5TVX47CA and 2.5TVX4.7CA are two
// parts. And 48213.0 is most likely 48213 after a spreadsheet, so it is not 482130.

func dotsDisagree(alike []member, way reading) bool {
	dotted := group.Where(alike, func(m member) bool { return m.hasDot && m.dots(way) != 0 })
	return !group.AllSame(dotted, func(m member) uint64 { return m.dots(way) })
}

func (r *Row) dots(way reading) uint64 {
	return r.breaksAmongDigits(way, func(char rune) bool { return char == '.' })
}

// breaksAmongDigits has a bit for each separator between two digits, by the characters after it.
// Counting from the end leaves prefixes and zeros out of it.
func (r *Row) breaksAmongDigits(way reading, isBreak func(rune) bool) (places uint64) {
	written, _ := r.form(way, normalize.IgnoreCase)
	after := 0
	for i := len(written) - 1; i > 0; i-- {
		switch {
		case isDigit(written[i]) || isLetter(written[i]):
			after++
		case isBreak(rune(written[i])) && i+1 < len(written) && isDigit(written[i-1]) && isDigit(written[i+1]):
			places |= 1 << after
		}
	}
	return places
}

var floatTail = regexp.MustCompile(`^\d+\.0$`)

// CutFloatTail returns the whole number that a spreadsheet has written with ".0".
func CutFloatTail(cell string) (number string, had bool) {
	if number, had = strings.CutSuffix(cell, ".0"); had && floatTail.MatchString(cell) {
		return number, true
	}
	return cell, false
}

func (r *Row) hasFloatTail() bool {
	if !r.hasDot {
		return false
	}
	_, has := CutFloatTail(r.cell)
	return has
}
