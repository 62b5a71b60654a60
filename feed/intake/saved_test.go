package intake_test

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/feed/intake"
)

func TestASavedFileComesBackWhole(t *testing.T) {
	update := &feed.Update{Deleted: []string{"9"}}
	file, err := intake.Read(intake.About{Supplier: "a", Currency: "EUR", Live: true}, feed.Rows(
		feed.Row{SKU: "1", MPN: "K1", Stock: feed.StockOf(3), Warehouses: []feed.Warehouse{{Name: "North", Stock: feed.StockOf(3)}}, Update: update},
		feed.Row{SKU: "2", Cost: feed.Money{Micros: 5e6}, PricesOnly: true, Update: update},
		feed.Row{SKU: "3", Title: "Oil filter", Update: update},
	))
	require.NoError(t, err)
	var saved bytes.Buffer
	require.NoError(t, file.Save(&saved))
	_, err = intake.Restore(bytes.NewReader(saved.Bytes()[:saved.Len()-1]))
	require.Error(t, err)
	again, err := intake.Restore(&saved)
	require.NoError(t, err)

	outcomeOf := func(f *intake.File) (rows []feed.Row, supplier intake.Supplier) {
		out, err := f.Against(intake.Stored{}, intake.Options{Force: true})
		require.NoError(t, err)
		for change := range out.Changes() {
			rows = append(rows, *change.Row)
		}
		return rows, out.Supplier
	}
	rows, supplier := outcomeOf(file)
	rowsAgain, supplierAgain := outcomeOf(again)
	require.NotEmpty(t, rows)
	require.Equal(t, rows, rowsAgain)
	require.Equal(t, supplier.Stock.Sources[0].Digest, supplierAgain.Stock.Sources[0].Digest)
	require.True(t, again.ChangesOnly && again.Live && again.FetchedAt.Equal(file.FetchedAt))
}
