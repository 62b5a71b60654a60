package review

import (
	"math/bits"

	"github.com/partmatch/partmatch/match/internal/parallel"
)

// firstPlaces returns, for each key, the first place that has it. One map of them all would miss the
// processor's cache at every step. So they are dealt into lots by a number that equal keys share.
func firstPlaces[K comparable](keys []K, numberOf func(K) uint32) []uint32 {
	const lotSize = 1 << 12
	type placed struct {
		key   K
		place uint32
	}
	lots := make([][]placed, 1<<bits.Len(uint(len(keys)/lotSize)))
	for place, key := range keys {
		lot := &lots[numberOf(key)&uint32(len(lots)-1)]
		if *lot == nil {
			*lot = make([]placed, 0, min(len(keys), lotSize))
		}
		*lot = append(*lot, placed{key, uint32(place)})
	}
	firsts := make([]uint32, len(keys))
	parallel.Workers(len(lots), func() func(int) {
		seen := map[K]uint32{}
		return func(lot int) {
			clear(seen)
			for _, p := range lots[lot] {
				first, isSeen := seen[p.key]
				if !isSeen {
					first, seen[p.key] = p.place, p.place
				}
				firsts[p.place] = first
			}
		}
	})
	return firsts
}
