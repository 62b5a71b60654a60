package feed_test

import (
	"encoding/hex"
	"reflect"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/gtin"
)

func fullRow() feed.Row {
	code, euros := gtin.MustParse("036000291452"), func(n int64) feed.Money { return feed.Money{Micros: n, Currency: "EUR"} }
	return feed.Row{
		Supplier: "s", SKU: "k", FormerSKU: "f", OlderSKU: "o", Brand: "b", MPN: "m", SecondMPN: "2", Title: "t\x00",
		GTINs: []gtin.GTIN{code}, Repaired: []gtin.GTIN{code}, Backfill: feed.Backfill{GTIN: code, URL: "p"},
		Cost: euros(1), List: euros(-2), Core: euros(3), QuotedPer: 4, Pack: 5, Unit: "m", Stock: feed.StockOf(6), Condition: feed.Used, URL: "u",
		MinOrder: 7, Multiple: 8, Breaks: []feed.Break{{From: 9, Cost: euros(10)}}, Warehouses: []feed.Warehouse{{Name: "w", Stock: feed.StockOf(11)}},
		Relations: []feed.Relation{{Kind: feed.FieldOE, Number: "n", Brand: "r"}}, Discontinued: true, Caveats: feed.Expired,
		StepsFromMinimum: true, PricesOnly: true, Line: 12, Extra: map[string]string{"x": "y", "z": ""},
	}
}

func TestEveryFieldOfARowSurvivesItsBinaryForm(t *testing.T) {
	full := reflect.ValueOf(fullRow())
	rows := []feed.Row{{}, fullRow(), {Breaks: make([]feed.Break, 3)}}
	for field, value := range full.Fields() {
		if field.Name == "Update" {
			continue
		}
		require.False(t, value.IsZero(), "fullRow lacks %s", field.Name)
		var alone feed.Row
		reflect.ValueOf(&alone).Elem().FieldByIndex(field.Index).Set(value)
		rows = append(rows, alone)
	}
	for _, row := range rows {
		data, _ := row.AppendBinary([]byte("before"))
		var back feed.Row
		require.NoError(t, back.UnmarshalBinary(data[len("before"):]))
		assert.Equal(t, row, back)
	}
}

// Saved catalogs and databases hold rows in this form.
func TestTheBinaryFormIsFrozen(t *testing.T) {
	row := fullRow()
	data, _ := row.AppendBinary(nil)
	assert.Equal(t, "0273026b0262026d047400021c303030333630303032393134353202064555520306455552020c180a087573656402750606455552026d"+
		"0402320266026f021c30303033363030303239313435321c303030333630303032393134353202700e1008020202021214064555520202"+
		"77021602046f65026e02720402780279027a", hex.EncodeToString(data))
}

func FuzzRowBinary(f *testing.F) {
	row := fullRow()
	data, _ := row.AppendBinary(nil)
	f.Add(data)
	f.Fuzz(func(t *testing.T, data []byte) {
		var row, again feed.Row
		if row.UnmarshalBinary(data) == nil {
			data, _ = row.AppendBinary(nil)
			require.NoError(t, again.UnmarshalBinary(data))
			require.Equal(t, row, again)
		}
	})
}

func TestTidy(t *testing.T) {
	breaks := []feed.Break{{From: 100, Cost: feed.Money{Micros: 1, Currency: "usd"}}, {From: 10, Cost: feed.Money{Micros: 2, Currency: "USD"}}}
	row := feed.Row{SKU: "1", Cost: feed.Money{Micros: 3, Currency: " usd"}, Condition: "NEW", Breaks: breaks}
	require.NoError(t, row.Tidy())
	assert.Equal(t, feed.Row{
		SKU: "1", Cost: feed.Money{Micros: 3, Currency: "USD"}, Condition: feed.New,
		Breaks: []feed.Break{breaks[1], {From: 100, Cost: feed.Money{Micros: 1, Currency: "USD"}}},
	}, row)
	assert.Equal(t, "usd", breaks[0].Cost.Currency, "the caller's slice is as it was")
	assert.ErrorIs(t, (&feed.Row{SKU: "1", Condition: "purple"}).Tidy(), feed.ErrRow)
}
