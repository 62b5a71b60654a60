package match

import (
	"slices"
	"sync"

	"github.com/partmatch/partmatch/normalize"
)

// This file only saves Merge time.

// spareMergers are used again: a merger's rows are half of the memory that a request takes, and no part of its answer.
var spareMergers = sync.Pool{New: func() any { return new(merger) }}

func newMerger(request Request, items int) *merger {
	m := spareMergers.Get().(*merger)
	m.Request, m.offers, m.rows = request, make([]Offer, items), slices.Grow(m.rows, items)[:items]
	m.unruled = request.Normalizer.For("", "")
	return m
}

// release forgets all of the request.
func (m *merger) release() {
	clear(m.rows)
	*m = merger{rows: m.rows[:0]}
	spareMergers.Put(m)
}

type brandScope struct {
	brand string
	normalize.Scope
}

// scope remembers those of one supplier, since its rows come together, and have few brands.
// Suppliers that have no rules of their own count as one.
func (m *merger) scope(supplier, brand string) normalize.Scope {
	const remembered = 8
	if supplier != m.supplier {
		hasRules := m.Normalizer.For(supplier, "") != m.unruled
		if hasRules || m.hasRules {
			m.scopes = m.scopes[:0]
		}
		m.supplier, m.hasRules = supplier, hasRules
	}
	for i := range m.scopes {
		if m.scopes[i].brand == brand {
			return m.scopes[i].Scope
		}
	}
	scope := m.Normalizer.For(supplier, brand)
	m.scopes = append(m.scopes[:len(m.scopes)%remembered], brandScope{brand, scope})
	return scope
}
