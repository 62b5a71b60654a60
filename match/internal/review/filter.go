package review

import "math/bits"

// A filter is a Bloom filter that has the bits of a key in one word.
type filter struct {
	words []uint64
	shift uint // from a scattered key to its word
}

func newFilter(keys int) filter {
	const keysPerWord = 4
	wordBits := max(bits.Len(uint(keys/keysPerWord)), 1)
	return filter{make([]uint64, 1<<wordBits), uint(64 - wordBits)}
}

// bitsOf picks three bits of a word, by parts of the key that do not choose the word.
func (f *filter) bitsOf(key uint64) (word *uint64, mask uint64) {
	h := scatter(key)
	return &f.words[h>>(f.shift%64)], 1<<(h>>20%64) | 1<<(h>>26%64) | 1<<(h>>32%64)
}

func (f *filter) add(key uint64) {
	word, mask := f.bitsOf(key)
	*word |= mask
}

func (f *filter) mayHave(key uint64) bool {
	word, mask := f.bitsOf(key)
	return *word&mask == mask
}
