package scrape

import (
	"encoding/json"
	"fmt"
	"html"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode"

	"github.com/PuerkitoBio/goquery"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/feed/internal/feedtest"
)

// FuzzExtract wants any page to give the same with a comment before it.
func FuzzExtract(f *testing.F) {
	f.Add(`<script type="application/ld+json">{"@id":"a","@type":"ProductGroup","hasVariant":[{"@id":"a"},{"@type":"Product","sku":1}]}</script>`)
	f.Add(`<p itemscope itemtype="Product" itemref="a a"><b id="a" itemprop="offers" itemscope itemref="a a"></b>`)
	f.Fuzz(func(t *testing.T, page string) {
		records, err := recordsOf(page)
		require.Equal(t, err == nil, len(records) > 0)
		again, _ := recordsOf(`<!-- <b itemprop="price">1</b> -->` + page)
		require.Equal(t, records, again)
	})
}

func recordsOf(page string) ([]feed.Record, error) {
	doc, err := goquery.NewDocumentFromReader(strings.NewReader(page))
	if err != nil {
		return nil, err
	}
	doc.Url = &url.URL{}
	return extract(doc, nil, time.Date(2026, time.December, 15, 0, 0, 0, 0, time.UTC))
}

func TestThePresentNetPriceOfOneIsTheCost(t *testing.T) {
	for first, want := range map[string]string{
		`"price":800,"referenceQuantity":{"value":100,"unitCode":"C62"}`:  "A 9.00 EUR",
		`"price":7,"eligibleQuantity":{"minValue":50}`:                    "A 9.00 EUR 50=7.00",
		`"price":10.71,"valueAddedTaxIncluded":true`:                      "A 9.00 EUR",
		`"price":5,"validThrough":"2026-11-30"`:                           "A 9.00 EUR",
		`"price":5,"validThrough":"2026-12-31"`:                           "A 5.00 EUR",
		`"price":3,"priceComponentType":"https://schema.org/Installment"`: "A 9.00 EUR",
	} {
		assert.Equal(t, want, termsOf(t, `[{`+first+`},{"price":9}]`), first)
	}
	assert.Equal(t, "A 8.00 EUR", termsOf(t, `{"price":800,"referenceQuantity":{"value":100}}`))
	assert.Equal(t, "A 10.71 EUR caveats=includes tax", termsOf(t, `{"price":10.71,"valueAddedTaxIncluded":true}`))
}

func termsOf(t *testing.T, specifications string) (terms string) {
	records, err := recordsOf(`<script type="application/ld+json">{"@type":"Product","sku":"A","offers":{"priceCurrency":"EUR","priceSpecification":` + specifications + `}}</script>`)
	require.NoError(t, err)
	cfg := feed.Config{Date: time.Date(2026, time.December, 15, 0, 0, 0, 0, time.UTC)}
	for row := range readerOf(records[:1], cfg).Rows() {
		terms = feedtest.Terms(row)
	}
	return terms
}

// FuzzSyntaxes writes one product as JSON-LD and as microdata, and wants both read back alike.
func FuzzSyntaxes(f *testing.F) {
	f.Add("A<1>", uint16(1299))
	f.Fuzz(func(t *testing.T, sku string, cents uint16) {
		if sku = strings.Join(strings.Fields(sku), " "); sku == "" || cents == 0 || strings.ContainsFunc(sku, func(r rune) bool { return !unicode.IsPrint(r) || r == '\ufffd' }) {
			return
		}
		if longestSKU := 1024; len(sku) > longestSKU { // a page's longer texts are cut
			return
		}
		price := fmt.Sprintf("%d.%02d", cents/100, cents%100)
		quoted, _ := json.Marshal(sku)
		for _, page := range []string{
			fmt.Sprintf(`<script type="application/ld+json">{"@type":"Product","sku":%s,"offers":{"price":%s}}</script>`, quoted, price),
			fmt.Sprintf(`<div itemscope itemtype="Product"><b itemprop="sku">%s</b><i itemprop="price">%s</i></div>`, html.EscapeString(sku), price),
		} {
			records, err := recordsOf(page)
			require.NoError(t, err)
			require.Equal(t, []string{sku, price}, []string{records[0].Cells[0], records[0].Cells[slices.Index(columns, "cost")]}, page)
		}
	})
}
