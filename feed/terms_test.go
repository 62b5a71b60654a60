package feed_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/feed"
)

func TestBreaksAndMinimums(t *testing.T) {
	const want = "0.98 USD [{100 0.60 USD}] 0 "
	for text, want := range map[string]string{
		"SKU,Quantity,Price\nA,1,0.98\nB,1,5\nA,100,0.60":     want,
		"SKU,Price,Price 100+\nA,0.98,0.60":                   want,
		"SKU,1-99,100+\nA,0.98,0.60":                          want,
		"SKU,Qty 1,Price 1,Qty 2,Price 2\nA,1,0.98,100,0.60":  want,
		"SKU,Min Qty,Price,Stock\nA,100,0.60,7\nA,10,0.98,7":  "0.98 USD [{100 0.60 USD}] 10 7",
		"SKU,Price,MOQ\nA,0.98,\"10,000\"":                    "0.98 USD [] 10000 ",
		"SKU,Quantity,Price\nA,1,0.98\nB,0,5\nC,3,1\nD,40,22": "0.98 USD [] 0 1",
	} {
		rows, _, _ := reading(t, text, feed.Config{Currency: "USD"})
		assert.Equal(t, want, fmt.Sprint(rows[0].Cost, " ", rows[0].Breaks, " ", rows[0].MinOrder, " ", rows[0].Stock), text)
	}
}

func TestStockByWarehouse(t *testing.T) {
	for text, want := range map[string]string{
		"SKU,Warehouse,Qty\nA,North,0\nB,North,1\nA,South,40": "40 [{North 0} {South 40}]",
		"SKU,Warehouse,Qty\nA,North,5\nA,South,9\nA,Total,14": "14 [{North 5} {South 9}]",
		"SKU,Warehouse,Qty\nA,North,5\nA,South,yes":           "5+ [{North 5} {South yes}]",
		"SKU,Qty North,Qty South\nA,0,40":                     "40 [{Qty North 0} {Qty South 40}]",
		"SKU,Qty North,Qty South,Total Qty\nA,2,40,42":        "42 [{Qty North 2} {Qty South 40}]",
	} {
		rows, _, _ := reading(t, text, feed.Config{})
		assert.Equal(t, want, fmt.Sprint(rows[0].Stock, " ", rows[0].Warehouses), text)
	}
	rows, _, _ := reading(t, "SKU,X,Y\nA,2,40", feed.Config{Warehouses: []string{"X", "#3"}})
	assert.Equal(t, feed.StockOf(42), rows[0].Stock)
}

func TestADateIsNoStock(t *testing.T) {
	got := read(t, "sku,mpn,qty\nA,K,2027-01\nB,K,20270115\nC,K,01.2027\n", feed.Config{})
	assert.Equal(t, []string{"A||K|[]|||", "B||K|[]|||", "C||K|[]|||"}, got.brief())
	assert.Len(t, got.problems, 3)
}

func TestSettingsForOddCells(t *testing.T) {
	got := read(t, "sku;item;cost\nA;M\x9aLLER [K-1];000000967\nB;none;1.5\n", feed.Config{
		Encoding: "cp850", ImpliedDecimals: 2, Columns: map[feed.Field]string{"brand": "item", "mpn": "item"},
		Patterns: map[feed.Field]string{"brand": `^\S+`, "mpn": `\[(.*)\]`},
	})
	assert.Equal(t, []string{"A|MÜLLER|K-1|[]||9.67|", "B|none||[]||1.50|"}, got.brief())
	assert.Equal(t, map[error]int{feed.ErrPattern: 1}, got.stats.BadCells)

	got = read(t, "sku,b\x00in\nA,7\n", feed.Config{KeepExtra: true})
	assert.Equal(t, map[string]string{"bin": "7"}, got.rows[0].Extra)
}

var jsonDocuments = []string{
	`[{"sku":"A","price":1.5},` + "\n" + `{"sku":"B","price":2}]`,
	`{"id":"feed-7","tags":[{"name":"x"}],"data":{"products":[{"sku":"A","price":1.5},` + "\n" + `{"sku":"B","price":2}]},"count":2}`,
	`{"sku":"A","price":1.5,"images":[{"url":"x"}]}` + "\n" + `{"sku":"B","price":2}`,
}

func TestJSONDocuments(t *testing.T) {
	cfg := feed.Config{Format: "jsonl"}
	for _, text := range jsonDocuments {
		got := read(t, text, cfg)
		require.NoError(t, got.err, text)
		assert.Equal(t, []string{"A|||[]||1.50|", "B|||[]||2.00|"}, got.brief(), text)
		assert.Equal(t, 2, got.rows[1].Line)
	}
	for _, text := range jsonDocuments[:2] {
		assert.ErrorContains(t, read(t, text[:len(text)-1], cfg).err, "line 2: not whole JSON")
	}
}
