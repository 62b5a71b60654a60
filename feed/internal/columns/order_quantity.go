package columns

import (
	"cmp"
	"fmt"
	"slices"
)

// quantityPoints prefers what is to be ordered to what one board needs.
func (h header) quantityPoints() (points int) {
	switch {
	case h.has(aside | money&^price | terms&^order | stock | available | identifier | alternate):
		return 0
	case h.has(quantity) && h.has(price), h.meaning&^filler == each, h.meaning&^filler == order: // "Amount", "Pcs", "Order"
		return weak
	case !h.has(quantity):
		return 0
	case h.has(vendor): // which a tool has rounded up for one supplier
		points = fair
	case h.has(order):
		points = certain + 5
	case h.has(total):
		points = certain
	case h.has(per):
		points = likely
	default:
		points = good
	}
	return max(points-unknownWord*len(h.unknown), weak+1)
}

// quantityFit is 0 where the header says little, and the values do not bear it out.
func (c *column) quantityFit() int {
	points := c.quantityPoints()
	switch {
	case points == weak && (!c.mostly(isCount) || c.share(isPriced) > 0):
		return 0
	case points > 0 && c.isEmpty():
		return 1
	}
	return points
}

func (p *planner) findQuantity() {
	fitting := p.free(func(c *column) bool { return c.quantityFit() > 0 })
	if p.isOpen(Quantity) && len(fitting) > 0 {
		best := slices.MaxFunc(fitting, func(a, b *column) int { return cmp.Compare(a.quantityFit(), b.quantityFit()) })
		p.give(Quantity, best, fmt.Sprintf("its header means %s", best.meaning))
	}
	p.markRivals(Quantity, "it holds counts that may be the quantity", func(c *column) bool {
		mayStandIn := !p.Has(Quantity) && (c.has(quantity) && !c.has(stock|available) || c.isNameless() && !c.isLongCounter())
		return c.mostly(isCount) && !c.mostly(isBarcode) && (c.quantityFit() > weak || mayStandIn)
	})
}

func (c *column) isLongCounter() bool {
	const fewestRows = 3
	return c.filled >= fewestRows && c.isCounter()
}
