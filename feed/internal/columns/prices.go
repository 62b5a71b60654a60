package columns

import (
	"slices"
	"strings"

	"github.com/partmatch/partmatch/feed/internal/cells"
)

func (p *planner) settlePrices() {
	p.preferThisYear(Cost)
	p.preferThisYear(List)
	p.preferLowerPrice()
	p.guessCost()
	if !p.Has(Cost) && len(p.Breaks) == 0 {
		p.giveFirst(List, "it is a retail price, and no column is a plainer one", func(c *column) bool {
			return c.has(floor) && !c.has(aside|percent) && c.filled > 0 && c.holds(List)
		})
	}
	cost := p.column(Cost)
	if cost == nil && len(p.Breaks) == 0 && p.Has(List) && len(p.free(isPercentOff)) == 1 {
		p.giveFirst(Discount, "a percentage off the list price, where no column is the cost", isPercentOff)
	}
	if cost == nil {
		return
	}
	l := p.column(List)
	if l != nil && !p.given[List] && !l.has(list|selling) && !cost.saysCost() && !l.isUsual(Cost) {
		p.release(List) // two plain prices are a choice
	}
	isCaseSize := func(c *column) bool {
		return c.has(carton) && !c.has(money|aside|identifier|stock|available) && c.mostly(isCount)
	}
	if cost.has(carton) && len(p.free(isCaseSize)) == 1 {
		p.giveFirst(Pack, "the cost is for a case", isCaseSize)
	}
	p.findSale(cost)
	p.giveFirst(WithTax, "it says whether each row's prices include tax", func(c *column) bool {
		return c.has(gross) && c.filled > 0 && c.shareOf(isYesOrNo) == 1 && !c.has(list)
	})
	if l = p.column(List); l != nil && !p.given[Cost] && l.shareOfRows(cost, isBelow) > 0.5 {
		p.doubt(AboveList, Cost, cost, l)
	}
}

// saysCost is true of a header that says more than "price".
func (c *column) saysCost() bool { return c.has(cost | net | vendor) }

// saysOwnCost is true of "Your Price" and "Cost", but not of "Dealer", which is a level that the reader may not be at.
func (c *column) saysOwnCost() bool {
	return slices.ContainsFunc(c.words, func(word string) bool {
		return slices.Contains([]string{"cost", "your", "ek", "ihr", "votre", "uw", "coste", "costo", "ваша"}, word)
	})
}

// preferLowerPrice takes "Customer Price" for the cost where "Jobber Price" is above it. The other is then a rival.
func (p *planner) preferLowerPrice() {
	const nearlyAll = 0.9
	cost, plain := p.column(Cost), p.column(List)
	if cost == nil || plain == nil || p.given[Cost] || p.given[List] || cost.isUsual(Cost) || plain.has(list|selling) {
		return
	}
	if len(plain.unknown) == 0 && plain.per(cells.Units{}).Count == 0 && plain.shareOfRows(cost, isSomewhatBelow) >= nearlyAll {
		p.release(Cost)
		p.release(List)
		p.give(Cost, plain, "its header means price, and it is the lower one")
	}
}

// preferThisYear takes, of "Price 2025" and "Price 2026", the latest that has begun.
func (p *planner) preferThisYear(f Field) {
	taken, thisYear := p.column(f), p.settings.Date.Year()
	if taken == nil || p.given[f] || taken.year() == 0 {
		return
	}
	if l := p.column(List); f == Cost && l != nil && !p.given[List] && l.isAnotherYearOf(taken) {
		p.release(List)
	}
	best := taken
	for _, c := range p.free(taken.isAnotherYearOf) {
		hasBegun := c.year() <= thisYear
		if c.filled > 0 && c.fit(f) > 0 && hasBegun && (c.year() > best.year() || best.year() > thisYear) {
			best = c
		}
	}
	p.release(f)
	p.give(f, best, "of the years that the headers name, its is the current one")
	for _, c := range p.free(best.isAnotherYearOf) {
		p.take(c, "the price of another year")
	}
}

func (c *column) isAnotherYearOf(other *column) bool {
	return c.year() > 0 && other.year() > 0 && c.year() != other.year() && c.meaning&money == other.meaning&money
}

// guessCost takes the one column of prices that no header explains, if more than its decimals speak for it.
func (p *planner) guessCost() {
	found := p.free(func(c *column) bool { return !c.has(money) && p.looksLikePrices(c) })
	if !p.isOpen(Cost) || len(p.Breaks) > 0 || len(found) != 1 || !found[0].isNameless() {
		return
	}
	c := found[0]
	hasCurrency := cells.SignIn(c.text) != "" || c.usualSign() != ""
	switch {
	case p.isUnderRetail(c):
		p.give(Cost, c, "its header says nothing, but it keeps below the retail price")
		p.doubt(Guessed, Cost, c)
	case hasCurrency && !p.Has(List):
		p.give(Cost, c, "it is the only column of money")
	}
}

