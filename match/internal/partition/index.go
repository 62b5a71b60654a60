package partition

import (
	"slices"
	"sort"
)

// An Index finds rows by half of a key, so it may find a few too many. It is built once.
type Index struct{ keys, rows []uint32 } // side by side, in the order of the keys

// NewIndex uses up lists.
func NewIndex(lists [][]Entry) Index {
	var sorted []uint64
	for i, list := range lists {
		for _, e := range list {
			sorted = append(sorted, uint64(e.Key)<<32|uint64(e.Row))
		}
		lists[i] = nil
	}
	slices.Sort(sorted)
	x := Index{make([]uint32, len(sorted)), make([]uint32, len(sorted))}
	for i, entry := range sorted {
		x.keys[i], x.rows[i] = uint32(entry>>32), uint32(entry)
	}
	return x
}

// Find returns the rows with a key, in the index's own memory.
func (x Index) Find(key uint32) []uint32 {
	from := sort.Search(len(x.keys), func(i int) bool { return x.keys[i] >= key })
	to := sort.Search(len(x.keys), func(i int) bool { return x.keys[i] > key })
	return x.rows[from:to]
}
