package learn_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match/learn"
	"github.com/partmatch/partmatch/normalize"
)

// A shop states the brand. A depot states none, and puts its code F75 before each number.
func shopAndDepot() (rows []feed.Row) {
	for _, number := range []string{"98002660", "98324012", "88302128", "98524177", "80302055", "98226961"} {
		rows = append(rows,
			feed.Row{Supplier: "shop", SKU: number, Brand: "Fox", MPN: number},
			feed.Row{Supplier: "depot", SKU: "F75" + number, MPN: "F75" + number})
	}
	return rows
}

func ExampleMatch() {
	result, err := learn.Match(context.Background(), learn.Options{}, feed.Rows(shopAndDepot()...))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Before.Products, "products became", result.Catalog.Len())
	if err := normalize.WriteEntries(os.Stdout, learn.Entries(nil, result.Proposals)); err != nil {
		log.Fatal(err)
	}
	// Output:
	// 12 products became 6
	// kind,text,brand,supplier,support,examples,rule_status,evidence
	// prefix,F75,Fox,depot,6,F7580302055 = 80302055 | F7598002660 = 98002660 | F7598324012 = 98324012,sure,"depot's 6 numbers that start F75 and shop's 6 Fox numbers share 6, where fewer than 1 would by chance"
}

func ExamplePropose() {
	proposals, _ := learn.Propose(context.Background(), learn.Options{}, feed.Rows(shopAndDepot()...))
	for _, p := range proposals {
		fmt.Println(p.Kind, p.Text, p.Brand, p.Supplier, p.Support)
	}
	// Output: prefix F75 Fox depot 6
}
