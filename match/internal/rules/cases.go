package rules

import "slices"

// A case code is not its unit's code. A row with only a case code and no stated pack links by
// that code alone, and has no unit cost among offers of units.

func (r *Row) isCaseOnly() bool {
	isUnit := func(b barcode) bool { return !b.code.IsCase() }
	return r.Barcoded && r.pack == 0 && !slices.ContainsFunc(r.barcodes, isUnit)
}

func markUnsizedCases(product []*Row) {
	hasUnits := slices.ContainsFunc(product, func(r *Row) bool { return !r.isCaseOnly() })
	for _, row := range product {
		row.UnsizedCase = hasUnits && row.isCaseOnly()
	}
}
