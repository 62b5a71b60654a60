package rules

import (
	"github.com/partmatch/partmatch/feed"
)

// A Part is a brand and a number, as they are compared. It outlives any one offer, so decisions and ids hold on to it.
type Part struct{ Brand, Number string }

// PartOf takes a number as it stands in its cell or title.
func PartOf(identity Identity, number string) Part {
	return Part{identity.Scope.Brand(), numberIn(identity.Scope, number)}
}

// PartAsWritten returns the part that a supplier means by a brand and a number.
func (rules *Rules) PartAsWritten(supplier, brand, number string) Part {
	scope := rules.Scope(supplier, brand)
	if scope.Brand() != "" { // there is no brand to look for
		return PartOf(Identity{brand, scope}, number)
	}
	var row Row
	rules.Read(&row, &feed.Row{Supplier: supplier, Brand: brand, MPN: number}, scope)
	return PartOf(row.Identity, number)
}

// IsKnown is false where nothing tells this part from others.
func (p Part) IsKnown() bool {
	return p.Brand != "" && p.Number != "" || Distinctiveness(p.Number) >= distinctiveAlone
}
