package columns

import (
	"cmp"
	"slices"
)

// A Doubt is something about a reading that a person should know.
type Doubt struct {
	Kind    DoubtKind
	Role    Role
	Columns []int
}

// A DoubtKind says what a Doubt is about.
type DoubtKind int

// The kinds of doubt.
const (
	Choice       DoubtKind = iota // the first of the columns was taken, and the others could have been
	UnusedMoney                   // the columns hold prices that are not read
	UnusedCounts                  // the columns hold counts that are not read
	SparseKey                     // the column is named like a SKU, but too often blank
	SharedNumber                  // the column is taken for both the SKU and the maker's number
	Summed                        // the columns are taken for warehouses
	Taxed                         // the cost includes tax
	AboveList                     // the cost is mostly above the list price
)

func indexes(columns []*column) (all []int) {
	for _, c := range columns {
		all = append(all, c.index)
	}
	return all
}

func (r *recogniser) doubt(kind DoubtKind, role Role, columns ...*column) {
	if len(columns) > 0 {
		r.Doubts = append(r.Doubts, Doubt{kind, role, indexes(columns)})
	}
}

// looksLikeMoney lets a currency in the header outweigh its words, as in "Category 1 (UAH)".
func (c *column) looksLikeMoney() bool {
	if c.isAllZero() || !c.holds(Cost) || c.isProperty() && !c.has(money) {
		return false
	}
	return slices.ContainsFunc(c.words, isCurrencyWord) ||
		!c.has(other|tax|identifier|counts|total) && (c.has(money) || c.share(IsPriced) > 0.3 && !c.has(terms|percent))
}

func (c *column) looksLikeCounts() bool {
	const longestCount = 5
	if c.filled == 0 || c.has(other|tax|money|percent) || c.looksLikeMoney() || c.isProperty() && !c.has(counts) {
		return false
	}
	if c.has(counts | terms | warehouse) {
		return c.mostly(IsStock) && (!c.has(identifier) || c.has(per))
	}
	return c.meaning&^(filler|total|place|each) == 0 && c.share(IsCount) > 0.9 && (c.distinct > 2 || c.filled < 8) && c.meanLength() < longestCount
}

// listCandidates names, for each main role, the other columns that might have it.
func (r *recogniser) listCandidates() {
	const longestBrand = 25
	isPrice := func(c *column) bool { return c.looksLikeMoney() && !c.has(discount|percent) }
	tests := map[Role]func(*column) bool{
		Cost:     isPrice,
		List:     isPrice,
		Discount: func(c *column) bool { return c.looksLikeMoney() && c.has(discount) },
		Stock:    func(c *column) bool { return c.looksLikeCounts() && !c.has(terms) },
		Brand: func(c *column) bool {
			named := c.has(brand | maker | vendor)
			plain := c.meaning&^filler == 0 && c.meanLength() < longestBrand && (c.distinct > 2 || c.filled < 8) && !c.isUnique()
			return c.mostly(isWords) && !c.has(other) && (named || plain)
		},
		MPN: func(c *column) bool {
			return c.mostly(isCode) && c.isVaried() && !c.has(other|money|counts|terms|barcode|tax) && !c.mostly(IsPriced) && !c.looksLikeCounts()
		},
		Title: func(c *column) bool { return c.mostly(isWords) && c.isVaried() && !c.has(other|money) },
	}
	tests[SKU] = func(c *column) bool { return tests[MPN](c) && c.isFull() && c.isUnique() }
	for role, test := range tests {
		found := r.free(test)
		if own := r.column(SKU); role == MPN && own != nil && own != r.column(MPN) {
			found = append(found, own)
		}
		slices.SortStableFunc(found, func(a, b *column) int { return cmp.Compare(b.points(role), a.points(role)) })
		r.Candidates[role] = indexes(found)
	}
}

func (r *recogniser) raiseDoubts() {
	cost, unused := r.column(Cost), r.free((*column).looksLikeMoney)
	if cost != nil && !r.given[Cost] {
		unused = r.doubtCost(cost, unused)
	}
	switch {
	case r.given[Cost]: // the user has chosen, but perhaps not seen that there is a discount
		r.doubt(UnusedMoney, Discount, r.free(func(c *column) bool {
			return r.isOpen(Discount) && !cost.isNet() && c.has(discount) && c.looksLikeMoney()
		})...)
	case cost != nil || r.column(Discount) != nil || len(r.Breaks) > 0:
		r.doubt(UnusedMoney, Cost, unused...)
	}
	hasStock := r.column(Stock) != nil || len(r.Warehouses) > 0
	r.doubt(UnusedCounts, Stock, r.free(func(c *column) bool {
		if !c.looksLikeCounts() || c.isAllZero() {
			return false
		}
		if c.has(terms) {
			return !r.given[Pack] && r.UnitsPriced == 0
		}
		return hasStock && !r.given[Stock] && c.mostly(IsCount)
	})...)
}

func (c *column) isNet() bool { return c == nil || c.has(costWords) }

// doubtCost returns the unused prices that it has not mentioned.
func (r *recogniser) doubtCost(cost *column, unused []*column) (rest []*column) {
	const near = 15
	rivals := []*column{cost}
	for _, c := range unused {
		switch {
		case c.has(gross) && !cost.has(gross): // the same price with tax
		case c.fit(Cost) >= cost.fit(Cost)-near, c.has(sale) && c.isFull():
			rivals = append(rivals, c)
		default:
			rest = append(rest, c)
		}
	}
	if len(rivals) > 1 {
		r.doubt(Choice, Cost, rivals...)
	}
	if cost.has(gross) {
		r.doubt(Taxed, Cost, cost)
	}
	if list := r.column(List); list != nil {
		above, priced := 0, 0
		for i, cell := range list.cells {
			if cell.Number > 0 {
				priced++
				if cost.cells[i].Number > cell.Number {
					above++
				}
			}
		}
		if 2*above > priced {
			r.doubt(AboveList, Cost, cost, list)
		}
	}
	return rest
}
