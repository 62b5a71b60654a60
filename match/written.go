package match

import (
	"slices"

	"github.com/partmatch/partmatch/normalize"
)

// A line code may also be how the maker itself writes, as in EVO-3050. So that taking it off never
// parts rows that agreed, a coded row's number is read both ways, and as written first.

type reading uint8

const (
	codeOff reading = iota
	asWritten
)

var bothReadings = []reading{codeOff, asWritten}

func (c *Catalog) readingsOf(i uint32) []reading {
	if c.rows[i].flags&coded == 0 {
		return bothReadings[:1]
	}
	return bothReadings
}

// uniteWrittenFamilies makes one family of those whose rows agree as written.
func (m *matcher) uniteWrittenFamilies() {
	if !slices.ContainsFunc(m.rows, func(r row) bool { return r.flags&coded != 0 }) {
		return
	}
	written := newGroups(len(m.rows))
	var form []byte
	for i := range uint32(len(m.rows)) {
		r := &m.rows[i]
		if r.flags&numbered == 0 || m.brandOf(i) == 0 {
			continue
		}
		family := r.family
		if r.flags&coded != 0 {
			form, _ = m.scopeOf(i, asWritten).AppendForm(form[:0], m.mpnOf(i), normalize.IgnoreMarks)
			family = familyOf(form)
		}
		written.add(entry{key: familyKey(m.brandOf(i), family), row: i})
	}
	written.finish()

	parents := map[uint64]uint64{}
	rootOf := func(i uint32) uint64 {
		key := familyKey(m.brandOf(i), m.rows[i].family)
		for parent, ok := parents[key]; ok; parent, ok = parents[key] {
			key = parent
		}
		return key
	}
	for _, bucket := range written {
		for group := range byKey(bucket) {
			for _, e := range group[1:] {
				if a, b := rootOf(group[0].row), rootOf(e.row); a != b {
					parents[max(a, b)] = min(a, b)
				}
			}
		}
	}
	for i := range uint32(len(m.rows)) {
		m.rows[i].family = uint32(rootOf(i))
	}
}

func familyKey(brand, family uint32) uint64 { return uint64(brand)<<32 | uint64(family) }

// An onlooker is a row with no code that a coded row has joined. It goes wherever that row goes,
// so that its supplier can object: one that lists both EVO-3050 and 3050 has two parts.
func (e member) isOnlooker() bool { return e.readAs != e.row }

func (l *numberLinker) addOnlookers() {
	l.sortByTree(l.members)
	var onlookers []member
	for tree := range runs(l.members, sameRoot) {
		first := slices.IndexFunc(tree, func(e member) bool { return l.rows[e.row].flags&coded != 0 })
		for _, e := range tree {
			if first >= 0 && l.rows[e.row].flags&coded == 0 {
				onlookers = append(onlookers, member{row: e.row, readAs: tree[first].row, condition: e.condition})
			}
		}
	}
	l.members = append(l.members, onlookers...)
}
