package columns

import (
	"slices"
	"strings"
	"unicode"

	"github.com/partmatch/partmatch/feed/internal/cells"
)

// meansStockNow is false of a header such as "Stock Turn", since a word that is not known may turn stock into
// anything. Such a word is taken for the name of a place only where something more speaks for that.
func (c *column) meansStockNow() bool {
	const longestCode = 3 // as in "Qty LA"
	if len(c.unknown) == 0 {
		return true
	}
	if c.filled > 0 && (c.isFlag() || c.mostly(isPriced) && !c.mostly(isCount)) {
		return false
	}
	mayBePlace := func(word string) bool {
		isOtherScript := !unicode.Is(unicode.Latin, []rune(word)[0])
		return isOtherScript || len(word) <= longestCode && strings.Contains(c.text, strings.ToUpper(word))
	}
	saysItTwice := c.has(quantity) && c.has(stock)
	return c.isOneOfPlaces || c.has(available|warehouse) || saysItTwice || !slices.ContainsFunc(c.unknown, func(word string) bool { return !mayBePlace(word) })
}

func isYesOrNo(text string) bool {
	_, ok := cells.Flag(text)
	return ok
}

// isFlag is true of a column of yes and no. Ones and zeros may be counts, unless the header asks a question.
func (c *column) isFlag() bool {
	const enoughRows = 50
	if c.filled == 0 || c.any(func(text string) bool { return cells.HasDigit(text) && !isYesOrNo(text) }) || c.shareOf(isYesOrNo) < 0.5 {
		return false
	}
	asks := strings.HasSuffix(c.text, "?") || slices.ContainsFunc(c.words, func(word string) bool {
		return word == "is" || word == "flag" || word == "status"
	})
	return asks || !c.any(cells.HasDigit) || c.filled >= enoughRows && !c.has(quantity) && c.has(available)
}

// settleStock finds all that bears on how many can be shipped now.
func (p *planner) settleStock() {
	isDeclined := p.given[Stock] && !p.Has(Stock) && len(p.Warehouses) == 0
	if isDeclined {
		return
	}
	p.findWarehouses()
	p.findHeldBack()
	p.findSecondOpinions()
}

// findHeldBack tells the columns that count what is held back from those that say yes or no.
func (p *planner) findHeldBack() {
	isPlain := func(c *column) bool {
		return !c.has(other|old|money|identifier|terms&^order|name|description) && len(c.unknown) <= 1
	}
	isCounted := func(c *column) bool { return c.filled == 0 || c.mostly(isCount) }
	hasCommitted := len(p.free(func(c *column) bool { return c.has(committed) && isPlain(c) && isCounted(c) })) > 0
	saysYesOrNo := func(c *column) bool {
		areBits := c.shareOf(isYesOrNo) == 1 && !hasCommitted && !c.has(quantity|committed|incoming)
		return c.isFlag() || areBits || c.filled == 0 && !c.has(quantity|committed|incoming) || c.shareOf(cells.SaysOutOfStock) >= 0.5
	}
	p.giveAll(OutOfStock, "a yes in it means that none can be shipped", func(c *column) bool {
		return c.has(soldOut|offSale|committed) && isPlain(c) && saysYesOrNo(c)
	})
	if p.Has(Stock) || len(p.Warehouses) > 0 || len(p.offers) == 0 {
		p.giveAll(Committed, "it counts what is on hand and cannot be shipped", func(c *column) bool {
			return c.has(committed|soldOut) && !c.has(incoming) && isPlain(c) && isCounted(c)
		})
	}
}

// findSecondOpinions takes the other columns that speak of the same stock. Where they disagree, the lower counts.
func (p *planner) findSecondOpinions() {
	main := p.column(Stock)
	p.giveAll(Availability, "it speaks of the stock too, and the lower counts", func(c *column) bool {
		isWholeStock := c.fit(Stock) > 0 && c.has(counts) && !namesOnePlace(c) && !c.has(vendor|maker) && !c.isProperty()
		isCounts := c.mostly(isCount) && !c.isFlag()
		return isWholeStock && c.filled > 0 && (!isCounts || !p.given[Stock])
	})
	for _, i := range p.Fields[Availability] {
		c := p.columns[i]
		if main != nil && !p.given[Availability] && c.mostly(isCount) && !c.isFlag() && !c.has(available) && main.isMostlyAbove(c) {
			p.doubt(Disagreeing, Stock, main, c)
		}
	}
	p.giveAll(Availability, "some of its states say that none can be shipped", func(c *column) bool {
		return isStatus(c.words) && !c.has(aside|money) && c.any(cells.SaysOutOfStock)
	})
}

func (c *column) isMostlyAbove(other *column) bool {
	above, inStock := 0, 0
	for i, cell := range c.cells {
		if cell.number > 0 && other.cells[i].text != "" {
			inStock++
			if cell.number > other.cells[i].number {
				above++
			}
		}
	}
	return 2*above > inStock
}

// looksLikeStock is true of a column that a person might know to be the stock.
func (c *column) looksLikeStock() bool {
	const longestCount, fewestValues = 5, 5
	if c.filled == 0 || c.isAllZero() || c.has(aside|tax|money|percent|terms|identifier) || c.isProperty() {
		return false
	}
	if c.has(counts | warehouse) {
		return c.mostly(isStock)
	}
	// Status codes have few values, and years and sizes are never zero.
	hasZero := slices.ContainsFunc(c.cells, func(cell cell) bool { return cell.kind&isCount != 0 && cell.number == 0 })
	isUnnamed := c.meaning&^(filler|total|place|each) == 0 && !isStatus(c.words)
	isVaried := c.distinct >= min(fewestValues, c.filled) && (hasZero || slices.Contains(c.words, "count"))
	return isUnnamed && c.share(isStock) > 0.9 && !c.mostly(isPriced) && c.mostly(isCount) && isVaried && c.meanLength() < longestCount
}
