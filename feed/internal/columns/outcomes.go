package columns

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/partmatch/partmatch/feed/internal/cells"
)

// accountForAll gives every column its outcome, and a reason if it has none yet.
func (p *planner) accountForAll() {
	p.listCandidates()
	if p.Has(SKU, MPN, GTIN) {
		p.findRivals()
		p.findSecondNumber()
	}
	p.account()
	for i, c := range p.columns {
		p.Columns[i].Reason = cmp.Or(p.Columns[i].Reason, p.whyUnread(c))
	}
}

// account marks the columns that are read.
func (p *planner) account() {
	read := func(column int, f Field) {
		c := &p.Columns[column]
		if c.Outcome != Read {
			c.Outcome, c.Fields = Read, nil
		}
		if !slices.Contains(c.Fields, f) {
			c.Fields = append(c.Fields, f)
		}
	}
	for f := range AllFields {
		for _, i := range p.Fields[f] {
			read(i, f)
		}
	}
	for _, i := range p.Warehouses {
		read(i, Warehouse)
	}
	for _, b := range p.Breaks {
		if read(b.Column, Break); b.From == 0 {
			read(b.FromColumn, Break)
		}
	}
	for _, t := range p.Twins {
		read(t.Second, t.Field)
		p.Columns[t.Second].Reason = "it has the header of an earlier column, and fills that one's blanks"
	}
}

func (p *planner) whyUnread(c *column) string {
	f, points := c.likeliest()
	_, choosesRows := p.Only[c.index]
	switch {
	case choosesRows:
		return "it chooses the rows that are read"
	case c.isEmpty():
		return "it is empty in the first rows"
	case c.isTwin:
		return "it has the header of an earlier column"
	case c.has(notNow):
		return "it speaks of stock that cannot be shipped now"
	case c.isNameless():
		return "its header is not known, and its values do not say what it is"
	case points < weak:
		return fmt.Sprintf("its header means %s, which is no field", c.meaning)
	case p.Has(f) || p.given[f]:
		return fmt.Sprintf("its header could mean the %s, but that is settled otherwise", f)
	}
	return fmt.Sprintf("its header could mean the %s, but its values or its other words do not", f)
}

// markRivals leaves the columns free, since one may still be read as a second number.
func (p *planner) markRivals(f Field, reason string, test func(*column) bool) {
	for _, c := range p.free(func(c *column) bool { return !p.given[f] && test(c) }) {
		if plan := &p.Columns[c.index]; plan.Outcome != Rival {
			plan.Outcome, plan.Fields, plan.Reason = Rival, []Field{f}, reason
		}
	}
}

// findRivals marks the columns about which only a person can be sure.
func (p *planner) findRivals() {
	lacks := func(f Field) bool { return !p.Has(f) || p.column(f).isEmpty() }
	p.findRivalPrices()
	if lacks(Stock) && len(p.Warehouses) == 0 && !p.Has(Availability) {
		p.markRivals(Stock, "it holds counts, but its header does not say that they can be shipped now", (*column).looksLikeStock)
	}
	hasElsewhere := map[Field]bool{Cost: len(p.Breaks) > 0 || p.Has(Discount), Stock: len(p.Warehouses) > 0 || p.Has(Availability)}
	for _, f := range []Field{Cost, Stock} {
		p.markRivals(f, "its header says so, but its figures cannot be read as that", func(c *column) bool {
			return lacks(f) && !hasElsewhere[f] && c.points(f) >= likely && !c.holds(f) && c.shareOf(startsWithDigit) >= 0.5
		})
	}
	if cost := p.column(Cost); cost != nil && !p.Has(Pack, Unit, Per) && p.Columns[cost.index].Per.Count == 0 {
		p.markRivals(Pack, "it counts what a case holds, and nothing says whether the cost is for a case", (*column).looksLikeCaseSize)
	}
	if lacks(MPN) {
		p.markRivals(MPN, "it holds numbers that may be the maker's", func(c *column) bool {
			return c.looksLikeNumbers() && !slices.Contains(c.words, "id") && (c.has(identifier|part) || c.isNameless() && c.isUnique() && !c.isSparse() && !c.mostly(isMoney))
		})
	}
	if lacks(Brand) {
		p.markRivals(Brand, "it holds names that may be brands", func(c *column) bool { return c.looksLikeBrands() && c.has(brand|maker|vendor) && c.distinct > 1 })
	}
}

