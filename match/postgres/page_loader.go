package postgres

import (
	"maps"
	"slices"

	"github.com/partmatch/partmatch/match"
)

// A loader collects the postings of a whole catalog, with their numbers rising.
type loader struct {
	// Rare keys are dealt out by their first bits, so that each list can be sorted within the processor's cache.
	rare   [1 << bucketBits][]posting
	common map[match.Key]*[]uint32
}

const keyBits, bucketBits = 63, 13

func (l *loader) add(key match.Key, number uint32) {
	if !key.IsCommon() {
		bucket := &l.rare[key>>(keyBits-bucketBits)]
		*bucket = append(*bucket, postingOf(key, number))
		return
	}
	if l.common == nil {
		l.common = map[match.Key]*[]uint32{}
	}
	numbers := l.common[key]
	if numbers == nil {
		numbers = new([]uint32)
		l.common[key] = numbers
	}
	*numbers = append(*numbers, number)
}

// sort must come before all.
func (l *loader) sort() {
	var spare []posting
	for _, bucket := range l.rare {
		spare = slices.Grow(spare[:0], len(bucket))[:len(bucket)]
		sortBucket(bucket, spare)
	}
}

// sortBucket deals the postings out once more, which leaves few enough together for comparing them to be quick.
func sortBucket(bucket, spare []posting) {
	const digitBits = 11
	digitOf := func(p posting) int { return int(p.key()>>(keyBits-bucketBits-digitBits)) % (1 << digitBits) }
	if len(bucket) < 1<<digitBits/8 {
		slices.SortFunc(bucket, comparePostings)
		return
	}
	var ends [1 << digitBits]int
	for _, p := range bucket {
		ends[digitOf(p)]++
	}
	total := 0
	for digit, count := range ends {
		ends[digit], total = total, total+count
	}
	copy(spare, bucket)
	for _, p := range spare {
		bucket[ends[digitOf(p)]] = p
		ends[digitOf(p)]++
	}
	start := 0
	for _, end := range ends {
		slices.SortFunc(bucket[start:end], comparePostings)
		start = end
	}
}

// all yields the postings in order.
func (l *loader) all(yield func(posting) bool) {
	for _, bucket := range l.rare {
		for _, p := range bucket {
			if !yield(p) {
				return
			}
		}
	}
	for _, key := range slices.Sorted(maps.Keys(l.common)) {
		for _, number := range *l.common[key] {
			if !yield(postingOf(key, number)) {
				return
			}
		}
	}
}
