package quote_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/feed/intake"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/compare"
	"github.com/partmatch/partmatch/match/quote"
)

func TestLinesForOnePartAreCountedTogether(t *testing.T) {
	for _, c := range []struct{ columns, cells, order, want string }{
		{"cost,qty", "2,10", "K100 x8\nK-100 x8\nK100 x2", "8 ok A×8=16.00 | 8 short | 2 ok A×2=4.00"},
		{"cost,cost 100+", "2,1.50", "K100 x60\nK100 x60", "60 ok A×60=90.00 | 60 ok A×60=90.00"},
		{"cost,moq", "1,1000", "K100 x400\nK100 x400", "400 ok A×400=400.00 | 400 ok A×600=600.00"},
		{"cost,pack", "5,10", "K100 x3\nK100 x3", "3 ok A×1=5.00 | 3 ok A×0=0.00"},
		{"cost,moq", "0.01,2500", "K100 x10", "10 excess A×2500=25.00"},
		{"cost,moq", "1,10", "K100", "1 ok A×10=10.00"},
		{"cost,valid until", "1,2020-01-01", "K100", "1 unconfirmed A×1=1.00"},
		{"cost,qty", "1,low", "K100 x50", "50 unconfirmed A×50=50.00"},
		{"cost,currency,qty", "45000000,VND,30", "K100 x21", "21 ok A×21=945000000.00"},
	} {
		catalog := catalogOf(t, match.Options{}, "sku,brand,mpn,"+c.columns+"\nA,Acme,K100,"+c.cells)
		assert.Equal(t, c.want, summary(price(t, catalog, c.order, quote.Options{})), c)
	}
}

func twoSuppliers(t *testing.T) *match.Catalog {
	const header = "sku,brand,mpn,cost,qty\n"
	return catalogOf(t, match.Options{}, header+"A1,Acme,K100,10,6\nA2,Acme,K200,21,9\n", header+"B1,Acme,K100,11,9\nB2,Acme,K200,20,9\nB3,Acme,K300,1,9\n")
}

func TestSplitAndTimes(t *testing.T) {
	c := twoSuppliers(t)
	assert.Equal(t, "12 short", summary(price(t, c, "K100 x4", quote.Options{Times: 3})))
	q := price(t, c, "K100 x4", quote.Options{Times: 3, Split: true})
	assert.Equal(t, "6 ok A1×6=60.00 | 6 ok B1×6=66.00", summary(q))
	assert.Equal(t, []int{1, 1, 1}, []int{q.Lines[0].Number, q.Lines[1].Number, q.Total.Lines})
	assert.Nil(t, q.Lines[1].RunnerUp, "a has none to spare")
	assert.Equal(t, "16 short", summary(price(t, c, "K100 x16", quote.Options{Split: true})))
}

func TestFreightAndMinimums(t *testing.T) {
	c := twoSuppliers(t)
	for _, each := range []struct {
		a, b                feed.OrderTerms
		order, want, landed string
	}{
		{order: "K100\nK200", want: "1 ok A1×1=10.00 | 1 ok B2×1=20.00", landed: "[30.00 USD]"},
		{feed.OrderTerms{Freight: usd(500)}, feed.OrderTerms{Freight: usd(600)}, "K100\nK200", "1 ok A1×1=10.00 | 1 ok A2×1=21.00", "[36.00 USD]"},
		{
			feed.OrderTerms{Freight: usd(500)}, feed.OrderTerms{Freight: usd(600), FreeFreightFrom: usd(3100)},
			"K100\nK200", "1 ok B1×1=11.00 | 1 ok B2×1=20.00", "[31.00 USD]",
		},
		{b: feed.OrderTerms{MinOrderValue: usd(3000)}, order: "K100\nK200\nK300", want: "1 ok B1×1=11.00 | 1 ok B2×1=20.00 | 1 ok B3×1=1.00", landed: "[32.00 USD]"},
		{b: feed.OrderTerms{MinOrderValue: usd(9000)}, order: "K200\nK300", want: "1 ok A2×1=21.00 | 1 below minimum B3×1=1.00", landed: "[21.00 USD]"},
	} {
		q := price(t, c, each.order, quote.Options{Terms: map[string]feed.OrderTerms{"a": each.a, "b": each.b}})
		assert.Equal(t, each.want, summary(q))
		assert.Equal(t, each.landed, fmt.Sprint(q.Total.Landed))
		assert.False(t, q.IsBestFound)
	}
}

