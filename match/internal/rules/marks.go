package rules

import (
	"slices"
	"strings"
	"unicode"

	"github.com/partmatch/partmatch/match/internal/group"
	"github.com/partmatch/partmatch/normalize"
)

// The marks / + # and , tell real parts apart. A number with no punctuation at all may stand for
// one with marks, but if it may stand for two, it stands for neither. A seller may also write one
// mark or separator in the place of another, as in BC847B,215 and BC847B.215. A plus is never that.

// A punctuation says where a number has any, with a bit for each place by the characters after it.
type punctuation struct{ breaks, marks, pluses uint64 }

func (r *Row) punctuation(way reading) (p punctuation) {
	written, _ := r.scopeFor(way).CutCode(normalize.Prefix, r.textFor(way))
	after := 0
	for _, char := range slices.Backward([]rune(written)) {
		if !isPunctuation(char) {
			after++
			continue
		}
		place := uint64(1) << after
		p.breaks |= place
		if strings.ContainsRune("/+#,", char) {
			p.marks |= place
		}
		if char == '+' {
			p.pluses |= place
		}
	}
	return p
}

func (c *component) linkAcrossMarks(alike []member, p pass) {
	punctuated := group.Where(alike, func(m member) bool { return m.punctuation(p.way).breaks != 0 })
	var all punctuation
	for _, m := range punctuated {
		own := m.punctuation(p.way)
		all.marks |= own.marks
		all.pluses |= own.pluses
	}
	withMarks := func(m member) string {
		number, _ := m.number(p.way, normalize.IgnorePrefix)
		return number
	}
	breaksElsewhere := func(m member) bool {
		own := m.punctuation(p.way)
		return all.marks&^own.breaks != 0 || own.pluses != all.pluses
	}
	switch {
	case group.AllSame(alike, withMarks): // a gentler step has dealt with them
	case group.AllSame(punctuated, withMarks), !slices.ContainsFunc(punctuated, breaksElsewhere):
		c.joinByNumber(alike, p)
	case len(punctuated) < len(alike):
		c.doubtThoseApart(alike, Ambiguous)
	}
}

func isPunctuation(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsNumber(r) }
