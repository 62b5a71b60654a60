package normalize_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/partmatch/partmatch/normalize"
)

func ExampleNumber() {
	for _, number := range []string{"18-B5032", "WK-018B5032", "18B5032X", "N/A"} {
		fmt.Printf("%q\n", normalize.Number(number))
	}
	// Output:
	// "18B5032"
	// "18B5032"
	// "18B5032:REMAN"
	// ""
}

func ExampleExplain() {
	fmt.Println(normalize.Explain("wk-018B5032x"))
	// Output: wk-018B5032x -> WK18B5032X (formatted) -> 18B5032X (prefix WK) -> 18B5032 (may be remanufactured: the bare letter X)
}

func ExampleNew() {
	rules, err := normalize.ReadRules(strings.NewReader(`kind,text,brand,supplier
prefix,F75,Fox Racing,keystone
alias,Mann & Hummel,MANN-FILTER,
keep,X,MANN-FILTER,
`))
	if err != nil {
		log.Fatal(err)
	}
	n, err := normalize.New(normalize.Options{Rules: rules})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(n.For("keystone", "").Number("F7598302070"))
	fmt.Println(n.For("", "Mann+Hummel GmbH").Number("HU 719/7 x"))
	fmt.Println(n.Brand("Mann+Hummel GmbH"))
	// Output:
	// 98302070
	// HU719/7X
	// MANNFILTER
}

func ExampleStage() {
	// One supplier ends its numbers with the warehouse, as in 18B5032@TX.
	cutWarehouse := func(number string) string {
		number, _, _ = strings.Cut(number, "@")
		return number
	}
	n, err := normalize.New(normalize.Options{Stages: []normalize.Stage{{Name: "warehouse", Supplier: "depot", Rewrite: cutWarehouse}}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(n.For("depot", "Acme").Explain("18-B5032@TX"))
	fmt.Println(n.For("north", "Acme").Number("18-B5032@TX"))
	fmt.Println(n.Fingerprint() == new(normalize.Normalizer).Fingerprint())
	// Output:
	// 18-B5032@TX -> 18-B5032 (warehouse) -> 18B5032 (formatted)
	// 18B5032TX
	// false
}

func ExampleScope_IndexKeys() {
	var n normalize.Normalizer
	fmt.Println("index:", n.For("north", "Acme").IndexKeys("WK-18B5032-REMAN", false))
	fmt.Println("query:", n.QueryKeys("18b5032x"))
	// Output:
	// index: [18B5032 18B5032:REMAN]
	// query: [18B5032:REMAN 18B5032X]
}

func ExampleScope_ReadCell() {
	var n normalize.Normalizer
	fmt.Printf("%+v\n", n.For("north", "Acme").ReadCell("ACME P/N 18-B5032-5Pack"))
	// Output: {Number:18-B5032 Pack:5}
}

func ExampleRule_Describe() {
	for _, r := range []normalize.Rule{
		{Kind: normalize.Prefix, Text: "F75", Brand: "Fox", Supplier: "depot"},
		{Kind: normalize.Prefix, Text: "MODEL #", Supplier: "summit"},
		{Kind: normalize.Alias, Text: "Knecht", Brand: "Mahle"},
		{Kind: normalize.Reman, Text: "RM", Brand: "Motorcraft"},
		{Kind: normalize.Keep, Text: "R", Brand: "Fox"},
	} {
		fmt.Println(r.Describe())
	}
	// Output:
	// "F75" at depot is the code for Fox
	// "MODEL #" comes off the start of numbers at summit
	// "Knecht" is another name for Mahle
	// "RM" marks a part of Motorcraft as remanufactured
	// "R" is part of the numbers of Fox
}
