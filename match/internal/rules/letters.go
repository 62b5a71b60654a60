package rules

import (
	"slices"

	"github.com/partmatch/partmatch/normalize"
)

// A bare final X or R means remanufactured only where the brand also has the number without it,
// or with a word such as REMAN, and does not have it with another final letter.

// twins is what a brand's other numbers say about a number's final letter.
type twins struct {
	withoutLetter bool
	otherLetter   bool // one that is no marker: a side, a colour
}

func (t twins) and(more twins) twins {
	return twins{t.withoutLetter || more.withoutLetter, t.otherLetter || more.otherLetter}
}

func readFinalLetters(family []*Row) {
	if !slices.ContainsFunc(family, func(r *Row) bool { return r.lettered }) {
		return
	}
	step := normalize.IgnorePrefix
	if hasCodedRow(family) {
		step = normalize.IgnoreMarks // a twin that a code reveals must count for every spelling
	}
	known := twinsIn(family, step)
	for _, row := range family {
		isStatedOtherwise := row.stated && row.Condition != Reman
		if !row.lettered || isStatedOtherwise {
			continue
		}
		written, _ := row.form(asWritten, step)
		if known[written].withoutLetter && !known[written].otherLetter {
			row.LetterCounts = true
			row.Condition = Reman
		}
	}
}

// twinsIn returns what a family says of each number, given without its final letter.
func twinsIn(family []*Row, step normalize.Step) map[string]twins {
	known := map[string]twins{}
	for _, row := range family {
		if _, marker := row.form(bare, step); marker.Letter != 0 && marker.Word == "" {
			continue
		}
		for _, way := range row.readings() {
			number, _ := row.form(way, step)
			if number == "" {
				continue
			}
			known[number] = known[number].and(twins{withoutLetter: true})
			last := len(number) - 1
			if isLetter(number[last]) {
				known[number[:last]] = known[number[:last]].and(twins{otherLetter: true})
			}
		}
	}
	// Rows that agree as written get one verdict, whichever of them has a line code.
	for _, row := range family {
		if row.coded {
			number, _ := row.form(bare, step)
			written, _ := row.form(asWritten, step)
			known[written] = known[written].and(known[number])
		}
	}
	return known
}

func isLetter(c byte) bool { return 'A' <= c && c <= 'Z' }

func isDigit(c byte) bool { return '0' <= c && c <= '9' }
