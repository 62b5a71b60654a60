// Package partition finds components: the sets of rows that link keys connect. It knows nothing
// of what a key means.
package partition

import (
	"math/bits"
	"slices"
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
// One table of millions of keys would miss the processor's cache at every step. So each list is
// put in the order of its keys' first bits, and the entries with the same bits, a bucket, get a small table.
func Connect(rows int, lists [][]Entry) group.Forest {
	bucketBits := bucketBitsFor(lists)
	dealt := make([]dealtList, len(lists))
	parallel.Workers(len(lists), func() func(int) {
		var spare []Entry
		return func(i int) {
			spare = append(spare[:0], lists[i]...)
			dealt[i] = deal(spare, lists[i], bucketBits)
		}
	})
	parallel.Workers(1<<bucketBits, func() func(int) {
		var firsts table
		return func(bucket int) { firsts.replaceKeys(dealt, bucket) }
	})
	var forest group.Forest
	var beside sync.WaitGroup
	beside.Go(func() { forest = group.NewForest(rows) })
	parallel.Each(len(lists), func(i int) { lists[i] = slices.DeleteFunc(lists[i], func(e Entry) bool { return e.Key == e.Row }) })
	beside.Wait()
	for _, list := range lists {
		for _, e := range list {
			forest.Unite(e.Key, e.Row)
		}
	}
	return forest
}

func bucketBitsFor(lists [][]Entry) int {
	const bucketSize, mostBits = 1 << 13, 9 // every list has a start for every bucket
	total := 0
	for _, list := range lists {
		total += len(list)
	}
	return min(bits.Len(uint(total/bucketSize)), mostBits)
}

// A dealtList has its entries bucket by bucket.
type dealtList struct {
	entries []Entry
	starts  []uint32 // where each bucket starts, and where the last one ends
}

func (l *dealtList) bucket(b int) []Entry { return l.entries[l.starts[b]:l.starts[b+1]] }

// deal is a counting sort: starts first holds each bucket's end, and is walked back to its start.
func deal(from, to []Entry, bucketBits int) dealtList {
	bucketOf := func(e Entry) uint64 { return uint64(e.Key) >> (32 - bucketBits) }
	starts := make([]uint32, 1<<bucketBits+1)
	for _, e := range from {
		starts[bucketOf(e)]++
	}
	for b := 1; b < len(starts); b++ {
		starts[b] += starts[b-1]
	}
	for _, e := range from {
		starts[bucketOf(e)]--
		to[starts[bucketOf(e)]] = e
	}
	return dealtList{to, starts}
}

// A table has the first entry with each key of a bucket. Its rows are one too high, so that 0 marks a free slot.
type table struct {
	slots  []Entry
	bucket []Entry
}

// replaceKeys puts in the place of each key of a bucket the first row that has it.
func (t *table) replaceKeys(lists []dealtList, bucket int) {
	const slotsPerEntry = 2
	t.bucket = t.bucket[:0]
	for i := range lists {
		t.bucket = append(t.bucket, lists[i].bucket(bucket)...)
	}
	t.slots = append(t.slots[:0], make([]Entry, 1<<bits.Len(uint(slotsPerEntry*len(t.bucket))))...)
	for i, e := range t.bucket {
		t.bucket[i].Key = t.firstRow(e)
	}
	done := t.bucket
	for i := range lists {
		done = done[copy(lists[i].bucket(bucket), done):]
	}
}

func (t *table) firstRow(e Entry) uint32 {
	mask := uint32(len(t.slots) - 1)
	for at := e.Key & mask; ; at = (at + 1) & mask {
		switch slot := &t.slots[at]; {
		case slot.Row == 0:
			*slot = Entry{e.Key, e.Row + 1}
			return e.Row
		case slot.Key == e.Key:
			return slot.Row - 1
		}
	}
}
