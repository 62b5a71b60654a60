package match

import (
	"slices"

	"github.com/partmatch/partmatch/match/internal/batch"
	"github.com/partmatch/partmatch/match/internal/rules"
)

// A decision outlasts the offer that it was made against: it then holds against the other offers
// of that brand and number, its heirs. Taking an offer out holds against them from the start.

// A bequest is a decision on one row, and the heirs of a part.
type bequest struct {
	index  int // of the decision
	row    uint32
	part   rules.Part
	isSure bool // the part is on record, or its offer is still listed
}

// placeDecisions finds each decision's rows, and notes the decisions that have none.
func (c *Catalog) placeDecisions() (placed []batch.Decision) {
	byKey := c.rowsNamedByPairs()
	var bequests []bequest
	unplaced := map[int]bool{}
	for i, d := range c.opts.Decisions {
		a, b := c.sidesOf(d, byKey)
		if a.found && b.found && a.row != b.row {
			placed = append(placed, between(a.row, b.row, d, i))
		} else {
			unplaced[i] = true
		}
		if left, ok := c.bequestOf(d, a, b); ok {
			left.index = i
			bequests = append(bequests, left)
		}
	}
	heirs := c.rowsWithParts(bequests)
	direct := placed
	for _, left := range bequests {
		more := c.placeBequest(left, heirs[left.part], direct)
		placed = append(placed, more...)
		if len(more) > 0 && left.isSure {
			delete(unplaced, left.index)
		}
	}
	for i, d := range c.opts.Decisions {
		if unplaced[i] {
			c.problems = append(c.problems, DecisionProblem{d, ErrUnknownOffer})
		}
	}
	return placed
}

func between(a, b uint32, d Decision, index int) batch.Decision {
	return batch.Decision{A: min(a, b), B: max(a, b), Same: d.Same, Index: index}
}

type side struct {
	row   uint32
	found bool
}

func (c *Catalog) sidesOf(d Decision, byKey map[LinkKey]uint32) (a, b side) {
	if d.Pair == "" {
		a.row, a.found = c.find(d.A)
		b.row, b.found = c.find(d.B)
		return a, b
	}
	keys, isID := d.offerKeys()
	if !isID {
		return a, b
	}
	a.row, a.found = byKey[keys[0]]
	b.row, b.found = byKey[keys[1]]
	// A pair id has no order, so where the SKUs were altered the suppliers must tell which is which.
	isOf := func(s side, ref Ref) bool { return s.found && c.batch.Row(s.row).Supplier == ref.Supplier }
	if d.A.Supplier != d.B.Supplier && (isOf(a, d.B) || isOf(b, d.A)) {
		return b, a
	}
	return a, b
}

func (c *Catalog) bequestOf(d Decision, a, b side) (bequest, bool) {
	switch {
	case a.found && b.found:
		return bequest{row: a.row, part: c.partAt(b.row), isSure: true}, d.Out && !d.Same && a.row != b.row
	case a.found:
		return c.bequestTo(a.row, d, d.B.Supplier, d.PartB)
	case b.found && !d.Out:
		return c.bequestTo(b.row, d, d.A.Supplier, d.PartA)
	}
	return bequest{}, false
}

// bequestTo is for a decision whose other offer is gone.
func (c *Catalog) bequestTo(row uint32, d Decision, supplier string, gone Part) (bequest, bool) {
	if gone.MPN != "" {
		return bequest{row: row, part: c.rules.PartAsWritten(supplier, gone.Brand, gone.MPN), isSure: true}, true
	}
	// With nothing on record, a "different" that was typed from scratch most likely undid a merge.
	return bequest{row: row, part: c.partAt(row)}, !d.Same && d.Pair == ""
}

func (c *Catalog) partAt(i uint32) rules.Part {
	row := c.batch.Matched(i)
	return rules.PartOf(row.Identity(), row.Cell().Number)
}

func (c *Catalog) rowsWithParts(bequests []bequest) map[rules.Part][]uint32 {
	found := map[rules.Part][]uint32{}
	for _, b := range bequests {
		if b.part.Brand != "" && b.part.Number != "" {
			found[b.part] = nil
		}
	}
	for row := uint32(0); len(found) > 0 && int(row) < c.batch.Len(); row++ {
		part := c.partAt(row)
		if rows, isWanted := found[part]; isWanted {
			found[part] = append(rows, row)
		}
	}
	return found
}

func (c *Catalog) placeBequest(left bequest, heirs []uint32, direct []batch.Decision) (placed []batch.Decision) {
	d := c.opts.Decisions[left.index]
	for _, heir := range heirs {
		if heir == left.row {
			continue
		}
		next := between(left.row, heir, d, left.index)
		isOverruled := slices.ContainsFunc(direct, func(other batch.Decision) bool {
			return other.A == next.A && other.B == next.B && other.Same != d.Same
		})
		switch { // what a person said of these very offers comes first
		case !isOverruled:
			placed = append(placed, next)
		case !d.Same:
			return nil
		}
	}
	if d.Same { // one link is enough, and the heirs may not all be one product
		return placed[:min(len(placed), 1)]
	}
	return placed
}

// rowsNamedByPairs finds the offers that decisions name by a pair id.
func (c *Catalog) rowsNamedByPairs() map[LinkKey]uint32 {
	wanted := map[LinkKey]bool{}
	for _, d := range c.opts.Decisions {
		if keys, isID := d.offerKeys(); isID && d.Pair != "" {
			wanted[keys[0]], wanted[keys[1]] = true, true
		}
	}
	if len(wanted) == 0 {
		return nil
	}
	found := map[LinkKey]uint32{}
	note := func(ref Ref, row uint32) {
		if key := ref.LinkKey(); wanted[key] {
			found[key] = row
		}
	}
	for ref, row := range c.formerRefs.get(c.findFormerRefs) {
		note(ref, row)
	}
	for row := range uint32(c.batch.Len()) { // a present SKU overrides a former one
		note(c.refOf(row), row)
	}
	return found
}

func (c *Catalog) noteObjections() {
	causes := map[rules.Objection]error{rules.ConditionsDiffer: ErrConditions, rules.Contradicted: ErrContradiction}
	for _, d := range c.batch.Decisions {
		if cause := causes[d.Objection]; cause != nil {
			c.problems = append(c.problems, DecisionProblem{c.opts.Decisions[d.Index], cause})
		}
	}
}
