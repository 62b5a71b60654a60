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
	mergedInto *product
	barcoded   bool   // some row of it has a barcode that counts
	apartFrom  []*Row // rows that a person has called different from one of its own
}

func startProducts(rows []*Row) {
	for _, row := range rows {
		row.own = product{barcoded: row.Barcoded}
	}
}

// product returns the product that the row is in now.
func (r *Row) product() *product { return r.own.current() }

func (p *product) current() *product {
	for p.mergedInto != nil {
		p.mergedInto = cmp.Or(p.mergedInto.mergedInto, p.mergedInto) // which halves the next walk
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
}

// A member is a row among others that some evidence calls one part.
type member struct {
	*Row
	form     string // what must be equal, beside the condition
	letter   byte   // its final letter, if that means remanufactured
	evidence Link   // what its barcode is worth
	follows  *Row   // for an onlooker, the row whose number it takes
}

func inRowOrder(a, b member) int { return cmp.Compare(a.Place, b.Place) }

// sortByForm puts side by side the members that agree, in the order of their rows.
func sortByForm(members []member) { slices.SortFunc(members, compareMembers) }

func compareMembers(a, b member) int {
	return cmp.Or(cmp.Compare(a.Condition, b.Condition), strings.Compare(a.form, b.form), inRowOrder(a, b))
}

func agree(a, b *member) bool { return a.Condition == b.Condition && a.form == b.form }

func byProduct(members []member) iter.Seq[[]member] { return group.By(members, member.product) }

// sellers is a set that answers just one question.
type sellers struct {
	first         int
	some, several bool
}

func (s *sellers) add(seller int) {
	s.several = s.hasOtherThan(seller)
	if !s.some {
		s.first, s.some = seller, true
	}
}

func (s *sellers) hasOtherThan(seller int) bool { return s.several || s.some && s.first != seller }
