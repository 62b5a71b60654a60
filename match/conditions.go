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
					var marker normalize.Marker
					number, marker = m.sourceOf(e.row).scope.AppendForm(number[:0], m.mpnOf(e.row), normalize.IgnoreSeparators)
					number = append(append(number, marker.Letter), marker.Word...)
					if pass == stated {
						byNumber[string(number)] |= 1 << r.condition
					} else if c := byNumber[string(number)]; c != 0 {
						found[b] = append(found[b], told{e.row, c})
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
	core     []byte
}

func (l *letterReader) coreOf(i uint32) (marker normalize.Marker) {
	l.core, marker = l.sourceOf(i).scope.AppendForm(l.core[:0], l.mpnOf(i), normalize.IgnorePrefix)
	return marker
}

func (l *letterReader) read(family []entry) {
	clear(l.evidence)
	for _, e := range family {
		if marker := l.coreOf(e.row); marker.Letter == 0 || marker.Word != "" {
			l.evidence[string(l.core)] = letterEvidence{true, l.evidence[string(l.core)].otherLetter}
			if stem := l.core[:len(l.core)-1]; l.core[len(stem)]-'A' < 26 {
				l.evidence[string(stem)] = letterEvidence{l.evidence[string(stem)].withoutLetter, true}
			}
		}
	}
	for _, e := range family {
		r := &l.rows[e.row]
		if r.flags&lettered == 0 || r.flags&stated != 0 && r.condition != isReman {
			continue
		}
		if l.coreOf(e.row); l.evidence[string(l.core)] == (letterEvidence{withoutLetter: true}) {
			r.flags, r.condition = r.flags|letterCounts, isReman
		}
	}
}