// looksLikePrices lets a currency in the header outweigh its words, as in "Category 1 (UAH)".
func (p *planner) looksLikePrices(c *column) bool {
	if c.filled == 0 || c.isAllZero() || !c.mostly(isMoney) || c.mostly(isBarcode) || c.isProperty() && !c.has(money) {
		return false
	}
	namesCurrency := slices.ContainsFunc(c.words, cells.IsCurrencyWord) || cells.IsCurrency(c.text)
	if c.has(price|cost|priceBreak) && c.has(tax|priceBreak) && !c.has(aside|identifier|counts|total|percent) { // as "Tier 1" has
		return c.has(money) || c.mostly(isPriced)
	}
	if c.has(aside | tax | identifier | counts | total) {
		return namesCurrency && !c.has(old|tax|money|total|counts)
	}
	isConstant := c.distinct == 1 && c.filled > 2 // as a rate or a factor is
	return namesCurrency || c.has(money) || !c.has(terms|percent) && c.isVaried() && !isConstant && (c.share(isPriced) > 0.3 || c.isNameless() && p.isUnderRetail(c))
}

// isUnderRetail reports whether a column stands to a list price as a cost would.
func (p *planner) isUnderRetail(c *column) bool {
	const nearlyAll, fewest = 0.9, 3
	return c.distinct >= fewest && slices.ContainsFunc(p.columns, func(retail *column) bool {
		return retail != c && retail.has(list|floor) && !retail.has(aside|percent|discount) && c.shareOfRows(retail, isSomewhatBelow) >= nearlyAll
	})
}

func isBelow(a, b float64) bool { return a < b }

// isSomewhatBelow is true of a cost beside a price, and not of a fee or a weight.
func isSomewhatBelow(a, b float64) bool { return a < b && 4*a > b }

// shareOfRows is the part of the rows with a number in both columns that pass a test.
func (c *column) shareOfRows(other *column, test func(own, others float64) bool) float64 {
	passing, both := 0, 0
	for i, cell := range c.cells {
		if cell.number > 0 && other.cells[i].number > 0 {
			both++
			if test(cell.number, other.cells[i].number) {
				passing++
			}
		}
	}
	return float64(passing) / float64(max(both, 1))
}

func (c *column) isMostlyZero() bool {
	priced := 0
	for _, cell := range c.cells {
		if cell.number > 0 {
			priced++
		}
	}
	return 2*priced < len(c.cells)
}

// usualSign returns the currency that most prices show, if no other is shown. A few may well be the exceptions.
func (c *column) usualSign() (sign string) {
	signed, priced := 0, 0
	for _, cell := range c.cells {
		if cell.sign != "" && sign != "" && cell.sign != sign {
			return ""
		} else if cell.sign != "" {
			sign = cell.sign
			signed++
		}
		if cell.number > 0 {
			priced++
		}
	}
	if 2*signed <= priced {
		return ""
	}
	return sign
}

func isPercentOff(c *column) bool {
	isTooHigh := func(cell cell) bool { return cell.number >= 100 }
	marked := c.has(percent) || c.any(func(text string) bool { return strings.HasSuffix(text, "%") })
	return c.has(discount) && !c.has(code|aside|price) && marked && !slices.ContainsFunc(c.cells, isTooHigh)
}

// findSale knows the shop formats in which a sale price replaces the price while it applies.
func (p *planner) findSale(cost *column) {
	named := func(names ...string) func(*column) bool {
		return func(c *column) bool { return slices.Contains(names, strings.Join(c.words, " ")) }
	}
	if named("price", "regular price", "g price")(cost) {
		p.giveFirst(Sale, "it replaces the price while it applies", named("sale price", "g sale price"))
	}
	if !p.Has(Sale) {
		return
	}
	const reason = "when the sale price applies"
	if !p.giveFirst(SaleDates, reason, named("sale price effective date", "g sale price effective date")) {
		p.giveAll(SaleDates, reason, func(c *column) bool { return c.has(sale) && c.has(from|until) && c.holdsDates() })
	}
}

// findDates looks for the days on which a row's prices hold.
func (p *planner) findDates() {
	isAboutPrices := func(c *column) bool {
		isAboutElse := c.has(sale|counts|notNow|order) || len(c.unknown) > 0 || slices.Contains(c.words, "warranty")
		return !isAboutElse && c.filled > 0 && c.holdsDates() && (p.Has(Cost) || len(p.Breaks) > 0)
	}
	p.giveFirst(ValidUntil, "the last day on which the prices hold", func(c *column) bool { return c.has(until) && isAboutPrices(c) })
	p.giveFirst(ValidFrom, "the first day on which the prices hold", func(c *column) bool {
		return (c.has(from) || slices.Contains(c.words, "effective")) && isAboutPrices(c)
	})
}

func (c *column) holdsDates() bool {
	const shortestDate = len("1/1/27")
	return c.filled == 0 || c.shareOf(func(text string) bool {
		_, ok := cells.Date(text, false)
		return ok && (len(text) >= shortestDate || c.has(valid|sale) && len(text) == len("46000"))
	}) >= 0.5
}
