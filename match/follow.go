package match

import (
	"iter"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match/internal/partition"
)

// A store is offers in memory, under their own link keys. T names one of them.
type store[T comparable] struct {
	linker  *Linker
	holders func(LinkKey) []T // may give a few too many
	keysOf  func(T) ownKeys
	unpack  func(T, *feed.Row)
	// isLeaving is true for an offer that is being replaced or removed.
	isLeaving func(T) bool
}

// follow returns the offers that a change under some keys can bear on, and the junk keys at which it stopped.
func (s store[T]) follow(keys []LinkKey) (reached []T, junk []LinkKey) {
	holders := func(key LinkKey) []T {
		all := s.holders(key)
		if len(all) > crowdedKey && s.linker.IsJunk(key, s.sample(all)) {
			junk = append(junk, key)
			return nil
		}
		return all
	}
	var scratch []LinkKey
	keysOf := func(offer T) []LinkKey {
		scratch = s.linker.decisions.appendPartners(scratch[:0], s.keysOf(offer).links)
		return scratch
	}
	reached = partition.Follow(keys, holders, keysOf)
	return reached, junk
}

// crowdedKey is how many holders a key may have before it is worth asking whether it is junk.
const crowdedKey = 32

// sample returns some of the holders that stay. What they show held before the change, and holds after it.
func (s store[T]) sample(holders []T) (rows []feed.Row) {
	for _, offer := range holders {
		if len(rows) == crowdedKey {
			break
		}
		if !s.isLeaving(offer) {
			rows = append(rows, feed.Row{})
			s.unpack(offer, &rows[len(rows)-1])
		}
	}
	return rows
}

func (s store[T]) rows(offers []T) iter.Seq2[feed.Row, error] {
	return func(yield func(feed.Row, error) bool) {
		var row feed.Row
		for _, offer := range offers {
			s.unpack(offer, &row)
			if !yield(row, nil) {
				return
			}
		}
	}
}
