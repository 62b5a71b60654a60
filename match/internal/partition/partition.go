// Package partition finds components: the sets of rows that link keys connect. It knows nothing
// of what a key means.
package partition

import (
	"math/bits"
	"sync"

	"github.com/partmatch/partmatch/match/internal/group"
	"github.com/partmatch/partmatch/match/internal/parallel"
)

// An Entry says that a row has a key. Half of the key is enough: two keys that share it only put
// two components together, which changes no result.
type Entry struct{ Key, Row uint32 }

// Connect returns a forest of so many rows, in which those that share a key are united.
// It uses up lists.
//
// One table of millions of keys would miss the processor's cache at every step. So the entries
// are first dealt into buckets by their keys' first bits, and each bucket gets a small table.
func Connect(rows int, lists [][]Entry) group.Forest {
	buckets := deal(lists)
	pairs := make([][][2]uint32, len(buckets))
	tables := sync.Pool{New: func() any { return new([]uint32) }}
	parallel.Each(len(buckets), func(b int) {
		table := tables.Get().(*[]uint32)
		pairs[b] = sharing(buckets[b], table)
		tables.Put(table)
	})
	forest := group.NewForest(rows)
	for _, found := range pairs {
		for _, pair := range found {
			forest.Unite(pair[0], pair[1])
		}
	}
	return forest
}

func deal(lists [][]Entry) [][]Entry {
	const bucketSize = 1 << 13
	total := 0
	for _, list := range lists {
		total += len(list)
	}
	bucketBits := bits.Len(uint(total / bucketSize))
	bucketOf := func(e Entry) uint64 { return uint64(e.Key) >> (32 - bucketBits) }

	sizes := make([]int, 1<<bucketBits)
	for _, list := range lists {
		for _, e := range list {
			sizes[bucketOf(e)]++
		}
	}
	buckets := make([][]Entry, len(sizes))
	for b, size := range sizes {
		buckets[b] = make([]Entry, 0, size)
	}
	for i, list := range lists {
		for _, e := range list {
			buckets[bucketOf(e)] = append(buckets[bucketOf(e)], e)
		}
		lists[i] = nil
	}
	return buckets
}

// sharing pairs each row with the first one that has its key.
// It reuses a table's memory.
func sharing(entries []Entry, table *[]uint32) (pairs [][2]uint32) {
	*table = append((*table)[:0], make([]uint32, 1<<bits.Len(uint(4*len(entries))))...)
	firsts := *table // by key: a place in entries, plus one
	mask := uint32(len(firsts) - 1)
	for i, e := range entries {
		slot := e.Key & mask
		for firsts[slot] != 0 && entries[firsts[slot]-1].Key != e.Key {
			slot = (slot + 1) & mask
		}
		if firsts[slot] == 0 {
			firsts[slot] = uint32(i + 1)
		} else {
			pairs = append(pairs, [2]uint32{entries[firsts[slot]-1].Row, e.Row})
		}
	}
	return pairs
}
