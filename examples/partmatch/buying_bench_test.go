//go:build unix

package main

import (
	"io"
	"iter"
	"runtime"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/examples/internal/workload"
	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/quote"
	"github.com/partmatch/partmatch/match/report"
	"github.com/partmatch/partmatch/match/search"
)

// BenchmarkBuying sets a search in the index beside one that reads all rows, and a quote beside the match.
func BenchmarkBuying(b *testing.B) {
	const orderLines, searches = 1000, 100
	run := workloadRun(b)
	var catalog *match.Catalog
	matching := seconds(func() { catalog = run() })
	var order []quote.Line
	for i := range orderLines {
		var p match.Product
		catalog.Load(i*(catalog.Len()/orderLines), &p)
		order = append(order, quote.Line{Query: p.Brand + " " + p.MPN, Quantity: 1 + i%9})
	}
	each := func(index match.Index, lines []quote.Line) float64 {
		return seconds(func() {
			for _, line := range lines {
				found, err := search.Find(b.Context(), index, line.Query, search.Options{})
				require.NoError(b, err)
				require.NotEmpty(b, found.Hits)
			}
		}) / float64(len(lines))
	}
	for b.Loop() {
		b.ReportMetric(seconds(func() {
			_, err := quote.Price(b.Context(), catalog, order, quote.Options{})
			require.NoError(b, err)
		})/matching, "x-match-time-to-quote")
		b.ReportMetric(seconds(func() { catalog.Index() })/matching, "x-match-time-to-index")
		b.ReportMetric(each(catalog, order[:2])/each(catalog.Index(), order[:searches]), "x-scan-speed")
	}
}

// BenchmarkWorkbook reports the memory in use at the last row, against that for a tenth of the rows.
func BenchmarkWorkbook(b *testing.B) {
	inUse := func(rows int) float64 {
		var stats runtime.MemStats
		require.NoError(b, report.Write(io.Discard, report.XLSX, report.Table{Name: "offers", Columns: []report.Column{{Name: "mpn"}, {Name: "cost", Kind: report.Number}}, Rows: func(add func(...string)) error {
			for i := range rows {
				add("K"+strconv.Itoa(i), "4.50")
			}
			runtime.GC()
			runtime.ReadMemStats(&stats)
			return nil
		}}))
		return float64(stats.HeapAlloc)
	}
	for b.Loop() {
		b.ReportMetric(inUse(benchRows())/inUse(benchRows()/10), "x-memory-for-10x-rows")
	}
}

func benchRows() int {
	if testing.Short() {
		return workload.Full / 100
	}
	return workload.Full
}

// workloadRun returns a full run, from files.
func workloadRun(b *testing.B) func() *match.Catalog {
	paths, err := workload.Write(b.TempDir(), benchRows())
	require.NoError(b, err)
	return func() *match.Catalog {
		var feeds []iter.Seq2[feed.Row, error]
		for _, path := range paths {
			feeds = append(feeds, feed.Open(path, feed.Config{}).Rows())
		}
		catalog, err := match.Run(b.Context(), match.Options{}, feeds...)
		require.NoError(b, err)
		return catalog
	}
}

func seconds(do func()) float64 {
	runtime.GC()
	start := time.Now()
	do()
	return time.Since(start).Seconds()
}
