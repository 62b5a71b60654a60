package postgres_test

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/jackc/pgx/v5/stdlib"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/gtin"
	"github.com/partmatch/partmatch/match"
)

// comesBack sends values through pgx, database/sql and JSON. It also wants their text in the column, unless that is nil.
func comesBack[T any](t *testing.T, column string, values []T, texts []string) {
	t.Helper()
	db := stdlib.OpenDBFromPool(pool)
	defer db.Close()
	query := fmt.Sprintf("SELECT $1::%s, coalesce($1::%[1]s::text, 'NULL')", column)
	for i, value := range values {
		var byPgx, bySQL, byJSON T
		var pgxText, sqlText string
		require.NoError(t, pool.QueryRow(t.Context(), query, value).Scan(&byPgx, &pgxText), value)
		require.NoError(t, db.QueryRowContext(t.Context(), query, value).Scan(&bySQL, &sqlText), value)
		require.NoError(t, json.Unmarshal(must(json.Marshal(value)), &byJSON), value)
		assert.Equal(t, []T{value, value, value}, []T{byPgx, bySQL, byJSON})
		if texts != nil {
			assert.Equal(t, []string{texts[i], texts[i]}, []string{pgxText, sqlText})
		}
	}
}

func TestValuesGoIntoTablesOfYourOwn(t *testing.T) {
	comesBack(t, "text", []match.Tier{match.None, match.Probable, match.Verified, match.Exact}, []string{"none", "probable", "verified", "exact"})
	comesBack(t, "text",
		[]feed.Money{{}, {Currency: "USD"}, {Micros: 1_299_000, Currency: "EUR"}, {Micros: 1}, {Micros: -41_200_000, Currency: "JPY"}, {Micros: math.MaxInt64, Currency: "kr"}},
		[]string{"NULL", "0.00 USD", "1.299 EUR", "0.000001", "-41.20 JPY", "9223372036854.775807 kr"})
	comesBack(t, "text",
		[]feed.Stock{{}, feed.StockOf(0), feed.StockOf(1200), {Level: feed.StockAtLeast, Count: 10}, {Level: feed.StockLow}, {Level: feed.StockYes}},
		[]string{"NULL", "0", "1200", "10+", "low", "yes"})
	comesBack(t, "integer", []feed.Stock{{}, feed.StockOf(8)}, []string{"NULL", "8"})
	comesBack(t, "numeric", []feed.Money{{}, {Micros: 41_200_000}}, []string{"NULL", "41.20"})

	linker := match.NewLinker(match.Options{})
	keys := []match.LinkKey{math.MinInt64, math.MaxInt64}
	for i := range 20 {
		keys = append(keys, linker.Keys(feed.Row{Supplier: "north", SKU: fmt.Sprint(i), Brand: "Acme", MPN: fmt.Sprint("K", i)})...)
	}
	comesBack(t, "bigint", keys, nil)
	var inArray []match.LinkKey
	require.NoError(t, pool.QueryRow(t.Context(), "SELECT $1::bigint[]", keys).Scan(&inArray))
	assert.Equal(t, keys, inArray)

	a, b := match.Ref{Supplier: "north", SKU: `N"1 <ü>`}, match.Ref{Supplier: "south", SKU: "077"}
	part := match.Part{Brand: "Acme", MPN: "18B5032", Condition: feed.Reman, Barcode: gtin.MustParse("036000291452"), Pack: 4, Unit: "m"}
	decisions := []match.Decision{{A: a, B: b, Same: true}, {A: a, B: b, Out: true, PartA: part, PartB: match.Part{Title: "Hose"}, Line: 3}, {Pair: "R123"}}
	comesBack(t, "text", decisions, nil)
	comesBack(t, "jsonb", decisions, nil)
}

func TestALedgerComesBackFromJSON(t *testing.T) {
	north := feed.Row{Supplier: "north", SKU: "N-1", Brand: "Acme", MPN: "18B5032", GTINs: []gtin.GTIN{gtin.MustParse("036000291452")}}
	south := feed.Row{Supplier: "south", SKU: "77", Brand: "Acme", MPN: "18-B5032"}
	monday := must(match.Run(t.Context(), match.Options{}, feed.Rows(north, south)))
	tuesday := must(match.Run(t.Context(), match.Options{}, feed.Rows(south)))
	must(tuesday.KeepIDs(t.Context(), match.Assignments(slices.Collect(monday.Ledger())...)))

	ledger := slices.Collect(tuesday.Ledger())
	require.True(t, slices.ContainsFunc(ledger, func(a match.Assignment) bool { return a.Trail != match.Trail{} }))
	var stored []match.Assignment
	require.NoError(t, pool.QueryRow(t.Context(), "SELECT $1::json", ledger).Scan(&stored))
	assert.Equal(t, ledger, stored)
}

func TestWhatIsNoValueIsRefused(t *testing.T) {
	var tier match.Tier
	require.NoError(t, pool.QueryRow(t.Context(), "SELECT 1").Scan(&tier))
	assert.Equal(t, match.Probable, tier, "a column of numbers is still read")

	for query, into := range map[string]any{
		"SELECT 4": &tier, "SELECT 'sure'": &tier, "SELECT '1,299 EUR'": new(feed.Money), "SELECT '1e+99'": new(feed.Money),
		"SELECT 'plenty of it'": new(feed.Stock), "SELECT NULL": new(match.Decision), "SELECT 'same'": new(match.Decision),
	} {
		assert.Error(t, pool.QueryRow(t.Context(), query).Scan(into), query)
	}
	_, err := match.Decision{A: match.Ref{Supplier: "north", SKU: "caf\xe9"}}.Value()
	assert.ErrorContains(t, err, "not UTF-8")
}
