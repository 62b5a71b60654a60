package gtin_test

import (
	"errors"
	"fmt"

	"github.com/partmatch/partmatch/gtin"
)

func ExampleParse() {
	upc, _ := gtin.Parse("0 95205 84225 8")
	ean, _ := gtin.Parse("0095205842258")
	fmt.Println(upc, upc == ean, upc.Identifies())

	_, err := gtin.Parse("4.04702E+12")
	fmt.Println(errors.Is(err, gtin.ErrSpreadsheet))
	// Output:
	// 00095205842258 true true
	// true
}

func ExampleRepair() {
	fmt.Println(gtin.Repair("95205842258"))
	// Output: 00095205842258 true <nil>
}
