package rows

import (
	"math"
	"testing"
	"unsafe"

	"github.com/stretchr/testify/assert"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/normalize"
)

func TestTermsTakeAFewBytesAndComeBack(t *testing.T) {
	dollars := func(n int64) feed.Money { return feed.Money{Micros: n * 1e6, Currency: "USD"} }
	for _, c := range []struct {
		row       feed.Row
		mostBytes int
		hasExtra  bool
	}{
		{row: feed.Row{Cost: dollars(80)}},
		{row: feed.Row{Cost: dollars(80), Core: dollars(25)}, mostBytes: 8},
		{row: feed.Row{Cost: dollars(80), Core: dollars(0)}, mostBytes: 5},
		{row: feed.Row{MinOrder: 5, Multiple: 2, StepsFromMinimum: true}, mostBytes: 5},
		{row: feed.Row{QuotedPer: 100, PricesOnly: true, Discontinued: true}, mostBytes: 6},
		{row: feed.Row{MinOrder: math.MaxInt, Multiple: -1}, mostBytes: 14},
		{row: feed.Row{Core: dollars(25)}, mostBytes: 8, hasExtra: true},
	} {
		c.row.SKU, c.row.MPN, c.row.URL, c.row.Title = "1", "K2", "https://shop.example", "Pump"
		packed := Alone(&c.row, normalize.Scope{})
		var got feed.Row
		packed.Unpack(&got)
		assert.Equal(t, c.row, got)
		assert.Equal(t, "Pump", packed.Title())
		assert.LessOrEqual(t, int(packed.record.termsLength), c.mostBytes, "%+v", c.row)
		assert.Equal(t, c.hasExtra, packed.extra() != nil, "%+v", c.row)
	}
}

func TestARecordFillsOneCacheLine(t *testing.T) { assert.EqualValues(t, 64, unsafe.Sizeof(record{})) }
