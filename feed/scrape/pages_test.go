package scrape_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/feed/scrape"
)

// serve answers each path with its page, in which SITE stands for the server's address.
func serve(t *testing.T, pages map[string]string) string {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		page, ok := pages[r.URL.Path]
		if to, isRedirect := strings.CutPrefix(page, "moved to "); isRedirect {
			http.Redirect(w, r, to, http.StatusFound)
		} else if ok {
			w.Header().Set("Content-Type", "text/html; charset=utf-8")
			_, _ = io.WriteString(w, strings.ReplaceAll(page, "SITE", "http://"+r.Host))
		} else {
			http.NotFound(w, r)
		}
	}))
	t.Cleanup(server.Close)
	return server.URL
}

func TestPagesAsShopsWriteThem(t *testing.T) {
	product := func(rest string) string { return jsonLD(`{"@type":"Product","sku":"A",` + rest + `}`) }
	const micro = `<div itemscope itemtype="https://schema.org/Product"><b itemprop="sku">A</b>`
	for page, want := range map[string]string{
		jsonLD(`{"@type":"Product","productID":"sku:7","offers":{"price":"1,299"}}`):                                                        "7|||[]|1299.00|",
		jsonLD(`{"@type":"Product","gtin12":"036000291452","offers":{"price":"12,5 €"}}`):                                                   "036000291452|||[00036000291452]|12.50 EUR|",
		jsonLD(`{"@type":"product","name":"Pad","offers":{"Price":"Now £5.00 - £7.00"}}`):                                                   "SITE/p||Pad|[]|5.00 GBP|",
		product(`"offers":{"@type":"AggregateOffer","priceCurrency":"EUR","availability":"InStock","offers":[{"price":2}]}`):                "A|||[]|2.00 EUR|yes",
		product(`"offers":{"price":2,"availability":"OutOfStock","inventoryLevel":{"value":4}}`):                                            "A|||[]|2.00|0",
		product(`"offers":[{"price":9,"itemCondition":"NewCondition"},{"price":5,"itemCondition":"UsedCondition"}]`):                        "A|||[]|9.00| A used|||[]|5.00|",
		product(`"offers":{"priceSpecification":[{"price":8,"validForMemberTier":{"name":"gold"}},{"price":9}]}`):                           "A|||[]|9.00|",
		product(`"offers":{"@type":"Offer","@id":"#o"}`) + jsonLD(`{"@type":"Offer","@id":"#o","price":3}`):                                 "A|||[]|3.00|",
		jsonLD(`{"@type":"Product","name":"Pad"}`) + micro + `<p itemscope itemtype="Offer"><i itemprop="price">$4</i></div>`:               "A||Pad|[]|4.00 USD|",
		jsonLD("//<![CDATA[\n" + `{"@type":"ProductGroup","sku":"A","name":"Joe\'s", // why` + "\n" + `"offers":{"price":1,},};` + "//]]>"): "A||Joe's|[]|1.00|",
		jsonLD(`{"@type":"Offer","price":6,"itemOffered":{"@type":"Product","sku":"A"}}`):                                                   "A|||[]|6.00|",
		`<meta property="product:price:amount" content="7.50"><meta property="product:price:currency" content="CAD">`:                       "SITE/p|||[]|7.50 CAD|",
		`<div typeof="Product"><b property="sku">A</b><p property="offers" typeof="Offer"><i property="price" content="8"></i></div>`:       "A|||[]|8.00|",
		micro + `</div><p itemscope itemtype="http://schema.org/Offer"><i itemprop="price">1 299,00 zł</i>`:                                 "A|||[]|1299.00 PLN|",
	} {
		site := serve(t, map[string]string{"/p": page})
		rows, err := crawl(t, scrape.Options{URLs: []string{site + "/p"}})
		require.NoError(t, err, page)
		assert.Equal(t, want, strings.ReplaceAll(strings.Join(rows, " "), site, "SITE"), page)
	}
}

func TestASitemapsOtherPagesFailNothing(t *testing.T) {
	elsewhere := serve(t, map[string]string{"/robots.txt": "User-agent: *\nDisallow: /cart\nDisallow: /%70rivate\n"})
	other := jsonLD(`{"@type":"Product","sku":"NO"}`)
	site := serve(t, map[string]string{
		"/robots.txt": "moved to " + elsewhere + "/robots.txt", "/map.txt": "SITE/about\r\nSITE/cart\r\nSITE/private\r\nSITE/%63art2\r\nSITE/p\r\n",
		"/about": jsonLD(`{"@type":"Organization",`), "/cart": other, "/cart2": other, "/private": other, "/p": jsonLD(`{"@type":"Product","sku":"A"}`),
	})
	rows, err := crawl(t, scrape.Options{Sitemaps: []string{site + "/map.txt"}})
	require.NoError(t, err)
	assert.Equal(t, []string{"A|||[]||"}, rows)
}
