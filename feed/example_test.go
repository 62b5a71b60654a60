package feed_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/partmatch/partmatch/feed"
)

func ExampleNewReader() {
	file := strings.NewReader(`Price list, June
Item #;Manufacturer;Part Number;EAN;Price;Stock
A1;Bosch;0 986 494 104;4.04702E+12;1.355,90 €;Low
`)
	r := feed.NewReader(file, feed.Config{
		Supplier:  "acme",
		OnProblem: func(p feed.Problem) { fmt.Println(p) },
	})
	for row, err := range r.Rows() {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(row.SKU, row.MPN, row.Cost, row.Stock)
	}
	// Output:
	// line 3: gtin: a spreadsheet destroyed the barcode's digits: "4.04702E+12"
	// A1 0 986 494 104 1355.90 EUR low
}

// The plan accounts for every column, so that a service can ask its user about the rivals.
func ExampleReader_Tables() {
	r := feed.NewReader(strings.NewReader("Part No,Net 1,Net 2,On Order\nK100,5.00,4.50,40\n"), feed.Config{Currency: "EUR"})
	for range r.Rows() {
		break // the plan is made by the first row
	}
	for _, c := range r.Tables()[0].Columns {
		fmt.Printf("%s: %s %v%s, as %s\n", c.Name, c.Outcome, c.Fields, c.RivalFor, c.Why)
	}
	// Output:
	// Part No: read [mpn], as its header means code + part, and its values fit
	// Net 1: read [cost], as its header means net, and its values fit
	// Net 2: rival []cost, as it holds prices that may be your cost
	// On Order: unread [], as it speaks of stock that cannot be shipped now
}
