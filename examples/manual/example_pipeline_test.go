package manual_test

import (
	"bytes"
	"context"
	"fmt"
	"iter"
	"log"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/feed/source"
	"github.com/partmatch/partmatch/gtin"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/audit"
	"github.com/partmatch/partmatch/match/learn"
	"github.com/partmatch/partmatch/match/report"
	"github.com/partmatch/partmatch/normalize"
)

var ctx = context.Background()

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

type Item struct {
	Vendor, Code, Maker, Number, Barcode string
	Cents                                int64
	OnHand                               int
}

func rowsOf(items []Item) iter.Seq2[feed.Row, error] {
	const microsPerCent = 10_000
	return func(yield func(feed.Row, error) bool) {
		for _, item := range items {
			row := feed.Row{Supplier: item.Vendor, SKU: item.Code, Brand: item.Maker, MPN: item.Number}
			row.Cost = feed.Money{Micros: item.Cents * microsPerCent, Currency: "USD"}
			row.Stock = feed.StockOf(item.OnHand)
			if code, err := gtin.Parse(item.Barcode); err == nil {
				row.GTINs = []gtin.GTIN{code}
			}
			if !yield(row, nil) {
				return
			}
		}
	}
}

var items = []Item{
	{"north", "N-1", "Acme", "18-B5032", "036000291452", 4120, 0},
	{"south", "77", "ACME Inc", "WK18B5032", "0036000291452", 4390, 6},
	{"west", "W9", "", "18B5032", "n/a", 3999, 2},
}

func Example_readme() {
	fmt.Println(normalize.Number("WK-018B5032") == normalize.Number("18-B5032")) // true: a candidate, not yet proof

	catalog, err := match.Run(ctx, match.Options{}, feed.Rows(
		feed.Row{Supplier: "north", SKU: "N-1", Brand: "Acme", MPN: "18-B5032"},
		feed.Row{Supplier: "south", SKU: "77", Brand: "ACME Inc", MPN: "WK018B5032"},
	))
	if err != nil {
		log.Fatal(err)
	}
	for p := range catalog.Products() {
		fmt.Println(p.Brand, p.MPN, p.Tier, len(p.Offers)) // Acme 18-B5032 probable 2
	}
	// Output:
	// true
	// Acme 18-B5032 probable 2
}

func Example_ownStructs() {
	catalog, err := match.Run(ctx, match.Options{}, rowsOf(items))
	check(err)
	for p := range catalog.Products() {
		fmt.Println(p.MPN, p.Tier)
		for _, offer := range p.Offers {
			fmt.Println("-", offer.Supplier, offer.SKU, offer.UnitCost, offer.Reason)
		}
	}
	// Output:
	// 18-B5032 exact
	// - north N-1 41.20 USD same barcode
	// - south 77 43.90 USD same barcode
	// 18B5032 none
	// - west W9 39.99 USD no match
}

func Example_payloads() {
	catalog, err := match.Run(ctx, match.Options{}, rowsOf(items))
	check(err)

	byOffer := map[match.Ref]Item{}
	for _, item := range items {
		byOffer[match.Ref{Supplier: item.Vendor, SKU: item.Code}] = item
	}
	for p := range catalog.Products() {
		best, _ := match.Attach(p, byOffer).Best("USD")
		fmt.Println(best.Payload.Vendor, best.Payload.Cents)
	}
	// Output:
	// south 4390
	// west 3999
}

func Example_review() {
	catalog, err := match.Run(ctx, match.Options{}, rowsOf(items))
	check(err)

	queue, err := catalog.Review(ctx)
	check(err)
	pair := queue[0]
	fmt.Println(pair.Reason)

	decisions := []match.Decision{{A: pair.A, B: pair.B, Same: true}} // as a person answered
	catalog, err = match.Run(ctx, match.Options{Decisions: decisions}, rowsOf(items))
	check(err)
	for p := range catalog.Products() {
		best, _ := p.Best("USD")
		fmt.Println(p.Tier, len(p.Offers), best.Supplier)
	}
	// Output:
	// same number under a missing or different brand
	// probable 3 west
}

func Example_lastingIDs() {
	monday, err := match.Run(ctx, match.Options{}, rowsOf(items))
	check(err)
	var ledger bytes.Buffer // a file, in your program
	check(report.WriteLedger(&ledger, monday))

	tuesday, err := match.Run(ctx, match.Options{}, rowsOf(items[1:])) // north has delisted its offer
	check(err)
	_, err = tuesday.KeepIDs(ctx, report.ReadAssignments(&ledger))
	check(err)

	var before, after match.Product
	monday.Load(0, &before)
	tuesday.Load(0, &after)
	fmt.Println(before.ID == after.ID)
	// Output: true
}

func Example_filesAndLearning() {
	const folder = "../../testdata/market/"
	var feeds []iter.Seq2[feed.Row, error]
	for _, name := range []string{"depot.csv", "longhaul.csv", "summit.csv", "trailshop.csv"} {
		file, err := source.Open("", folder+name, source.Dialect{}, func(p feed.Problem) { log.Print(name, ": ", p) })
		check(err)
		defer file.Close()
		feeds = append(feeds, file.Rows())
	}
	learned, err := learn.Match(ctx, learn.Options{}, feeds...)
	check(err)
	fmt.Println(learned.Before.Products, "products became", learned.Catalog.Len())

	var ruleFile bytes.Buffer // a file, in your program
	check(normalize.WriteEntries(&ruleFile, learn.Entries(nil, learned.Proposals)))
	// Output: 151 products became 50
}

func Example_audit() {
	checked, err := audit.Run(ctx, audit.Options{}, rowsOf(items))
	check(err)
	if recall, known := checked.Barcodes.Recall(); known {
		fmt.Println("recall", recall, "on", checked.Barcodes.Right+checked.Barcodes.Missed, "pair")
	}
	// Output: recall 1 on 1 pair
}
