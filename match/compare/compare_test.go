package compare_test

import (
	"context"
	"fmt"
	"log"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/compare"
)

// matched takes offers such as "north K100 10USD 4": supplier, number, cost and any stock.
func matched(offers ...string) *match.Catalog {
	var rows []feed.Row
	for _, offer := range offers {
		cells := append(strings.Fields(offer), "")
		cost, _ := feed.ParseMoney(cells[2], '.', "USD")
		stock, _ := feed.ParseStock(cells[3])
		rows = append(rows, feed.Row{Supplier: cells[0], SKU: cells[1], Brand: "Acme", MPN: cells[1], Cost: cost, Stock: stock})
	}
	c, err := match.Run(context.Background(), match.Options{}, feed.Rows(rows...))
	if err != nil {
		log.Fatal(err)
	}
	return c
}

func ExampleOf() {
	var rates compare.Rates
	if err := rates.Set("EUR=1.10USD"); err != nil {
		log.Fatal(err)
	}
	var tally compare.Tally
	for p := range matched("north K100 12USD 4", "south K100 10EUR", "west K100 9USD 0").Products() {
		c := compare.Of(p, rates)
		fmt.Println(c.Best.Supplier, c.Best.Compared, "saves", c.Saving, c.Notes)
		tally.Add(p, c)
	}
	fmt.Printf("%+v\n", tally.Standings()[0])
	// Output:
	// south 11.00 USD saves 1.00 USD [stock unknown]
	// {Supplier:south Products:1 Contested:1 Wins:1 Savings:[1.00 USD] Brands:[Acme]}
}

func ExampleSince() {
	monday := matched("north K100 10 4", "south K100 11 4", "north K200 5 0", "north K300 7 1")
	friday := matched("north K100 13 4", "south K100 11 4", "north K200 5 3", "north K400 2 1")
	moves, _ := compare.Since(monday.All(), friday.All(), compare.Rates{})
	for _, m := range moves {
		fmt.Printf("%s: %s %s %+.0f%%\n", m.Kind, m.Supplier, m.SKU, m.Percent)
	}
	// Output:
	// price up: north K100 +30%
	// new best supplier: south K100 +10%
	// gone: north K300 +0%
	// back in stock: north K200 +0%
	// new: north K400 +0%
}

func TestNoBestIsGuessed(t *testing.T) {
	for want, offers := range map[string][]string{
		"currencies differ; give a rate": {"a K100 12USD 4", "b K100 10EUR 4"},
		"out of stock everywhere":        {"a K100 12USD 0", "b K100 10EUR no"},
		"no price":                       {"a K100 0 4"},
	} {
		for p := range matched(offers...).Products() {
			c := compare.Of(p, compare.Rates{})
			assert.Nil(t, c.Best, want)
			assert.Equal(t, []string{want}, c.Notes)
		}
	}
}

func TestBadRatesAreRefused(t *testing.T) {
	for _, text := range []string{"EUR=1.08", "EUR=0USD", "EUR=1EUR", "EUR=1.08USD,USD=0.8GBP", "EUR=-1USD"} {
		require.ErrorIs(t, new(compare.Rates).Set(text), compare.ErrRate, text)
	}
}
