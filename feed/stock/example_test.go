package stock_test

import (
	"fmt"
	"time"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/feed/stock"
)

// This is the history of one offer, whose stock file has a slow clock.
func Example() {
	var (
		rule     stock.Rule
		supplier stock.Supplier
		offer    stock.Offer
	)
	hour := func(h int) time.Time { return time.Date(2026, time.March, 2, h, 0, 0, 0, time.UTC) }
	step := func(action stock.Action, fetch stock.Fetch, count int) {
		fetch.GivesStock = true
		event := stock.Event{Action: action, File: rule.Receive(supplier, fetch)}
		offer = rule.Next(offer, &event, stock.Word{Named: true, Stock: feed.StockOf(count)})
		supplier = event.Supplier()
		fmt.Println(fetch.At.Format("15:04"), "says", count, "sells", rule.OnSale(offer, supplier.AsOf(), fetch.At))
	}
	step(stock.Apply, stock.Fetch{Source: stock.Feed, Digest: 1, At: hour(6), Date: hour(5)}, 50)
	step(stock.Apply, stock.Fetch{Source: stock.StockFile, Digest: 2, At: hour(7), Date: hour(4)}, 0) // a slow clock
	step(stock.Apply, stock.Fetch{Source: stock.Feed, Digest: 3, At: hour(8), Date: hour(8)}, 50)
	step(stock.Apply, stock.Fetch{Source: stock.StockFile, Digest: 4, At: hour(9), Date: hour(6)}, 20)
	step(stock.Hold, stock.Fetch{Source: stock.StockFile, Digest: 5, At: hour(10), Date: hour(7)}, 1)
	step(stock.Apply, stock.Fetch{Source: stock.StockFile, Digest: 4, At: hour(11), Date: hour(6)}, 20) // the old file again
	fmt.Println("three days on, sells", rule.OnSale(offer, supplier.AsOf(), hour(72)))
	// Output:
	// 06:00 says 50 sells 50
	// 07:00 says 0 sells 0
	// 08:00 says 50 sells 0
	// 09:00 says 20 sells 20
	// 10:00 says 1 sells 1
	// 11:00 says 20 sells 1
	// three days on, sells 0
}

func ExampleLimits_Judge() {
	var limits stock.Limits
	tally := stock.Tally{
		Before: stock.Shape{Headers: map[feed.Field]string{"pack": "Pack"}, Filled: map[feed.Field]int{"pack": 20}},
	}
	for i := range 20 {
		listed := stock.Offer{Listed: true}
		tally.Add(limits, &stock.Change{Before: listed, After: listed, Named: true})
		tally.AddParts(&feed.Row{MPN: fmt.Sprint("K", 100+i)}, &feed.Row{MPN: fmt.Sprint("K", 101+i)})
	}
	for _, objection := range limits.Judge(tally) {
		fmt.Println(objection.Text)
	}
	// Output:
	// the pack column, "Pack", is gone
	// 19 SKUs now name the parts that other SKUs named before, as when SKUs are row numbers
}
