package memory

import (
	"cmp"
	"slices"
	"sort"

	"github.com/partmatch/partmatch/match/internal/parallel"
)

// A posting files a record under a key. The key is in two halves, since a whole one would pad it to 16 bytes.
type posting struct{ high, low, slot uint32 }

func postingOf(key uint64, slot uint32) posting { return posting{uint32(key >> 32), uint32(key), slot} }

func (p posting) key() uint64 { return uint64(p.high)<<32 | uint64(p.low) }

func (p posting) isBefore(other posting) bool {
	return p.key() < other.key() || p.key() == other.key() && p.slot < other.slot
}

// A node is a B+ tree of postings. A map of as many keys would take three times the memory, and could not give a range.
// The zero value is empty.
type node struct {
	// postings are a leaf's own. In a branch, each is where a child starts, though the first child also takes all below.
	postings []posting
	children []*node
}

const (
	nodeSize = 128
	// nodeFill leaves a new node room for some insertions.
	nodeFill = 112
)

// place returns where a posting is in a leaf, or belongs.
func (n *node) place(p posting) int {
	return sort.Search(len(n.postings), func(i int) bool { return !n.postings[i].isBefore(p) })
}

// childFor returns the child of a branch in which a posting belongs.
func (n *node) childFor(p posting) int {
	return sort.Search(len(n.postings)-1, func(i int) bool { return p.isBefore(n.postings[i+1]) })
}

// insert is for the root.
func (n *node) insert(p posting) {
	if upper := n.insertBelow(p); upper != nil {
		lower := *n
		*n = node{postings: []posting{lower.postings[0], upper.postings[0]}, children: []*node{&lower, upper}}
	}
}

// insertBelow returns the upper half of the node, if that has become full.
func (n *node) insertBelow(p posting) (upper *node) {
	if n.children == nil {
		n.postings = slices.Insert(n.postings, n.place(p), p)
	} else {
		at := n.childFor(p)
		if split := n.children[at].insertBelow(p); split != nil {
			n.postings = slices.Insert(n.postings, at+1, split.postings[0])
			n.children = slices.Insert(n.children, at+1, split)
		}
	}
	if len(n.postings) < nodeSize {
		return nil
	}
	const half = nodeSize / 2
	upper = &node{postings: append(make([]posting, 0, nodeSize), n.postings[half:]...)}
	if n.postings = n.postings[:half]; n.children != nil {
		upper.children, n.children = slices.Clone(n.children[half:]), n.children[:half]
	}
	return upper
}

// remove drops a leaf once it is empty. It joins none, since keys mostly come back where others left.
func (n *node) remove(p posting) {
	if n.children == nil {
		if at := n.place(p); at < len(n.postings) && n.postings[at] == p {
			n.postings = slices.Delete(n.postings, at, at+1)
		}
		return
	}
	at := n.childFor(p)
	if n.children[at].remove(p); len(n.children[at].postings) == 0 && len(n.children) > 1 {
		n.postings = slices.Delete(n.postings, at, at+1)
		n.children = slices.Delete(n.children, at, at+1)
	}
}

// from gives the postings from one on, in order and a leaf at a time, until each returns false.
func (n *node) from(first posting, each func([]posting) bool) bool {
	if n.children == nil {
		return each(n.postings[n.place(first):])
	}
	for _, child := range n.children[n.childFor(first):] {
		if !child.from(first, each) {
			return false
		}
	}
	return true
}

// appendSlots appends those under the keys from low to high, both included. With a limit above zero, it stops at so many.
func (n *node) appendSlots(slots []uint32, low, high uint64, limit int) []uint32 {
	start := len(slots)
	n.from(postingOf(low, 0), func(postings []posting) bool {
		for _, p := range postings {
			if p.key() > high || limit > 0 && len(slots)-start == limit {
				return false
			}
			slots = append(slots, p.slot)
		}
		return true
	})
	return slots
}

// A level is the nodes at one height of a tree that is being built.
type level []*node

// extend adds leaves for postings that are in order, and after all that it has.
func (l *level) extend(sorted []posting) {
	count := (len(sorted) + nodeFill - 1) / nodeFill
	leaves, slab := make([]node, count), make([]posting, count*nodeSize)
	for i := range leaves {
		some := sorted[i*nodeFill : min((i+1)*nodeFill, len(sorted))]
		leaves[i].postings = append(slab[i*nodeSize:][:0:nodeSize], some...)
		*l = append(*l, &leaves[i])
	}
}

func (l level) root() node {
	for len(l) > 1 {
		var above level
		for children := range slices.Chunk(l, nodeFill) {
			branch := &node{children: slices.Clone(children)}
			for _, child := range children {
				branch.postings = append(branch.postings, child.postings[0])
			}
			above = append(above, branch)
		}
		l = above
	}
	if len(l) == 0 {
		return node{}
	}
	return *l[0]
}

// A loader collects postings in any order for a new tree. Sorting millions at once would take one
// core, so it deals them out by their keys' first bits.
type loader [1 << bucketBits][]posting

const bucketBits = 12

func (l *loader) add(p posting) {
	bucket := &l[p.high>>(32-bucketBits)]
	*bucket = append(*bucket, p)
}

func (l *loader) root() node {
	parallel.Each(len(l), func(i int) {
		slices.SortFunc(l[i], func(a, b posting) int {
			if a.key() != b.key() {
				return cmp.Compare(a.key(), b.key())
			}
			return cmp.Compare(a.slot, b.slot)
		})
	})
	var leaves level
	var sorted []posting
	for i, bucket := range l {
		if sorted = append(sorted, bucket...); len(sorted) >= postingsPerBlock || i == len(l)-1 {
			leaves.extend(sorted)
			sorted = sorted[:0]
		}
		l[i] = nil
	}
	return leaves.root()
}
