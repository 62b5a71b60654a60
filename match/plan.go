package match

import (
	"iter"

	"github.com/partmatch/partmatch/match/internal/group"
)

// A Plan cuts a change into batches of whole components, for a caller that stores link keys.
// Add each changed offer with its old and new keys. Then add the stored holders of the keys from
// [Plan.Unfollowed], until it gives none. A Plan holds only the names and keys of what it reaches.
//
// The zero value is ready. It is for one goroutine.
type Plan struct {
	offers  []Ref
	places  map[LinkKey]uint32 // in offers, by their own keys
	holders map[LinkKey]uint32 // the first offer that was added with each key
	ties    []tie
	waiting []LinkKey
	cut     map[LinkKey]bool
}

// A tie is an offer with a key that another had first.
type tie struct {
	key   LinkKey
	offer uint32
}

// Add files an offer under keys, and reports whether it is new to the plan. It may be added again, with more.
func (p *Plan) Add(offer Ref, keys ...LinkKey) (isNew bool) {
	if p.places == nil {
		p.places, p.holders = map[LinkKey]uint32{}, map[LinkKey]uint32{}
	}
	place, known := p.places[offer.LinkKey()]
	if !known {
		place = uint32(len(p.offers))
		p.places[offer.LinkKey()] = place
		p.offers = append(p.offers, offer)
	}
	for _, key := range keys {
		first, isHeld := p.holders[key]
		switch {
		case !isHeld:
			p.holders[key] = place
			p.waiting = append(p.waiting, key)
		case first != place:
			p.ties = append(p.ties, tie{key, place})
		}
	}
	return !known
}

// Unfollowed returns the keys that have come up since its last call.
func (p *Plan) Unfollowed() []LinkKey {
	keys := p.waiting
	p.waiting = nil
	return keys
}

// Cut says that a key connects nothing: see [Linker.IsJunk].
func (p *Plan) Cut(key LinkKey) {
	if p.cut == nil {
		p.cut = map[LinkKey]bool{}
	}
	p.cut[key] = true
}

// Batches yields the offers in lots of about a size. No component is split, however large.
func (p *Plan) Batches(size int) iter.Seq[[]Ref] {
	return func(yield func([]Ref) bool) {
		components := p.components()
		var batch []Ref
		for c := range components.Len() {
			for _, place := range components.Members(uint32(c)) {
				batch = append(batch, p.offers[place])
			}
			if len(batch) < size && c < components.Len()-1 {
				continue
			}
			if !yield(batch) {
				return
			}
			batch = nil
		}
	}
}

func (p *Plan) components() group.Sets {
	forest := group.NewForest(len(p.offers))
	for _, t := range p.ties {
		if !p.cut[t.key] {
			forest.Unite(p.holders[t.key], t.offer)
		}
	}
	return forest.Sets()
}
