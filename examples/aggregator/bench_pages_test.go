//go:build unix

package main

import (
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/examples/aggregator/internal/store"
)

const requestsPerPage = 101

// pageAddresses starts a server, lets its background work end, and returns the requests to make of each page.
func (s *shop) pageAddresses() map[string][]string {
	const fullPage = 25
	s.loadDoubtfulPairs(fullPage) // so that both catalogs' review pages have as much to show
	site := s.serve().address
	s.eventually("the server is idle", func() bool { return value[bool](s, `SELECT `+tasksAreDone) })
	s.exec(s.db, `VACUUM ANALYZE`)
	offers, err := store.Query[struct{ Query, Product string }](s.Context(), s.db, `SELECT brand || ' ' || mpn, product
		FROM offers JOIN product_offers USING (supplier, sku) ORDER BY digest LIMIT $1`, requestsPerPage)
	require.NoError(s, err)
	pages := map[string][]string{
		"review": slices.Repeat([]string{site + "/review"}, requestsPerPage),
		"feeds":  slices.Repeat([]string{site + "/feeds"}, requestsPerPage),
	}
	for _, o := range offers {
		pages["search"] = append(pages["search"], site+"/?q="+url.QueryEscape(o.Query))
		pages["product"] = append(pages["product"], site+"/products/"+o.Product)
	}
	return pages
}

// BenchmarkCatalogPages gets each page in turn from a catalog and from one of ten times the size, and compares the medians.
func BenchmarkCatalogPages(b *testing.B) {
	contents := map[string]string{"search": `class="offer`, "product": `class="offer`, "review": `class="pair"`, "feeds": `id="suppliers"`}
	for b.Loop() {
		shops := twoCatalogs(b)
		addresses := [2]map[string][]string{shops[0].pageAddresses(), shops[1].pageAddresses()}
		for page, content := range contents {
			var millis [2][]float64
			for request := range requestsPerPage {
				for i := range shops {
					start := time.Now()
					html := get(b, addresses[i][page][request])
					millis[i] = append(millis[i], float64(time.Since(start))/float64(time.Millisecond))
					require.True(b, strings.Contains(html, content), addresses[i][page][request])
				}
			}
			b.ReportMetric(median(millis[1]), "ms/"+page)
			b.ReportMetric(median(millis[1])/median(millis[0]), "x-"+page+"-for-10x-catalog")
		}
	}
}