func startsWithDigit(text string) bool { return cells.HasDigit(text[:1]) }

func (p *planner) findRivalPrices() {
	const near, nearlyAll = 15, 0.8
	cost := p.column(Cost)
	isPrice := func(c *column) bool { return p.looksLikePrices(c) && !c.has(discount|percent|floor|core) }
	if cost == nil || !cost.saysCost() {
		p.markRivals(Discount, "it holds discounts, which may still have to be taken off", func(c *column) bool {
			return !p.Has(Discount) && p.Has(Cost, List) && c.has(discount) && p.looksLikePrices(c)
		})
	}
	if cost == nil && (p.Has(Discount) || len(p.Breaks) > 0) {
		return
	}
	p.markRivals(Cost, "it holds prices that may be your cost", func(c *column) bool {
		switch {
		case !isPrice(c):
			return false
		case cost == nil || cost.isEmpty():
			return !c.has(list) || !c.has(gross) || !p.Has(List) // else it is the list price again
		case cost.saysOwnCost() && !c.saysOwnCost() && cost.shareOfRows(c, isBelow) >= nearlyAll:
			return false
		case c.has(gross) && !cost.has(gross), c.shareOfRows(cost, func(a, b float64) bool { return a == b }) == 1:
			return false // the same price again
		}
		return c.fit(Cost) >= cost.fit(Cost)-near || c.shareOfRows(cost, isSomewhatBelow) >= nearlyAll
	})
}

func (c *column) looksLikeCaseSize() bool {
	isPallet := slices.ContainsFunc(c.words, func(word string) bool { return word == "pallet" || word == "pllt" || word == "palette" })
	isAboveOne := func(cell cell) bool { return cell.number > 1 }
	return c.has(pack|carton) && !c.has(aside|money|barcode|stock|available) && !isPallet && !c.isProperty() &&
		c.mostly(isCount) && !c.mostly(isBarcode) && slices.ContainsFunc(c.cells, isAboveOne)
}

func (c *column) looksLikeNumbers() bool {
	return c.filled > 0 && c.mostly(isCode) && c.isVaried() && !c.mostly(isPriced) && !c.looksLikeStock() && !c.isCounter() &&
		!c.has(aside|money|counts|terms|barcode|tax|name|description|url)
}

func (c *column) looksLikeBrands() bool {
	const longestBrand = 25
	isPlain := c.isNameless() && c.meanLength() < longestBrand && (c.distinct > 2 || c.filled < 8) && !c.isUnique()
	return c.mostly(isWords) && !c.has(aside) && (c.has(brand|maker|vendor) || isPlain)
}

// listCandidates names, for each main field, the other columns that a person might choose. They are no doubts.
func (p *planner) listCandidates() {
	isPrice := func(c *column) bool { return p.looksLikePrices(c) && !c.has(discount|percent) }
	for f, test := range map[Field]func(*column) bool{
		Cost:     isPrice,
		List:     isPrice,
		Discount: func(c *column) bool { return p.looksLikePrices(c) && c.has(discount) },
		Pack:     (*column).looksLikeCaseSize,
		Stock: func(c *column) bool {
			return c.looksLikeStock() || c.isNameless() && c.share(isCount) > 0.9 && !c.isUnique()
		},
		Brand: (*column).looksLikeBrands,
		MPN:   (*column).looksLikeNumbers,
		SKU:   func(c *column) bool { return c.looksLikeNumbers() && c.isFull() && c.isUnique() },
		Title: func(c *column) bool { return c.mostly(isWords) && c.isVaried() && !c.has(aside|money) },
	} {
		found := p.free(test)
		if own := p.column(SKU); f == MPN && own != nil && own != p.column(MPN) && own != p.column(Title) {
			found = append(found, own)
		}
		slices.SortStableFunc(found, func(a, b *column) int { return cmp.Compare(b.points(f), a.points(f)) })
		p.Candidates[f] = indexes(found)
	}
}
