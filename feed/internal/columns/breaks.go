package columns

import (
	"cmp"
	"regexp"
	"slices"

	"github.com/partmatch/partmatch/feed/internal/cells"
)

var quantityMark = regexp.MustCompile(`\d\s*\+|[>≥]=?\s*\d|\d\s*[-–]\s*\d`)

// isPerMany is true of "Price per 100", whose number is no break.
func (c *column) isPerMany() bool { return c.per(cells.Units{}).Count > 1 }

var (
	signedAmount = regexp.MustCompile(`[$€£]\s?\d`)
	amountAfter  = regexp.MustCompile(`\d\s*(\pL+|\p{Sc})`)
)

// isForOrderValue is true of "Price over $500" and "от 50 тыс. руб", whose number is money and no quantity.
func (c *column) isForOrderValue() bool {
	if !c.has(from | until | order) {
		return false
	}
	found := amountAfter.FindStringSubmatch(c.text)
	return signedAmount.MatchString(c.text) || found != nil && (cells.IsCurrencyWord(found[1]) || found[1] == "тыс" || found[1] == "тис")
}

// isUpTo is true of a break's header that gives its last quantity, and not its first.
func (c *column) isUpTo() bool { return c.has(until) && !c.has(from) && len(c.numbers) == 1 }

// firstQuantity is where a break begins. "Up to 99" begins after the "Up to 9" among the others.
func (c *column) firstQuantity(breaks []*column) int {
	if !c.isUpTo() {
		return c.breakQuantity()
	}
	first := 1
	for _, other := range breaks {
		if other.isUpTo() && other.numbers[0] < c.numbers[0] {
			first = max(first, other.numbers[0]+1)
		}
	}
	return first
}

// breakQuantity reads a header such as "Price 10+", "ab 100 Stk" or "10-49". It is 0 for others.
func (c *column) breakQuantity() int {
	const highestTier = 4 // "Qty price 3" is the third, and not the price of three
	if len(c.numbers) == 0 || c.filled == 0 || c.year() > 0 || !c.holds(Cost) || c.isPerMany() || c.isForOrderValue() ||
		c.has(aside|list|core|discount|stock|available|identifier|tax) {
		return 0
	}
	marked := quantityMark.MatchString(c.text) || c.has(from) || c.has(each|quantity) && (c.numbers[0] > highestTier || !c.has(priceBreak|price))
	if marked && (c.has(money) || c.mostly(isPriced) && len(c.unknown) == 0) {
		return c.numbers[0]
	}
	return 0
}

// isRoundQuantity tells "Price 100" from "Price 2", which is a customer's tier, and from "Price 2025".
func isRoundQuantity(n int) bool { return n >= 5 && n%5 == 0 && (n <= 1000 || n%500 == 0) }

func (p *planner) findBreakColumns() {
	const reason = "a price from a quantity up"
	if len(p.Breaks) > 0 || p.given[Break] {
		return
	}
	marked := p.free(func(c *column) bool { return c.breakQuantity() > 0 })
	for _, c := range marked {
		p.addBreak(PriceBreak{Column: c.index, From: c.firstQuantity(marked)}, reason)
	}
	isNumbered := func(c *column) bool {
		return len(c.numbers) == 1 && c.filled > 0 && c.fit(Cost) > 0 && !c.isPerMany() && !c.isForOrderValue()
	}
	hasPlainCost := p.Has(Cost) || len(p.free(func(c *column) bool { return c.fit(Cost) > 0 && !c.isBulkPrice() })) > 0
	for _, c := range p.free(func(c *column) bool { return isNumbered(c) || hasPlainCost && c.isBulkPrice() }) {
		if partners := p.free(c.isPricedFrom); len(partners) == 1 {
			p.addBreak(PriceBreak{Column: c.index, FromColumn: partners[0].index}, reason)
		}
	}
	numbered := p.free(isNumbered)
	round := p.free(func(c *column) bool { return isNumbered(c) && isRoundQuantity(c.numbers[0]) })
	if len(round) >= 2 && len(round) >= len(numbered)-1 {
		for _, c := range numbered {
			p.addBreak(PriceBreak{Column: c.index, From: max(c.numbers[0], 1)}, reason)
		}
	}
}

