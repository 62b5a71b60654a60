package report_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/gtin"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/report"
	"github.com/partmatch/partmatch/normalize"
)

// oddities each make a row a little less usual.
var oddities = []func(*feed.Row){
	func(r *feed.Row) { r.Cost = feed.Money{} },
	func(r *feed.Row) { r.Cost.Micros = 0 },
	func(r *feed.Row) { r.Cost.Micros *= 4 },
	func(r *feed.Row) { r.Cost.Currency = "EUR" },
	func(r *feed.Row) { r.Cost.Currency = "" },
	func(r *feed.Row) { r.List = feed.Money{Micros: 1234567, Currency: "USD"} },
	func(r *feed.Row) { r.Core = feed.Money{Micros: 5e6, Currency: "USD"} },
	func(r *feed.Row) { r.Pack = 1 },
	func(r *feed.Row) { r.Pack = 3 },
	func(r *feed.Row) { r.Unit = feed.Package },
	func(r *feed.Row) { r.Caveats = 1 },
	func(r *feed.Row) { r.Stock = feed.Stock{Level: feed.StockAtLeast, Count: 10} },
	func(r *feed.Row) { r.Stock = feed.Stock{} },
	func(r *feed.Row) { r.Condition = feed.Used },
	func(r *feed.Row) { r.MinOrder = 2 },
	func(r *feed.Row) { r.Discontinued = true },
	func(r *feed.Row) { r.SecondMPN = "K1" },
	func(r *feed.Row) { r.URL = "https://shop.example/1" },
	func(r *feed.Row) { r.Extra = map[string]string{"colour": "red"} },
	func(r *feed.Row) { r.MPN += " 5 pack" },
	func(r *feed.Row) { r.MPN, r.Brand = "Acme "+r.MPN, "" },
	func(r *feed.Row) { r.MPN, r.Title = "", "Acme filter "+r.MPN },
	func(r *feed.Row) { r.Title, r.Cost.Micros = "Filter (pack of 3)", 3*r.Cost.Micros },
	func(r *feed.Row) { r.Title = `Hose, 5/8"` },
	func(r *feed.Row) { r.SKU, r.Supplier = "="+r.SKU, "@"+r.Supplier },
	func(r *feed.Row) { r.SKU, r.Brand = "AC"+r.SKU, "" },
	func(r *feed.Row) { r.GTINs = nil },
}

func oddRows(r *rand.Rand) (rows []feed.Row) {
	for part := range 1500 {
		body := fmt.Sprint(pickOf(r, "0", "0", "0", "1"), 400638100000+37*part)
		check, _ := gtin.CheckDigit(body)
		for seller := range pickOf(r, 1, 2, 3, 4, 10) {
			row := feed.Row{
				Supplier: fmt.Sprint("s", seller), SKU: fmt.Sprint(part), Brand: "Acme", MPN: fmt.Sprint(pickOf(r, "18-B", "18B"), 5000+part), Title: "Filter",
				GTINs: []gtin.GTIN{gtin.MustParse(fmt.Sprint(body, check))}, Cost: feed.Money{Micros: pickOf[int64](r, 9, 10, 11) * 1e6, Currency: "USD"}, Stock: feed.StockOf(part),
			}
			for r.IntN(4) == 0 {
				pickOf(r, oddities...)(&row)
			}
			rows = append(rows, row)
		}
	}
	return rows
}

func pickOf[T any](r *rand.Rand, from ...T) T { return from[r.IntN(len(from))] }

func TestACatalogIsWrittenAsItsProductsAre(t *testing.T) {
	table, err := normalize.New(normalize.Options{Rules: []normalize.Rule{{Kind: "sku_code", Text: "AC", Brand: "Acme", Supplier: "s1"}}})
	require.NoError(t, err)
	catalog, err := match.Run(t.Context(), match.Options{Normalizer: table, Titles: true}, feed.Rows(oddRows(rand.New(rand.NewPCG(1, 1)))...))
	require.NoError(t, err)
	var foreign []match.Assignment
	for part := range 20 {
		foreign = append(foreign, match.Assignment{Ref: match.Ref{Supplier: "s0", SKU: fmt.Sprint(part)}, Product: fmt.Sprint("=old,", part)})
	}
	_, err = catalog.KeepIDs(t.Context(), match.Assignments(foreign...))
	require.NoError(t, err)

	for _, opts := range []report.Options{{}, {Extra: []string{"colour"}}} {
		var got, want strings.Builder
		require.NoError(t, report.WriteCatalog(&got, catalog, opts))
		products := report.NewProductWriter(&want, opts)
		for p := range catalog.Products() {
			require.NoError(t, products.Write(&p))
		}
		require.NoError(t, products.Flush())
		require.Equal(t, strings.Split(want.String(), "\n"), strings.Split(got.String(), "\n"))
	}
}
