package stock_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/partmatch/partmatch/feed/stock"
)

func TestIsFrozen(t *testing.T) {
	start := time.Date(2026, 3, 2, 6, 0, 0, 1, time.UTC)
	for name, c := range map[string]struct {
		later  time.Duration
		change func(*stock.Fetch)
		want   bool
	}{
		"the same file after 30 hours": {30 * time.Hour, func(*stock.Fetch) {}, true},
		"the same file after an hour":  {time.Hour, func(*stock.Fetch) {}, false},
		"new content":                  {30 * time.Hour, func(f *stock.Fetch) { f.Digest, f.Date = uint64(f.At.Unix()), f.At }, false},
		"a new date":                   {30 * time.Hour, func(f *stock.Fetch) { f.Date = f.At }, false},
		"a live source":                {30 * time.Hour, func(f *stock.Fetch) { f.Live = true }, false},
		"a price list with no stock":   {30 * time.Hour, func(f *stock.Fetch) { f.GivesStock = false }, false},
	} {
		var rule stock.Rule
		var supplier stock.Supplier
		for _, at := range []time.Time{start, start.Add(c.later)} {
			fetch := stock.Fetch{GivesStock: true, Digest: 1, At: at, Date: start}
			c.change(&fetch)
			supplier = stock.Event{File: rule.Receive(supplier, fetch)}.Supplier()
		}
		assert.Equal(t, c.want, rule.IsFrozen(supplier.Sources[stock.Feed]), name)
	}
}
