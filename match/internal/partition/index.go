package partition

import "slices"

// An Index finds rows by half of a key, so it may find a few too many. It is built once.
type Index []uint64

// NewIndex uses up lists.
func NewIndex(lists [][]Entry) Index {
	var index Index
	for i, list := range lists {
		for _, e := range list {
			index = append(index, uint64(e.Key)<<32|uint64(e.Row))
		}
		lists[i] = nil
	}
	slices.Sort(index)
	return slices.Compact(index)
}

// Find returns a key's entries without copying them. Row reads one.
func (x Index) Find(key uint32) []uint64 {
	const allRows = 1<<32 - 1
	from, _ := slices.BinarySearch(x, uint64(key)<<32)
	to, _ := slices.BinarySearch(x, uint64(key)<<32|allRows)
	return x[from:to]
}

// Row returns the row of an entry from Find.
func Row(entry uint64) uint32 { return uint32(entry) }
