//go:build unix

package main

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/examples/aggregator/internal/store"
	"github.com/partmatch/partmatch/feed"
)

// BenchmarkStock measures the stock path on 200,000 offers, with a webhook that is told of every product.
// Delays start just before the commit, and end when the receiver has checked the signature.
func BenchmarkStock(b *testing.B) {
	for b.Loop() {
		s, offers := newShop(b), benchSize(200_000)
		db := s.open()
		s.load("a", header+parts(1, offers, "10", 5))
		s.batchedInserts(s.path("a.csv"))
		hook, url := s.receiver()
		s.serve("-webhook", url)
		arrived := 0
		await := func(more int) time.Duration {
			arrived += more
			s.eventually("the pushes", func() bool { return len(hook.Arrivals()) >= arrived })
			return hook.Arrivals()[arrived-1].At.Sub(value[time.Time](s, `SELECT coalesce(max(finished_at), now()) FROM runs`))
		}
		await(offers)
		stock := make([]int, offers+1)
		for i := range stock {
			stock[i] = 5
		}
		file := func(change func(i int) bool, to int) string {
			var text strings.Builder
			text.WriteString("sku,qty\n")
			for i := 1; i <= offers; i++ {
				if change(i) {
					stock[i] = to
				}
				fmt.Fprintf(&text, "S%04d,%d\n", i, stock[i])
			}
			return s.write("stock.csv", text.String())
		}

		var delays []time.Duration
		for round := range benchSize(100) {
			s.loadInProcess(db, store.StockOnly, file(func(i int) bool { return i%(offers/5) == 1+2*round }, 0))
			delays = append(delays, await(5))
		}
		b.ReportMetric(percentile99(delays), "ms/commit-to-webhook-p99")

		everyTwentieth := func(i int) bool { return i%20 == 0 }
		path := file(everyTwentieth, 0)
		ours := s.timed(func() { require.Equal(b, offers/20, s.loadInProcess(db, store.StockOnly, path).Zeroed) })
		b.ReportMetric(await(offers/20).Seconds(), "s/zeros-delivered")
		s.settles()
		plain := s.timed(func() {
			s.copyAndWrite([]string{"sku", "stock"}, func(yield func([]any) bool) {
				for r, err := range feed.Open(path, feed.Config{}).Rows() {
					if require.NoError(b, err); !yield([]any{r.SKU, r.Stock.String()}) {
						return
					}
				}
			}, `UPDATE plain p SET stock = s.stock FROM staged s WHERE (p.supplier, p.sku) = ('a', s.sku)`)
		})
		b.ReportMetric(ours, "s/stock-file")
		b.ReportMetric(plain/ours, "x-rewriting-all")
	}
}
