package match_test

import (
	"fmt"
	"testing"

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

// BenchmarkShapes reports the time for 100,000 rows over that for 10,000: 100 would be quadratic.
func BenchmarkShapes(b *testing.B) {
	for name, shape := range hostileShapes {
		b.Run(name, func(b *testing.B) {
			n := 100_000
			if testing.Short() {
				n = 1000
			}
			small, large := shaped(n/10, shape), shaped(n, shape)
			var spent [2]float64
			var pairs int
			for b.Loop() {
				for i, all := range [][]feed.Row{small, large} {
					start := b.Elapsed()
					pairs = len(must(run(b, match.Options{Brandless: true, Titles: true}, all).Review(b.Context())))
					spent[i] += (b.Elapsed() - start).Seconds()
				}
			}
			b.ReportMetric(spent[1]/spent[0], "x-time-for-10x-rows")
			b.ReportMetric(float64(pairs)/float64(n), "pairs/row")
		})
	}
}
