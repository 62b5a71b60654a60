package columns

import "slices"

func (p *planner) findWarehouses() {
	stock := p.column(Stock)
	switch {
	case stock == nil:
	case len(p.Warehouses) > 0:
		var parts []*column
		for _, i := range p.Warehouses {
			parts = append(parts, p.columns[i])
		}
		p.AreTotalled = addUpTo(parts, stock)
	case !p.findWarehouseRows() && !p.findPartsOfTotal(stock) && !p.given[Stock]:
		p.findStockColumns(stock)
	}
}

// markPlaces notices "Qty Rome" beside "Qty Pisa".
func (p *planner) markPlaces() {
	alike := map[meaning][]*column{}
	for _, c := range p.columns {
		if c.has(counts) && namesOnePlace(c) {
			alike[c.meaning&counts] = append(alike[c.meaning&counts], c)
		}
	}
	for _, columns := range alike {
		for _, c := range columns {
			c.isOneOfPlaces = len(columns) > 1
		}
	}
}

// CanShipFrom is false of a row's "warehouse" such as "On order" or "Damaged".
func (p *Plan) CanShipFrom(place string) bool { return !p.settings.Words.read(place, nil).has(notNow) }

// findWarehouseRows looks for a column that says where each row's stock is.
func (p *planner) findWarehouseRows() bool {
	if !p.isOpen(Warehouse) {
		return p.column(Warehouse) != nil
	}
	repeats := p.repeats()
	places := p.free(func(c *column) bool {
		saysLocation := len(c.words) <= 2 && slices.Contains(c.words, "location") && !slices.Contains(c.words, "bin")
		isLocation := saysLocation && 10*len(repeats) > len(c.cells) && (!c.isVaried() || c.filled < 8)
		namesPlaces := !c.mostly(isStock) || len(repeats) > 0 && (c.has(code) || !c.isVaried() || c.filled < 8)
		return (c.has(warehouse) && !c.has(counts|money|aside) || isLocation) && len(c.numbers) == 0 && c.filled > 0 && namesPlaces
	})
	if len(places) > 0 {
		p.give(Warehouse, places[0], "it says where each row's stock is")
	}
	return len(places) > 0
}

func isCountColumn(c *column) bool {
	return !c.has(money|terms|identifier|aside) && (c.filled == 0 || c.mostly(isStock) && !c.isFlag())
}

// findPartsOfTotal looks for neighbouring columns that add up to the stock.
func (p *planner) findPartsOfTotal(total *column) bool {
	const maxStrays = 3 // counts beside the warehouses' that are something else
	for start := 0; start < len(p.columns); {
		end := start
		for end < len(p.columns) && !p.taken[end] && isCountColumn(p.columns[end]) && (p.columns[end].filled == 0 || p.columns[end].mostly(isCount)) {
			end++
		}
		for first := start; first <= start+maxStrays; first++ {
			for last := end; last >= max(end-maxStrays, first+2); last-- {
				if parts := p.columns[first:last]; addUpTo(parts, total) {
					p.setPartsOf(total, parts)
					return true
				}
			}
		}
		start = end + 1
	}
	return false
}

func addUpTo(parts []*column, total *column) bool {
	wrong := 0
	for row, cell := range total.cells {
		sum := 0.0
		for _, c := range parts {
			sum += c.cells[row].number
		}
		if sum != cell.number {
			wrong++
		}
	}
	return 20*wrong <= len(total.cells) && !total.isAllZero() && total.mostly(isCount)
}

// namesOnePlace is true of "Qty North" and "Lager 2", but not of "Qty" or "Total stock".
func namesOnePlace(c *column) bool {
	says := c.has(place) || len(c.unknown) > 0 || len(c.numbers) > 0 || c.has(warehouse) && c.has(counts)
	return c.has(counts|warehouse) && !c.has(total|per|from) && says && isCountColumn(c)
}

// findStockColumns sums the stock of several places, where no column has the total.
func (p *planner) findStockColumns(best *column) {
	others := p.free(func(c *column) bool { return namesOnePlace(c) && c.meaning&counts == best.meaning&counts })
	if len(others) == 0 || !namesOnePlace(best) {
		return
	}
	p.release(Stock)
	all := append(others, best)
	slices.SortFunc(all, func(a, b *column) int { return a.index - b.index })
	for i, c := range all {
		if parts := slices.Delete(slices.Clone(all), i, i+1); len(parts) > 1 && addUpTo(parts, c) && !slices.ContainsFunc(parts, (*column).isAllZero) {
			p.give(Stock, c, "the other stock columns add up to it")
			p.setPartsOf(c, parts)
			return
		}
	}
	for _, c := range all {
		p.addWarehouse(c, "the stock of one place")
	}
	if slices.ContainsFunc(all, func(c *column) bool { return !c.has(place | warehouse) }) {
		p.doubt(Summed, Stock, all...)
	}
}

func (p *planner) setPartsOf(total *column, parts []*column) {
	p.AreTotalled = true
	for _, c := range parts {
		p.addWarehouse(c, "with its neighbours it adds up to "+total.text)
	}
}

func (p *planner) addWarehouse(c *column, reason string) {
	p.Warehouses = append(p.Warehouses, c.index)
	p.take(c, reason)
}
