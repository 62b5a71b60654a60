package match

import (
	"slices"

	"github.com/partmatch/partmatch/match/internal/batch"
	"github.com/partmatch/partmatch/match/internal/rules"
)

// This file finds the rows that each decision is about. Each side of a decision is a Reference.
//
// A decision also outlasts the offer that it was made against: it then holds against the other offers
// of that brand and number, its heirs. Taking an offer out holds against them from the start.

// A side is one offer of a decision.
type side struct {
	Reference
	key LinkKey
	// rows has the offer, under its own SKU or a new one. It has several where they cannot be told apart, and none if it is gone.
	rows []uint32
	// isRecycled says that its SKU names another part now.
	isRecycled bool
}

func (s *side) isGone() bool { return len(s.rows) == 0 }

// hasLapsed is false for a part that has only moved on to a new SKU.
func (s *side) hasLapsed() bool { return s.isRecycled && s.isGone() }

// An absence is a decision on an offer that is gone, and a row.
type absence struct {
	gone Reference
	row  uint32
	same bool
}

// A placing is decisions while their rows are found.
type placing struct {
	*Catalog
	sides  [][2]side // by decision
	parts  partIndex
	placed []batch.Decision
	// direct has what people said of two very rows, the lower first.
	direct map[[2]uint32]verdicts
}

type verdicts struct{ same, different bool }

// placeDecisions also notes the decisions that have no rows.
func (c *Catalog) placeDecisions() []batch.Decision {
	if len(c.opts.Decisions) == 0 {
		return nil
	}
	p := placing{Catalog: c, parts: partIndex{}, direct: map[[2]uint32]verdicts{}}
	c.leftBehind = map[uint32][]uint32{}
	byKey := c.rowsNamedByPairs()
	for _, d := range c.opts.Decisions {
		p.sides = append(p.sides, c.sidesOf(d, byKey))
	}
	p.indexParts()
	p.followRenames()
	isPlaced := make([]bool, len(p.sides))
	for i := range p.sides {
		isPlaced[i] = p.placeDirectly(i)
	}
	heirs := map[inheritedDecision]bool{}
	for i, d := range c.opts.Decisions {
		isInherited := p.placeOnHeirs(i, heirs)
		switch {
		case p.sides[i][0].hasLapsed() || p.sides[i][1].hasLapsed():
			c.problems = append(c.problems, DecisionProblem{d, ErrLapsed})
		case !isPlaced[i] && !isInherited:
			c.problems = append(c.problems, DecisionProblem{d, ErrUnknownOffer})
		}
	}
	return p.placed
}

// sidesOf finds a decision's offers under their own SKUs.
func (c *Catalog) sidesOf(d Decision, byKey map[LinkKey]uint32) (sides [2]side) {
	keys, isID := d.offerKeys()
	var rows [2]*batch.Matched
	var places [2]uint32
	for i, ref := range d.References() {
		sides[i].Reference = ref
		row, found := byKey[keys[i]]
		if d.Pair == "" {
			row, found = c.find(ref.Ref)
		}
		if found && isID {
			rows[i], places[i] = new(c.batch.Matched(row)), row
		}
	}
	if d.hasReversed(rows) {
		slices.Reverse(rows[:])
		slices.Reverse(places[:])
		slices.Reverse(keys[:])
	}
	for i, row := range rows {
		sides[i].key = keys[i]
		if sides[i].isRecycled = row != nil && !sides[i].Part.isStillAt(row); row != nil && !sides[i].isRecycled {
			sides[i].rows = []uint32{places[i]}
		}
	}
	return sides
}

// hasReversed takes the rows of a decision's offerKeys. A pair id has no order, so where the SKUs were
// altered, the suppliers or else the parts must tell which is which.
func (d Decision) hasReversed(rows [2]*batch.Matched) bool {
	keys, _ := d.offerKeys()
	if keys[0] == d.A.linkKey() || keys[1] == d.B.linkKey() {
		return false
	}
	fits := func(row *batch.Matched, ref Reference) bool {
		return row != nil && row.Supplier == ref.Supplier && (d.A.Supplier != d.B.Supplier || ref.Part.isStillAt(row))
	}
	refs := d.References()
	return !fits(rows[0], refs[0]) && fits(rows[0], refs[1]) || !fits(rows[1], refs[1]) && fits(rows[1], refs[0])
}

func (p *placing) indexParts() {
	for i, sides := range p.sides {
		for own, s := range sides {
			other := &sides[1-own]
			if s.isGone() {
				p.parts.want(keyOfPart(p.rules, s.Reference))
			} else if p.opts.Decisions[i].Out && own == 1 || other.isGone() && other.Part.MPN == "" {
				p.parts.want(p.keyAt(s.rows[0]))
			}
		}
	}
	p.fillIndex(p.parts, func(uint32) bool { return true })
}

