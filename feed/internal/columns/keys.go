package columns

import (
	"cmp"
	"slices"
	"strings"
)

// settleKey makes sure that what names the rows is in all of them.
func (p *planner) settleKey() {
	own, number := p.column(SKU), p.column(MPN)
	// Beside a column for the maker's number, even an empty one, "Part Number" is the seller's own.
	if p.isOpen(SKU) && number != nil && !p.given[MPN] && number.isUnique() && number.isFull() &&
		len(p.free(func(c *column) bool { return c.isEmpty() && c.points(MPN) >= certain && number.points(MPN) < certain })) > 0 {
		p.give(SKU, number, "the maker's number has a column of its own, which is empty")
		return
	}
	if own != nil && !p.given[SKU] && 2*own.filled <= len(own.cells) && len(own.cells) > 0 {
		if full := p.fullKey(); full != nil || number != nil && number.isFull() {
			p.release(SKU)
			p.take(own, "too many of its cells are blank for it to name the rows")
			p.doubt(SparseKey, SKU, own)
			if full != nil {
				p.give(SKU, full, "it names every row")
			}
		}
	}
	if gtin := p.column(GTIN); p.isOpen(SKU) && (number == nil || number.isSparse()) && (gtin == nil || !gtin.isFull()) {
		if full := p.fullKey(); full != nil && (gtin != nil || number != nil) {
			p.give(SKU, full, "it names every row, where the other numbers are sparse")
		}
	}
	if own = p.column(SKU); own != nil && own.isSharedWord() && !p.given[MPN] && (number == nil || number.isEmpty()) {
		p.release(MPN)
		p.give(MPN, own, "its header is used for both a seller's and a maker's number, and there is no other")
		p.doubt(SharedNumber, MPN, own)
	}
}

// dropRowNumbers keeps a column such as "No.", which counts the rows, from naming them where another can.
func (p *planner) dropRowNumbers() {
	const fewestRows = 5
	own := p.column(SKU)
	if own == nil || p.given[SKU] || own.isUsual(SKU) || own.meaning&^filler != code || own.filled < fewestRows || !own.isCounter() {
		return
	}
	other := p.fullKey()
	number, title := p.column(MPN), p.column(Title)
	namesRows := func(c *column) bool { return c != nil && c.distinct == len(c.cells) }
	mayGoByTitle := namesRows(title) && p.Has(Cost, List, Stock) && !p.Has(MPN, GTIN)
	if other == nil && !namesRows(number) && !mayGoByTitle {
		return
	}
	p.release(SKU)
	p.take(own, "it only counts the rows")
	if other != nil && (other.fit(SKU) > 0 || p.Has(MPN, GTIN) && !namesRows(number)) {
		p.give(SKU, other, "it names every row")
	}
}

// takeVendorForMaker reads a distributor's file, whose vendors are the makers: beside "Vendor Name", "Vendor Part #"
// is the maker's number, and the one under the distributor's own name is the SKU.
func (p *planner) takeVendorForMaker() {
	own, number, makers := p.column(SKU), p.column(MPN), p.column(Brand)
	if own == nil || number == nil || makers == nil || p.given[SKU] || p.given[MPN] {
		return
	}
	areVendorsMakers := makers.has(vendor) && own.has(vendor)
	isSellersOwn := len(number.unknown) > 0 && !number.has(maker|brand|mpn) && number.isFull() && number.isUnique()
	if areVendorsMakers && isSellersOwn {
		p.release(SKU)
		p.release(MPN)
		p.give(SKU, number, "its header names the seller")
		p.give(MPN, own, "the vendors are the makers")
	}
}

// replaceSharedKey passes over a bare "id" or "code" that most offers share with others, as those of one range do.
func (p *planner) replaceSharedKey() {
	own := p.column(SKU)
	if own == nil || p.given[SKU] || own.meaning&^filler != code || p.Has(Break, Warehouse) || 2*own.distinct > own.filled {
		return
	}
	if other := p.fullKey(); other != nil && !other.isCounter() && len(p.conflicts()) > 0 {
		p.release(SKU)
		p.take(own, "most offers share it with others")
		p.give(SKU, other, "it names every row")
		p.doubt(Guessed, SKU, other, own)
	}
}

// fullKey returns an unused column with a different code in every row, or nil.
func (p *planner) fullKey() *column {
	found := p.free(func(c *column) bool {
		return c.filled > 0 && c.isFull() && c.isUnique() && c.mostly(isCode) && !c.mostly(isPriced) &&
			!c.has(aside|money|counts|terms) && (c.has(identifier|part|item|model) || !c.mostly(isMoney))
	})
	if len(found) == 0 {
		return nil
	}
	return slices.MaxFunc(found, func(a, b *column) int { return cmp.Compare(a.points(SKU), b.points(SKU)) })
}

