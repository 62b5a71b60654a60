package learn_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/gtin"
	"github.com/partmatch/partmatch/match/learn"
)

// list gives a supplier n numbers of a brand, far apart and written by a format.
func list(supplier, brand, format string, n int) (rows []feed.Row) {
	for i := range n {
		number := fmt.Sprintf(format, 10007+i*i*13+i*211)
		rows = append(rows, feed.Row{Supplier: supplier, SKU: brand + number, Brand: brand, MPN: number})
	}
	return rows
}

func barcoded(rows []feed.Row, from int) []feed.Row {
	for i := range rows {
		body := fmt.Sprint(400902600000 + from + i)
		check, _ := gtin.CheckDigit(body)
		rows[i].GTINs = []gtin.GTIN{gtin.MustParse(fmt.Sprint(body, check))}
	}
	return rows
}

func propose(t *testing.T, rows []feed.Row) string {
	t.Helper()
	proposals, err := learn.Propose(t.Context(), learn.Options{}, feed.Rows(rows...))
	require.NoError(t, err)
	var rules []string
	for _, p := range proposals {
		assert.NotEmpty(t, p.Examples)
		rules = append(rules, fmt.Sprintf("%s,%s,%s,%s,%d", p.Kind, p.Text, p.Brand, p.Supplier, p.Support))
	}
	return strings.Join(rules, " ")
}

func TestPropose(t *testing.T) {
	for name, c := range map[string]struct {
		lists [][]feed.Row
		want  string
	}{
		"a prefix":                          {[][]feed.Row{list("a", "Acme", "%d", 9), list("b", "Acme", "%d", 9), list("c", "Acme", "ZQ%d", 9)}, "prefix,ZQ,,c,9"},
		"letters that most suppliers write": {[][]feed.Row{list("a", "Acme", "%d", 4), list("b", "Acme", "ZQ%d", 4), list("c", "Acme", "ZQ%d", 4)}, ""},
		"a line code":                       {[][]feed.Row{list("a", "Fox", "%d", 20), list("b", "", "F75%d", 12)}, "prefix,F75,Fox,b,12"},
		"with a separator":                  {[][]feed.Row{list("a", "Fox", "K%d", 20), list("b", "", "FOX_K%d", 12)}, "prefix,FOX,Fox,b,12"},
		"too few hits":                      {[][]feed.Row{list("a", "Fox", "%d", 20), list("b", "", "F75%d", 4)}, ""},
		"an alias by barcodes": {
			[][]feed.Row{barcoded(list("a", "Knecht", "A%d", 9), 0), barcoded(list("b", "Mahle", "%d-7", 6), 0)}, "alias,Mahle,Knecht,,6",
		},
		"an alias by numbers": {[][]feed.Row{list("a", "Knecht", "OC%d", 30), list("b", "Mahle", "OC %d", 12)}, "alias,Mahle,Knecht,,12"},
		"a few mislabelled rows": {
			[][]feed.Row{barcoded(list("a", "Knecht", "A%d", 60), 0), barcoded(list("b", "Bosch", "%d-7", 60), 56)}, "",
		},
		"an X with no twins": {[][]feed.Row{list("a", "Mann", "HU%dX", 12)}, "keep,X,Mann,,12"},
		"an X with twins":    {[][]feed.Row{list("a", "Acme", "%dX", 12), list("a", "Acme", "%d", 12)}, ""},
	} {
		t.Run(name, func(t *testing.T) {
			rows := slices.Concat(c.lists...)
			assert.Equal(t, c.want, propose(t, rows))
			slices.Reverse(rows)
			assert.Equal(t, c.want, propose(t, rows))
		})
	}
}

func TestOverlappingRangesTeachNothing(t *testing.T) {
	for seed := range uint64(24) {
		r := rand.New(rand.NewPCG(seed, 1))
		density, start := []float64{0.05, 0.3, 0.7, 1}[seed%4], []int{1000, 50_000, 7_100_000}[seed%3]
		var rows []feed.Row
		for _, series := range []struct{ supplier, brand, code string }{
			{"a", "Acme", ""}, {"a", "Nordic", ""}, {"b", "", "QRS"}, {"b", "", "T7-"}, {"c", "Other", ""}, {"c", "Zed", "ZD"},
		} {
			from := start + r.IntN(300)
			for n := from; n < from+600; n++ {
				if number := fmt.Sprint(series.code, n); r.Float64() < density {
					rows = append(rows, feed.Row{Supplier: series.supplier, SKU: series.brand + number, Brand: series.brand, MPN: number})
				}
			}
		}
		assert.Empty(t, propose(t, rows), "seed %d", seed)
	}
}

func ExamplePropose() {
	var rows []feed.Row
	for _, number := range []string{"98002660", "98324012", "88302128", "98524177", "80302055", "98226961"} {
		rows = append(rows,
			feed.Row{Supplier: "shop", SKU: number, Brand: "Fox", MPN: number},
			feed.Row{Supplier: "depot", SKU: "F75" + number, MPN: "F75" + number})
	}
	proposals, _ := learn.Propose(context.Background(), learn.Options{}, feed.Rows(rows...))
	for _, p := range proposals {
		fmt.Println(p.Kind, p.Text, p.Brand, p.Supplier, p.Support)
	}
	// Output: prefix F75 Fox depot 6
}
