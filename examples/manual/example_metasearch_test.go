package manual_test

import (
	"fmt"
	"strings"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/normalize"
)

func learnedRules() *normalize.Normalizer {
	rules, err := normalize.ReadRules(strings.NewReader(`kind,text,brand,supplier
prefix,A7X,Acme,depot
spelling,{CODE}{PLAIN},,depot
`))
	check(err)
	normalizer, err := normalize.New(normalize.Options{Rules: rules})
	check(err)
	return normalizer
}

func Example_spellings() {
	normalizer := learnedRules()

	spellings, isWhole := normalizer.Spellings("depot", "Acme", "18-B5032")
	fmt.Println(spellings[:3], isWhole)
	// Output: [A7X18B5032 A7X18-B5032 A7X-18-B5032] true
}

type Result struct{ Source, Brand, Number, Price, Link string }

func rowOf(r Result) feed.Row {
	cost, _ := feed.ParseMoney(r.Price, '.', "USD") // a price that cannot be read stays unknown
	return feed.Row{Supplier: r.Source, Brand: r.Brand, MPN: r.Number, Cost: cost}
}

func Example_merge() {
	normalizer := learnedRules()

	results := []Result{
		{"north", "Acme", "18-B5032", "$43.90", "/parts/1"},
		{"south", "", "WK18B5032", "41.20", "/item?id=77"},
		{"depot", "", "A7X18B5032", "39.99", "/a7x18b5032"},
		{"north", "Acme", "18B5032X", "$29.50", "/parts/2"},
		{"north", "Acme", "18B5033", "$47.00", "/parts/3"},
	}
	answer := match.Merge(match.Request{Query: "acme 18b5032", Normalizer: normalizer}, results, rowOf)
	for _, offer := range answer.Exact[0].Offers {
		fmt.Println(offer.Supplier, offer.Cost, offer.Payload.Link)
	}
	fmt.Println("rebuilt:", answer.Reman[0].MPN, "near:", answer.Near[0].MPN)
	// Output:
	// depot 39.99 USD /a7x18b5032
	// south 41.20 USD /item?id=77
	// north 43.90 USD /parts/1
	// rebuilt: 18B5032X near: 18B5033
}