// findSecondNumber takes the likeliest unused column that is named like a number, as "Model" is beside "Order Code".
// It comes last, since that column is still a candidate for the first number.
func (p *planner) findSecondNumber() {
	found := p.free(func(c *column) bool {
		isNamed := c.has(model|mpn|article|reference|sku) || c.has(part|item|maker|vendor) && c.has(code)
		isOtherThing := c.has(aside | money | counts | terms | barcode | tax | url | warehouse)
		// Under a header that says nothing, such as "Type", only the values can show it.
		looksIt := c.meaning&^filler == 0 && c.text != "" && c.isUnique() && !c.isSparse() && c.share(isMoney|isStock|isWords) < 0.2
		return (isNamed || looksIt) && !isOtherThing && c.filled > 0 && c.isVaried() && c.mostly(isCode)
	})
	if !p.isOpen(SecondMPN) || len(found) == 0 {
		return
	}
	fit := func(c *column) int { return max(c.points(MPN), when(model, likely)(c.header)) }
	best := slices.MaxFunc(found, func(a, b *column) int { return cmp.Compare(fit(a), fit(b)) })
	p.give(SecondMPN, best, "it may hold the maker's number too, which learning can tell")
}

// findRepeatedKey takes a seller's own code that only repeats because an offer has a row for each break or warehouse.
func (p *planner) findRepeatedKey() {
	if number := p.column(MPN); number != nil && p.Has(Break, Warehouse) {
		p.giveFirst(SKU, "its header means the seller's code, which repeats as the offers do", func(c *column) bool {
			return c.fit(SKU) >= fair && c.isFull() && c.distinct >= number.distinct
		})
	}
}

// isNameless is true of a column whose header says nothing that is known.
func (c *column) isNameless() bool { return c.meaning&^filler == 0 }

// guessKey names the rows of a table whose headers say what its offers are, but not what they are called.
func (p *planner) guessKey() {
	hasValues := p.Has(Cost, List, Stock) || len(p.Breaks)+len(p.Warehouses) > 0
	if p.Has(SKU, MPN, GTIN) || p.given[SKU] || !hasValues {
		return
	}
	holdsCodes := func(c *column) bool {
		isVaried := c.isUnique() || p.Has(Break, Warehouse) && c.isVaried()
		return c.filled > 0 && !c.isSparse() && isVaried && c.mostly(isCode) && c.share(isPriced) < 0.1 && !c.isCounter()
	}
	isModel := func(c *column) bool { return c.has(model) && !c.has(aside|money|counts|terms) && holdsCodes(c) }
	if p.giveFirst(MPN, "no other column has numbers, and a model is the maker's", isModel) {
		return
	}
	codes := p.free(func(c *column) bool { return c.meaning&^(filler|item|identifier|part|own|vendor) == 0 && holdsCodes(c) })
	// A short number with no header may be a price or a count just as well.
	const shortestNumber = 5
	codes = slices.DeleteFunc(codes, func(c *column) bool { return c.share(isCount) > 0.9 && c.meanLength() < shortestNumber && c.index > 1 })
	if len(codes) > 0 {
		p.give(SKU, codes[0], "its header says little, but it has another code in each row")
		if len(codes) > 1 {
			p.doubt(Guessed, SKU, codes...)
		}
		return
	}
	p.guessTitle()
	if title := p.column(Title); title != nil && title.isVaried() && !title.isSparse() {
		p.give(SKU, title, "no column has codes, so the title names the rows")
	}
}

// isCounter is true of a column that numbers the rows, and so would name another part after each insertion.
func (c *column) isCounter() bool {
	const highestStart = 2
	steps := 0
	for i := 1; i < len(c.cells); i++ {
		if c.cells[i].number == c.cells[i-1].number+1 {
			steps++
		}
	}
	return c.mostly(isCount) && 2*steps >= len(c.cells)-1 && c.cells[0].number <= highestStart
}

func (p *planner) guessTitle() {
	const shortestTitle = 12
	p.giveFirst(Title, "its header means the model, and it holds names", func(c *column) bool {
		return c.meaning&^(filler|item) == model && c.mostly(isWords) && !c.mostly(isCode) && c.isVaried()
	})
	p.giveFirst(Title, "its header says nothing, but it holds descriptions", func(c *column) bool {
		isProse := c.share(isWords) > 0.8 && c.meanLength() >= shortestTitle && c.shareOf(func(text string) bool { return strings.Contains(text, " ") }) > 0.8
		return c.isNameless() && !c.isProperty() && isProse && c.filled > 0 && !c.isSparse() && 2*c.distinct > c.filled
	})
}
