package quote_test

import (
	"context"
	"fmt"
	"log"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/feed/source"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/quote"
)

const header = "sku,brand,mpn,cost,core,qty,pack,replaced by,replaces,interchange\n"

func catalog() *match.Catalog {
	read := func(supplier, rows string) *feed.Reader {
		return feed.NewReader(strings.NewReader(header+rows), feed.Config{Supplier: supplier, ShortRows: true, Currency: "USD"})
	}
	north := read("north", "N1,Acme,18-B5032,40,15,3\nN2,Acme,K100,5,,0,,K101\nN3,Acme,K101,6,,9,,,K99\nN4,Acme,77001,2,,5\n"+
		"N5,Acme,GF7700-REMAN,50,,1\nN6,Acme,BF 1018,9,,5\nN7,Acme,Z500,9,,0,,,,77001 (Nordic)\nN8,Acme,Z600,,,4\nN9,Acme,Z700,9,,4\n")
	south := read("south", "S1,Acme,18B5032,150,,1,4\nS2,Nordic,77001,3,,5\nS3,Acme,Z700,8 EUR,,4\n")
	c, err := match.Run(context.Background(), match.Options{}, north.Rows(), south.Rows())
	if err != nil {
		log.Fatal(err)
	}
	return c
}

func ExamplePrice() {
	order, err := quote.ReadOrder(strings.NewReader("4 x Acme 18B5032\nK100, 2\n"), "pasted", source.Dialect{})
	if err != nil {
		log.Fatal(err)
	}
	q, _ := quote.Price(context.Background(), catalog(), order, quote.Options{})
	for _, l := range q.Lines {
		fmt.Println(l.Query, l.Status, l.Choice.Supplier, l.Choice.Total)
		for _, note := range l.Notes {
			fmt.Println("-", note)
		}
	}
	fmt.Println("in all", q.Total.Goods)
	// Output:
	// Acme 18B5032 ok south 150.00 USD
	// K100 replaced north 12.00 USD
	// - no one supplier has 2 of Acme K100: north has 0
	// - north says that it is replaced by K101
	// in all [162.00 USD]
}

func TestEveryLineIsAnswered(t *testing.T) {
	c := catalog()
	for line, want := range map[string]string{
		"18b5032 x2":      "2 ok N1 80.00 core 30.00 next south",
		"3 acme 18-B5032": "3 ok N1 120.00 core 45.00 next south",
		"BF 1018 2":       "2 ok N6 18.00",
		"N4":              "1 ok N4 2.00",
		"77001 nordic":    "1 ok S2 3.00",
		"acme K99 qty 2":  "2 replaced N3 12.00 north says that Acme K101 replaces it",
		"GF7700X":         "1 ok N5 50.00",
		"GF7700":          "1 unknown only a remanufactured part has that number, and it was not asked for",
		"77001":           "1 ambiguous could be 1 of Acme 77001 (north N4); could be 1 of Nordic 77001 (south S2)",
		"18B5032, 5":      "5 short no one supplier has 5 of Acme 18-B5032: south has 4, north has 3",
		"Z500":            "1 short no one supplier has 1 of Acme Z500: north has 0",
		"Z600":            "1 no price no supplier gives a price for Acme Z600",
		"Z700":            "1 currencies differ south asks 8.00 EUR; north asks 9.00 USD",
		"18B503":          "1 unknown no supplier lists it",
		"nordic K99":      "1 unknown no supplier lists it",
	} {
		order, err := quote.ReadOrder(strings.NewReader(line), "order.txt", source.Dialect{})
		require.NoError(t, err, line)
		q, err := quote.Price(t.Context(), c, order, quote.Options{})
		require.NoError(t, err)
		l := q.Lines[0]
		got := fmt.Sprint(l.Quantity, " ", l.Status)
		if l.Choice != nil {
			got += " " + l.Choice.SKU + " " + l.Choice.Total.Amount() + strings.TrimSuffix(" core "+l.Choice.CoreTotal.Amount(), " core ")
		}
		if l.RunnerUp != nil {
			got += " next " + l.RunnerUp.Supplier
		}
		assert.Equal(t, want, strings.TrimSpace(got+" "+strings.Join(l.Notes, "; ")), line)
	}
}

