//go:build unix

package main

import (
	"bytes"
	"fmt"
	"iter"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/examples/internal/workload"
	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/feed/source"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/quote"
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

// BenchmarkLongOrder runs the command on 200 suppliers who each list every part, with freight, splits and purchase orders.
// It sets 10,000 lines beside 1,000, both whole and without the time of reading and matching the feeds.
func BenchmarkLongOrder(b *testing.B) {
	const suppliers = 200
	parts := benchRows() / suppliers
	program, dir := buildCommand(b), b.TempDir()
	config := filepath.Join(dir, "all.toml")
	writeMarket(b, config, suppliers, parts)
	quoteOf := func(order string, args ...string) (workload.Usage, error) {
		path := filepath.Join(dir, "order.txt")
		require.NoError(b, os.WriteFile(path, []byte(order), 0o600))
		return workload.Measure(exec.Command(program, append([]string{"quote", "-config", config, "-format", "csv", path}, args...)...))
	}
	lines := func(count int) workload.Usage {
		var order strings.Builder
		for i := range count {
			fmt.Fprintf(&order, "%d x Acme K%d\n", 1+i%40, 10_000+i)
		}
		usage, err := quoteOf(order.String(), "-split", "-orders", filepath.Join(dir, "orders"))
		require.NoError(b, err)
		return usage
	}
	for b.Loop() {
		one, few, all := lines(1), lines(parts/10), lines(parts)
		b.ReportMetric(all.Megabytes, "MB")
		b.ReportMetric(all.Megabytes/one.Megabytes, "x-memory-of-one-line")
		b.ReportMetric(all.Seconds/few.Seconds, "x-time-for-10x-lines")
		b.ReportMetric((all.Seconds-one.Seconds)/(few.Seconds-one.Seconds), "x-pricing-time-for-10x-lines")
		b.ReportMetric(seconds(func() {
			_, err := quoteOf(strings.Repeat("K10000 ", 20_000))
			require.Error(b, err)
		})/one.Seconds, "x-one-line-time-to-refuse")
	}
}

// writeMarket writes a config file, and the feeds that it names.
func writeMarket(b *testing.B, configFile string, suppliers, parts int) {
	r := rand.New(rand.NewPCG(1, 1))
	var config bytes.Buffer
	for s := range suppliers {
		fmt.Fprintf(&config, "[suppliers.s%d]\nfile = \"s%[1]d.csv\"\nfreight = %d\nfree_freight_from = %d\n", s, 5+r.IntN(20), 100*r.IntN(50))
		file := bytes.NewBufferString("sku,brand,mpn,cost,qty\n")
		for part := range parts {
			fmt.Fprintf(file, "S%d-%d,Acme,K%d,%d.%02d,%d\n", s, part, 10_000+part, 10+r.IntN(10), r.IntN(100), r.IntN(50))
		}
		require.NoError(b, os.WriteFile(filepath.Join(filepath.Dir(configFile), fmt.Sprintf("s%d.csv", s)), file.Bytes(), 0o600))
	}
	require.NoError(b, os.WriteFile(configFile, config.Bytes(), 0o600))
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
			file, err := source.Open("", path, source.Dialect{}, nil)
			require.NoError(b, err)
			defer file.Close()
			feeds = append(feeds, file.Rows())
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
