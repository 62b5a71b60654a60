//go:build unix

package main

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/gtin"
	"github.com/partmatch/partmatch/match"
)

// BenchmarkLive sets changes to a live catalog beside a full run, from files, on the same rows.
// One supplier more has a barcode on a twentieth of that many rows, and another has one number on as many.
func BenchmarkLive(b *testing.B) {
	rows, fullRun := benchRows(), workloadRun(b)
	var catalog *match.Catalog
	full := min(seconds(func() { fullRun() }), seconds(func() { catalog = fullRun() }))
	live := catalog.Live()
	hundredth := everyHundredth(catalog)
	put := func(rows ...feed.Row) {
		_, err := live.Put(b.Context(), rows...)
		require.NoError(b, err)
	}
	put(crowds(hundredth, rows/20)...)

	for b.Loop() {
		some := hundredth[:len(hundredth)/10]
		each := func(name string, do func(feed.Row)) {
			spent := seconds(func() {
				for _, row := range some {
					do(row)
				}
			})
			b.ReportMetric(full/spent*float64(len(some)), "x-full-run-"+name)
		}
		each("update", func(row feed.Row) {
			row.Supplier = "newcomer"
			put(row)
		})
		each("resolve", func(row feed.Row) {
			row.Supplier = ""
			_, err := live.Resolve(b.Context(), row)
			require.NoError(b, err)
		})
		for i := range hundredth {
			hundredth[i].Cost.Micros += hundredth[i].Cost.Micros / 20
		}
		b.ReportMetric(full/seconds(func() { put(hundredth...) }), "x-full-run-1%-prices")
		for i := range hundredth {
			hundredth[i].MPN += "9"
		}
		b.ReportMetric(full/seconds(func() { put(hundredth...) }), "x-full-run-1%-numbers")
	}
	b.ReportMetric(full, "s-full-run")
}

func everyHundredth(catalog *match.Catalog) (rows []feed.Row) {
	seen := 0
	for p := range catalog.Products() {
		for _, o := range p.Offers {
			if seen++; seen%100 == 0 {
				rows = append(rows, o.Row)
			}
		}
	}
	return rows
}

// crowds gives n rows one barcode, and n more one number. The first have the numbers of like, so
// that the barcode is within reach of every change to those.
func crowds(like []feed.Row, n int) (rows []feed.Row) {
	barcode := []gtin.GTIN{gtin.MustParse("4009026000007")}
	for i := range n {
		name := strconv.Itoa(i)
		row := feed.Row{Supplier: "one barcode", SKU: name, Brand: "Crowd", MPN: "CR" + name, GTINs: barcode}
		if i < len(like) {
			row.Brand, row.MPN = like[i].Brand, like[i].MPN
		}
		rows = append(rows, row, feed.Row{Supplier: "one number", SKU: name, Brand: "Crowd " + name, MPN: "ZZ999"})
	}
	return rows
}

// BenchmarkRestore measures a searchable live catalog's memory, and sets restoring it from a file beside a full run.
func BenchmarkRestore(b *testing.B) {
	fullRun := workloadRun(b)
	heap := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc)
	}
	path := filepath.Join(b.TempDir(), "catalog.live")
	for b.Loop() {
		empty := heap()
		live := fullRun().Live()
		b.ReportMetric((heap()-empty)/float64(benchRows()), "bytes/row")
		file, err := os.Create(path)
		require.NoError(b, err)
		b.ReportMetric(seconds(func() { require.NoError(b, errors.Join(live.Save(file), file.Close())) }), "s-save")

		restore := func() {
			file, err := os.Open(path)
			require.NoError(b, err)
			defer file.Close()
			_, err = match.RestoreLive(b.Context(), file)
			require.NoError(b, err)
		}
		full := min(seconds(func() { fullRun() }), seconds(func() { fullRun() }))
		b.ReportMetric(min(seconds(restore), seconds(restore))/full, "restore/full-run")
	}
}
