package main

import (
	"context"
	"fmt"
	"io"
	"iter"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/partmatch/partmatch/examples/internal/config"
	"github.com/partmatch/partmatch/examples/internal/feeds"
	"github.com/partmatch/partmatch/feed"
)

// An input is one supplier's feed, with its stock file and backfills applied.
type input struct {
	config.Supplier
	name string
	rows iter.Seq2[feed.Row, error]

	feed, stockFile       *feeds.Feed
	problems, stockFaults problemLog
	stock                 *feed.StockUpdate
	extra                 map[string]string // has the passed-through columns' names
}

func (f *input) open(ctx context.Context, in *inputs, backfills feeds.Backfills) (err error) {
	f.problems = problemLog{supplier: f.name, file: f.File, rejects: &in.rejects, badCells: &in.badCells}
	if f.Scrape != nil {
		f.feed, err = feeds.Crawl(ctx, f.name, f.Supplier, f.problems.add)
	} else {
		f.feed, err = feeds.Open(f.name, f.File, f.Dialect, f.problems.add)
	}
	if err != nil {
		return err
	}
	f.rows = backfills.Apply(f.feed.Rows())
	if f.KeepExtra {
		f.extra = map[string]string{}
		f.watch(func(row *feed.Row) { maps.Copy(f.extra, row.Extra) })
	}
	if f.Stock.File == "" {
		return nil
	}
	f.stockFaults = problemLog{supplier: f.name, file: f.Stock.File, rejects: &in.rejects, badCells: &in.badCells}
	if f.stockFile, err = feeds.Open(f.name, f.Stock.File, f.StockDialect(), f.stockFaults.add); err != nil {
		return err
	}
	if f.stock, err = f.stockFile.ReadStock(f.Stock.ChangesOnly); err == nil {
		f.rows = f.stock.Apply(f.rows)
	}
	return err
}

// watch has see called with each row as it passes.
func (f *input) watch(see func(*feed.Row)) {
	rows := f.rows
	f.rows = func(yield func(feed.Row, error) bool) {
		var row feed.Row
		var err error
		for row, err = range rows {
			if see(&row); !yield(row, err) {
				return
			}
		}
	}
}

func (f *input) close() {
	for _, file := range []*feeds.Feed{f.feed, f.stockFile} {
		if file != nil {
			file.Close()
		}
	}
}

// reads reports whether a field came from a header, however its case and spacing were typed.
func (f *input) reads(field feed.Field, header string) bool {
	letters := func(s string) string {
		return strings.Join(strings.FieldsFunc(s, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }), "")
	}
	return strings.EqualFold(letters(f.feed.Columns()[field]), letters(header))
}

func (f *input) report(w io.Writer) {
	f.problems.report(w, f.name, f.feed.Stats())
	if f.stock != nil {
		f.stockFaults.report(w, f.name+" stock", f.stockFile.Stats())
		if n := f.stock.Unknown(); n > 0 {
			fmt.Fprintf(w, "  %d SKUs are not in the feed\n", n)
		}
	}
	if columns := f.feed.Columns(); columns[feed.FieldMPN] == "" && columns[feed.FieldGTIN] == "" && f.feed.Stats().Read > 0 {
		fmt.Fprintln(w, "  warning: no part number or barcode column, so its rows cannot match; name one with -col mpn=HEADER")
	}
}

func (in *inputs) rows() (all []iter.Seq2[feed.Row, error]) {
	for _, each := range in.list {
		all = append(all, each.rows)
	}
	return all
}

// extraColumns returns the passed-through columns of the rows read so far.
func (in *inputs) extraColumns() []string {
	names := map[string]string{}
	for _, each := range in.list {
		maps.Copy(names, each.extra)
	}
	return slices.Sorted(maps.Keys(names))
}
