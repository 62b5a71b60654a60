package match

import (
	"bytes"
	"cmp"
	"math/bits"
	"slices"
)

// A member is a row in a group that some evidence calls one part.
type member struct {
	row, root uint32
	readAs    uint32 // the row whose number it has: its own, unless it is an onlooker
	condition condition
	evidence  link
	letter    byte   // its bare marker letter, if that counts
	form      []byte // what must be equal, beside the condition
	written   []byte // its number at the gentlest step
}

func compareMembers(a, b member) int {
	if a.condition != b.condition {
		return int(a.condition) - int(b.condition)
	}
	return cmp.Or(bytes.Compare(a.form, b.form), cmp.Compare(a.row, b.row))
}

func sameForm(a, b *member) bool { return a.condition == b.condition && bytes.Equal(a.form, b.form) }

func sameRoot(a, b *member) bool { return a.root == b.root }

// supplierSet answers just one question about a set of suppliers.
type supplierSet struct {
	first   uint32 // plus one
	several bool
}

func (s *supplierSet) add(supplier uint32) {
	s.several = s.hasOther(supplier)
	s.first = cmp.Or(s.first, supplier+1)
}

func (s *supplierSet) hasOther(supplier uint32) bool {
	return s.several || s.first != 0 && s.first != supplier+1
}

// A joiner is one thread's means of merging trees.
type joiner struct {
	*matcher
	found []doubt
	trees []tree
}

// linkBuckets calls link for each bucket: on every core, if no two buckets can touch one tree.
func (m *matcher) linkBuckets(g groups, independent bool, link func(*joiner, []entry)) {
	joiners := make([]joiner, len(g))
	each := func(b int) {
		j := joiner{matcher: m}
		link(&j, g[b])
		joiners[b] = j
	}
	if independent {
		inParallel(len(g), each)
	} else {
		for b := range g {
			each(b)
		}
	}
	for _, j := range joiners {
		m.doubts = append(m.doubts, j.found...)
	}
}

// A tree is a product in the making, as one group sees it.
type tree struct {
	root     uint32
	barcoded bool
	letters  uint32 // a bit for each marker letter
}

// join merges the trees of members as far as conflicts allow, and leaves the members in runs by tree.
// Where trees conflict, two merge only if they conflict with the very same others. So a tree
// that could go either way, such as a row with no barcode between two barcodes, goes neither.
func (j *joiner) join(members []member, byNumber bool) {
	if j.mayConflict(members, byNumber) {
		j.joinAroundConflicts(members, byNumber)
		j.doubt(members)
	} else {
		root := members[0].root
		for _, e := range members[1:] {
			root = j.unite(root, j.forest.root(e.root))
		}
		for i := range members {
			members[i].root = root
		}
	}
}

func (j *joiner) mayConflict(members []member, byNumber bool) bool {
	const none = ^uint32(0)
	barcodedRoot, letter, may := none, byte(0), false
	for i := range members {
		e := &members[i]
		e.root = j.forest.root(e.row)
		if byNumber && j.rows[e.root].flags&treeBarcoded != 0 {
			may, barcodedRoot = may || barcodedRoot != none && barcodedRoot != e.root, e.root
		}
		if e.letter != 0 {
			may, letter = may || letter != 0 && letter != e.letter, e.letter
		}
		may = may || len(j.apart) > 0 && j.apart[e.root] != nil
	}
	return may
}

// sortByTree brings each tree's members together, in the order of their rows.
func (j *joiner) sortByTree(members []member) {
	for i := range members {
		members[i].root = j.forest.root(members[i].row)
	}
	slices.SortFunc(members, func(a, b member) int { return cmp.Or(cmp.Compare(a.root, b.root), cmp.Compare(a.row, b.row)) })
}

