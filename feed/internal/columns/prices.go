package columns

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

var quantityMark = regexp.MustCompile(`\d\s*\+|[>≥]=?\s*\d|\d\s*[-–]\s*\d`)

// breakQuantity reads a header such as "Price 10+", "ab 100 Stk" or "10-49". It is 0 for others.
func (c *column) breakQuantity() int {
	if len(c.numbers) == 0 || c.filled == 0 || !c.holds(Cost) || c.has(other|list|core|discount|stock|available|identifier|tax) || c.unitsPriced() > 1 {
		return 0
	}
	marked := quantityMark.MatchString(c.text) || c.has(from) || c.has(each|quantity) && (c.numbers[0] > 4 || !c.has(priceBreak|price))
	if marked && (c.has(money) || c.mostly(IsPriced) && len(c.unknown) == 0) {
		return c.numbers[0]
	}
	return 0
}

// isRoundQuantity tells "Price 100" from "Price 2", which is a customer's tier, and from "Price 2025".
func isRoundQuantity(n int) bool { return n >= 5 && n%5 == 0 && (n <= 1000 || n%500 == 0) }

func (r *recogniser) findBreakColumns() {
	if len(r.Breaks) > 0 || r.given[Break] {
		return
	}
	for _, c := range r.free(func(c *column) bool { return c.breakQuantity() > 0 }) {
		r.addBreak(PriceBreak{Column: c.index, From: c.breakQuantity()})
	}
	isPrice := func(c *column) bool {
		return len(c.numbers) == 1 && c.filled > 0 && c.fit(Cost) > 0 && c.unitsPriced() <= 1
	}
	for _, c := range r.free(isPrice) {
		// "Qty 2" beside "Price 2"
		partners := r.free(func(q *column) bool {
			return q.has(quantity|priceBreak|from) && !q.has(money|stock|available|warehouse|other) && slices.Equal(q.numbers, c.numbers) && q.holds(Break)
		})
		if len(partners) == 1 {
			r.addBreak(PriceBreak{Column: c.index, FromColumn: partners[0].index})
			r.take(partners[0], "the quantity of a price break")
		}
	}
	numbered := r.free(isPrice)
	if round := r.free(func(c *column) bool { return isPrice(c) && isRoundQuantity(c.numbers[0]) }); len(round) >= 2 && len(round) >= len(numbered)-1 {
		for _, c := range numbered {
			r.addBreak(PriceBreak{Column: c.index, From: max(c.numbers[0], 1)})
		}
	}
}

func (r *recogniser) addBreak(b PriceBreak) {
	r.Breaks = append(r.Breaks, b)
	r.take(r.columns[b.Column], "a price from a quantity up")
}

// repeats returns the pairs of neighbouring rows that are one offer.
func (r *recogniser) repeats() (pairs [][2]int) {
	key := cmp.Or(r.column(SKU), r.column(MPN), r.column(GTIN))
	if key == nil {
		return nil
	}
	last := map[string]int{}
	for i, cell := range key.cells {
		text := cell.Text
		if brand := r.column(Brand); brand != nil {
			text += "\n" + brand.cells[i].Text
		}
		if before, ok := last[text]; ok && cell.Text != "" {
			pairs = append(pairs, [2]int{before, i})
		}
		last[text] = i
	}
	return pairs
}

// findBreakRows sees that a quantity is no stock where an offer's rows get cheaper as it grows.
func (r *recogniser) findBreakRows() {
	cost, pairs := r.column(Cost), r.repeats()
	if !r.isOpen(Break) || cost == nil || len(pairs) == 0 {
		return
	}
	for _, c := range r.columns {
		role, _ := c.likeliest()
		if !c.has(quantity|minimum|priceBreak|from) || c.has(money|stock|available|warehouse|other|pack|carton) || r.given[role] && r.taken[c.index] {
			continue
		}
		falling := 0
		for _, p := range pairs {
			more, dearer := cmp.Compare(c.cells[p[1]].Number, c.cells[p[0]].Number), cmp.Compare(cost.cells[p[1]].Number, cost.cells[p[0]].Number)
			if more != 0 && dearer == -more {
				falling++
			}
		}
		// A bare "Quantity" is usually stock, so one odd repeat in a long file proves nothing.
		plain := c.has(minimum|priceBreak|from) || 10*falling >= len(c.cells) && !slices.ContainsFunc(c.cells, func(cell Cell) bool { return cell.Number < 1 })
		if 5*falling >= 4*len(pairs) && plain && len(r.free(func(w *column) bool { return w.has(warehouse) })) == 0 {
			if r.column(role) == c {
				r.release(role)
			}
			r.give(Break, c, "an offer's rows get cheaper as it grows")
			return
		}
	}
}

func (r *recogniser) settlePrices() {
	cost := r.column(Cost)
	if cost == nil && len(r.Breaks) == 0 && r.isOpen(Discount) && r.column(List) != nil {
		if found := r.free(isPercentOff); len(found) == 1 {
			r.give(Discount, found[0], "a percentage off the list price, where no column is the cost")
		}
	}
	if cost == nil {
		return
	}
	if list := r.column(List); list != nil && !r.given[List] && !list.has(listWords) && !cost.has(costWords) && list.usual != Cost {
		r.release(List) // two plain prices are a choice
	}
	if r.UnitsPriced == 0 {
		r.UnitsPriced = cost.unitsPriced()
	}
	if cost.has(carton) && r.isOpen(Pack) {
		if found := r.free(func(c *column) bool { return c.has(carton) && !c.has(money|other|identifier) && c.mostly(IsCount) }); len(found) == 1 {
			r.give(Pack, found[0], "the cost is for a case")
		}
	}
	r.findSale(cost)
}

const listWords, costWords = list, cost | net | vendor

func isPercentOff(c *column) bool {
	isPercentage := func(cell Cell) bool { return cell.Text == "" || cell.Number >= 0 && cell.Number < 100 }
	marked := c.has(percent) || slices.ContainsFunc(c.cells, func(cell Cell) bool { return strings.HasSuffix(cell.Text, "%") })
	return c.has(discount) && !c.has(code|other|price) && marked && !slices.ContainsFunc(c.cells, func(cell Cell) bool { return !isPercentage(cell) })
}

// findSale knows the shop formats in which a sale price replaces the price while it applies.
func (r *recogniser) findSale(cost *column) {
	named := func(c *column, names ...string) bool { return slices.Contains(names, strings.Join(c.words, " ")) }
	if !named(cost, "price", "regular price", "g price") || r.given[Sale] {
		return
	}
	for _, c := range r.free(func(c *column) bool { return named(c, "sale price", "g sale price") }) {
		r.give(Sale, c, "it replaces the price while it applies")
	}
	for _, c := range r.free(func(c *column) bool { return named(c, "sale price effective date") }) {
		r.give(SaleDates, c, "when the sale price applies")
	}
}
