package match_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/feed/intake"
	"github.com/partmatch/partmatch/feed/pies"
	"github.com/partmatch/partmatch/feed/stock"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/quote"
	"github.com/partmatch/partmatch/match/search"
)

// byAge lets stock count for longer than any saved file of these tests will be kept.
var byAge = intake.Options{Rule: stock.Rule{MaxAge: 200 * 365 * 24 * time.Hour}}

// inStock is a feed of the supplier S.
func inStock(count int) (all []feed.Row) {
	for i := range count {
		all = append(all, feed.Row{Supplier: "S", SKU: fmt.Sprint("S", i), Brand: "Nordic", MPN: fmt.Sprint("K", 1000+i), Stock: feed.StockOf(4)})
	}
	return all
}

func take(t *testing.T, live *match.Live, rows []feed.Row, opts intake.Options) intake.Report {
	return takeFile(t, live, intake.About{Supplier: "S"}, rows, opts)
}

func takeFile(t *testing.T, live *match.Live, about intake.About, rows []feed.Row, opts intake.Options) intake.Report {
	report, _, err := live.Take(t.Context(), must(intake.Read(about, feed.Rows(rows...))), opts)
	require.NoError(t, err)
	return report
}

func stockOf(live *match.Live, sku string) string {
	if p, listed := live.ProductOf(ref(sku)); listed {
		return p.Offers[0].Stock.String()
	}
	return "delisted"
}

func TestAHeldFeedOnlyPausesWhatItSaysIsGone(t *testing.T) {
	live := match.NewLive(match.Options{})
	take(t, live, inStock(30), intake.Options{})
	require.ErrorIs(t, take(t, live, inStock(5), intake.Options{}).Err(), intake.ErrHeld)
	assert.Equal(t, []string{"4", "0"}, []string{stockOf(live, "S4"), stockOf(live, "S5")})

	assert.Zero(t, take(t, live, inStock(30), intake.Options{}).Counts.Changed)
	assert.Equal(t, "4", stockOf(live, "S5"))
	take(t, live, inStock(5), intake.Options{Force: true})
	assert.Equal(t, "delisted", stockOf(live, "S5"))
}

func TestALiveCatalogFollowsTheStockRule(t *testing.T) {
	live := match.NewLive(match.Options{})
	take(t, live, inStock(3), intake.Options{})
	changes := intake.About{Supplier: "S", Source: stock.StockFile, ChangesOnly: true}
	takeFile(t, live, changes, []feed.Row{{SKU: "s1", Stock: feed.StockOf(0)}}, intake.Options{})
	take(t, live, inStock(3), intake.Options{})
	assert.Equal(t, "0", stockOf(live, "S1"), "a feed that only repeats itself does not undo the stock file")

	old := match.NewLive(match.Options{})
	takeFile(t, old, intake.About{Supplier: "S", Date: time.Now().Add(-72 * time.Hour)}, inStock(3), intake.Options{})
	assert.Equal(t, "0", stockOf(old, "S1"), "it is too old to count")
	assert.Equal(t, slices.Collect(old.Products()), slices.Collect(must(old.Snapshot(t.Context())).Products()))
}

func TestNoFileEmptiesASupplierUnasked(t *testing.T) {
	live := match.NewLive(match.Options{})
	must(live.ReplaceFeed(t.Context(), "S", feed.Rows(inStock(30)...)))
	allRejected := feed.NewReader(strings.NewReader("sku,mpn,qty\n,K1,1\n,K2,1\n"), feed.Config{Columns: map[feed.Field]string{feed.FieldSKU: "sku"}})
	_, err := live.ReplaceFeed(t.Context(), "S", allRejected.Rows())
	require.Error(t, err)
	_, err = live.ReplaceFeed(t.Context(), "S", feed.Rows(inStock(12)...))
	require.ErrorIs(t, err, intake.ErrHeld)
	require.Equal(t, "4", stockOf(live, "S29"))

	const update = `<PIES><Header><SubmissionType>UPDATE</SubmissionType></Header><Items>
		<Item MaintenanceType="A"><PartNumber>S77</PartNumber></Item><Item MaintenanceType="D"><PartNumber>S3</PartNumber></Item></Items></PIES>`
	u := must(live.ReplaceFeed(t.Context(), "S", pies.NewReader(strings.NewReader(update), feed.Config{}, pies.Options{}).Rows()))
	assert.Equal(t, []int{1, 1, 30}, []int{len(u.Added), len(u.Removed), live.Len()})
	assert.Equal(t, "delisted", stockOf(live, "S3"))
}