func TestOrdersAsPeopleWriteThem(t *testing.T) {
	for text, want := range map[string]string{
		"Brand;Part Number;Order Qty\nAcme;K100;2\nAcme;K100;\n":   "[{2 Acme K100 2} {3 Acme K100 0}]",
		"number,quantity\nK100,\"1,000\"\n":                        "[{2 K100 1000}]",
		"sku,qty\nN1,2\n,3\n":                                      "[{2 N1 2} {3 3 0}]",
		"- 2x K100\n\nAcme\tK100\t3\nK100 (4)\n5 pcs K100\nK100\n": "[{1 K100 2} {3 Acme K100 3} {4 K100 4} {5 K100 5} {6 K100 0}]",
		"Part 4711 x2\n18B5032X\n":                                 "[{1 Part 4711 2} {2 18B5032X 0}]",
		"mpn,qty\nK100,2\nK101,abc\n":                              `line 3: bad order: the quantity "abc" is not a whole number from 1 to 1000000`,
		"K100 qty 2.5":                                             `line 1: bad order: the quantity "2.5" is not a whole number from 1 to 1000000`,
		"colour,qty\nred,2\n":                                      `line 1: bad order: none of the columns "colour,qty" is a part number; call one "part number"`,
		"\n":                                                       "bad order: it has no lines",
	} {
		lines, err := quote.ReadOrder(strings.NewReader(text), "order.csv", source.Dialect{})
		if err != nil {
			require.ErrorIs(t, err, quote.ErrOrder)
			assert.Equal(t, want, err.Error())
		} else {
			assert.Equal(t, want, fmt.Sprint(lines), text)
		}
	}
}

func randomOffer(r *rand.Rand, supplier int) feed.Row {
	usd := func(cents int) feed.Money { return feed.Money{Micros: int64(cents) * 10_000, Currency: "USD"} }
	row := feed.Row{Supplier: fmt.Sprint(supplier), SKU: "1", Brand: "Acme", MPN: "K100", Pack: r.IntN(5), MinOrder: r.IntN(6), Multiple: r.IntN(4)}
	row.Cost = usd(100 + r.IntN(900))
	for from := 2 + r.IntN(10); from < 40 && r.IntN(3) > 0; from += 1 + r.IntN(15) {
		row.Breaks = append(row.Breaks, feed.Break{From: from, Cost: usd(20 + r.IntN(900))})
	}
	if r.IntN(4) > 0 {
		row.Stock = feed.StockOf(r.IntN(50))
	}
	return row
}

// lowestTotal tries every number of packs of every offer.
func lowestTotal(offers []feed.Row, units int) (lowest int64) {
	for _, o := range offers {
		for packs := 1; packs <= 200; packs++ {
			isInStock := o.Stock.Level == feed.StockUnknown || packs <= o.Stock.Count
			if packs*max(o.Pack, 1) < units || packs < o.MinOrder || packs%max(o.Multiple, 1) != 0 || !isInStock {
				continue
			}
			cost := o.Cost
			for _, b := range o.Breaks {
				if packs >= b.From {
					cost = b.Cost
				}
			}
			if total := cost.Micros * int64(packs); lowest == 0 || total < lowest {
				lowest = total
			}
		}
	}
	return lowest
}

func TestPriceAgreesWithBruteForce(t *testing.T) {
	for seed := range uint64(1000) {
		r := rand.New(rand.NewPCG(seed, 1))
		var offers []feed.Row
		for supplier := range 1 + r.IntN(4) {
			offers = append(offers, randomOffer(r, supplier))
		}
		c, err := match.Run(t.Context(), match.Options{}, feed.Rows(offers...))
		require.NoError(t, err)
		units := 1 + r.IntN(60)
		q, err := quote.Price(t.Context(), c, []quote.Line{{Query: "K100", Quantity: units}}, quote.Options{})
		require.NoError(t, err)
		if want := lowestTotal(offers, units); want == 0 {
			require.Equal(t, quote.Short, q.Lines[0].Status, "seed %d", seed)
		} else {
			require.Equal(t, want, q.Lines[0].Choice.Total.Micros, "seed %d", seed)
		}
	}
}

func TestABlankQuantityIsPointedOut(t *testing.T) {
	order, err := quote.ReadOrder(strings.NewReader("part number,qty\n18B5032,2\n18B5032,\n"), "order.csv", source.Dialect{})
	require.NoError(t, err)
	q, err := quote.Price(t.Context(), catalog(), order, quote.Options{})
	require.NoError(t, err)
	require.Empty(t, q.Lines[0].Notes)
	require.Equal(t, []string{"no quantity is given, so 1 is priced"}, q.Lines[1].Notes)
}
