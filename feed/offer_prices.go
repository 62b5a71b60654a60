package feed

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/partmatch/partmatch/feed/internal/cells"
	"github.com/partmatch/partmatch/feed/internal/columns"
)

// readPrices leaves every price of the row as what one pack costs.
func (t *table) readPrices(row *Row, s sale) {
	sign := t.values[columns.Currency]
	if cells.IsPlaceholder(sign) {
		sign = ""
	} else if sign != "" && !cells.IsCurrency(sign) {
		t.badCell(columns.Currency, sign, errCurrency)
		row.Breaks = nil
		return
	}
	tax := t.taxOfRow()
	price := func(f columns.Field, column int) Money { return t.net(t.money(f, column, sign), column, tax) }
	row.Cost = price(columns.Cost, t.first[columns.Cost])
	row.List = price(columns.List, t.first[columns.List])
	row.Core = price(columns.Core, t.first[columns.Core])
	if special := price(columns.Sale, t.first[columns.Sale]); special.Micros > 0 && t.saleApplies() {
		row.List, row.Cost = cmp.Or(row.List, row.Cost), special
	}
	row.Breaks = slices.Clone(row.Breaks)
	for i := range row.Breaks {
		row.Breaks[i].Cost = t.net(row.Breaks[i].Cost, t.first[columns.Cost], tax)
	}
	for _, b := range t.Breaks {
		cost, from := price(columns.Cost, b.Column), t.inPacks(b.From, b.Column, row)
		if b.From == 0 {
			from = t.packs(columns.Break, b.FromColumn, row)
		}
		if cost.Micros > 0 && from > 0 {
			row.Breaks = append(row.Breaks, Break{from, cost})
		}
	}
	row.settleBreaks()
	if t.Has(columns.Discount) {
		t.applyDiscount(row)
	}
	s.perPack(row)
	row.shareCurrency()
	if row.Cost.Micros > 0 {
		row.Caveats = t.caveats(tax)
	}
}

// currencyOf returns the currency of a column's prices, given any sign in a row's currency column.
// What is nearer to a price counts for more, and what is only usual or in a title for less than the setting.
func (t *table) currencyOf(column int, signOfRow string) (currency string) {
	c := &t.Columns[column]
	resolve := func(signs ...string) {
		for _, sign := range signs {
			if cells.IsCurrency(sign) {
				currency = cells.Currency(sign, currency, t.IsAmerican)
			}
		}
	}
	if currency = t.cfg.Currency; currency == "" {
		resolve(t.Sign, c.UsualSign)
	}
	if t.rec != nil {
		resolve(t.rec.Currency)
	}
	resolve(c.Sign, signOfRow)
	return currency
}

func (t *table) money(f columns.Field, column int, signOfRow string) Money {
	cell := t.cell(f, column)
	if cell == "" {
		return Money{}
	}
	number, marks := t.number(f, column)
	price, err := marks.Price(number)
	if err != nil {
		t.badCell(f, cell, err)
	}
	if !price.IsStated {
		return Money{}
	}
	if number != cell { // a workbook shows the currency in the cell's format
		price.Sign, price.HasMark = cells.ShownSign(cell), strings.ContainsAny(cell, ".,")
	}
	m := Money{price.Micros, t.currencies[column]}
	if signOfRow != "" || t.rec.Currency != "" {
		m.Currency = t.currencyOf(column, signOfRow)
	}
	if price.Sign != "" {
		m.Currency = cells.Currency(price.Sign, m.Currency, t.IsAmerican)
	}
	const centsPerUnit = 100
	switch {
	case t.cfg.ImpliedDecimals > 0 && !price.HasMark:
		return m.scaled(1, math.Pow10(t.cfg.ImpliedDecimals))
	case t.Columns[column].InCents:
		return m.scaled(1, centsPerUnit)
	}
	return m
}

// shareCurrency lets the cost's currency speak for the prices that have none.
func (r *Row) shareCurrency() {
	share := func(m *Money) {
		if m.Micros > 0 && m.Currency == "" {
			m.Currency = r.Cost.Currency
		}
	}
	share(&r.List)
	share(&r.Core)
	for i := range r.Breaks {
		share(&r.Breaks[i].Cost)
	}
}

