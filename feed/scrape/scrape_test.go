package scrape_test

import (
	"compress/gzip"
	"context"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/feed/scrape"
)

func jsonLD(body string) string { return `<script type="application/ld+json">` + body + `</script>` }

var pages = map[string]string{
	"/robots.txt": "User-agent: *\nDisallow: /\n\nUser-agent: PartMatch\nDisallow: /private\n",
	"/about":      "<p>About us",
	"/p/A1": jsonLD(`{"@graph":[{"@type":"Brand","@id":"#b","name":"Acme &amp; Sons"},{"@type":["Product"],"sku":"A1","mpn":"18-B5032",
		"name":"Caliper","brand":{"@id":"#b"},"gtin":"https://id.example/01/00036000291452","isRelatedTo":{"@type":"Product","sku":"NO"},
		"offers":{"@type":"Offer","price":1.299,"priceCurrency":"EUR","availability":"https://schema.org/InStock"}}]}`),
	"/p/A2": `<div itemscope itemtype="http://schema.org/Product" itemref="far"><h1 itemprop="name">Pad  set</h1>
		<div itemprop="brand" itemscope><span itemprop="name">Nordic</span></div><meta itemprop="gtin13" content="4009026037935">
		<div itemprop="offers" itemscope><span itemprop="price" content="13.00">$99</span>
		<link itemprop="availability" href="http://schema.org/OutOfStock"></div></div><p id="far" itemprop="sku">A2</p>`,
	"/p/group": jsonLD(`{"@type":"ProductGroup","name":"Wiper","brand":"Acme","hasVariant":[
		{"@type":"Product","sku":"W1","offers":{"@type":"AggregateOffer","lowPrice":"5.50"}},
		{"@type":"Product","sku":"W2","offers":{"priceSpecification":{"price":6},"inventoryLevel":{"value":4}}}]}`),
	"/plain":  `<b class="sku"> C 1 </b><i data-price="1.355,90 €">ask</i>`,
	"/broken": jsonLD(`{"@type":"Product",`),
	"/deep":   jsonLD(strings.Repeat("[", 100) + "1" + strings.Repeat("]", 100)),
	"/huge":   strings.Repeat("x", 6<<20),
	"/list":   `<a class="p" href="p/A1#top"></a><a rel="next" href="/list2"></a>`,
	"/list2":  `<a class="p" href="/p/A2"></a><a class="p" href="/p/A1"></a><a rel="next" href="/list"></a>`,
}

type shop struct {
	*httptest.Server
	mu        sync.Mutex
	hits      map[string][]time.Time
	elsewhere string
}

func newShop() *shop {
	s := &shop{hits: map[string][]time.Time{}}
	s.Server = httptest.NewServer(s)
	return s
}

func (s *shop) visits(path string) []time.Time {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.hits[path]
}

func (s *shop) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	path := r.URL.Path
	s.hits[path] = append(s.hits[path], time.Now())
	switch {
	case !strings.HasPrefix(r.UserAgent(), "partmatch"), path == "/blocked":
		w.WriteHeader(http.StatusForbidden)
	case path == "/sitemap.xml":
		_, _ = fmt.Fprintf(w, "<sitemapindex><sitemap><loc>%s/pages.gz</loc></sitemap></sitemapindex>", s.URL)
	case path == "/pages.gz":
		gz := gzip.NewWriter(w)
		_, _ = io.WriteString(gz, "<urlset>")
		for _, page := range []string{"/about", "/moved", "/busy", "/gone", "/p/group"} {
			_, _ = fmt.Fprintf(gz, "<url><loc>%s%s</loc></url>", s.URL, page)
		}
		_, _ = io.WriteString(gz, "</urlset>")
		_ = gz.Close()
	case path == "/busy" && len(s.hits[path]) == 1:
		w.Header().Set("Retry-After", "1")
		w.WriteHeader(http.StatusTooManyRequests)
	case path == "/down":
		w.WriteHeader(http.StatusBadGateway)
	case pages[path] != "":
		_, _ = io.WriteString(w, strings.ReplaceAll(pages[path], "€", "&euro;"))
	default:
		to, ok := map[string]string{"/moved": "/p/A1", "/busy": "/p/A2", "/away": s.elsewhere, "/sly": "/private", "/loop": "/loop"}[path]
		if !ok {
			http.NotFound(w, r)
			return
		}
		http.Redirect(w, r, to, http.StatusFound)
	}
}

func crawl(t *testing.T, opts scrape.Options) (rows []string, last error) {
	opts.Delay = time.Microsecond
	for r, err := range scrape.NewReader(t.Context(), feed.Config{}, opts).Rows() {
		if last = err; err == nil {
			rows = append(rows, fmt.Sprintf("%s|%s|%s|%v|%s|%s", r.SKU, r.Brand, r.Title, r.GTINs, r.Cost, r.Stock))
		}
	}
	return rows, last
}

