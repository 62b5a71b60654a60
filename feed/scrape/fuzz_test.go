package scrape

import (
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/PuerkitoBio/goquery"
	"github.com/stretchr/testify/require"
)

func FuzzExtract(f *testing.F) {
	f.Add(`<script type="application/ld+json">{"@id":"a","@type":"ProductGroup","hasVariant":[{"@id":"a"},{"@type":"Product","sku":1}]}</script>`)
	f.Add(`<p itemscope itemtype="Product" itemref="a a"><b id="a" itemprop="offers" itemscope itemref="a a"></b>`)
	f.Fuzz(func(t *testing.T, page string) {
		doc, err := goquery.NewDocumentFromReader(strings.NewReader(page))
		if err != nil {
			return
		}
		doc.Url = &url.URL{}
		records, err := extract(doc, nil, time.Now())
		require.Equal(t, err == nil, len(records) > 0)
	})
}
