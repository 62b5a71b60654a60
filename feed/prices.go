package feed

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/partmatch/partmatch/feed/internal/columns"
)

// readPrices leaves every price of the row as what one pack costs.
func (t *typer) readPrices(rec *Record, c *cells, row *Row) {
	l := t.layout
	currency := ""
	if cell := c[iCurrency]; cell != "" {
		var known bool
		if currency, known = currencyOf(cell, t.cfg.Currency); !known {
			t.badCell(rec, iCurrency, cell, ErrCurrency)
			return
		}
	}
	price := func(f int) Money { return t.money(rec, f, l.first[f], c[f], currency) }
	row.Cost, row.List, row.Core = price(iCost), price(iList), price(iCore)
	if sale := price(iSale); sale.Micros > 0 && isWithin(t.cfg.Date, c[iSaleDates]) {
		row.List = cmp.Or(row.List, row.Cost)
		row.Cost = sale
	}
	for _, b := range rec.Breaks {
		b.Cost.Currency = cmp.Or(b.Cost.Currency, row.Cost.Currency)
		row.Breaks = append(row.Breaks, b)
	}
	for _, b := range l.Breaks {
		cost := t.money(rec, iCost, b.Column, rec.cell(b.Column), currency)
		if b.From == 0 {
			b.From = t.count(rec, iBreak, b.FromColumn, rec.cell(b.FromColumn))
		}
		if cost.Micros > 0 && b.From > 0 {
			row.Breaks = append(row.Breaks, Break{b.From, cost})
		}
	}
	row.settleBreaks()
	if l.first[iDiscount] >= 0 {
		t.applyDiscount(rec, c[iDiscount], row)
	}
	t.applyUnits(rec, c[iPer], row)
}

func (t *typer) money(rec *Record, f, column int, cell, currency string) Money {
	if cell == "" {
		return Money{}
	}
	isAssumed := currency == "" && t.layout.isAssumed[f]
	currency = cmp.Or(currency, t.layout.currency[f])
	text, marks := t.numeric(rec, f, column, cell)
	number, sign, _ := cutNumber(narrow(cell))
	// A workbook shows the currency in the cell's format.
	if code, ok := currencyOf(sign, currency); ok {
		isAssumed = isCrowns(sign) && code != t.cfg.Currency
		currency = code
	}
	m, err := marks.money(text, currency)
	if err != nil {
		t.badCell(rec, f, cell, err)
	}
	if t.cfg.ImpliedDecimals > 0 && !strings.ContainsAny(number, ".,") {
		m = m.per(int(math.Pow10(t.cfg.ImpliedDecimals)))
	}
	if isAssumed && m.Micros > 0 {
		t.found.assumedCurrency = m.Currency
	}
	return m
}

// per divides an amount, to the nearest millionth.
func (m Money) per(units int) Money {
	m.Micros = (m.Micros + int64(units)/2) / int64(units)
	return m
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

// changeCosts applies a change to the cost and to every break.
func (r *Row) changeCosts(change func(Money) Money) {
	r.Cost = change(r.Cost)
	for i := range r.Breaks {
		r.Breaks[i].Cost = change(r.Breaks[i].Cost)
	}
}

func (t *typer) applyDiscount(rec *Record, cell string, row *Row) {
	if t.layout.first[iCost] < 0 && row.Cost.IsZero() {
		row.Cost = row.List
	}
	if cell == "" {
		return
	}
	// A workbook stores the 10% that it shows as 0.1.
	text, marks := t.numeric(rec, iDiscount, t.layout.first[iDiscount], cell)
	isFraction := text != cell && strings.HasSuffix(cell, "%")
	own := *marks
	amount, err := own.money(strings.TrimSpace(strings.Trim(text, "-%")), noCurrency)
	percent := float64(amount.Micros) / microsPerUnit
	if isFraction {
		percent *= 100
	}
	if err != nil || percent >= 100 || amount.Micros > 0 && amount.Currency != noCurrency {
		t.badCell(rec, iDiscount, cell, ErrDiscount)
		row.Cost, row.Breaks = Money{}, nil
		return
	}
	row.List = cmp.Or(row.List, row.Cost)
	row.changeCosts(func(m Money) Money {
		m.Micros = int64(math.Round(float64(m.Micros) * (1 - percent/100)))
		return m
	})
}

// applyUnits handles prices that are for a stated number of units, and so not for a pack.
// What the pack column gives is then the multiple in which units are sold.
func (t *typer) applyUnits(rec *Record, cell string, row *Row) {
	units := t.layout.UnitsPriced
	if cell != "" {
		if units = columns.UnitsIn(cell); units == 0 {
			t.badCell(rec, iPer, cell, ErrCount)
			row.Cost, row.List, row.Breaks = Money{}, Money{}, nil
		}
	}
	if units == 0 {
		return
	}
	row.changeCosts(func(m Money) Money { return m.per(units) })
	row.List = row.List.per(units)
	if row.Pack > 1 {
		row.Multiple = max(row.Multiple, row.Pack)
		row.Pack = 0
	}
}

// isWithin reads ISO 8601's "start/end" by the day. A blank has no bounds, and other text holds no date.
func isWithin(date time.Time, dates string) bool {
	start, end, ok := strings.Cut(dates, "/")
	day := func(s string) string {
		s = strings.TrimSpace(s)
		return s[:min(len(s), len(time.DateOnly))]
	}
	today := date.Format(time.DateOnly)
	return dates == "" || ok && day(start) <= today && today <= day(end)
}
