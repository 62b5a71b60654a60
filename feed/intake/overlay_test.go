package intake_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/feed/intake"
	"github.com/partmatch/partmatch/feed/stock"
)

func stockFile(text string, changesOnly bool) (*intake.File, error) {
	r := feed.NewReader(strings.NewReader(text), feed.Config{})
	return intake.Read(intake.About{Source: stock.StockFile, ChangesOnly: changesOnly, Reader: r}, r.StockRows(changesOnly))
}

func overlay(t *testing.T, text string, changesOnly bool, rows ...feed.Row) (got map[string]string, unknown int) {
	f, err := stockFile(text, changesOnly)
	require.NoError(t, err)
	got = map[string]string{}
	for row := range f.Overlay(feed.Rows(rows...), &unknown) {
		got[row.SKU] = row.Stock.String()
	}
	return got, unknown
}

func TestAStockFileOverAFeed(t *testing.T) {
	for changesOnly, left := range map[bool]string{false: "0", true: "5"} {
		got, unknown := overlay(t, "sku,qty\nA,9\nA,Low\nC,7\nZ,1\n", changesOnly,
			feed.Row{SKU: "A"}, feed.Row{SKU: "B", Stock: feed.StockOf(5)}, feed.Row{SKU: "C", Stock: feed.StockOf(1)})
		assert.Equal(t, map[string]string{"A": "low", "B": left, "C": "7"}, got)
		assert.Equal(t, 1, unknown)
	}
	_, err := stockFile("sku,cost\nA,9\n", false)
	assert.ErrorIs(t, err, feed.ErrColumn)
}

func TestAStockFileInAnotherCase(t *testing.T) {
	const file = "sku,qty\nAB-1,5\nCD-1,6\nEF-1,7\nOLD,8\ngh-1,9\n"
	rows := []feed.Row{{SKU: "ab-1"}, {SKU: "cd-1"}, {SKU: "CD-1"}, {SKU: "ef-1"}, {SKU: "Ef-1"}, {SKU: "new", FormerSKU: "OLD"}, {SKU: "GH-1"}}
	want := map[string]string{"ab-1": "5", "cd-1": "0", "CD-1": "6", "ef-1": "0", "Ef-1": "0", "new": "8", "GH-1": "9"}
	got, unknown := overlay(t, file, false, rows...)
	assert.Equal(t, want, got)
	assert.Equal(t, 1, unknown)

	s := newStore(t)
	s.takeRows(rows...)
	f, err := stockFile(file, false)
	require.NoError(t, err)
	assert.Equal(t, 1, s.take(f, intake.Options{}).Counts.Unknown)
	assert.Equal(t, want, s.onSale(), "stored offers are found in the same way")
}