func (j *joiner) joinAroundConflicts(members []member, byNumber bool) {
	j.sortByTree(members)
	trees := j.trees[:0]
	lettersAgree := false // a barcode or a person has put X and R together
	for same := range runs(members, sameRoot) {
		t := tree{root: same[0].root, barcoded: byNumber && j.rows[same[0].root].flags&treeBarcoded != 0}
		for _, e := range same {
			if e.letter != 0 {
				t.letters |= 1 << (e.letter % 32)
			}
		}
		trees, lettersAgree = append(trees, t), lettersAgree || bits.OnesCount32(t.letters) > 1
	}
	// Trees that differ in nothing merge first, which keeps what follows small.
	kinds, plain := trees[:0], map[uint32]int{}
	for _, t := range trees {
		if lettersAgree {
			t.letters = 0
		}
		if !t.barcoded && j.apart[t.root] == nil {
			if i, ok := plain[t.letters]; ok {
				kinds[i].root = j.unite(kinds[i].root, t.root)
				continue
			}
			plain[t.letters] = len(kinds)
		}
		kinds = append(kinds, t)
	}
	if j.trees = trees; len(kinds) > 64 {
		return
	}
	var conflicts [64]uint64
	for a := range kinds {
		for b := range a {
			if x, y := kinds[a], kinds[b]; x.barcoded && y.barcoded || x.letters != y.letters && x.letters != 0 && y.letters != 0 || j.decidedApart(x.root, y.root) {
				conflicts[a], conflicts[b] = conflicts[a]|1<<b, conflicts[b]|1<<a
			}
		}
	}
	for a := range kinds {
		if b := slices.Index(conflicts[:a], conflicts[a]); b >= 0 {
			kinds[b].root = j.unite(kinds[b].root, kinds[a].root)
		}
	}
}

func (m *matcher) decidedApart(a, b uint32) bool {
	if len(m.apart[a]) > len(m.apart[b]) {
		a, b = b, a
	}
	return slices.ContainsFunc(m.apart[a], func(i uint32) bool { return m.forest.root(i) == b })
}

// unite merges two roots and returns the new one. A barcoded root stays the root: such a tree
// can span families, so the threads that link numbers must not write to it.
func (m *matcher) unite(a, b uint32) uint32 {
	if a == b {
		return a
	}
	if x, y := m.rows[a].flags&treeBarcoded, m.rows[b].flags&treeBarcoded; y > x || y == x && b < a {
		a, b = b, a
	}
	m.forest[b] = a
	if len(m.apart) > 0 && m.apart[b] != nil {
		m.apart[a] = append(m.apart[a], m.apart[b]...)
		delete(m.apart, b)
	}
	return a
}

// A doubt is a pair that matching itself wants a person to look at.
type doubt struct {
	a, b uint32
	kind doubtKind
}

type doubtKind uint8

const (
	ambiguous doubtKind = iota
	lettersDiffer
	barcodeOnly
)

var doubtReasons = [...]Reason{Ambiguous, LettersDiffer, BarcodeOnly}

func newDoubt(a, b uint32, kind doubtKind) doubt { return doubt{min(a, b), max(a, b), kind} }

// doubt records pairs between the trees of members, and leaves them sorted by tree.
// Of a large group it records one pair for each tree, to keep the queue linear.
func (j *joiner) doubt(members []member) {
	const small = 8
	j.sortByTree(members)
	var ends [][2]member
	for same := range runs(members, sameRoot) {
		ends = append(ends, [2]member{same[0], same[len(same)-1]})
	}
	slices.SortFunc(ends, func(a, b [2]member) int { return cmp.Compare(a[0].row, b[0].row) })
	for i, a := range ends {
		others := ends[i+1:]
		if len(ends) > small {
			others = ends[(i+len(ends)/2)%len(ends):][:1]
		}
		for _, b := range others {
			x, y := a[0], b[1]
			if j.supplierOf(x.row) == j.supplierOf(y.row) {
				x = a[1]
			}
			d := newDoubt(x.row, y.row, ambiguous)
			if x.letter != y.letter && x.letter != 0 && y.letter != 0 {
				d.kind = lettersDiffer
			}
			j.found = append(j.found, d)
		}
	}
}
