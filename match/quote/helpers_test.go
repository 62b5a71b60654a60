package quote_test

import (
	"fmt"
	"iter"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/feed/source"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/quote"
)

// catalogOf takes the files of the suppliers a, b and so on.
func catalogOf(t *testing.T, opts match.Options, files ...string) *match.Catalog {
	t.Helper()
	var feeds []iter.Seq2[feed.Row, error]
	for i, file := range files {
		cfg := feed.Config{Supplier: string(rune('a' + i)), ShortRows: true, Currency: "USD"}
		feeds = append(feeds, feed.NewReader(strings.NewReader(file), cfg).Rows())
	}
	c, err := match.Run(t.Context(), opts, feeds...)
	require.NoError(t, err)
	return c
}

func price(t *testing.T, index match.Index, order string, opts quote.Options) quote.Quote {
	t.Helper()
	lines, err := quote.ReadOrder(strings.NewReader(order), "order.csv", source.Dialect{})
	require.NoError(t, err, order)
	q, err := quote.Price(t.Context(), index, lines, opts)
	require.NoError(t, err, order)
	return q
}

// summary has each row's quantity and status, with the SKU, packs and total that are bought, or else the candidates.
func summary(q quote.Quote) string {
	var rows []string
	for _, l := range q.Lines {
		row := fmt.Sprint(l.Quantity, " ", l.Status)
		if c := l.Choice; c != nil {
			row += fmt.Sprintf(" %s×%d=%s", c.SKU, c.Packs, c.Total.Amount())
		}
		for _, c := range l.Candidates {
			row += " ?" + c.By.SKU
		}
		rows = append(rows, row)
	}
	return strings.Join(rows, " | ")
}

func usd(cents int) feed.Money { return feed.Money{Micros: int64(cents) * 10_000, Currency: "USD"} }
