package match_test

import (
	"context"
	"fmt"
	"log"
	"slices"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/gtin"
	"github.com/partmatch/partmatch/match"
)

func ExampleCatalog_Resolve() {
	ctx := context.Background()
	catalog, err := match.Run(ctx, match.Options{}, feed.Rows(feed.Row{Supplier: "north", SKU: "N-1", Brand: "Acme", MPN: "18-B5032"}))
	if err != nil {
		log.Fatal(err)
	}

	r, _ := catalog.Resolve(ctx, feed.Row{Brand: "ACME", MPN: "018B5032"})
	fmt.Println(r.Product.MPN, r.Tier, "-", r.Reason)

	r, _ = catalog.Resolve(ctx, feed.Row{MPN: "18B5032"})
	fmt.Println(r.Product == nil, r.Possibilities[0].Product.MPN, "-", r.Possibilities[0].Reason)
	// Output:
	// 18-B5032 probable - same brand and number but for leading zeros
	// true 18-B5032 - same number under a missing or different brand
}

func ExampleLive() {
	ctx := context.Background()
	live := match.NewLive(match.Options{})
	north, south := match.Ref{Supplier: "north", SKU: "N-1"}, match.Ref{Supplier: "south", SKU: "77"}
	show := func(u match.Update, err error) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(len(u.Added), "added,", len(u.Changed), "changed,", len(u.Removed), "removed")
	}

	show(live.Put(ctx, feed.Row{Supplier: "north", SKU: "N-1", Brand: "Acme", MPN: "18-B5032"}))
	show(live.ReplaceFeed(ctx, "south", feed.Rows(feed.Row{SKU: "77", Brand: "Acme", MPN: "WK18B5032"})))
	different := match.Decision{A: north, B: south, Same: false}
	show(live.Decide(ctx, different))
	show(live.Undo(ctx, different))
	show(live.Remove(ctx, north))

	p, _ := live.ProductOf(south)
	fmt.Println(p.MPN, "has the id that it began with:", p.ID)
	// Output:
	// 1 added, 0 changed, 0 removed
	// 0 added, 1 changed, 0 removed
	// 1 added, 1 changed, 0 removed
	// 0 added, 1 changed, 1 removed
	// 0 added, 1 changed, 0 removed
	// WK18B5032 has the id that it began with: P8rr10gh6ytxvj
}

// A service starts from a full run, restores the ids that it stored, and goes on from there.
func ExampleCatalog_Live() {
	ctx := context.Background()
	offer := match.Ref{Supplier: "north", SKU: "N-1"}
	catalog, _ := match.Run(ctx, match.Options{}, feed.Rows(feed.Row{Supplier: "north", SKU: "N-1", Brand: "Acme", MPN: "18-B5032"}))
	_, _ = catalog.KeepIDs(ctx, match.Assignments(match.Assignment{Ref: offer, Product: "part-17"}))

	live := catalog.Live()
	update, _ := live.Put(ctx, feed.Row{Supplier: "south", SKU: "77", Brand: "Acme", MPN: "18B5032"})
	p, _ := live.Product(update.Changed[0])
	fmt.Println(p.ID, len(p.Offers))

	snapshot, _ := live.Snapshot(ctx)
	fmt.Println(snapshot.Stats().ByTier[match.Probable], "probable")
	// Output:
	// part-17 2
	// 1 probable
}

func ExampleLinker() {
	linker := match.NewLinker(match.Options{})
	// The maps stand for two tables in your database.
	offers := map[match.Ref]feed.Row{}
	holders := map[match.LinkKey][]match.Ref{}
	store := func(row feed.Row) match.Ref {
		ref := match.Ref{Supplier: row.Supplier, SKU: row.SKU}
		offers[ref] = row
		for _, key := range linker.Keys(row) {
			holders[key] = append(holders[key], ref)
		}
		return ref
	}
	store(feed.Row{Supplier: "north", SKU: "N-1", Brand: "Acme", MPN: "18-B5032"})
	store(feed.Row{Supplier: "north", SKU: "N-2", Brand: "Acme", MPN: "77001"})
	changed := store(feed.Row{Supplier: "south", SKU: "77", Brand: "Acme", MPN: "WK18B5032"})

	var plan match.Plan
	plan.Add(changed, linker.Keys(offers[changed])...)
	for keys := plan.Unfollowed(); len(keys) > 0; keys = plan.Unfollowed() {
		for _, key := range keys {
			for _, ref := range holders[key] {
				plan.Add(ref, linker.Keys(offers[ref])...)
			}
		}
	}
	for batch := range plan.Batches(10_000) { // each could go to another machine
		var rows []feed.Row
		for _, ref := range batch {
			rows = append(rows, offers[ref])
		}
		catalog, _ := linker.Match(context.Background(), rows)
		fmt.Println(len(rows), "rows matched again, into", catalog.Len(), "product")
	}
	// Output: 2 rows matched again, into 1 product
}

func ExampleAlike() {
	before := feed.Row{Supplier: "north", SKU: "N-1", Brand: "Acme", MPN: "18B5032", Stock: feed.StockOf(4)}
	sold, renumbered := before, before
	sold.Stock = feed.StockOf(0)
	renumbered.MPN = "18B5033"
	fmt.Println(match.Alike(before, sold), match.Alike(before, renumbered))
	// Output: true false
}

func ExampleLinker_IsJunk() {
	linker := match.NewLinker(match.Options{})
	barcode := []gtin.GTIN{gtin.MustParse("036000291452")}
	holders := []feed.Row{
		{Supplier: "north", SKU: "N-1", Brand: "Acme", MPN: "18B5032", GTINs: barcode},
		{Supplier: "north", SKU: "N-2", Brand: "Acme", MPN: "77001", GTINs: barcode},
	}
	junk := slices.DeleteFunc(linker.Keys(holders[0]), func(key match.LinkKey) bool { return !linker.IsJunk(key, holders) })
	fmt.Println(len(junk), "key need not be followed")
	// Output: 1 key need not be followed
}
