//go:build unix

package main

import (
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/examples/aggregator/internal/store"
	"github.com/partmatch/partmatch/examples/internal/workload"
	"github.com/partmatch/partmatch/feed/source"
)

// BenchmarkStock measures the stock path on 200,000 offers, with a webhook that is told of every product.
// Delays start just before the commit, and end when the receiver has checked the signature.
func BenchmarkStock(b *testing.B) {
	for b.Loop() {
		s, offers := newRealShop(b), benchSize(200_000)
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
				file, err := source.Open("", path, source.Dialect{}, nil)
				require.NoError(b, err)
				defer file.Close()
				for r, err := range file.Rows() {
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

// BenchmarkStockBesideALargeFeed commits zeros while a new supplier's large feed is loaded and matched, beside many listings.
func BenchmarkStockBesideALargeFeed(b *testing.B) {
	for b.Loop() {
		s, offers := newRealShop(b), benchSize(200_000)
		db := s.open()
		g := newGuarded(s, "")
		s.load("b", header+parts(10, 10+offers, "10", 5))
		g.list(value[string](s, `SELECT string_agg(sku || ',b,' || sku || E',,\n', '') FROM (SELECT sku FROM offers WHERE supplier = 'b' LIMIT $1) o`, offers/10))
		g.settles()
		bulk := s.start("load", "-supplier", "c", s.write("c.csv", header+parts(10+offers/2, 10+3*offers, "9", 2)))
		var isLoaded atomic.Bool
		go func() { isLoaded.Store(bulk.exitCode() >= 0) }()
		var delays []time.Duration
		for stock := 0; !isLoaded.Load() || len(delays) == 0; stock = 5 - stock {
			if delay := g.commitStock(db, stock); stock == 0 {
				delays = append(delays, delay)
			}
		}
		require.Contains(b, bulk.out.String(), "c: applied")
		b.ReportMetric(percentile99(delays), "ms/commit-to-webhook-p99")
		b.ReportMetric(float64(slices.Max(delays).Milliseconds()), "ms/longest")
		b.ReportMetric(float64(len(delays)), "zeros")
	}
}

// commitStock gives the listing "one" a quantity, and returns how long that took from the commit to the webhook.
func (g *guarded) commitStock(db *store.Store, stock int) time.Duration {
	g.loadInProcess(db, store.StockOnly, g.write("stock.csv", fmt.Sprintf("sku,qty\nS0001,%d\nS0002,5\nS0003,5\n", stock)))
	g.shows("one", stock)
	arrival, _ := g.hook.Latest("one")
	return arrival.At.Sub(value[time.Time](g.shop, `SELECT max(finished_at) FROM runs WHERE supplier = 'a'`))
}

// BenchmarkStockOfManySuppliers has 200 suppliers' feeds and stock files fall due at once, and meanwhile commits zeros for another.
func BenchmarkStockOfManySuppliers(b *testing.B) {
	const suppliers = 200
	for b.Loop() {
		s, offers := newRealShop(b), benchSize(2000)
		db := s.open()
		files := s.web(func(w http.ResponseWriter, r *http.Request) {
			first, _ := strconv.Atoi(r.FormValue("from"))
			fmt.Fprint(w, header+parts(first, first+offers-1, "10", len(r.URL.Path)))
		})
		config := ""
		for i := range suppliers {
			config += fmt.Sprintf("[suppliers.s%d]\nurl = '%s/feed?from=%d'\nstock.url = '%[2]s/stock?from=%[3]d'\n", i, files, 1000+i*offers/2)
			_, err := db.Pool.Exec(b.Context(), `INSERT INTO suppliers (name) VALUES ($1)`, fmt.Sprint("s", i))
			require.NoError(b, err)
		}
		g := newGuarded(s, "")
		g.server.kill()
		s.configure("%s", strings.ReplaceAll(config, "\nurl", "\nevery = '24h'\nurl"))
		p := g.serveHook()
		var delays []time.Duration
		for stock := 0; value[int](s, `SELECT count(DISTINCT (supplier, kind)) FROM runs WHERE status = 'applied' AND supplier <> 'a'`) < 2*suppliers; stock = 5 - stock {
			if delay := g.commitStock(db, stock); stock == 0 {
				delays = append(delays, delay)
			}
		}
		require.Zero(b, value[int](s, `SELECT count(*) FROM runs WHERE status = 'failed'`))
		p.kill()
		b.ReportMetric(percentile99(delays), "ms/commit-to-webhook-p99")
		b.ReportMetric(float64(len(delays)), "zeros")
		b.ReportMetric(workload.Megabytes(p.ProcessState), "peak-MB")
	}
}