// taxOfRow says whether the row's cost includes tax.
func (t *table) taxOfRow() columns.Tax {
	switch included, ok := cells.Flag(t.values[columns.WithTax]); {
	case included:
		return columns.Gross
	case ok:
		return columns.Net
	}
	return t.costTerms.Tax
}

// net takes the tax off, if the settings give its rate. A price that says nothing of tax is as the row's cost is.
func (t *table) net(m Money, column int, ofRow columns.Tax) Money {
	if t.cfg.TaxRate == 0 || m.Micros == 0 || cmp.Or(t.Columns[column].Tax, ofRow) == columns.Net {
		return m
	}
	return m.scaled(100, 100+t.cfg.TaxRate)
}

func (t *table) caveats(tax columns.Tax) (c Caveats) {
	if tax == columns.Gross && t.cfg.TaxRate == 0 {
		c |= WithTax
	}
	if !t.Has(columns.ValidFrom, columns.ValidUntil) && t.LastDay == "" {
		return c
	}
	day := func(f columns.Field) string {
		date, ok := cells.Date(t.values[f], t.IsAmerican)
		if !ok {
			t.badCell(f, t.values[f], errValidity)
		}
		return date
	}
	switch (cells.Period{From: day(columns.ValidFrom), Until: cmp.Or(day(columns.ValidUntil), t.LastDay)}).On(t.cfg.Date) {
	case cells.Expired:
		c |= Expired
	case cells.Future:
		c |= NotYetValid
	}
	return c
}

// saleApplies reads ISO 8601's "start/end", or a column for each. A blank has no bounds, and other text holds no date.
func (t *table) saleApplies() bool {
	var start, end string
	for _, column := range t.Fields[columns.SaleDates] {
		switch cell := t.cell(columns.SaleDates, column); {
		case strings.Count(cell, "/") == 1:
			start, end, _ = strings.Cut(cell, "/")
		case t.Columns[column].IsEnd:
			end = cell
		default:
			start = cell
		}
	}
	from, hasStart := cells.Date(start, t.IsAmerican)
	until, hasEnd := cells.Date(end, t.IsAmerican)
	return hasStart && hasEnd && cells.Period{From: from, Until: until}.On(t.cfg.Date) == cells.Current
}

// settleBreaks orders the breaks. Without a cost of its own, the row takes the first for its cost and its minimum.
func (r *Row) settleBreaks() {
	if len(r.Breaks) == 0 {
		return
	}
	// Of two prices for one quantity, the higher promises less.
	slices.SortFunc(r.Breaks, func(a, b Break) int { return cmp.Or(a.From-b.From, cmp.Compare(b.Cost.Micros, a.Cost.Micros)) })
	r.Breaks = slices.CompactFunc(r.Breaks, func(a, b Break) bool { return a.From == b.From })
	first := r.Breaks[0]
	if r.Cost.Micros == 0 || first.From <= 1 {
		r.Cost, r.Breaks = first.Cost, r.Breaks[1:]
		if first.From > 1 {
			r.MinOrder = max(r.MinOrder, first.From)
		}
	}
	if len(r.Breaks) == 0 {
		r.Breaks = nil
	}
}

func (t *table) applyDiscount(row *Row) {
	if !t.Has(columns.Cost) && row.Cost.IsZero() {
		row.Cost = row.List
	}
	cell := t.values[columns.Discount]
	if cell == "" {
		return
	}
	number, marks := t.number(columns.Discount, t.first[columns.Discount])
	percent, err := marks.Percent(number)
	if number != cell && strings.HasSuffix(cell, "%") { // a workbook stores the 10% that it shows as 0.1
		percent *= 100
	}
	if err != nil || percent >= 100 {
		t.badCell(columns.Discount, cell, cells.ErrDiscount)
		row.Cost, row.Breaks = Money{}, nil
		return
	}
	row.List = cmp.Or(row.List, row.Cost)
	row.scaleCosts(100-percent, 100)
}
