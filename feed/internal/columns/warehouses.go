package columns

import "slices"

func (r *recogniser) findWarehouses() {
	stock := r.column(Stock)
	if stock == nil || len(r.Warehouses) > 0 {
		return
	}
	if !r.findWarehouseRows() && !r.findPartsOfTotal(stock) && !r.given[Stock] {
		r.findStockColumns(stock)
	}
}

// findWarehouseRows looks for a column that says where each row's stock is.
func (r *recogniser) findWarehouseRows() bool {
	if !r.isOpen(Warehouse) {
		return r.column(Warehouse) != nil
	}
	repeats := r.repeats()
	places := r.free(func(c *column) bool {
		isLocation := len(c.words) == 1 && c.words[0] == "location" && 10*len(repeats) > len(c.cells) && (!c.isVaried() || c.filled < 8)
		namesPlaces := !c.mostly(IsStock) || len(repeats) > 0 && (c.has(code) || !c.isVaried() || c.filled < 8)
		return (c.has(warehouse) || isLocation) && !c.has(counts|money|other) && len(c.numbers) == 0 && c.filled > 0 && namesPlaces
	})
	if len(places) > 0 {
		r.give(Warehouse, places[0], "it says where each row's stock is")
	}
	return len(places) > 0
}

func isCountColumn(c *column) bool {
	return !c.has(money|terms|identifier|other) && (c.filled == 0 || c.share(IsStock) > 0.9)
}

// findPartsOfTotal looks for neighbouring columns that add up to the stock.
func (r *recogniser) findPartsOfTotal(total *column) bool {
	const maxStrays = 3 // counts beside the warehouses' that are something else
	for start := 0; start < len(r.columns); {
		end := start
		for end < len(r.columns) && !r.taken[end] && isCountColumn(r.columns[end]) {
			end++
		}
		for first := start; first <= start+maxStrays; first++ {
			for last := end; last >= max(end-maxStrays, first+2); last-- {
				if parts := r.columns[first:last]; addUpTo(parts, total) {
					r.setWarehouses(parts, "with its neighbours it adds up to "+total.text)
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
			sum += c.cells[row].Number
		}
		if sum != cell.Number {
			wrong++
		}
	}
	return 20*wrong <= len(total.cells) && !total.isAllZero() && total.mostly(IsCount)
}

// namesOnePlace is true of "Qty North" and "Lager 2", but not of "Qty" or "Total stock".
func namesOnePlace(c *column) bool {
	says := c.has(place) || len(c.unknown) > 0 || len(c.numbers) > 0 || c.has(warehouse) && c.has(counts)
	return c.has(counts|warehouse) && !c.has(total|per|from) && says && isCountColumn(c)
}

// findStockColumns sums the stock of several places, where no column has the total.
func (r *recogniser) findStockColumns(best *column) {
	others := r.free(func(c *column) bool { return namesOnePlace(c) && c.meaning&counts == best.meaning&counts })
	if len(others) == 0 || !namesOnePlace(best) {
		return
	}
	r.release(Stock)
	all := append(others, best)
	slices.SortFunc(all, func(a, b *column) int { return a.index - b.index })
	for i, c := range all {
		if parts := slices.Delete(slices.Clone(all), i, i+1); len(parts) > 1 && addUpTo(parts, c) && !slices.ContainsFunc(parts, (*column).isAllZero) {
			r.give(Stock, c, "the other stock columns add up to it")
			r.setWarehouses(parts, "with its neighbours it adds up to "+c.text)
			return
		}
	}
	r.setWarehouses(all, "the stock of one place")
	if slices.ContainsFunc(all, func(c *column) bool { return !c.has(place | warehouse) }) {
		r.doubt(Summed, Stock, all...)
	}
}

func (r *recogniser) setWarehouses(parts []*column, why string) {
	for _, c := range parts {
		r.Warehouses = append(r.Warehouses, c.index)
		r.take(c, why)
	}
}
