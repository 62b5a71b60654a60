package match_test

import (
	"flag"
	"fmt"
	"maps"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/gtin"
	"github.com/partmatch/partmatch/match"
)

// hostileShapes are catalogs in which a careless matcher compares every row with every other.
var hostileShapes = map[string]func(i int, r *feed.Row){
	"one brand":   func(int, *feed.Row) {},
	"one barcode": func(_ int, r *feed.Row) { r.GTINs = []gtin.GTIN{code(1)} },
	"one barcode, each seller": func(i int, r *feed.Row) {
		r.GTINs, r.Supplier, r.Brand = []gtin.GTIN{code(1)}, r.SKU, fmt.Sprint("B", i)
	},
	"one number":               func(_ int, r *feed.Row) { r.MPN = "18B5032" },
	"one number, each brand":   func(i int, r *feed.Row) { r.MPN, r.Brand = "18B5032", fmt.Sprint("B", i) },
	"one number, no brand":     func(_ int, r *feed.Row) { r.MPN, r.Brand = "18B5032", "" },
	"one number, each barcode": func(i int, r *feed.Row) { r.MPN, r.GTINs = "18B5032", []gtin.GTIN{code(i)} },
	"one number, each letter":  func(i int, r *feed.Row) { r.MPN = "18B5032" + []string{"", "X", "R", "-REMAN", "X"}[i%5] },
	"a chain of barcodes":      func(i int, r *feed.Row) { r.GTINs = []gtin.GTIN{code(i), code(i + 1)} },
	"one number, each price and title": func(i int, r *feed.Row) {
		r.MPN, r.Title = "18B5032", []string{"Oil filter", "Clip only", "Compatible filter", "Filter (pack of 3)", "Brake disc"}[i%5]
		r.Cost = feed.Money{Micros: int64(1+i%997) * 1e6, Currency: "USD"}
	},
	"one long number, each name": func(i int, r *feed.Row) { r.MPN, r.Brand = "18B50320000", fmt.Sprint("Acme ", string(rune('A'+i%23))) },
	"one number in each title":   func(_ int, r *feed.Row) { r.MPN, r.Title = "", "Acme filter 18B5032" },
	"a chain of titles":          func(i int, r *feed.Row) { r.MPN, r.Title = "", fmt.Sprint("Filter K", 100000+i, " K", 100001+i) },
	"one SKU":                    func(_ int, r *feed.Row) { r.SKU = "1" },
}

func shaped(n int, shape func(int, *feed.Row)) []feed.Row {
	all := make([]feed.Row, n)
	for i := range all {
		all[i] = feed.Row{Supplier: string(rune('A' + i%4)), SKU: fmt.Sprint(i), Brand: "Acme", MPN: fmt.Sprint(100000 + i), Title: "Oil filter"}
		shape(i, &all[i])
	}
	return all
}

func TestQueueStaysLinear(t *testing.T) {
	const n = 2000
	for name, shape := range hostileShapes {
		c := run(t, match.Options{Brandless: true, Titles: true}, shaped(n, shape))
		assert.LessOrEqual(t, len(must(c.Review(t.Context()))), 3*n, name)
	}
}

func TestLoneRowsAllocateOnce(t *testing.T) {
	allocs := func(n int) float64 {
		all := shaped(n, func(i int, r *feed.Row) { r.GTINs = []gtin.GTIN{code(i)}[:i%2] })
		return testing.AllocsPerRun(1, func() { run(t, match.Options{}, all) })
	}
	assert.Less(t, allocs(40000)-allocs(20000), 1.1*20000, "one for each row's number")
}

var shapeRows = flag.Int("shape-rows", 100_000, "how many rows each catalog of BenchmarkShapes has")

// BenchmarkShapes sets a match and a review of a catalog against those of a tenth of it, as medians. 100 times would be quadratic.
// The small side is the mean of all ten tenths, so that each side has as much to read and to collect.
func BenchmarkShapes(b *testing.B) {
	const factor = 10
	n, rounds := *shapeRows, 3
	if testing.Short() {
		n, rounds = 1000, 1
	}
	for _, name := range slices.Sorted(maps.Keys(hostileShapes)) {
		b.Run(name, func(b *testing.B) {
			large := shaped(n, hostileShapes[name])
			var times, sizes []float64
			var pairs int
			for b.Loop() {
				for range rounds {
					ofSmall, ofLarge := costOf(b, large, factor), costOf(b, large, 1)
					times, sizes = append(times, ofLarge.seconds/ofSmall.seconds), append(sizes, ofLarge.bytes/ofSmall.bytes)
					pairs = ofLarge.pairs
				}
			}
			slices.Sort(times)
			slices.Sort(sizes)
			b.ReportMetric(times[len(times)/2], "x-time-for-10x-rows")
			b.ReportMetric(sizes[len(sizes)/2], "x-allocated-for-10x-rows")
			b.ReportMetric(float64(pairs)/float64(n), "pairs/row")
		})
	}
}

type cost struct {
	seconds, bytes float64
	pairs          int
}

// costOf returns the mean of some runs, each on its share of the rows.
func costOf(b *testing.B, all []feed.Row, runs int) (c cost) {
	var before, after runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&before)
	start := time.Now()
	for share := range slices.Chunk(all, len(all)/runs) {
		c.pairs = len(must(run(b, match.Options{Brandless: true, Titles: true}, share).Review(b.Context())))
	}
	c.seconds = time.Since(start).Seconds() / float64(runs)
	runtime.ReadMemStats(&after)
	c.bytes = float64(after.TotalAlloc-before.TotalAlloc) / float64(runs)
	return c
}
