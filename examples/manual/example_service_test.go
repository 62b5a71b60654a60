package manual_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/feed/intake"
	"github.com/partmatch/partmatch/feed/stock"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/quote"
	"github.com/partmatch/partmatch/match/search"
)

func start() *match.Live {
	catalog, err := match.Run(ctx, match.Options{}, rowsOf(items))
	check(err)
	live := catalog.Live()
	return live
}

func Example_changes() {
	live := start()

	update, err := live.Put(ctx, feed.Row{Supplier: "east", SKU: "E5", Brand: "Acme", MPN: "018B5032"})
	check(err)
	for _, id := range update.Changed {
		p, _ := live.Product(id)
		fmt.Println(p.Tier, "with", len(p.Offers), "offers")
	}

	update, err = live.ReplaceFeed(ctx, "west", feed.Rows(feed.Row{SKU: "W10", Brand: "Acme", MPN: "JTC1244"}))
	check(err)
	fmt.Println(len(update.Added), "added,", len(update.Removed), "removed")
	// Output:
	// probable with 3 offers
	// 1 added, 1 removed
}

func Example_take() {
	live := start()

	stockFile, err := intake.Read(intake.About{Supplier: "south", Source: stock.StockFile}, feed.Rows(feed.Row{SKU: "77", Stock: feed.StockOf(2)}))
	check(err)
	outcome, _, err := live.Take(ctx, stockFile, intake.Options{})
	check(err)
	fmt.Println(outcome.IsHeld(), outcome.Counts.Changed)

	_, err = live.ReplaceFeed(ctx, "south", feed.Rows())
	fmt.Println(errors.Is(err, intake.ErrHeld))
	// Output:
	// false 1
	// true
}

func Example_resolve() {
	live := start()

	found, err := live.Resolve(ctx, feed.Row{Brand: "acme", MPN: "18 b 5032"})
	check(err)
	if found.Product != nil {
		fmt.Println(found.Product.MPN, found.Tier, "-", found.Reason)
	}
	for _, maybe := range found.Possibilities {
		fmt.Println("or", maybe.Product.MPN, "-", maybe.Reason)
	}
	// Output:
	// 18-B5032 probable - same brand and number but for separators
	// or 18B5032 - same number under a missing or different brand
}

func Example_correct() {
	live := start()

	_, decisions, err := live.TakeOut(ctx, match.Ref{Supplier: "south", SKU: "77"})
	check(err)
	fmt.Println(live.Len(), "products")

	_, err = live.Undo(ctx, decisions...)
	check(err)
	fmt.Println(live.Len(), "products")
	// Output:
	// 3 products
	// 2 products
}

func Example_listings() {
	live := start()

	listings := []match.Listing{{Offer: match.Ref{Supplier: "north", SKU: "N-1"}}}
	check(live.Pin(ctx, listings))

	_, err := live.Put(ctx, feed.Row{Supplier: "north", SKU: "N-1", Brand: "Mahle", MPN: "OC4711", Stock: feed.StockOf(500)})
	check(err)
	found, err := live.Follow(ctx, listings...)
	check(err)
	fmt.Println(match.SellPolicy{}.Sell(listings[0], found[0]), found[0].Standing, "-", found[0].Now)
	// Output: 0 lapsed - Mahle OC4711
}

func Example_searchAndQuote() {
	live := start()

	found, err := search.Find(ctx, live.Index(), "36000291452", search.Options{})
	check(err)
	fmt.Println(found.Hits[0].MPN, "-", found.Hits[0].Reason)

	priced, err := quote.Price(ctx, live.Index(), []quote.Line{{Query: "acme 18b5032", Quantity: 2}}, quote.Options{})
	check(err)
	fmt.Println(priced.Lines[0].Choice.Supplier, priced.Total.Goods)
	// Output:
	// 18-B5032 - barcode
	// south [87.80 USD]
}

// save leaves the last file whole if it fails.
func save(live *match.Live, path string) error {
	file, err := os.Create(path + ".new")
	if err != nil {
		return err
	}
	if err := errors.Join(live.Save(file), file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}

func restore(path string, atFirstStart match.Options) (*match.Live, error) {
	file, err := os.Open(path)
	if errors.Is(err, os.ErrNotExist) {
		return match.NewLive(atFirstStart), nil
	} else if err != nil {
		return nil, err
	}
	defer file.Close()
	return match.RestoreLive(ctx, file)
}

func Example_restart() {
	folder, err := os.MkdirTemp("", "partmatch")
	check(err)
	defer os.RemoveAll(folder)
	path := filepath.Join(folder, "catalog")

	live, err := restore(path, match.Options{Normalizer: learnedRules()})
	check(err)
	_, err = live.Put(ctx, feed.Row{Supplier: "north", SKU: "N-1", Brand: "Acme", MPN: "18-B5032"})
	check(err)
	check(save(live, path))

	restarted, err := restore(path, match.Options{})
	check(err)
	_, err = restarted.Put(ctx, feed.Row{Supplier: "depot", SKU: "D-1", MPN: "A7X18B5032"}) // which only the rules can place
	check(err)
	fmt.Println(restarted.Len(), "product")
	// Output: 1 product
}
