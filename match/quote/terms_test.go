package quote_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/compare"
	"github.com/partmatch/partmatch/match/quote"
)

// Each case is two suppliers' columns and cells for one part. The best offer, the comparison and the quote must agree.
func TestOnlyLikeIsComparedWithLike(t *testing.T) {
	for _, c := range []struct{ a, b, best, why string }{
		{"Price;5.00", "Price;4.00", "b", ""},
		{"Price;5.00", "Price EUR;4.00", "", "a supplier's currency is unknown; declare it in the currency setting"},
		{"Price;5.00", "Price incl. VAT;4.00", "a", ""},
		{"Price;5.00", "Price,Valid until;4.00,2020-01-01", "a", ""},
		{"Price incl. VAT;5.00", "Price incl. VAT;4.00", "b", "price: includes tax"},
		{"Price;2.50", "Price,UOM;24.00,DZ", "b", ""},
		{"Price;5.00", "Price,UOM;4.00,BX", "a", ""},
		{"Price;5.00", "Price,UOM;4.00,MTR", "", "units of measure differ"},
		{"Price per m;5.00", "Price,UOM;400.00,100 m", "b", ""},
	} {
		read := func(supplier, terms string) *feed.Reader {
			header, cells, _ := strings.Cut(terms, ";")
			return feed.NewReader(strings.NewReader("Brand,MPN,Qty,"+header+"\nAcme,K100,50,"+cells), feed.Config{Supplier: supplier})
		}
		catalog, err := match.Run(t.Context(), match.Options{}, read("a", c.a).Rows(), read("b", c.b).Rows())
		require.NoError(t, err)
		require.Equal(t, 1, catalog.Len(), c)
		var p match.Product
		catalog.Load(0, &p)

		best, _ := p.Best("")
		assert.Equal(t, c.best, best.Supplier, c)

		compared := compare.Of(p, compare.Rates{})
		assert.Equal(t, "["+c.why+"]", fmt.Sprint(compared.Notes), c)
		assert.True(t, compared.Best == nil && c.best == "" || compared.Best.Supplier == c.best, c)

		q, err := quote.Price(t.Context(), catalog, []quote.Line{{Query: "K100", Quantity: 12}}, quote.Options{})
		require.NoError(t, err)
		choice := q.Lines[0].Choice
		assert.True(t, choice == nil && c.best == "" || choice.Supplier == c.best, c)
	}
}
