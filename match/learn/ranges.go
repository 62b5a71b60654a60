package learn

import (
	"fmt"
	"slices"
	"sort"
	"strings"
	"sync"

	"github.com/partmatch/partmatch/match/internal/rowplace"
	"github.com/partmatch/partmatch/match/internal/rules"
)

const (
	minCode          = 2
	maxMixedCode     = 4 // one with digits, such as F75
	maxLetterCode    = 8
	maxSeparatedCode = 12
	minRest          = 3 // what a code must leave of a number
	// sampleRows is how many rows are looked at to tell what most of them are like.
	sampleRows = 256
)

// A span is a range: the rows of one shelf that start with one code, which may be empty.
type span struct {
	*shelf
	id    int32
	code  string
	rows  []row
	heads []head // of the rows' numbers
	// separated is true if most rows have a separator after the code.
	separated bool
	// beforeDigits is true if most rows go on with a digit.
	beforeDigits bool
	// chosen is true once a sure link stands on this code.
	chosen bool
	// shown is true once another seller is known to write its numbers without this code.
	shown bool

	series struct {
		once sync.Once
		set  map[string]bool
	}
}

func (s *span) rest(i int) string { return s.rows[i].number[len(s.code):] }

// ruleText is all that comes off the range's numbers.
func (s *span) ruleText() string {
	if s.code == "" {
		return strings.TrimRight(s.lead, " -_.")
	}
	return s.lead + s.code
}

// coversShelf is true of a code that most of a brand's numbers have.
func (s *span) coversShelf() bool { return 2*len(s.rows) > s.size }

// String describes the range as a buyer would look for it.
func (s *span) String() string {
	what := fmt.Sprintf("%s's %d", s.seller.name, len(s.rows))
	if rules.IsNamed(s.brand) {
		what += " " + s.name
	}
	places := [...]string{rowplace.InSecondMPN: " in a second column", rowplace.InSKU: " in SKUs", rowplace.InTitle: " in titles"}
	what += " numbers" + places[s.place]
	switch {
	case s.code == "":
		return what
	case s.codeAt == afterNumber:
		return what + " that end " + s.code
	case s.codeAt == inSKU:
		return what + " whose SKU starts " + s.code
	}
	return what + " that start " + s.ruleText()
}

// findRanges lists every start of the shelf's numbers that could be a code.
func (s *shelf) findRanges() {
	if s.codeAt != beforeNumber {
		s.findMovedCodes()
		return
	}
	s.whole = &span{shelf: s, rows: s.rows, heads: s.heads}
	if !s.settled {
		s.findLongerCodes(s.rows, s.heads, 1)
	}
}

func (s *shelf) findLongerCodes(rows []row, heads []head, length int) {
	for len(rows) > 0 {
		if len(rows[0].number) < length {
			rows, heads = rows[1:], heads[1:]
			continue
		}
		code := rows[0].number[:length]
		end := sort.Search(len(rows), func(i int) bool { return !strings.HasPrefix(rows[i].number, code) })
		candidate := span{shelf: s, code: code, rows: rows[:end], heads: heads[:end]}
		if candidate.couldBeCode() {
			s.coded = append(s.coded, &span{
				shelf: s, code: code, rows: candidate.rows, heads: candidate.heads, separated: candidate.separated, beforeDigits: candidate.beforeDigits,
			})
		}
		if candidate.couldStartCode() {
			s.findLongerCodes(candidate.rows, candidate.heads, length+1)
		}
		rows, heads = rows[end:], heads[end:]
	}
}

func (s *span) couldStartCode() bool {
	n := len(s.code)
	if n < maxMixedCode || n < maxLetterCode && isLetters(s.code) {
		return true
	}
	return n < maxSeparatedCode && len(s.rows) >= minShared && slices.ContainsFunc(s.rows, func(r row) bool {
		return int(r.firstWord) > n && int(r.firstWord) < len(r.number) && r.firstWord <= maxSeparatedCode
	})
}

// couldBeCode also notes what follows the code.
func (s *span) couldBeCode() bool {
	n := len(s.code)
	var unbroken, separated, digits int
	for i := range s.rows {
		r := &s.rows[i]
		if len(r.number) < n+minRest || int(r.firstWord) < n {
			continue
		}
		unbroken++
		if int(r.firstWord) == n {
			separated++
		}
		if isDigit(r.number[n]) {
			digits++
		}
	}
	s.separated, s.beforeDigits = 2*separated > len(s.rows), 2*digits > len(s.rows)
	// A seller's prefix can show in one row of each of many brands.
	enough := len(s.rows) >= minShared || s.brand != "" && isLetters(s.code)
	switch {
	case !enough || 2*unbroken <= len(s.rows) || strings.ToValidUTF8(s.code, "") != s.code:
		return false
	case s.separated:
		return true
	case n < minCode || isDigits(s.code):
		return false
	case isLetters(s.code):
		return s.beforeDigits || n <= maxMixedCode && (s.brand == "" || s.coversShelf())
	}
	return n <= maxMixedCode && (s.brand == "" || s.coversShelf())
}

func isDigit(c byte) bool { return c >= '0' && c <= '9' }

func isDigits(s string) bool { return strings.Trim(s, "0123456789") == "" }

func isLetters(s string) bool { return !strings.ContainsAny(s, "0123456789") }

// isCodedSKU is true of SKUs that have a code before a number other than the stated one.
func (s *span) isCodedSKU() bool { return s.place == rowplace.InSKU && s.beside && s.code != "" }

// isBare is true of a seller's rows with neither a brand nor a code. A label on many brands' numbers is none.
func (s *span) isBare() bool {
	return s.brand == "" && s.code == "" && (s.lead == "" || len(s.seller.brandsInTitles) >= minLabelBrands)
}
