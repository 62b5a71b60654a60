package rules

import "slices"

// "Different" holds through any chain of links, and wins a contradiction. "Same" overrides
// differing barcodes, but never joins different conditions.

// A Decision is a person's verdict on two rows.
type Decision struct {
	A, B *Row
	Same bool
	// Objection is set if the decision could not be obeyed.
	Objection Objection
}

// An Objection is why "same" was not obeyed.
type Objection uint8

// The objections.
const (
	ConditionsDiffer Objection = iota + 1
	Contradicted
)

// applyDecisions comes before any other link, so that none can get in a decision's way.
func applyDecisions(decisions []Decision) {
	for _, d := range decisions {
		if !d.Same {
			d.A.product().apartFrom = append(d.A.product().apartFrom, d.B)
			d.B.product().apartFrom = append(d.B.product().apartFrom, d.A)
		}
	}
	for i, d := range decisions {
		switch {
		case !d.Same:
		case d.A.Condition != d.B.Condition:
			decisions[i].Objection = ConditionsDiffer
		case decidedApart(d.A.product(), d.B.product()):
			decisions[i].Objection = Contradicted
		default:
			merge(d.A.product(), d.B.product())
			d.A.linkBy(ByDecision)
			d.B.linkBy(ByDecision)
		}
	}
}

func decidedApart(a, b *product) bool {
	a, b = a.current(), b.current()
	if len(a.apartFrom) > len(b.apartFrom) {
		a, b = b, a // either list will do
	}
	return slices.ContainsFunc(a.apartFrom, func(r *Row) bool { return r.product() == b })
}
