package rules

import (
	"github.com/partmatch/partmatch/match/internal/group"
	"github.com/partmatch/partmatch/normalize"
)

// A family is the rows of one brand whose numbers agree at the coarsest step, a final letter aside:
// 123, 123X and 123L each bear on how the others are read. All that numbers decide is decided
// within one family.

type familyName struct{ number, brand string }

func familyOf[T text](core T) T {
	last := len(core) - 1
	if last > 0 && isLetter(core[last]) && isDigit(core[last-1]) {
		return core[:last]
	}
	return core
}

func (r *Row) family() familyName { return familyName{familyOf(r.core), r.BrandKey()} }

// familiesOf returns the families that have several rows.
func familiesOf(all []*Row) (families [][]*Row) {
	rows := group.Where(all, func(r *Row) bool { return r.isNumbered() && r.BrandKey() != "" })
	if !hasCodedRow(rows) {
		for family := range group.By(rows, (*Row).family) {
			families = appendIfSeveral(families, family)
		}
		return families
	}
	// Rows that agree as written are one family too.
	kin := group.NewForest(len(all))
	for _, way := range allReadings {
		name := func(r *Row) familyName {
			core, _ := r.form(way, normalize.IgnoreMarks)
			return familyName{familyOf(core), r.BrandKey()}
		}
		for family := range group.By(rows, name) {
			for _, row := range family {
				kin.Unite(uint32(family[0].Place), uint32(row.Place))
			}
		}
	}
	for family := range group.By(rows, func(r *Row) uint32 { return kin.Root(uint32(r.Place)) }) {
		families = appendIfSeveral(families, family)
	}
	return families
}

func appendIfSeveral(families [][]*Row, family []*Row) [][]*Row {
	if len(family) < 2 {
		return families
	}
	return append(families, family)
}
