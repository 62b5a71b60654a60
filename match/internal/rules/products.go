package rules

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/partmatch/partmatch/match/internal/group"
)

// A product is rows that have been joined so far. Each row starts as one of its own.
type product struct {
	mergedInto  *product
	barcoded    bool   // some row of it has a barcode that counts
	gathered    bool   // only within rowsOfProducts
	apartFrom   []*Row // rows that a person has called different from one of its own
	first, last *Row   // its rows, which Row.next leads through
}

func startProducts(rows []*Row) {
	for _, row := range rows {
		row.own = product{barcoded: row.Barcoded, first: row, last: row}
	}
}

// product returns the product that the row is in now.
func (r *Row) product() *product { return r.own.current() }

func (p *product) current() *product {
	for p.mergedInto != nil {
		if further := p.mergedInto.mergedInto; further != nil {
			p.mergedInto = further // which halves the next walk
		}
		p = p.mergedInto
	}
	return p
}

func merge(a, b *product) {
	a, b = a.current(), b.current()
	if a == b {
		return
	}
	if len(a.apartFrom) < len(b.apartFrom) {
		a, b = b, a
	}
	b.mergedInto = a
	a.barcoded = a.barcoded || b.barcoded
	a.apartFrom = append(a.apartFrom, b.apartFrom...)
	a.last.next = b.first
	a.last = b.last
}

// rowsOfProducts returns all the rows of the products that members are in. The result lasts until the next call.
func (c *component) rowsOfProducts(members []member) []*Row {
	rows := slices.Grow(c.gathered[:0], len(members))
	for i := range members {
		if p := members[i].product(); !p.gathered {
			p.gathered = true
			for row := p.first; row != nil; row = row.next {
				rows = append(rows, row)
			}
		}
	}
	for _, m := range members {
		m.product().gathered = false
	}
	c.gathered = rows
	return rows
}

// A member is a row among others that some evidence calls one part.
type member struct {
	*Row
	form     string // what must be equal, beside the condition
	letter   byte   // its final letter, if that means remanufactured
	evidence Link   // what its barcode is worth
	follows  *Row   // for a follower, the row whose number it takes
}

// blankMembers returns so many. They last until the next call.
func (c *component) blankMembers(count int) []member {
	c.members = append(c.members[:0], make([]member, count)...)
	return c.members
}

func inRowOrder(a, b member) int { return cmp.Compare(a.Place, b.Place) }

// sortByForm puts side by side the members that agree, in the order of their rows.
func sortByForm(members []member) {
	if !slices.IsSortedFunc(members, compareMembers) && !sortFewForms(members) {
		slices.SortFunc(members, compareMembers)
	}
}

func compareMembers(a, b member) int {
	switch {
	case a.Condition != b.Condition:
		return cmp.Compare(a.Condition, b.Condition)
	case a.form != b.form:
		return strings.Compare(a.form, b.form)
	}
	return inRowOrder(a, b)
}

func agree(a, b *member) bool { return a.Condition == b.Condition && a.form == b.form }

func byProduct(members []member) iter.Seq[[]member] { return group.By(members, member.product) }

// claims keeps the strongest link that some rows can give, and the strongest of any other supplier than that one's.
type claims struct {
	best, second Link
	bestSeller   int
}

func (c *claims) add(seller int, claim Link) {
	switch {
	case c.best != NoLink && seller == c.bestSeller:
		c.best = min(c.best, claim)
	case c.best == NoLink || claim < c.best:
		*c = claims{best: claim, second: c.best, bestSeller: seller}
	case c.second == NoLink || claim < c.second:
		c.second = claim
	}
}

// grade gives each member of one product a link as strong as the weaker of two suppliers' claims:
// its own, and the best of any other.
func grade(joined []member, claim func(member) Link) {
	var all claims
	for _, m := range joined {
		all.add(m.Seller, claim(m))
	}
	for _, m := range joined {
		others := all.best
		if m.Seller == all.bestSeller {
			others = all.second
		}
		if others != NoLink {
			m.linkBy(weaker(claim(m), others))
		}
	}
}
