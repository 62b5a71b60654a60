// Package dated chooses among the prices of a catalog that gives them types, dates and quantities.
package dated

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/partmatch/partmatch/feed"
)

// A Price is one of an item's prices.
type Price struct {
	Type       string
	Amount     string
	Currency   string  // blank for the file's
	Factor     float64 // gives the price of one
	From       int     // the least quantity
	Start, End string  // ISO 8601 dates, or blank
}

// A Choice is what an item costs.
type Choice struct {
	Type   string
	Text   string // for a record's cell; blank if there is no such price
	From   int
	Breaks []feed.Break
}

// A Calendar knows the date, and counts the prices that it took although they do not hold on it.
type Calendar struct {
	Today      time.Time
	notCurrent int
	example    Price
}

func day(date string) string {
	date = strings.TrimSpace(date)
	return date[:min(len(date), len(time.DateOnly))]
}

// A price's standing is the better the lower it is.
const (
	current = iota
	expired
	future
)

func standing(p Price, today string) int {
	switch {
	case day(p.Start) > today:
		return future
	case day(p.End) != "" && day(p.End) < today:
		return expired
	}
	return current
}

// Choose prefers a price that holds today, then the earlier of the types, then the file's
// currency. Of two for one quantity it takes the one that began last, and then the higher.
func (c *Calendar) Choose(prices []Price, types []string, currency string) Choice {
	today := c.Today.Format(time.DateOnly)
	type rank struct {
		standing, kind int
		foreign        string
	}
	rankOf := func(p Price) rank {
		r := rank{standing(p, today), slices.Index(types, p.Type), strings.TrimSpace(p.Currency)}
		if r.foreign == currency {
			r.foreign = ""
		}
		return r
	}
	prices = slices.DeleteFunc(slices.Clone(prices), func(p Price) bool { return rankOf(p).kind < 0 || strings.TrimSpace(p.Amount) == "" })
	if len(prices) == 0 {
		return Choice{}
	}
	best := rankOf(slices.MinFunc(prices, func(a, b Price) int {
		x, y := rankOf(a), rankOf(b)
		return cmp.Or(x.standing-y.standing, x.kind-y.kind, strings.Compare(x.foreign, y.foreign))
	}))
	prices = slices.DeleteFunc(prices, func(p Price) bool { return rankOf(p) != best })
	currency = cmp.Or(best.foreign, currency)
	slices.SortStableFunc(prices, func(a, b Price) int {
		return cmp.Or(max(a.From, 1)-max(b.From, 1), strings.Compare(day(b.Start), day(a.Start)), cmp.Compare(b.money("").Micros, a.money("").Micros))
	})
	prices = slices.CompactFunc(prices, func(a, b Price) bool { return max(a.From, 1) == max(b.From, 1) })
	if best.standing != current {
		c.notCurrent++
		c.example = prices[0]
	}
	return choiceOf(prices, currency)
}

func choiceOf(prices []Price, currency string) Choice {
	first := prices[0]
	choice := Choice{Type: first.Type, From: first.From, Text: first.Amount}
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

// Warn says if any price was taken that does not hold today.
func (c *Calendar) Warn(to *feed.Sink) {
	if c.notCurrent == 0 {
		return
	}
	when := "expired on " + day(c.example.End)
	if standing(c.example, c.Today.Format(time.DateOnly)) == future {
		when = "starts on " + day(c.example.Start)
	}
	to.Warn(feed.Warning{Kind: feed.DoubtfulPrices, Field: feed.FieldCost, Text: fmt.Sprintf(
		"%d prices do not hold today, and were read because their items have no other; one %s", c.notCurrent, when)})
}
