// Package dated chooses among the prices of a catalog that gives them types, dates and quantities.
package dated

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/feed/internal/cells"
)

// A Price is one of an item's prices.
type Price struct {
	Type       string
	Amount     string
	Currency   string  // blank for the file's
	Factor     float64 // gives the price of one
	Unit       feed.Unit
	From       int    // the least quantity
	Start, End string // ISO 8601 dates, or blank
	// IsElsewhere marks a price for another territory than the catalog's own.
	IsElsewhere bool

	rank rank // set by Choose, on its own copy
}

// A Choice is what an item costs: the price for the lowest quantity, and the breaks above it.
type Choice struct {
	Price
	Text   string // for a record's cell; blank if there is no such price
	Breaks []feed.Break
}

func day(date string) string {
	iso, _ := cells.Date(date, false)
	return iso
}

// A rank is the better the lower it is.
type rank struct {
	elsewhere       int
	standing        cells.Standing
	kind            int
	foreignCurrency string
	unit            feed.Unit
}

func (a rank) compare(b rank) int {
	return cmp.Or(a.elsewhere-b.elsewhere, cmp.Compare(a.standing, b.standing), a.kind-b.kind,
		cmp.Compare(a.foreignCurrency, b.foreignCurrency), cmp.Compare(a.unit, b.unit))
}

// Choose prefers the home territory's price, then one that holds today, then the earlier of the types, then
// the file's currency. Of two for one quantity it takes the one that began last, and then the higher.
func Choose(prices []Price, types []string, currency string, today time.Time) Choice {
	rankOf := func(p Price) rank {
		r := rank{standing: cells.Period{From: day(p.Start), Until: day(p.End)}.On(today), kind: slices.Index(types, p.Type), unit: p.Unit}
		if p.IsElsewhere {
			r.elsewhere = 1
		}
		if own := strings.TrimSpace(p.Currency); own != currency {
			r.foreignCurrency = own
		}
		return r
	}
	prices = slices.DeleteFunc(slices.Clone(prices), func(p Price) bool {
		return !slices.Contains(types, p.Type) || strings.TrimSpace(p.Amount) == ""
	})
	if len(prices) == 0 {
		return Choice{}
	}
	for i, p := range prices {
		prices[i].rank = rankOf(p)
	}
	best := slices.MinFunc(prices, func(a, b Price) int { return a.rank.compare(b.rank) }).rank
	prices = slices.DeleteFunc(prices, func(p Price) bool { return p.rank != best })
	slices.SortStableFunc(prices, func(a, b Price) int {
		return cmp.Or(max(a.From, 1)-max(b.From, 1), cmp.Compare(day(b.Start), day(a.Start)), cmp.Compare(b.money("").Micros, a.money("").Micros))
	})
	prices = slices.CompactFunc(prices, func(a, b Price) bool { return max(a.From, 1) == max(b.From, 1) })
	return choiceOf(prices, cmp.Or(best.foreignCurrency, currency))
}

func choiceOf(prices []Price, currency string) Choice {
	first := prices[0]
	choice := Choice{Price: first, Text: first.Amount}
	if m := first.money(""); m.Micros > 0 { // other text goes on as it is, to be reported
		choice.Text = m.Amount()
	}
	choice.Text += " " + currency
	for _, p := range prices[1:] {
		if m := p.money(currency); m.Micros > 0 {
			choice.Breaks = append(choice.Breaks, feed.Break{From: p.From, Cost: m})
		}
	}
	return choice
}

func (p Price) money(currency string) feed.Money {
	m, err := feed.ParseMoney(p.Amount, '.', currency)
	micros := math.Round(float64(m.Micros) * p.Factor)
	if err != nil || micros >= math.MaxInt64 {
		return feed.Money{}
	}
	m.Micros = int64(micros)
	return m
}
