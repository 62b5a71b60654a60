package batch

import (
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
func (b *Batch) Matched(i uint32) (m Matched) {
	b.Load(i, &m)
	return m
}

// Load is Matched, with no copy.
func (b *Batch) Load(i uint32, m *Matched) {
	r := b.resultAt(i)
	m.Row, m.Outcome, m.given = b.Row(i), r.Outcome, nil
	if r.hasGiven {
		m.given = &r.given
	}
}

// Settled returns what the rules made of the row.
func (m *Matched) Settled() rules.Settled {
	return rules.Settled{Outcome: m.Outcome, Stated: &m.Scope, Given: m.given}
}

// Identity returns the brand under which the row was read.
func (m *Matched) Identity() rules.Identity { return m.Settled().Identity(m.Brand) }

// ReadUnder is Identity().Scope.
func (m *Matched) ReadUnder() normalize.Scope {
	if m.given != nil {
		return m.given.Scope
	}
	return m.Scope
}

// BrandKey is that of its Identity.
func (m *Matched) BrandKey() string {
	if m.given != nil {
		return m.given.BrandKey()
	}
	return m.Scope.Brand()
}

// IsBrandless is that of its Identity.
func (m *Matched) IsBrandless() bool { return m.given != nil && m.given.IsBrandless() }

// AppendNumber appends the row's number at its coarsest, with a final letter that is no marker.
func (m *Matched) AppendNumber(dst []byte) []byte {
	number, _ := rules.CutFloatTail(m.Cell().Number)
	dst, marker := m.ReadUnder().AppendForm(dst, number, normalize.IgnoreMarks)
	if marker.Letter != 0 && !m.LetterCounts {
		dst = append(dst, marker.Letter)
	}
	return dst
}

// Cell returns the row's number, wherever the supplier wrote it, and any pack size that counts.
func (m *Matched) Cell() normalize.Cell {
	if !m.IsReadOut() && !m.PackInTitle { // as nearly all are, which spares them the look at their texts
		return normalize.Cell{Number: m.MPN()}
	}
	return m.Settled().Cell(rules.Texts{SKU: m.SKU(), MPN: m.MPN(), SecondMPN: m.SecondMPN(), Title: m.Title()})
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
