package report

import (
	"encoding/csv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/gtin"
	"github.com/partmatch/partmatch/match"
)

// FuzzProduct holds a record to what encoding/csv reads back.
func FuzzProduct(f *testing.F) {
	for i, text := range []string{"plain", "", "a,b", `5/8"`, "=1+1", "'-x", "a;b", "a\tb", "a\nb", "a\rb", "@", "long text with a comma at its end,"} {
		for place := range byte(6) {
			f.Add(text, place, int64(i)*1234567, byte(i))
		}
	}
	f.Fuzz(func(t *testing.T, text string, place byte, micros int64, more byte) {
		o := match.Offer{Row: feed.Row{Supplier: "a", SKU: "1", Cost: feed.Money{Micros: micros, Currency: "USD"}, Stock: feed.StockOf(int(more))}, Reason: match.Reason("no match")}
		p := match.Product{ID: "P1", Condition: feed.New}
		*[]*string{&o.Supplier, &o.SKU, &p.ID, &o.Brand, &o.MPN, &o.Title}[place%6] = text
		if more&1 != 0 {
			o.GTINs, o.List = []gtin.GTIN{gtin.MustParse("036000291452")}, o.Cost
		}
		if more&2 != 0 {
			p.Tier, p.Condition, o.Link, o.Reason = match.Probable, feed.Reman, match.Exact, []match.Reason{match.Reason("same barcode"), match.Reason("same barcode; one is from a product page")}[more>>2&1]
		}
		p.Offers = []match.Offer{o}
		layout := offerLayout(nil)
		record := string((&lineWriter{layout: layout}).appendOffers(nil, &p))

		cells, err := csv.NewReader(strings.NewReader(record)).Read()
		require.NoError(t, err)
		require.Len(t, cells, len(layout.columns()))
		cell := cells[[]int{0, 1, 2, 6, 7, 16}[place%6]]
		require.False(t, cell != "" && strings.Contains("=+-@\t\r", cell[:1]), "a spreadsheet would run %q", cell)
		require.Contains(t, []string{cell, strings.TrimPrefix(cell, "'")}, strings.ReplaceAll(text, "\r\n", "\n"))
	})
}
