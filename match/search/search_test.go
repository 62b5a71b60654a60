package search_test

import (
	"context"
	"fmt"
	"log"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/search"
)

const file = `sku,brand,mpn,upc,title,oe numbers,supersedes
N-1,Acme Brakes,18-B5032,036000291452,Front caliper for Liberty,A 000 477 34 15 (Nordic Motors),18B4999
N-2,Acme Brakes,18-B5032X,,Front caliper,,
N-3,Torqline,18B5032,,Rétroviseur,,
N-4,Torqline,18B50329,,Power folding mirrors,,
N-5,Torqline,GF7700-REMAN,,Starter,,
N-6,Stackpole,RMCF0805FT10K0,,Resistor,,
N-7,Littelfuse,SMF33,,Diode,,
`

func catalog() *match.Catalog {
	c, err := match.Run(context.Background(), match.Options{}, feed.NewReader(strings.NewReader(file), feed.Config{Supplier: "north"}).Rows())
	if err != nil {
		log.Fatal(err)
	}
	return c
}

func ExampleFind() {
	found, err := search.Find(context.Background(), catalog().Index(), "torqline 18-b5032", search.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, hit := range found.Hits {
		fmt.Println(hit.Brand, hit.MPN, "-", hit.Reason)
	}
	// Output:
	// Torqline 18B5032 - brand and part number
	// Torqline 18B50329 - start of the part number
}

func TestQueriesAsPeopleTypeThem(t *testing.T) {
	type hit struct {
		sku    string
		reason search.Reason
	}
	c := catalog()
	for query, want := range map[string][]hit{
		"018b5032":                              {{"N-1", search.Reason("part number")}, {"N-3", search.Reason("part number")}, {"N-4", search.Reason("start of the part number")}},
		"acme 18B5032":                          {{"N-1", search.Reason("brand and part number")}},
		"18 B5032 Acme Brake":                   {{"N-1", search.Reason("brand and part number")}},
		"P/N 18B50329":                          {{"N-4", search.Reason("part number")}},
		"acme 18B50":                            {{"N-1", search.Reason("start of the part number")}},
		"n3":                                    {{"N-3", search.Reason("supplier's SKU")}},
		"36000291452":                           {{"N-1", search.Reason("barcode")}},
		"A0004773415":                           {{"N-1", search.Reason("vehicle maker's number")}},
		"18B4999":                               {{"N-1", search.Reason("replaces that number")}},
		"mirror folding":                        {{"N-4", search.Reason("words of the title")}},
		"retroviseur":                           {{"N-3", search.Reason("words of the title")}},
		"18и50329":                              {{"N-4", search.Reason("typed on a Cyrillic keyboard layout")}},
		"GF7700":                                {{"N-5", search.Reason("part number")}},
		"18B5032X":                              {{"N-2", search.Reason("part number")}},
		"18B53029":                              {{"N-4", search.Reason("near number, not what was asked for")}},
		"RMCF0":                                 {{"N-6", search.Reason("start of the part number")}},
		"SMF3.3":                                {{"N-7", search.Reason("near spelling, which may be another part")}},
		"Nordic 18B50329":                       {{"N-4", search.Reason("that number, but not that brand")}},
		"(01)00036000291452":                    {{"N-1", search.Reason("barcode")}},
		"]d20100036000291452":                   {{"N-1", search.Reason("barcode")}},
		"https://example.com/01/00036000291452": {{"N-1", search.Reason("barcode")}},
		"[)>\x1e06\x1d1PSMF33\x1dQ5\x1e\x04":    {{"N-7", search.Reason("part number")}},
		"zebra":                                 nil,
		"":                                      nil,
	} {
		for _, index := range []match.Index{c, c.Index()} {
			found, err := search.Find(t.Context(), index, query, search.Options{})
			require.NoError(t, err)
			var got []hit
			for _, h := range found.Hits {
				got = append(got, hit{h.Offers[0].SKU, h.Reason})
			}
			assert.Equal(t, want, got, query)
		}
	}
}

func TestResultsPageOn(t *testing.T) {
	found, err := search.Find(t.Context(), catalog(), "18B5032", search.Options{Skip: 1, Limit: 1})
	require.NoError(t, err)
	assert.Equal(t, "N-1", found.Hits[0].Offers[0].SKU)
	assert.Equal(t, []int{1, 1}, []int{found.More, found.Hidden})
}

func TestACountThatIsCutSaysSo(t *testing.T) {
	var rows []feed.Row
	for i := range 1001 {
		rows = append(rows, feed.Row{Supplier: "a", SKU: fmt.Sprint("S", i), Title: "Brake pad"})
	}
	for _, count := range []int{1000, 1001} {
		c, err := match.Run(t.Context(), match.Options{}, feed.Rows(rows[:count]...))
		require.NoError(t, err)
		found, err := search.Find(t.Context(), c, "pad", search.Options{})
		require.NoError(t, err)
		assert.Equal(t, 1000, len(found.Hits)+found.More)
		assert.Equal(t, count > 1000, found.IsCut)
	}
}

// FuzzFind holds the pass over all rows, which skips, to the index.
func FuzzFind(f *testing.F) {
	f.Add("wk18b5032x", "Acme", "Front caliper", "acme 18b503")
	f.Add("12/5X-REMAN", "Åcme", "éé 5", "12/5x")
	f.Fuzz(func(t *testing.T, number, brand, title, query string) {
		row := feed.Row{Supplier: "a", SKU: "1" + brand, Brand: brand, MPN: number, Title: title, Relations: []feed.Relation{{Kind: feed.FieldOE, Number: title}}}
		c, err := match.Run(t.Context(), match.Options{Titles: true}, feed.Rows(row))
		if err != nil {
			t.Skip()
		}
		for _, text := range []string{query, number, title, brand + " " + number, number[:len(number)/2]} {
			scanned, err := search.Find(t.Context(), c, text, search.Options{})
			require.NoError(t, err)
			indexed, err := search.Find(t.Context(), c.Index(), text, search.Options{})
			require.NoError(t, err)
			require.Equal(t, indexed, scanned, text)
		}
	})
}
