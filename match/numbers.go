package match

import (
	"bytes"
	"slices"
	"strings"
	"unicode"

	"github.com/partmatch/partmatch/normalize"
)

// groupFamilies groups rows by brand and the coarsest form of their number. Everything that
// numbers decide is decided within one family.
func (m *matcher) groupFamilies() {
	g := newGroups(len(m.rows))
	for i := range m.rows {
		r := &m.rows[i]
		if brand := m.sources[r.source].brand; brand != 0 && r.flags&numbered != 0 {
			g.add(entry{key: familyKey(brand, r.family), row: uint32(i)})
		}
	}
	g.finish()
	m.families = g
}

func (m *matcher) linkNumbers() {
	// Decisions tie families together.
	m.linkBuckets(m.families, len(m.decided) == 0, func(j *joiner, bucket []entry) {
		l := numberLinker{joiner: j}
		var waiting [][]entry
		var rows []uint32
		flush := func() {
			m.warm(rows)
			for _, family := range waiting {
				l.link(family)
			}
			waiting, rows = waiting[:0], rows[:0]
		}
		for family := range byKey(bucket) {
			if m.isOneTree(family) {
				continue
			}
			if len(rows)+len(family) > warmLot {
				flush()
			}
			waiting = append(waiting, family)
			for _, e := range family {
				rows = append(rows, e.row)
			}
		}
		flush()
	})
}

// isOneTree is true of a family that barcodes have joined already.
func (m *matcher) isOneTree(family []entry) bool {
	var differ uint32
	for _, e := range family[1:] {
		differ |= m.forest[e.row] ^ m.forest[family[0].row]
	}
	return differ == 0
}

type numberLinker struct {
	*joiner
	reading reading
	members []member
	text    []byte // holds the members' forms
}

// link joins a family's rows at the gentlest step at which their numbers agree.
func (l *numberLinker) link(family []entry) {
	l.members, l.text = l.members[:0], l.text[:0]
	anyCoded := false
	for _, e := range family {
		if r := &l.rows[e.row]; r.flags&caseOnly == 0 {
			l.members = append(l.members, member{row: e.row, readAs: e.row, condition: r.condition})
			anyCoded = anyCoded || r.flags&coded != 0
		}
	}
	if anyCoded {
		l.linkByStep(asWritten)
		l.addOnlookers()
	}
	l.linkByStep(codeOff)
}

func (l *numberLinker) linkByStep(r reading) {
	l.reading = r
	for step := normalize.IgnoreCase; step <= normalize.IgnoreMarks && !l.settled(); step++ {
		for i := range l.members {
			l.setForm(&l.members[i], step)
		}
		if len(l.members) > 2 {
			slices.SortFunc(l.members, compareMembers)
		} else if l.members[0].row > l.members[1].row {
			l.members[0], l.members[1] = l.members[1], l.members[0]
		}
		for group := range runs(l.members, sameForm) {
			if len(group) > 1 && len(group[0].form) > 0 {
				l.linkGroup(group, step)
			}
		}
	}
}

// settled reports whether the rows of each condition are one tree already.
func (l *numberLinker) settled() bool {
	var roots [len(conditions)]uint32 // plus one
	for i := range l.members {
		e := &l.members[i]
		root := l.forest.root(e.row) + 1
		if roots[e.condition] != 0 && roots[e.condition] != root {
			return false
		}
		roots[e.condition] = root
	}
	return true
}

// formOf returns a row's number at a step, and its final letter if that is a marker.
func (l *numberLinker) formOf(i uint32, step normalize.Step) (form []byte, letter byte) {
	start := len(l.text)
	var marker normalize.Marker
	l.text, marker = l.scopeOf(i, l.reading).AppendForm(l.text, l.mpnOf(i), step)
	if l.rows[i].flags&letterCounts != 0 {
		letter = marker.Letter
	} else if marker.Letter != 0 {
		l.text = append(l.text, marker.Letter)
	}
	return l.text[start:], letter
}

func (l *numberLinker) setForm(e *member, step normalize.Step) {
	e.form, e.letter = l.formOf(e.readAs, step)
	switch {
	case step != normalize.IgnoreCase:
	case e.isOnlooker():
		e.written, _ = l.formOf(e.row, step)
	default:
		e.written = e.form
	}
}

func (l *numberLinker) linkGroup(group []member, step normalize.Step) {
	toldApart := l.supplierTellsApart(group)
	if slices.ContainsFunc(group, member.isOnlooker) {
		group = slices.DeleteFunc(slices.Clone(group), member.isOnlooker)
	}
	if toldApart {
		l.doubt(group)
		return
	}
	if step == normalize.IgnoreMarks {
		l.linkAcrossMarks(group)
	} else {
		l.joinByNumber(group, step)
	}
}

// supplierTellsApart reports whether one supplier lists two of the group's numbers as
// different parts, which shows that this step ignores too much.
func (l *numberLinker) supplierTellsApart(group []member) bool {
	for own := range runs(group, func(a, b *member) bool { return l.supplierOf(a.row) == l.supplierOf(b.row) }) {
		var numbers, trees bool
		for _, e := range own[1:] {
			numbers = numbers || !bytes.Equal(e.written, own[0].written)
			trees = trees || l.forest.root(e.row) != l.forest.root(own[0].row)
		}
		if numbers && trees {
			return true
		}
	}
	return false
}

// linkAcrossMarks links a number written with no punctuation at all to the one with marks that
// it may stand for. If it may stand for two, it stands for neither.
func (l *numberLinker) linkAcrossMarks(group []member) {
	var punctuated []byte
	var anyBare, marked, several bool
	for _, e := range group {
		number, _ := l.scopeOf(e.row, l.reading).CutLineCode(l.mpnOf(e.row))
		if !strings.ContainsFunc(number, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsNumber(r) }) {
			anyBare = true
			continue
		}
		key, _ := l.formOf(e.row, normalize.IgnorePrefix)
		marked = marked || !bytes.Equal(key, e.form)
		several = several || punctuated != nil && !bytes.Equal(key, punctuated)
		punctuated = key
	}
	switch {
	case !anyBare || !marked:
	case several:
		l.doubt(group)
	default:
		l.joinByNumber(group, normalize.IgnoreMarks)
	}
}

func (l *numberLinker) joinByNumber(group []member, step normalize.Step) {
	l.join(group, true)
	for tree := range runs(group, sameRoot) {
		var branded, all supplierSet
		for _, e := range tree {
			all.add(l.supplierOf(e.row))
			if l.rows[e.row].flags&brandless == 0 {
				branded.add(l.supplierOf(e.row))
			}
		}
		for _, e := range tree {
			r, s := &l.rows[e.row], l.supplierOf(e.row)
			if r.flags&brandless == 0 && branded.hasOther(s) {
				r.linkBy(byNumber + link(step))
			} else if all.hasOther(s) {
				r.linkBy(byBrandlessNumber)
			}
		}
	}
}
