package match

import (
	"iter"
)

// A Plan cuts a change into batches of whole components, for a caller that stores link keys.
// Add each changed offer with its old and new keys. Then add the stored holders of the keys from
// [Plan.Unfollowed], until it gives none. A Plan holds only the names and keys of what it reaches.
//
// The zero value is ready. It is for one goroutine.
type Plan struct {
	graph  linkGraph
	nodes  map[LinkKey]uint32 // of the offers, by their own keys
	offers map[uint32]Ref     // by their nodes
}

// Add files an offer under keys, and reports whether it is new to the plan. It may be added again, with more.
func (p *Plan) Add(offer Ref, keys ...LinkKey) (isNew bool) {
	if p.nodes == nil {
		p.nodes, p.offers = map[LinkKey]uint32{}, map[uint32]Ref{}
	}
	node, known := p.nodes[offer.linkKey()]
	if !known {
		node = p.graph.newNode()
		p.nodes[offer.linkKey()], p.offers[node] = node, offer
	}
	for _, key := range keys {
		p.graph.tie(node, key)
	}
	return !known
}

// Unfollowed returns the keys that have come up since its last call.
func (p *Plan) Unfollowed() []LinkKey { return p.graph.takeWaiting() }

// Cut says that a key connects nothing: see [Linker.IsJunk].
func (p *Plan) Cut(key LinkKey) { p.graph.junk = append(p.graph.junk, key) }

// Batches yields the offers in lots of about a size. No component is split, however large.
func (p *Plan) Batches(size int) iter.Seq[[]Ref] {
	return func(yield func([]Ref) bool) {
		components := p.graph.components()
		var batch []Ref
		for c := range components.Len() {
			for _, node := range components.Members(uint32(c)) {
				if offer, isOffer := p.offers[node]; isOffer {
					batch = append(batch, offer)
				}
			}
			isLast := c == components.Len()-1
			if len(batch) == 0 || len(batch) < size && !isLast {
				continue
			}
			if !yield(batch) {
				return
			}
			batch = nil
		}
	}
}
