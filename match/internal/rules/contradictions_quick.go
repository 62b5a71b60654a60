package rules

import (
	"math"

	"github.com/partmatch/partmatch/match/internal/group"
)

// mayContradict only saves time. It looks at each row once, and is false where contradict would be for every pair.
func mayContradict(rows []*Row) bool {
	if len(rows) == 2 { // which is one pair
		return true
	}
	cheapest, dearest := math.Inf(1), math.Inf(-1)
	barcoded := 0
	for _, row := range rows {
		if row.isWorkedOut() || row.Scope.Habits().PriceLevel != 0 {
			return true
		}
		if row.priced {
			cheapest, dearest = min(cheapest, row.priceStep), max(dearest, row.priceStep)
		}
		if row.Barcoded {
			barcoded++
		}
	}
	haveOneNumber := rows[0].isNumbered() && group.AllSame(rows, func(r *Row) string { return r.core })
	haveOneTitle := group.AllSame(rows, func(r *Row) string { return r.title })
	return dearest-cheapest > farSteps || barcoded > 1 && !haveOneNumber || !haveOneTitle && !group.AllSame(rows, (*Row).goods)
}
