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
