package learn

import (
	"cmp"
	"context"
	"hash/fnv"
	"maps"
	"slices"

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
	span *span
	row  *row
	next int32 // plus one: an earlier sighting of this number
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
	index := sightings{latest: map[uint32]int32{}}
	for _, s := range ranges {
		for i := range s.rows {
			if len(s.rest(i)) >= minRest && isIndexed(s, &s.rows[i]) {
				index.add(s, i)
			}
		}
	}

	candidates := make([][]candidate, len(ranges))
	parallel.Each(len(ranges), func(at int) {
		s := ranges[at]
		counts := map[*span]int{}
		var seen []*sighting
		for i := 0; i < len(s.rows) && ctx.Err() == nil; i++ {
			r := &s.rows[i]
			seen = index.of(seen[:0], s.rest(i))
			for _, other := range seen {
				countedThere := other.span.id < s.id && isIndexed(s, r)
				if mayBeOneLine(s, other.span) && !countedThere && other.row.product != r.product &&
					!m.oneSellerListsBoth(r, s.seller, other.row, other.span.seller) {
					counts[other.span]++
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

type sightings struct {
	all    []sighting
	latest map[uint32]int32 // by the number's hash, plus one
}

func hashOf(number string) uint32 {
	h := fnv.New32a()
	h.Write([]byte(number))
	return h.Sum32()
}

func (x *sightings) add(s *span, i int) {
	key := hashOf(s.rest(i))
	x.all = append(x.all, sighting{s, &s.rows[i], x.latest[key]})
	x.latest[key] = int32(len(x.all))
}

func (x *sightings) of(dst []*sighting, number string) []*sighting {
	for at := x.latest[hashOf(number)]; at != 0; at = x.all[at-1].next {
		if len(dst) == crowded {
			return dst[:0]
		}
		dst = append(dst, &x.all[at-1])
	}
	return dst
}
