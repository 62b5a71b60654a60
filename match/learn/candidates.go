package learn

import (
	"cmp"
	"context"
	"hash/fnv"
	"maps"
	"math/bits"
	"slices"
	"sort"

	"github.com/partmatch/partmatch/match/internal/parallel"
	"github.com/partmatch/partmatch/match/internal/rowplace"
)

// This file only saves time: it finds the pairs of ranges that are worth weighing.
//
// Rows of two products that one seller lists both of say nothing for a link, so in every pair that
// counts, one product lacks the largest seller. Only such rows are indexed; then all look theirs up.

// crowded is how many ranges may have a number before it says nothing.
const crowded = 64

// A sighting is a row's number under one code.
type sighting struct {
	hash    uint32 // of the number
	span    int32  // its place among the ranges
	product int32
}

// A candidate is two ranges, and how many unmatched rows they seem to share.
type candidate struct {
	a, b   *span
	shared int
}

func (m *market) allRanges() (ranges []*span) {
	for _, s := range m.sellers {
		for _, shelf := range s.allShelves() {
			if shelf.whole != nil {
				ranges = append(ranges, shelf.whole)
			}
			ranges = append(ranges, shelf.coded...)
		}
	}
	for i, r := range ranges {
		r.id = int32(i)
	}
	// A range with no brand needs a rule that could give it one.
	return slices.DeleteFunc(ranges, func(r *span) bool {
		if r.brand != "" || r.isAside && r.isBare() && r.place != rowplace.InNumber {
			return false
		}
		return r.settled || r.isAside && r.codeAt == beforeNumber && !r.isCodedSKU()
	})
}

func (m *market) findCandidates(ctx context.Context) ([]candidate, error) {
	if len(m.sellers) < 2 {
		return nil, nil
	}
	ranges := m.allRanges()
	largest := m.sellersBySize()[len(m.sellers)-1]
	isIndexed := func(s *span, r *row) bool {
		return s.seller != largest && !slices.Contains(m.sellersOf(r.product), largest)
	}
	seenIn := make([][]sighting, len(ranges))
	parallel.Each(len(ranges), func(at int) {
		s := ranges[at]
		for i := range s.rows {
			if len(s.rest(i)) >= minRest && isIndexed(s, &s.rows[i]) {
				seenIn[at] = append(seenIn[at], sighting{hashOf(s.rest(i)), int32(at), s.rows[i].product})
			}
		}
	})
	index := newSightings(seenIn)

	candidates := make([][]candidate, len(ranges))
	parallel.Each(len(ranges), func(at int) {
		s := ranges[at]
		counts := map[*span]int{}
		for i := 0; i < len(s.rows) && ctx.Err() == nil; i++ {
			r := &s.rows[i]
			for _, seen := range index.of(s.rest(i)) {
				other := ranges[seen.span]
				if seen.product == r.product || !mayBeOneLine(s, other) {
					continue
				}
				countedThere := other.id < s.id && isIndexed(s, r)
				if !countedThere && !m.oneSellerListsBoth(r.product, s.seller, seen.product, other.seller) {
					counts[other]++
				}
			}
		}
		for other, shared := range counts {
			if shared >= minShared || isPrefixWithinBrand(s, other) || isPrefixWithinBrand(other, s) || len(m.sellerSets) > 1 && s.seller == largest {
				candidates[at] = append(candidates[at], candidate{s, other, shared})
			}
		}
	})
	return mergeCandidates(slices.Concat(candidates...)), ctx.Err()
}

// mergeCandidates adds up the counts made from either side, and puts the pairs in a fixed order.
func mergeCandidates(candidates []candidate) []candidate {
	counts := map[[2]*span]int{}
	for _, c := range candidates {
		if c.b.id < c.a.id {
			c.a, c.b = c.b, c.a
		}
		counts[[2]*span{c.a, c.b}] += c.shared
	}
	candidates = candidates[:0]
	for _, pair := range slices.SortedFunc(maps.Keys(counts), func(x, y [2]*span) int {
		return cmp.Or(cmp.Compare(x[0].id, y[0].id), cmp.Compare(x[1].id, y[1].id))
	}) {
		candidates = append(candidates, candidate{pair[0], pair[1], counts[pair]})
	}
	return candidates
}

// sightings are a hash table that is built once.
type sightings struct {
	all    []sighting // slot by slot, and within one by hash
	starts []uint32   // where each slot starts, and where the last one ends
	shift  int
}

func hashOf(number string) uint32 {
	h := fnv.New32a()
	h.Write([]byte(number))
	return h.Sum32()
}

func newSightings(lists [][]sighting) *sightings {
	total := 0
	for _, list := range lists {
		total += len(list)
	}
	slotBits := bits.Len(uint(total))
	x := &sightings{all: make([]sighting, total), starts: make([]uint32, 1<<slotBits+1), shift: 32 - slotBits}
	// A counting sort: starts first holds each slot's end, and is walked back to its start.
	for _, list := range lists {
		for _, s := range list {
			x.starts[x.slotOf(s.hash)]++
		}
	}
	for slot := 1; slot < len(x.starts); slot++ {
		x.starts[slot] += x.starts[slot-1]
	}
	for _, list := range lists {
		for _, s := range list {
			x.starts[x.slotOf(s.hash)]--
			x.all[x.starts[x.slotOf(s.hash)]] = s
		}
	}
	parallel.Ranges(len(x.starts)-1, func(from, to int) {
		for slot := from; slot < to; slot++ {
			slices.SortFunc(x.all[x.starts[slot]:x.starts[slot+1]], func(a, b sighting) int { return cmp.Compare(a.hash, b.hash) })
		}
	})
	return x
}

func (x *sightings) slotOf(hash uint32) uint32 {
	const scatter = 0x9e3779b1
	return hash * scatter >> x.shift
}

// of returns none for a crowded number.
func (x *sightings) of(number string) []sighting {
	hash := hashOf(number)
	slot := x.slotOf(hash)
	found := x.all[x.starts[slot]:x.starts[slot+1]]
	found = found[sort.Search(len(found), func(i int) bool { return found[i].hash >= hash }):]
	found = found[:sort.Search(len(found), func(i int) bool { return found[i].hash > hash })]
	if len(found) > crowded {
		return nil
	}
	return found
}