var products = []string{
	"A1|Acme & Sons|Caliper|[00036000291452]|1.299 EUR|yes", "A2|Nordic|Pad set|[04009026037935]|13.00|0",
	"W1|Acme|Wiper|[]|5.50|", "W2|Acme|Wiper|[]|6.00|4",
}

func TestCrawl(t *testing.T) {
	s := newShop()
	defer s.Close()
	rows, err := crawl(t, scrape.Options{Sitemaps: []string{s.URL + "/sitemap.xml"}, Client: s.Client()})
	require.NoError(t, err)
	assert.Equal(t, products, rows)
	busy := s.visits("/busy")
	assert.GreaterOrEqual(t, busy[1].Sub(busy[0]), time.Second, "Retry-After")
	assert.Len(t, s.visits("/robots.txt"), 1)

	rows, err = crawl(t, scrape.Options{Listings: []string{s.URL + "/list"}, ProductLinks: "a.p"})
	require.NoError(t, err)
	assert.Equal(t, products[:2], rows)

	rows, err = crawl(t, scrape.Options{URLs: []string{s.URL + "/plain"}, Selectors: map[feed.Field]string{"sku": ".sku", "cost": "i@data-price"}})
	require.NoError(t, err)
	assert.Equal(t, []string{"C 1|||[]|1355.90 EUR|"}, rows)
}

func TestFailedPagesMakeTheCrawlIncomplete(t *testing.T) {
	s, other := newShop(), newShop()
	defer s.Close()
	defer other.Close()
	s.elsewhere = other.URL + "/p/A2"
	for path, cause := range map[string]string{
		"/down": "status 502", "/blocked": "status 403", "/broken": "broken JSON-LD", "/about": "no product", "/huge": "past a limit",
		"/deep": "past a limit", "/away": "configured host", "/private": "robots.txt", "/sly": "robots.txt", "/loop": "too many redirects",
	} {
		rows, err := crawl(t, scrape.Options{URLs: []string{s.URL + path + "?token=secret", s.URL + "/p/A1"}})
		assert.Equal(t, products[:1], rows, path)
		require.ErrorIs(t, err, scrape.ErrIncomplete, path)
		require.ErrorContains(t, err, cause)
		assert.NotContains(t, err.Error(), "secret")
	}
	assert.Empty(t, other.hits)
	assert.Empty(t, s.visits("/private"))
	assert.Len(t, s.visits("/blocked"), 1, "a block is not retried")
	assert.Len(t, s.visits("/down"), 3)
}

func TestBackfill(t *testing.T) {
	s := newShop()
	defer s.Close()
	b, err := scrape.NewBackfiller("", scrape.Options{Hosts: []string{strings.TrimPrefix(s.URL, "http://")}, Delay: time.Microsecond})
	require.NoError(t, err)
	for i, c := range []struct {
		row  feed.Row
		path string
		want error
	}{
		{feed.Row{SKU: "A1"}, "/moved", nil},
		{feed.Row{SKU: "Z", MPN: "018B5032"}, "/p/A1", nil},
		{feed.Row{SKU: "Z", MPN: "18B5032X"}, "/p/A1", scrape.ErrOtherPart},
		{feed.Row{SKU: "Z", MPN: "18B5032", Brand: "Nordic"}, "/p/A1", scrape.ErrOtherPart},
		{feed.Row{SKU: "Z"}, "/p/A2", scrape.ErrOtherPart},
		{feed.Row{SKU: "W1"}, "/p/group", scrape.ErrNoBarcode},
		{feed.Row{SKU: "A1"}, "/gone", scrape.ErrGone},
	} {
		c.row.URL = s.URL + c.path
		got, err := b.Lookup(t.Context(), c.row)
		require.ErrorIs(t, err, c.want, i)
		if err == nil {
			assert.Equal(t, "00036000291452 "+c.row.URL, got.GTIN.String()+" "+got.URL)
		}
	}
	_, err = b.Lookup(t.Context(), feed.Row{SKU: "A1", URL: s.URL + "/down"})
	assert.ErrorContains(t, err, "502")
}

func ExampleBackfiller() {
	shop := newShop()
	defer shop.Close()

	b, err := scrape.NewBackfiller(shop.URL+"/p/{sku}", scrape.Options{Delay: time.Millisecond})
	if err != nil {
		log.Print(err)
		return
	}
	found, err := b.Lookup(context.Background(), feed.Row{SKU: "A2"})
	fmt.Println(found.GTIN, err)
	// Output: 04009026037935 <nil>
}
