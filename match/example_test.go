package match_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match"
)

func Example() {
	north := feed.NewReader(strings.NewReader("SKU,Brand,Part Number,Cost,Qty\nN-1,Acme,18-B5032,41.20,0\n"), feed.Config{Supplier: "north", Currency: "USD"})
	south := feed.NewReader(strings.NewReader("Item;Manufacturer;MPN;Price;Stock\n77;ACME;WK18B5032;43,90;Yes\n"), feed.Config{Supplier: "south", Currency: "USD"})

	catalog, err := match.Run(context.Background(), match.Options{}, north.Rows(), south.Rows())
	if err != nil {
		log.Fatal(err)
	}
	for p := range catalog.Products() {
		fmt.Println(p.Brand, p.MPN, p.Tier)
		for _, o := range p.Offers {
			fmt.Println(o.Supplier, o.Cost, o.Stock, "-", o.Reason)
		}
		if best, ok := p.Best("USD"); ok {
			fmt.Println("buy from", best.Supplier)
		}
	}
	// Output:
	// Acme 18-B5032 probable
	// north 41.20 USD 0 - same brand and number but for a prefix
	// south 43.90 USD yes - same brand and number but for a prefix
	// buy from south
}

func ExampleCompare() {
	verdict, err := match.Compare(match.Options{}, feed.Row{Brand: "Acme", MPN: "18B5032"}, feed.Row{Brand: "Acme", MPN: "18B5032X"})
	fmt.Println(verdict.Tier, "-", verdict.Reason, err)
	// Output: none - conflict: conditions differ <nil>
}

func ExampleCatalog_Review() {
	ctx := context.Background()
	rows := feed.Rows(
		feed.Row{Supplier: "north", SKU: "N-1", Brand: "Acme", MPN: "KFC1652"},
		feed.Row{Supplier: "south", SKU: "77", MPN: "KFC-1652"},
	)
	catalog, _ := match.Run(ctx, match.Options{}, rows)
	queue, _ := catalog.Review(ctx)
	fmt.Println(catalog.Len(), "products:", queue[0].Reason)

	catalog, _ = match.Run(ctx, match.Options{Decisions: []match.Decision{{Pair: queue[0].ID, Same: true}}}, rows)
	fmt.Println(catalog.Len(), "product")
	// Output:
	// 2 products: same number under a missing or different brand
	// 1 product
}
