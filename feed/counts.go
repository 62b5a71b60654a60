package feed

import "strings"

// readPack reports whether the row can stand.
func (t *typer) readPack(rec *Record, cell string, row *Row) bool {
	if cell == "" {
		return true
	}
	text, marks := t.numeric(rec, iPack, t.layout.first[iPack], cell)
	number, around, ok := cutNumber(text)
	if word := foldName(cell); !ok && (word == "ea" || word == "each") {
		number = "1"
	}
	n, err := marks.count(number)
	switch {
	case number == "" || err != nil:
		t.badCell(rec, iPack, cell, ErrPack)
	case n < 1 || strings.HasPrefix(around, "-") && text[0] == '-':
		return t.reject(rec, FieldPack, ErrPack)
	default:
		row.Pack = n
	}
	return true
}

// count reads a quantity such as "100", "100+" or "10-49", of which the first number counts. A blank is 0.
func (t *typer) count(rec *Record, f, column int, cell string) int {
	if cell == "" || isDashes(cell) {
		return 0
	}
	text, marks := t.numeric(rec, f, column, cell)
	number, _, _ := cutNumber(narrow(text))
	number, _, _ = strings.Cut(number, "-")
	n, err := marks.count(strings.TrimSpace(number))
	if number == "" || err != nil || text[0] == '-' {
		t.badCell(rec, f, cell, ErrCount)
		return 0
	}
	return n
}

// aboveOne drops a minimum or a multiple that restricts nothing.
func aboveOne(n int) int {
	if n == 1 {
		return 0
	}
	return n
}

// readStock takes a total as it is stated, and adds up the warehouses only where there is none.
func (t *typer) readStock(rec *Record, c *cells, row *Row) {
	l := t.layout
	var sum Stock
	for _, column := range l.Warehouses {
		if stock := t.stock(rec, column, rec.cell(column)); stock.Level != StockUnknown {
			row.Warehouses = append(row.Warehouses, Warehouse{l.label(column), stock})
			sum = sum.plus(stock)
		}
	}
	row.Stock = t.stock(rec, l.first[iStock], c[iStock])
	if c[iStock] == "" {
		row.Stock = sum
	}
	if l.shopify != nil && l.shopify.isOffSale() {
		row.Stock = StockOf(0)
	}
}

func (t *typer) stock(rec *Record, column int, cell string) Stock {
	if cell == "" {
		return Stock{}
	}
	text, marks := t.numeric(rec, iStock, column, cell)
	stock, err := marks.stock(text, t.stockWords)
	if err == nil && isCompactDate(stock.Count) {
		stock, err = Stock{}, ErrDate
	}
	if err != nil {
		t.badCell(rec, iStock, cell, err)
	}
	return stock
}