func TestSearchAndQuotesSeeEachUpdate(t *testing.T) {
	ctx, live := t.Context(), match.NewLive(match.Options{})
	hits := func(query string) int {
		return len(must(search.Find(ctx, live.Index(), query, search.Options{ExactOnly: true})).Hits)
	}
	must(live.Put(ctx, rows("A1|Acme|18B5032")...))
	assert.Equal(t, 1, hits("18-b5032"))

	row := feed.Row{Supplier: "A", SKU: "A1", MPN: "77001", Condition: "NEW", Cost: feed.Money{Micros: 10e6, Currency: "usd"}, Stock: feed.StockOf(500)}
	row.Breaks = []feed.Break{{From: 100, Cost: feed.Money{Micros: 6e6, Currency: "USD"}}, {From: 10, Cost: feed.Money{Micros: 8e6, Currency: "usd"}}}
	must(live.Put(ctx, row))
	assert.Equal(t, []int{0, 1}, []int{hits("18-b5032"), hits("77001")})
	priced := must(quote.Price(ctx, live.Index(), []quote.Line{{Query: "77001", Quantity: 100}}, quote.Options{}))
	assert.Equal(t, "600.00 USD", priced.Lines[0].Choice.Total.String())
}

func TestTheLastDecisionOnAPairIsInForce(t *testing.T) {
	all := rows("A1|Acme|18B5032", "B1|Acme|77001")
	same, different := match.Decision{A: ref("A1"), B: ref("B1"), Same: true}, match.Decision{A: ref("B1"), B: ref("A1")}
	for products, decisions := range map[int][]match.Decision{1: {different, same}, 2: {same, different}} {
		opts := match.Options{Decisions: decisions}
		assert.Equal(t, products, run(t, opts, all).Len())
		assert.Equal(t, decisions[1:], match.NewLive(opts).Decisions())
		assert.Equal(t, products == 1, must(match.Compare(opts, all[0], all[1])).Tier != match.None)
		live := run(t, match.Options{}, all).Live()
		must(live.Decide(t.Context(), decisions[0]))
		must(live.Decide(t.Context(), decisions[1]))
		assert.Equal(t, products, live.Len())
	}
}

func TestAnEntryThatHasBeenThroughJSONGivesItsOwnProduct(t *testing.T) {
	c := run(t, match.Options{}, rows("A1|Acme|18B5032", "B1|Acme|77001"))
	var entry match.Entry
	require.NoError(t, json.Unmarshal(must(json.Marshal(must(c.Lookup(t.Context(), match.Lookup{Keys: []string{"77001"}}))[0][0])), &entry))
	for _, index := range []match.Index{c, c.Index(), c.Live().Index()} {
		products := must(index.ProductsOf(t.Context(), entry, match.Entry{ID: "ended"}))
		require.Len(t, products, 1)
		assert.Equal(t, []string{"B1"}, skus(products[0]))
	}
}

func TestRematchKeepsKeptIDs(t *testing.T) {
	c := run(t, match.Options{}, rows("A1|Acme|18B5032"))
	must(c.KeepIDs(t.Context(), match.Assignments(match.Assignment{Ref: ref("A1"), Product: "part-17"})))
	assert.Contains(t, byID(must(c.Rematch(t.Context(), match.Options{Titles: true})).Products()), "part-17")
}
