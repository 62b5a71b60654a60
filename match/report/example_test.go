package report_test

import (
	"bytes"
	"context"
	"fmt"
	"log"
	"os"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/report"
)

func matched(rows ...feed.Row) *match.Catalog {
	catalog, err := match.Run(context.Background(), match.Options{}, feed.Rows(rows...))
	if err != nil {
		log.Fatal(err)
	}
	return catalog
}

var (
	north = feed.Row{Supplier: "north", SKU: "N-1", Brand: "Acme", MPN: "18-B5032"}
	south = feed.Row{Supplier: "south", SKU: "77", MPN: "18B5032"}
)

// One run's result gives the next its ids.
func Example() {
	var result bytes.Buffer
	if err := report.WriteCatalog(&result, matched(north, south), report.Options{Format: report.JSONLines}); err != nil {
		log.Fatal(err)
	}

	branded := south
	branded.Brand = "Acme"
	changes, err := matched(north, branded).KeepIDs(context.Background(), report.ReadAssignments(&result))
	if err != nil {
		log.Fatal(err)
	}
	_ = report.WriteChanges(os.Stdout, changes)
	// Output:
	// change,product,other
	// merge,P8rr10gh6ytxvj,P2w6qjj466ka93
}

func ExampleNewProductWriter() {
	out := report.NewProductWriter(os.Stdout, report.Options{Format: report.JSONLines})
	for p := range matched(north).Products() {
		_ = out.Write(&p)
	}
	if err := out.Flush(); err != nil {
		log.Fatal(err)
	}
	// Output:
	// {"product":"P8rr10gh6ytxvj","tier":"none","condition":"new","brand":"Acme","mpn":"18-B5032","title":"","offers":[{"supplier":"north","sku":"N-1","brand":"Acme","mpn":"18-B5032","title":"","link":"none","reason":"no match"}]}
}

func ExampleReview() {
	catalog := matched(north, south)
	queue, _ := catalog.Review(context.Background())
	causes, single := catalog.GroupByCause(queue)
	var file bytes.Buffer
	_ = report.Write(&file, report.CSV, report.Review(catalog, causes, single))

	filledIn := bytes.ReplaceAll(file.Bytes(), []byte(",\n"), []byte(",same\n"))
	decisions, _ := report.ReadDecisions(bytes.NewReader(filledIn))
	fmt.Println(decisions[0].A, decisions[0].B, decisions[0].Same)
	// Output: {north N-1} {south 77} true
}