// followRenames passes over a row that a person has called different from the offer, since it cannot be that offer.
func (p *placing) followRenames() {
	type opposition struct {
		offer LinkKey
		row   uint32
	}
	isOpposed := map[opposition]bool{}
	for i, sides := range p.sides {
		for own, s := range sides {
			if other := sides[1-own]; s.isGone() && !other.isGone() && !p.opts.Decisions[i].Same {
				isOpposed[opposition{s.key, other.rows[0]}] = true
			}
		}
	}
	for i := range p.sides {
		for own := range p.sides[i] {
			s := &p.sides[i][own]
			if !s.isGone() {
				continue
			}
			rows := p.newNamesOf(s.Reference, p.parts[keyOfPart(p.rules, s.Reference)])
			rows = slices.DeleteFunc(rows, func(row uint32) bool { return isOpposed[opposition{s.key, row}] })
			if len(rows) == 1 || !p.opts.Decisions[i].Same { // in doubt, more is kept apart and nothing is joined
				s.rows = rows
			}
		}
	}
}

func between(a, b uint32) [2]uint32 { return [2]uint32{min(a, b), max(a, b)} }

func (p *placing) place(a, b uint32, index int, isInherited bool) {
	pair := between(a, b)
	p.placed = append(p.placed, batch.Decision{A: pair[0], B: pair[1], Same: p.opts.Decisions[index].Same, Index: index, IsInherited: isInherited})
}

func (p *placing) placeDirectly(index int) (isPlaced bool) {
	d := p.opts.Decisions[index]
	for _, a := range p.sides[index][0].rows {
		for _, b := range p.sides[index][1].rows {
			if a == b {
				continue
			}
			p.place(a, b, index, false)
			said := p.direct[between(a, b)]
			p.direct[between(a, b)] = verdicts{same: said.same || d.Same, different: said.different || !d.Same}
			if isPlaced = true; d.Out && !d.Same {
				p.leftBehind[a] = append(p.leftBehind[a], b)
			}
		}
	}
	return isPlaced
}

// An inheritedDecision is between one row and the heirs of a part.
type inheritedDecision struct {
	row  uint32
	part partKey
	same bool
}

// placeOnHeirs reports whether the decision holds against the heirs of a part that is on record.
// done has the "different" ones so far, since one take-out makes many that are equal.
func (p *placing) placeOnHeirs(index int, done map[inheritedDecision]bool) (holds bool) {
	d := p.opts.Decisions[index]
	own, other := &p.sides[index][0], &p.sides[index][1]
	if own.isGone() {
		own, other = other, own
	}
	for _, row := range own.rows {
		if other.isGone() && (!d.Same || !other.isRecycled) {
			p.absences = append(p.absences, absence{other.Reference, row, d.Same})
		}
		left, isOnRecord := p.inheritedDecisionOf(index, row, other)
		if left.part.Brand == "" || left.part.Number == "" {
			continue
		}
		hasHeirs, isDone := done[left]
		if !isDone || d.Same {
			hasHeirs = p.placeInherited(left, other.Reference, index)
			done[left] = hasHeirs
		}
		holds = holds || hasHeirs && isOnRecord
	}
	return holds
}

// inheritedDecisionOf returns one with no part for a decision that leaves nothing to heirs.
func (p *placing) inheritedDecisionOf(index int, row uint32, other *side) (left inheritedDecision, isOnRecord bool) {
	d := p.opts.Decisions[index]
	left = inheritedDecision{row: row, same: d.Same}
	switch {
	case !other.isGone():
		if d.Out && !d.Same && other.rows[0] != row {
			left.part = p.keyAt(other.rows[0])
		}
		return left, true
	case d.Out && p.sides[index][0].isGone(), d.Same && other.isRecycled:
		return left, false
	case other.Part.MPN != "":
		left.part = keyOfPart(p.rules, other.Reference)
		return left, true
	case !d.Same && d.Pair == "" && !other.Part.isPinned(): // typed from scratch, it most likely undid a merge
		left.part = p.keyAt(row)
	}
	return left, false
}

// placeInherited gives way to what a person said of the very offers.
func (p *placing) placeInherited(left inheritedDecision, gone Reference, index int) (hasHeirs bool) {
	heirs := slices.DeleteFunc(slices.Clone(p.parts[left.part]), func(heir uint32) bool { return heir == left.row })
	if !left.same && slices.ContainsFunc(heirs, func(heir uint32) bool { return p.direct[between(left.row, heir)].same }) {
		return false
	}
	for _, heir := range heirs {
		if !left.same {
			p.place(left.row, heir, index, true)
		} else if !p.direct[between(left.row, heir)].different && p.wouldJoin(gone, heir) {
			p.place(left.row, heir, index, true)
			return true // one link is enough, and the heirs may not all be one product
		}
	}
	return !left.same && len(heirs) > 0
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
		if key := ref.linkKey(); wanted[key] {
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
