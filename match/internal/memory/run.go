package memory

import (
	"cmp"
	"slices"
)

// A posting files a record under a key. The key is in two halves, since a whole one would pad it to 16 bytes.
type posting struct{ high, low, slot uint32 }

func postingOf(key uint64, slot uint32) posting { return posting{uint32(key >> 32), uint32(key), slot} }

func (p posting) key() uint64 { return uint64(p.high)<<32 | uint64(p.low) }

// A run is postings in the order of their keys, and then of their slots. It is never changed.
// A map of as many keys would take three times the memory, and could not give a range.
type run struct {
	postings []posting
	// marks has every so-manyth key. Searching those first keeps most steps within the processor's cache.
	marks []uint64
}

const postingsPerMark = 32

func runOf(sorted []posting) run {
	r := run{sorted, make([]uint64, 0, len(sorted)/postingsPerMark+1)}
	for i := 0; i < len(sorted); i += postingsPerMark {
		r.marks = append(r.marks, sorted[i].key())
	}
	return r
}

// from returns the postings from the first whose key is not below one.
func (r *run) from(key uint64) []posting {
	mark, _ := slices.BinarySearch(r.marks, key)
	at := max(mark-1, 0) * postingsPerMark
	for at < len(r.postings) && r.postings[at].key() < key {
		at++
	}
	return r.postings[at:]
}

// merge returns the postings of two runs under new slots, without those that renumber gives as dead.
// All slots of the newer are higher.
func merge(older, newer []posting, renumber func(slot uint32) uint32) []posting {
	merged := make([]posting, 0, len(older)+len(newer))
	for len(older)+len(newer) > 0 {
		var p posting
		if len(newer) == 0 || len(older) > 0 && older[0].key() <= newer[0].key() {
			p, older = older[0], older[1:]
		} else {
			p, newer = newer[0], newer[1:]
		}
		if p.slot = renumber(p.slot); p.slot != dead {
			merged = append(merged, p)
		}
	}
	return merged
}

// sortByKey keeps the order of equal keys. A radix sort does millions several times as fast as comparing does.
func sortByKey(postings []posting) []posting {
	const digitBits, digits, few = 11, 6, 1000
	if len(postings) < few {
		slices.SortStableFunc(postings, func(a, b posting) int { return cmp.Compare(a.key(), b.key()) })
		return postings
	}
	digitOf := func(p posting, digit int) uint64 { return p.key() >> (digit * digitBits) % (1 << digitBits) }
	var starts [digits][1 << digitBits]int
	for _, p := range postings {
		for digit := range digits {
			starts[digit][digitOf(p, digit)]++
		}
	}
	spare := make([]posting, len(postings))
	for digit := range digits {
		next, total := &starts[digit], 0
		for value, count := range next {
			next[value], total = total, total+count
		}
		for _, p := range postings {
			value := digitOf(p, digit)
			spare[next[value]] = p
			next[value]++
		}
		postings, spare = spare, postings
	}
	return postings
}
