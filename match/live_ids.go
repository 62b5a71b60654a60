package match

import (
	"iter"
	"maps"
	"slices"
)

// A memory is what a Live catalog knows of ids and offers that are gone.
type memory struct {
	ids    map[string]Assignment
	byPart map[uint64][]string // those ids
	offers map[Ref]Assignment
}

func newMemory() memory {
	return memory{ids: map[string]Assignment{}, byPart: map[uint64][]string{}, offers: map[Ref]Assignment{}}
}

// remember takes in what a catalog's KeepIDs found to be gone.
func (l *Live) remember(c *Catalog) {
	for id, entry := range c.ended.get(c.findEnded) {
		part := partHash(l.linker.rules, entry.Supplier, entry.Part)
		if part != 0 && !slices.Contains(l.memory.byPart[part], id) {
			l.memory.byPart[part] = append(l.memory.byPart[part], id)
		}
		l.memory.ids[id] = entry
	}
	for _, a := range c.past.offers {
		l.memory.offers[a.Ref] = a
	}
}

// recall returns what is known of the ended ids that the products of c might take up again.
func (l *Live) recall(c *Catalog) (found []Assignment) {
	if len(l.memory.ids) == 0 {
		return nil
	}
	wanted := map[string]bool{}
	for product := range c.Len() {
		for _, part := range c.partHashes(uint32(product)) {
			for _, id := range l.memory.byPart[part] {
				wanted[id] = true
			}
		}
		for _, row := range c.rowsOf(product) {
			if a, wasListed := l.memory.offers[c.refOf(row)]; wasListed && l.products[a.Product] == nil {
				found = append(found, a)
				wanted[a.Product] = true
			}
		}
	}
	for _, id := range slices.Sorted(maps.Keys(wanted)) {
		if entry, hasEnded := l.memory.ids[id]; hasEnded {
			found = append(found, entry)
		}
	}
	return found
}

// Successor is [Catalog.Successor] on the present state.
func (l *Live) Successor(id string) string {
	l.state.RLock()
	defer l.state.RUnlock()
	return followSuccessors(l.memory.ids, id)
}

// ledgerOf yields the entries of some products, and then more.
func ledgerOf(products []*liveProduct, more []Assignment) iter.Seq2[Assignment, error] {
	return func(yield func(Assignment, error) bool) {
		for _, p := range products {
			if !yield(p.entry, nil) {
				return
			}
			for i := range p.rows {
				if !yield(Assignment{Ref: p.ref(i), Product: p.id(), Part: partOf(p.rows[i])}, nil) {
					return
				}
			}
		}
		Assignments(more...)(yield)
	}
}
