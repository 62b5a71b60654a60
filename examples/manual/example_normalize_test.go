package manual_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/partmatch/partmatch/gtin"
	"github.com/partmatch/partmatch/normalize"
)

func Example_key() {
	for _, written := range []string{"18-B5032", "WK-018B5032", "18B5032X", "N/A"} {
		key := normalize.Number(written)
		fmt.Printf("%q %v\n", key, key.IsZero())
	}
	// Output:
	// "18B5032" false
	// "18B5032" false
	// "18B5032:REMAN" false
	// "" true
}

func Example_ownRules() {
	rules, err := normalize.ReadRules(strings.NewReader("kind,text,brand,supplier\nprefix,R75,Ridgeback,depot\n"))
	check(err)
	normalizer, err := normalize.New(normalize.Options{Rules: rules})
	check(err)
	depot := normalizer.For("depot", "") // a supplier, and the brand that its row states
	fmt.Println(depot.Number("R7588408910") == normalizer.Number("884-08-910"))
	fmt.Println(normalizer.Fingerprint() == new(normalize.Normalizer).Fingerprint())
	// Output:
	// true
	// false
}

func Example_searchEngine() {
	var normalizer normalize.Normalizer
	filed := normalizer.For("north", "Acme").IndexKeys("WK-18B5032", false)
	for _, key := range normalizer.QueryKeys("18-b5032") {
		fmt.Println(key, slices.Contains(filed, key))
	}
	// Output: 18B5032 true
}

func Example_barcode() {
	upc, _ := gtin.Parse("036000291452")
	ean, _ := gtin.Parse("0036000291452")
	fmt.Println(upc == ean, upc.Identifies())

	_, err := gtin.Parse("036000291453")
	fmt.Println(errors.Is(err, gtin.ErrCheckDigit))
	// Output:
	// true true
	// true
}
