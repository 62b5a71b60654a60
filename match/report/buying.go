package report

import (
	"cmp"
	"iter"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/compare"
)

// Comparison returns a table with a row for each product and columns for each supplier, and a
// summary of where each wins. The summary is of the products that the first has been through.
func Comparison(products iter.Seq2[match.Product, error], suppliers []string, rates compare.Rates) (prices, summary Table) {
	prices = Table{Name: "prices", columns: []column{
		{"product", textKind}, {"brand", textKind}, {"mpn", textKind}, {"title", proseKind}, {"condition", textKind}, {"tier", textKind},
		{"best_supplier", textKind}, {"best_cost", numberKind}, {"currency", textKind}, {"saving", numberKind}, {"saving_percent", numberKind}, {"notes", proseKind},
		{"rates", textKind},
	}}
	for _, supplier := range suppliers {
		prices.columns = append(prices.columns, column{supplier + " cost", numberKind}, column{supplier + " currency", textKind}, column{supplier + " stock", numberKind})
	}
	tally := new(compare.Tally)
	prices.Rows = func(add func(...string)) error {
		*tally = compare.Tally{}
		for p, err := range products {
			if err != nil {
				return err
			}
			c := compare.Of(p, rates)
			tally.Add(p, c)
			add(comparisonCells(p, c, suppliers, rates)...)
		}
		return nil
	}
	summary = Table{Name: "suppliers", columns: []column{
		{"supplier", textKind}, {"products", numberKind}, {"contested", numberKind}, {"wins", numberKind}, {"saves", textKind}, {"wins most in", textKind},
		{"rates", textKind},
	}}
	summary.Rows = func(add func(...string)) error {
		for _, s := range tally.Standings() {
			add(s.Supplier, strconv.Itoa(s.Products), strconv.Itoa(s.Contested), strconv.Itoa(s.Wins),
				joinAll(s.Savings, " + "), strings.Join(s.Brands, ", "), rates.String())
		}
		return nil
	}
	return prices, summary
}

func comparisonCells(p match.Product, c compare.Comparison, suppliers []string, rates compare.Rates) []string {
	const hundred = 100
	best := cmp.Or(c.Best, new(compare.Offer))
	percent, usedRates := "", ""
	if c.Next != nil {
		percent = percentText(hundred * float64(c.Saving.Micros) / float64(c.Next.Compared.Micros))
	}
	if slices.ContainsFunc(c.Offers, func(o compare.Offer) bool { return o.Compared != o.UnitCost }) {
		usedRates = rates.String()
	}
	cells := []string{
		p.ID, p.Brand, p.MPN, p.Title, string(p.Condition), p.Tier.String(), best.Supplier, best.Compared.Amount(), best.Compared.Currency,
		c.Saving.Amount(), percent, joinAll(c.Notes, "; "), usedRates,
	}
	for _, supplier := range suppliers {
		var o compare.Offer
		if at := slices.IndexFunc(c.Offers, func(o compare.Offer) bool { return o.Supplier == supplier }); at >= 0 {
			o = c.Offers[at]
		}
		cells = append(cells, o.UnitCost.Amount(), o.UnitCost.Currency, o.Stock.String())
	}
	return cells
}

func percentText(percent float64) string {
	if percent == 0 {
		return ""
	}
	return strconv.FormatFloat(percent, 'f', 1, 64)
}

// Movements returns a table of what has changed since an earlier result. since is when that was made, or zero.
func Movements(moves []compare.Movement, rates compare.Rates, since time.Time) Table {
	date := ""
	if !since.IsZero() {
		date = since.UTC().Format(time.DateOnly)
	}
	columns := []column{
		{"change", textKind}, {"supplier", textKind}, {"sku", textKind}, {"brand", textKind}, {"mpn", textKind}, {"before", numberKind},
		{"after", numberKind}, {"currency", textKind}, {"percent", numberKind}, {"effect", numberKind}, {"former_best", textKind}, {"product", textKind},
		{"rates", textKind}, {"from", numberKind}, {"since", textKind},
	}
	return Table{Name: "changes", columns: columns, Rows: func(add func(...string)) error {
		for _, m := range moves {
			before, currency := m.Before.Amount(), cmp.Or(m.After.Currency, m.Before.Currency)
			if m.Before.Currency != currency {
				before = m.Before.String()
			}
			from := ""
			if m.From > 0 {
				from = strconv.Itoa(m.From)
			}
			add(string(m.Kind), m.Supplier, m.SKU, m.Brand, m.MPN, before, m.After.Amount(), currency,
				percentText(m.Percent), m.Effect.Amount(), m.FormerBest, m.Product, rates.String(), from, date)
		}
		return nil
	}}
}