func TestWithRatesThereIsOneTotal(t *testing.T) {
	c := catalogOf(t, match.Options{}, "sku,brand,mpn,cost\nA1,Acme,K100,10\n", "sku,brand,mpn,cost\nB1,Acme,K200,10 EUR\n")
	opts := quote.Options{Terms: map[string]feed.OrderTerms{"b": {Freight: feed.Money{Micros: 5e6}}}}
	assert.Equal(t, "[15.00 EUR 10.00 USD]", fmt.Sprint(price(t, c, "K100\nK200", opts).Total.Landed))

	opts.Terms["b"] = feed.OrderTerms{Freight: usd(600)}
	_, err := quote.Price(t.Context(), c, []quote.Line{{Query: "K200"}}, opts)
	require.ErrorIs(t, err, compare.ErrRate)

	require.NoError(t, opts.Rates.Set("EUR=1.2USD"))
	q := price(t, c, "K100\nK200", opts)
	assert.Equal(t, "[28.00 USD] 5.00 EUR", fmt.Sprint(q.Total.Landed, " ", q.Orders[1].Freight))
}

func TestStaleStockIsPricedWithItsAge(t *testing.T) {
	live := match.NewLive(match.Options{})
	take := func(supplier, row string, age time.Duration) {
		rows := feed.NewReader(strings.NewReader("sku,brand,mpn,cost,qty\n"+row), feed.Config{Supplier: supplier}).Rows()
		file, err := intake.Read(intake.About{Supplier: supplier, Date: time.Now().Add(-age)}, rows)
		require.NoError(t, err)
		_, _, err = live.Take(t.Context(), file, intake.Options{})
		require.NoError(t, err)
	}
	take("a", "A1,Acme,K100,10,3", time.Hour)
	take("b", "B1,Acme,K100,9,5", 73*time.Hour)
	snapshot, err := live.Snapshot(t.Context())
	require.NoError(t, err)
	for _, index := range []match.Index{live.Index(), snapshot} {
		assert.Equal(t, "3 ok A1×3=30.00", summary(price(t, index, "K100 x3", quote.Options{})), "fresh stock comes first")
		q := price(t, index, "K100 x4\nK100 x6", quote.Options{})
		assert.Equal(t, "4 unconfirmed B1×4=36.00 | 6 short", summary(q))
		assert.Equal(t, []string{"its stock and price are 3 days old"}, q.Lines[0].Notes)
	}
}

func TestABlankQuantityIsPointedOut(t *testing.T) {
	q := price(t, twoSuppliers(t), "part number,qty\nK100,2\nK200,\n", quote.Options{})
	require.Empty(t, q.Lines[0].Notes)
	require.Equal(t, []string{"no quantity is given, so 1 is priced"}, q.Lines[1].Notes)
}

func TestAPlanOfTooManySKUsIsRefused(t *testing.T) {
	const parts, suppliers = 401, 100
	var offers []feed.Row
	var order []quote.Line
	for part := range parts {
		number := fmt.Sprint("K", 1000+part)
		order = append(order, quote.Line{MPN: number, Quantity: suppliers})
		for supplier := range suppliers {
			offers = append(offers, feed.Row{Supplier: fmt.Sprint(supplier), SKU: number, Brand: "Acme", MPN: number, Cost: usd(100), Stock: feed.StockOf(1)})
		}
	}
	c, err := match.Run(t.Context(), match.Options{}, feed.Rows(offers...))
	require.NoError(t, err)
	_, err = quote.Price(t.Context(), c, order, quote.Options{Split: true})
	require.ErrorContains(t, err, "over 40000 SKUs")
}

func TestATotalPastTheLimitIsRefused(t *testing.T) {
	c := catalogOf(t, match.Options{}, "sku,brand,mpn,cost\nA1,Acme,K100,45000000\n")
	_, err := quote.Price(t.Context(), c, []quote.Line{{Query: "K100", Quantity: 1_000_000}}, quote.Options{})
	require.ErrorIs(t, err, feed.ErrLimit)
}
