package feed

import (
	"strings"

	"github.com/partmatch/partmatch/feed/internal/cells"
	"github.com/partmatch/partmatch/feed/internal/columns"
)

// readStock leaves only what can be shipped now. Wherever two columns disagree, the lower counts.
func (t *table) readStock(row *Row, s sale) {
	committed, isKnown := t.readCommitted(row, s)
	shippable := func(stock Stock, column int) Stock {
		switch {
		case !t.Columns[column].IsOnHand || !stock.InStock() || committed == 0 && isKnown:
			return stock
		case !isKnown || stock.Count == 0: // a word cannot be subtracted from
			return Stock{}
		}
		return stock.recounted(stock.Count - committed)
	}
	stock, isBlank := Stock{}, true
	if column := t.first[columns.Stock]; column >= 0 {
		number, _ := t.number(columns.Stock, column)
		stock, isBlank = shippable(t.stock(columns.Stock, column, row, s), column), number == ""
	}
	if len(t.Warehouses) > 0 {
		sum := shippable(t.readWarehouses(row, s), t.Warehouses[0])
		if isBlank || t.AreTotalled && stock.Level != StockUnknown {
			stock, isBlank = stock.lower(sum), isBlank && sum.Level == StockUnknown
		}
	}
	for _, column := range t.Fields[columns.Availability] {
		other := shippable(t.stock(columns.Availability, column, row, s), column)
		// A word may stand in for a count that was left out, but nothing may for one that could not be read.
		if stock.Level != StockUnknown || other.IsOut() || isBlank && (other.Count == 0 || !t.Has(columns.Stock)) {
			stock = stock.lower(other)
		}
	}
	row.Stock = t.heedFlags(stock, isBlank)
}

func (t *table) readWarehouses(row *Row, s sale) (sum Stock) {
	for _, column := range t.Warehouses {
		if stock := t.stock(columns.Stock, column, row, s); stock.Level != StockUnknown {
			row.Warehouses = append(row.Warehouses, Warehouse{t.Columns[column].Label, stock})
			sum = sum.plus(stock)
		}
	}
	return sum
}

// readCommitted adds up what is on hand and cannot be shipped, in whole packs.
func (t *table) readCommitted(row *Row, s sale) (packs int, isKnown bool) {
	isKnown = true
	for _, column := range t.Fields[columns.Committed] {
		number, marks := t.number(columns.Committed, column)
		n, err := marks.Count(strings.TrimLeft(number, "-")) // some books show it as a debit
		if err != nil {
			t.badCell(columns.Committed, t.rec.Cell(column), err)
			isKnown = false
		}
		if t.Columns[column].InPacks {
			n *= max(s.boxed, 1)
		}
		packs += t.inPacks(n, column, row)
	}
	return packs, isKnown
}

// heedFlags applies the columns that say that nothing can be shipped.
func (t *table) heedFlags(stock Stock, isBlank bool) Stock {
	isOut, isIn := t.shop.isOffSale, false
	for _, column := range t.Fields[columns.OutOfStock] {
		cell := t.cell(columns.OutOfStock, column)
		yes, isFlag := cells.Flag(cell)
		isOut = isOut || yes || !isFlag && cell != "" && !cells.IsPlaceholder(cell) && !cells.SaysInStock(cell)
		isIn = isIn || isFlag && t.Columns[column].TellsStock
	}
	switch {
	case isOut:
		return StockOf(0)
	case isIn && isBlank && stock.Level == StockUnknown && !t.Has(columns.Stock):
		return Stock{Level: StockYes}
	}
	return stock
}

// stock reads one cell, in packs.
func (t *table) stock(f columns.Field, column int, row *Row, s sale) Stock {
	number, marks := t.number(f, column)
	terms := &t.Columns[column].Terms
	if number == "" {
		return Stock{}
	}
	if f == columns.Availability {
		switch _, isOwn := t.stockWords[cells.StockKey(number)]; {
		case isOwn:
		case cells.SaysOutOfStock(number):
			return StockOf(0)
		case terms.IsRemark:
			return Stock{}
		}
	}
	said, err := marks.Stock(number, t.stockWords)
	if err == nil && cells.IsCompactDate(said.Count) {
		err = cells.ErrDate
	}
	if err != nil {
		t.badCell(columns.Stock, t.cell(f, column), err)
		return Stock{}
	}
	stock := Stock{Level(said.Level), said.Count}
	switch {
	case terms.IsFlag && stock == StockOf(1):
		return Stock{Level: StockYes}
	case (terms.InPieces || said.InPieces) && row.Pack > 1:
		return stock.recounted(stock.Count / row.Pack)
	case terms.InPacks && !said.InPieces && s.boxed > 1:
		return stock.recounted(stock.Count * s.boxed)
	}
	return stock
}