// isBulkPrice is true of "Bulk Price" and "Qty Discount Price".
func (c *column) isBulkPrice() bool {
	return (c.has(price|cost) || c.has(priceBreak) && c.mostly(isPriced)) && c.has(priceBreak|quantity) && !c.has(aside|list) && c.holds(Cost)
}

// isPricedFrom reports whether another column has the quantity for this one's price, as "Qty 2" has for "Price 2".
func (c *column) isPricedFrom(q *column) bool {
	isQuantity := q.has(quantity|priceBreak|from) && !q.has(money&^discount|stock|available|warehouse|aside) && q != c
	belongs := slices.Equal(q.numbers, c.numbers) && (len(c.numbers) > 0 || q.has(c.meaning&(priceBreak|discount)))
	return isQuantity && belongs && (q.filled == 0 || q.mostly(isStock) && !q.mostly(isPriced))
}

func (p *planner) addBreak(b PriceBreak, reason string) {
	p.Breaks = append(p.Breaks, b)
	p.take(p.columns[b.Column], reason)
	if b.From == 0 {
		p.take(p.columns[b.FromColumn], "the quantity of a price break")
	}
}

// findBreakRows looks for the quantity from which each row's price holds.
func (p *planner) findBreakRows() {
	cost, pairs := p.column(Cost), p.repeats()
	if !p.isOpen(Break) || cost == nil {
		return
	}
	isQuantity := func(c *column) bool {
		return c.has(quantity|minimum|priceBreak|from) && !c.has(money|stock|available|warehouse|aside|valid|pack|carton) && c.mostly(isStock)
	}
	saysBreak := func(c *column) bool {
		return isQuantity(c) && c.has(quantity) && c.has(priceBreak|from) && len(c.numbers) == 0
	}
	if p.giveFirst(Break, "its header means the quantity from which a price holds", saysBreak) {
		return
	}
	hasWarehouses := len(p.free(func(c *column) bool { return c.has(warehouse) && c.isDifferingIn(pairs) })) > 0
	for _, c := range p.columns {
		f, _ := c.likeliest()
		if hasWarehouses && !c.has(minimum|priceBreak|from) || !isQuantity(c) || p.given[f] && p.taken[c.index] || !c.ordersPrices(cost, pairs) {
			continue
		}
		if p.column(f) == c {
			p.release(f)
		}
		p.give(Break, c, "an offer's rows get no dearer as it grows")
		if f == Stock { // another column may be that
			p.giveFirst(Stock, "its header means stock", func(c *column) bool { return c.fit(Stock) > 0 })
		}
		return
	}
}

func (c *column) isDifferingIn(pairs [][2]int) bool { return slices.ContainsFunc(pairs, c.differs) }

// ordersPrices reports whether, within one SKU, the quantity rises while the price does not.
func (c *column) ordersPrices(cost *column, pairs [][2]int) bool {
	falling, level := 0, 0
	for _, pair := range pairs {
		more := cmp.Compare(c.cells[pair[1]].number, c.cells[pair[0]].number)
		dearer := cmp.Compare(cost.cells[pair[1]].number, cost.cells[pair[0]].number)
		if more != 0 && dearer == -more {
			falling++
		} else if more != 0 && dearer == 0 {
			level++
		}
	}
	if falling+level == 0 || 5*(falling+level) < 4*len(pairs) {
		return false
	}
	// A bare "Quantity" is usually stock, so neither level prices nor one odd repeat in a long file prove anything.
	return c.has(minimum|priceBreak|from) || 3*falling >= len(pairs) && 10*falling >= len(c.cells)
}
