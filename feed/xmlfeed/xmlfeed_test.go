package xmlfeed_test

import (
	"fmt"
	"log"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/feed/internal/feedtest"
	"github.com/partmatch/partmatch/feed/xmlfeed"
)

const google = `<g:id>A1</g:id><g:brand>Acme</g:brand><g:mpn>K-1</g:mpn><g:price>20.00 EUR</g:price><g:sale_price>15.00 EUR</g:sale_price>
<g:availability>in stock</g:availability><g:shipping><g:price>4.95 EUR</g:price></g:shipping>`

const rss = `<rss xmlns:g="http://base.google.com/ns/1.0"><channel><title>Shop</title><link>https://shop.example</link>
<item><title>Brake pad</title>` + google + `</item></channel></rss>`

func ExampleNewReader() {
	for row, err := range xmlfeed.NewReader(strings.NewReader(rss), feed.Config{}, xmlfeed.Options{}).Rows() {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(row.SKU, row.Brand, row.MPN, row.Title, row.Cost, row.Stock)
	}
	// Output: A1 Acme K-1 Brake pad 15.00 EUR yes
}

func read(text, record string) (rows []string, last error) {
	for row, err := range xmlfeed.NewReader(strings.NewReader(text), feed.Config{Currency: "EUR"}, xmlfeed.Options{Record: record}).Rows() {
		last = err
		rows = append(rows, fmt.Sprintln(row.SKU, row.Brand, row.MPN, row.Title, row.Cost, row.Stock))
	}
	return rows, last
}

var documents = map[string]string{
	"feed/entry": `<feed xmlns:g="g"><title>Shop</title><id>1</id><entry><title type="text">Brake pad</title><link href="https://shop.example/1"/>` + google + `</entry></feed>`,
	"yml/shop/offers/offer": `<yml><shop><name>Shop</name><categories><category id="1">A</category><category id="2">B</category></categories><offers>
		<offer id="A1" available="true"><name>Brake pad</name><brand>Acme</brand><vendorCode>K-1</vendorCode><price>15</price>
		<param name="For brand">Kia</param><param name="Size">2.5</param></offer></offers></shop></yml>`,
	"list/row": `<list><row sku="A1" brand="Acme" mpn="K-1" name="Brake pad" cost="15,00" stock="Y"/></list>`,
	"c/group/part": `<c><group><name>Brakes</name><part><sku>A1</sku><maker><name>Acme</name></maker><mpn>K-1</mpn><title>Brake&#32;pad</title>
		<price type="gross">17.85</price><price type="net">15</price><stock>yes</stock></part></group></c>`,
}

func TestTheRecordIsFound(t *testing.T) {
	for path, text := range documents {
		found, err := xmlfeed.FindRecord(strings.NewReader(text), feed.Config{})
		require.NoError(t, err)
		assert.Equal(t, filepath.Base(path), found)
		rows, err := read(text, "")
		require.NoError(t, err, path)
		assert.Equal(t, []string{"A1 Acme K-1 Brake pad 15.00 EUR yes\n"}, rows, path)
	}
}

func TestErrors(t *testing.T) {
	_, err := read(rss[:len(rss)-10], "item")
	require.ErrorContains(t, err, "line 3: not whole XML")
	_, err = read(rss, "offer")
	require.ErrorIs(t, err, feed.ErrConfig)
	_, err = read("<a>"+strings.Repeat("<b>", 100), "")
	require.ErrorIs(t, err, feed.ErrLimit)
}

// FuzzRoundTrip writes a title as an element and as an attribute, in two groups, and reads it back.
func FuzzRoundTrip(f *testing.F) {
	f.Add(`Hose 5/8" <ID>`)
	f.Fuzz(func(t *testing.T, title string) {
		written, ok := feedtest.Escaped(title)
		if !ok {
			return
		}
		text := fmt.Sprintf(`<c><a><p><sku>A</sku><title>%s</title><price>1</price></p></a><b><p title="%[1]s"><sku>B</sku><price>1</price></p></b></c>`, written)
		var got []string
		for row, err := range xmlfeed.NewReader(strings.NewReader(text), feed.Config{}, xmlfeed.Options{}).Rows() {
			require.NoError(t, err)
			got = append(got, row.SKU+row.Title)
		}
		require.Equal(t, []string{"A" + strings.TrimSpace(title), "B" + strings.TrimSpace(title)}, got)
	})
}
