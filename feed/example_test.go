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
