package match

import (
	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match/internal/partition"
)

// A store is offers in memory, under their own link keys. T names one of them.
type store[T comparable] struct {
	linker  *Linker
	holders func(LinkKey) []T // may give a few too many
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
	var row feed.Row
	keysOf := func(offer T) []LinkKey {
		s.unpack(offer, &row)
		return s.linker.appendPartners(s.linker.ownKeys(&row), &row)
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

// staying returns the rows of the offers that are not leaving.
func (s store[T]) staying(offers []T) []feed.Row {
	rows := make([]feed.Row, 0, len(offers))
	for _, offer := range offers {
		if !s.isLeaving(offer) {
			rows = append(rows, feed.Row{})
			s.unpack(offer, &rows[len(rows)-1])
		}
	}
	return rows
}
