package quote_test

import (
	"context"
	"fmt"
	"log"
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
		"18B5032, 5":      "5 short no one supplier has 5 of Acme 18-B5032: south has 4, north has 3; a split would fill it",
		"Z500":            "1 short no one supplier has 1 of Acme Z500: north has 0",
		"Z600":            "1 no price no supplier gives a price for Acme Z600",
		"Z700":            "1 currencies differ south asks 8.00 EUR; north asks 9.00 USD",
		"18B503":          "1 unknown no supplier lists it; not bought: Acme 18-B5032 (south S1), start of the part number",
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
