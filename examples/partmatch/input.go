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

	"github.com/partmatch/partmatch/examples/internal/cli"
	"github.com/partmatch/partmatch/feed/source"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/backfill"
	"github.com/partmatch/partmatch/normalize"

	"github.com/partmatch/partmatch/feed"
)

// An input is one supplier's feed, with its stock file and backfills applied.
type input struct {
	source.Supplier
	name string
	rows iter.Seq2[feed.Row, error]

	supply                *source.Supply
	problems, stockFaults *problemLog
	lapsed                []string          // backfills
	extra                 map[string]string // has the passed-through columns' names
}

func (f *input) open(ctx context.Context, in *inputs, backfills backfill.Saved) (err error) {
	f.problems, f.stockFaults = in.problemLog(f.name, f.File), in.problemLog(f.name, f.Stock.File)
	f.OnSkip, f.Stock.OnSkip = f.problems.skip, f.stockFaults.skip
	f.supply, err = f.Open(ctx, f.name, source.Options{OnProblem: f.problems.add, OnStockProblem: f.stockFaults.add})
	if err != nil {
		return err
	}
	f.rows = backfills.Apply(f.supply.Rows(), func(lapsed match.Reference, now *feed.Row) {
		f.lapsed = append(f.lapsed, fmt.Sprintf("SKU %q was %v, and is now %v", lapsed.SKU, lapsed.Part, match.PartOf(now)))
	})
	if f.KeepExtra {
		f.extra = map[string]string{}
		f.watch(func(row *feed.Row) { maps.Copy(f.extra, row.Extra) })
	}
	return nil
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
	if f.supply != nil {
		f.supply.Close()
	}
}

// reads reports whether a field came from a header, however its case and spacing were typed.
func (f *input) reads(field feed.Field, header string) bool {
	letters := func(s string) string {
		return strings.Join(strings.FieldsFunc(s, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }), "")
	}
	return strings.EqualFold(letters(f.supply.Feed.Columns()[field]), letters(header))
}

func (f *input) lacksCurrency() bool {
	return slices.ContainsFunc(f.supply.Feed.Warnings(), func(w feed.Warning) bool { return w.Kind == "unknown currency" })
}

// statesAnyCurrency is false of feeds that all leave their currency unsaid, and so are compared with each other.
func (in *inputs) statesAnyCurrency() bool {
	return slices.ContainsFunc(in.list, func(f *input) bool {
		return !f.lacksCurrency() && f.supply.Feed.Columns()[feed.FieldCost] != ""
	})
}

// warnings leaves out what the rest of the run settles.
func (f *input) warnings(currencyMatters bool) []feed.Warning {
	return slices.DeleteFunc(f.supply.Feed.Warnings(), func(w feed.Warning) bool {
		isInStockFile := w.Kind == "missing field" && w.Field == feed.FieldStock && f.supply.StockFile != nil
		return isInStockFile || w.Kind == "unknown currency" && !currencyMatters
	})
}

// cannotMatch is true of a feed, among several, that has nothing to match by.
func (f *input) cannotMatch(in *inputs) bool {
	habits, columns := f.Normalizer.For(f.name, "").Habits(), f.supply.Feed.Columns()
	var nowhere normalize.Places
	looksElsewhere := in.settings.Titles || in.learns || habits.NumberIn != nowhere || habits.AlsoIn != nowhere || habits.BarcodeIn != nowhere
	return columns[feed.FieldMPN]+columns[feed.FieldGTIN] == "" && f.supply.Feed.Stats().Read > 0 && !looksElsewhere && len(in.list) > 1
}

func (f *input) report(w io.Writer, in *inputs, currencyMatters bool) {
	s, warnings := f.supply, f.warnings(currencyMatters)
	f.problems.report(w, f.name, s.Feed.Stats(), warnings)
	isSaid := slices.ContainsFunc(warnings, func(w feed.Warning) bool { return w.Kind == "missing field" && w.Field == feed.FieldMPN })
	if f.cannotMatch(in) && !isSaid {
		fmt.Fprintln(w, "  warning: no part number or barcode column, so its rows cannot match; name one with -col mpn=HEADER, or match with -learn")
	}
	if len(f.lapsed) > 0 {
		fmt.Fprintf(w, "  %s lapsed; run the backfill command again\n", cli.Count(len(f.lapsed), "backfilled barcode"))
		listSome(w, f.lapsed, "")
	}
	if s.StockFile != nil {
		f.stockFaults.report(w, f.name+" stock", s.StockFile.Stats(), s.StockFile.Warnings())
		if n := s.UnknownStock; n > 0 {
			fmt.Fprintf(w, "  %d SKUs are not in the feed\n", n)
		}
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
