package match

import (
	"math/bits"
	"slices"

	"github.com/partmatch/partmatch/normalize"
)

// resolveConditions settles the rows that state no condition, and what their final letters mean.
func (m *matcher) resolveConditions() {
	m.inheritConditions()
	inParallel(len(m.families), func(b int) {
		letters := letterReader{matcher: m, evidence: map[string]letterEvidence{}}
		for family := range byKey(m.families[b]) {
			if slices.ContainsFunc(family, func(e entry) bool { return m.rows[e.row].flags&lettered != 0 }) {
				letters.read(family)
			}
		}
	})
}

// inheritConditions gives a row the condition stated by rows with its barcode and its very
// number, if they all agree.
func (m *matcher) inheritConditions() {
	type told struct {
		row        uint32
		conditions uint8 // a bit for each
	}
	found := make([][]told, len(m.barcodes))
	inParallel(len(m.barcodes), func(b int) {
		byNumber := map[string]uint8{}
		var number []byte
		for group := range byKey(m.barcodes[b]) {
			some, all := flags(0), stated
			for _, e := range group {
				some, all = some|m.rows[e.row].flags&stated, all&m.rows[e.row].flags
			}
			if some == all {
				continue
			}
			clear(byNumber)
			for _, pass := range []flags{stated, 0} {
				for _, e := range group {
					r := &m.rows[e.row]
					if r.flags&(stated|numbered) != pass|numbered {
						continue
					}
					for _, reading := range m.readingsOf(e.row) {
						var marker normalize.Marker
						number, marker = m.scopeOf(e.row, reading).AppendForm(number[:0], m.mpnOf(e.row), normalize.IgnoreSeparators)
						number = append(append(number, marker.Letter), marker.Word...)
						if pass == stated {
							byNumber[string(number)] |= 1 << r.condition
						} else if c := byNumber[string(number)]; c != 0 {
							found[b] = append(found[b], told{e.row, c})
						}
					}
				}
			}
		}
	})
	byRow := map[uint32]uint8{}
	for _, t := range slices.Concat(found...) {
		byRow[t.row] |= t.conditions
	}
	for i, c := range byRow {
		if bits.OnesCount8(c) == 1 {
			m.rows[i].flags, m.rows[i].condition = m.rows[i].flags|stated, condition(bits.TrailingZeros8(c))
		}
	}
}

// letterEvidence is what a brand's other numbers say about a core number's final X or R.
type letterEvidence struct {
	withoutLetter bool // it also comes bare, or with a word such as REMAN
	otherLetter   bool // it also comes with a letter that is no marker: a side, a colour
}

type letterReader struct {
	*matcher
	evidence map[string]letterEvidence
	step     normalize.Step // at which cores are compared
	core     []byte
}

func (l *letterReader) coreOf(i uint32, r reading) (marker normalize.Marker) {
	l.core, marker = l.scopeOf(i, r).AppendForm(l.core[:0], l.mpnOf(i), l.step)
	return marker
}

func (l *letterReader) note(core []byte, more letterEvidence) {
	known := l.evidence[string(core)]
	l.evidence[string(core)] = letterEvidence{known.withoutLetter || more.withoutLetter, known.otherLetter || more.otherLetter}
}

func (l *letterReader) read(family []entry) {
	clear(l.evidence)
	l.step = normalize.IgnorePrefix
	if slices.ContainsFunc(family, func(e entry) bool { return l.rows[e.row].flags&coded != 0 }) {
		l.step = normalize.IgnoreMarks // a twin that a code reveals must count for every spelling
	}
	for _, e := range family {
		for _, r := range l.readingsOf(e.row) {
			if marker := l.coreOf(e.row, r); len(l.core) == 0 || marker.Letter != 0 && marker.Word == "" {
				continue
			}
			l.note(l.core, letterEvidence{withoutLetter: true})
			if stem := l.core[:len(l.core)-1]; l.core[len(stem)]-'A' < 26 {
				l.note(stem, letterEvidence{otherLetter: true})
			}
		}
	}
	// Rows that agree as written get one verdict, whichever of them has a line code.
	for _, e := range family {
		if l.rows[e.row].flags&coded != 0 {
			l.coreOf(e.row, codeOff)
			known := l.evidence[string(l.core)]
			l.coreOf(e.row, asWritten)
			l.note(l.core, known)
		}
	}
	for _, e := range family {
		r := &l.rows[e.row]
		if r.flags&lettered == 0 || r.flags&stated != 0 && r.condition != isReman {
			continue
		}
		l.coreOf(e.row, asWritten)
		if l.evidence[string(l.core)] == (letterEvidence{withoutLetter: true}) {
			r.flags, r.condition = r.flags|letterCounts, isReman
		}
	}
}
