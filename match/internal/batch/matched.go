package batch

import (
	"github.com/partmatch/partmatch/match/internal/group"
	"github.com/partmatch/partmatch/match/internal/rows"
	"github.com/partmatch/partmatch/match/internal/rules"
	"github.com/partmatch/partmatch/normalize"
)

// A Matched is a row with what the rules made of it. It does not keep its batch in memory.
type Matched struct {
	rows.Row
	rules.Outcome
	given *rules.Identity // nil for the one that its supplier stated
}

// Matched returns a row by its index.
func (b *Batch) Matched(i uint32) Matched {
	r := b.results[i]
	return Matched{b.Row(i), r.Outcome, b.identities.get(r.identity)}
}

// Identity returns the brand under which the row was read.
func (m *Matched) Identity() rules.Identity {
	if m.given != nil {
		return *m.given
	}
	return rules.Identity{Brand: m.Brand, Scope: m.Scope}
}

// ReadAhead is for a caller that goes through sets of rows in order, and has come to one. Now and
// then it prefetches the rows of the next few. The result only keeps the compiler from dropping the reads.
//
//go:noinline
func (b *Batch) ReadAhead(sets *group.Sets, set uint32) (unused byte) {
	const span = 128
	if set%span != 0 {
		return 0
	}
	rows := sets.Span(set, span)
	for _, i := range rows {
		unused += byte(b.results[i].Link)
	}
	return unused + b.Prefetch(rows)
}

// Cell returns the row's number, wherever the supplier wrote it, and any pack size that counts.
func (m *Matched) Cell() normalize.Cell {
	cell := normalize.Cell{Number: m.MPN()}
	if m.IsReadOut() {
		cell = m.Identity().Scope.ReadCell(m.numberText())
	}
	if m.PackInTitle {
		cell.Pack = rules.PackInTitle(m.Title())
	}
	return cell
}

// IsAsStated is true if the row has the very number and brand that its supplier stated.
func (m *Matched) IsAsStated() bool {
	return m.given == nil && !m.IsReadOut() && rules.IsNamed(m.Scope.Brand())
}

// IsReadOut is false if the row's number is just what its supplier stated.
func (m *Matched) IsReadOut() bool { return m.InCell || m.NumberFrom != normalize.InNumber }

func (m *Matched) numberText() string {
	switch m.NumberFrom {
	case normalize.InSecondMPN:
		return m.SecondMPN()
	case normalize.InSKU:
		return rules.NumberInSKU(m.Identity().Scope, m.SKU(), m.MPN())
	case normalize.InTitle:
		return m.InTitle.Of(m.Title())
	}
	return m.MPN()
}

// UnitCost returns the cost of one unit in millionths of the Currency, or 0 if there is none.
func (m *Matched) UnitCost() float64 {
	if m.UnsizedCase {
		return 0
	}
	cost, pack := m.Cost()
	if m.Unit.Measure() != "" { // it cannot be compared with that of a piece
		return 0
	}
	return float64(cost) / float64(rules.Units(pack, m.Cell().Pack))
}
