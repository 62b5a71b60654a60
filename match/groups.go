package match

import (
	"iter"
	"math/bits"
	"slices"
)

// hashOf is a fixed hash. Product and pair ids are made from it, so it must never change.
func hashOf[T string | []byte](s T, seed uint64) uint64 {
	h := mix(seed + uint64(len(s)))
	for ; len(s) >= 8; s = s[8:] {
		h = mix(h ^ (uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 |
			uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56))
	}
	var tail uint64
	for i := range len(s) {
		tail = tail<<8 | uint64(s[i])
	}
	return mix(h ^ tail)
}

// mix scatters bits, one to one.
func mix(h uint64) uint64 {
	h = (h ^ h>>32 + 1) * 0x9e3779b97f4a7c15
	h = (h ^ h>>29) * 0xbf58476d1ce4e5b9
	return h ^ h>>32
}

// An entry files a row under a key.
type entry struct {
	key    uint64
	row    uint32
	origin link // for a barcode
}

// groups finds the entries that share a key. A Go map of millions of keys misses the cache at
// every step, so entries are first dealt into buckets, each small enough to group within it.
type groups [][]entry

func newGroups(expected int) groups {
	g := make(groups, 1<<min(bits.Len(uint(expected>>13)), 12))
	size := expected/len(g) + expected/len(g)/16
	block := make([]entry, size*len(g))
	for i := range g {
		g[i] = block[i*size : i*size : (i+1)*size]
	}
	return g
}

func (g groups) add(e entry) {
	bucket := &g[e.key*0x9e3779b97f4a7c15>>52&uint64(len(g)-1)]
	*bucket = append(*bucket, e)
}

// finish drops the keys that one entry has, and puts the others' entries side by side,
// in the order they were added.
func (g groups) finish() {
	var table, first, next []uint32
	var grouped []entry
	for b, bucket := range g {
		shift := 64 - bits.Len(uint(2*len(bucket)))
		table = slices.Grow(table[:0], 1<<(64-shift))[:1<<(64-shift)]
		first, next = slices.Grow(first[:0], len(bucket))[:len(bucket)], slices.Grow(next[:0], len(bucket))[:len(bucket)]
		clear(table)
		// Backwards, so that each key's chain runs forwards. Indexes are stored plus one.
		for i := len(bucket) - 1; i >= 0; i-- {
			slot := bucket[i].key * 0xbf58476d1ce4e5b9 >> shift
			for table[slot] != 0 && bucket[table[slot]-1].key != bucket[i].key {
				slot = (slot + 1) & uint64(len(table)-1)
			}
			next[i], first[i] = table[slot], 1
			if table[slot] != 0 {
				first[table[slot]-1] = 0
			}
			table[slot] = uint32(i + 1)
		}
		grouped = grouped[:0]
		for i := range bucket {
			if first[i] != 0 && next[i] != 0 {
				for j := uint32(i + 1); j != 0; j = next[j-1] {
					grouped = append(grouped, bucket[j-1])
				}
			}
		}
		g[b] = bucket[:copy(bucket, grouped)]
	}
}

// runs yields the stretches of s whose items are alike.
func runs[T any](s []T, alike func(a, b *T) bool) iter.Seq[[]T] {
	return func(yield func([]T) bool) {
		for start, end := 0, 0; start < len(s); start = end {
			for end = start + 1; end < len(s) && alike(&s[start], &s[end]); {
				end++
			}
			if !yield(s[start:end]) {
				return
			}
		}
	}
}

// byKey yields the groups of one finished bucket.
func byKey(bucket []entry) iter.Seq[[]entry] {
	return runs(bucket, func(a, b *entry) bool { return a.key == b.key })
}

// A forest is a union-find: each tree is a product in the making.
type forest []uint32

func newForest(n int) forest {
	f := make(forest, n)
	for i := range f {
		f[i] = uint32(i)
	}
	return f
}

// root only reads, so threads can share it.
func (f forest) root(i uint32) uint32 {
	for f[i] != i {
		i = f[i]
	}
	return i
}

// find is root that shortens the path.
func (f forest) find(i uint32) uint32 {
	for f[i] != i {
		f[i] = f[f[i]]
		i = f[i]
	}
	return i
}

func (f forest) unite(a, b uint32) {
	a, b = f.find(a), f.find(b)
	f[max(a, b)] = min(a, b)
}
