package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"slices"
	"time"

	"github.com/partmatch/partmatch/examples/internal/cli"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/compare"
	"github.com/partmatch/partmatch/match/report"
)

// A buyingRun is what the commands that compare prices share.
type buyingRun struct {
	*matchRun
	rates compare.Rates
}

func newBuyingRun(f *flags) *buyingRun {
	b := &buyingRun{matchRun: newMatchRun(f, "xlsx")}
	f.Var(&b.rates, "rate", "compare currencies at this `RATE`, such as EUR=1.08USD; repeatable")
	return b
}

// write shows only some columns in a table, which has to fit a screen. The further tables then go to the log.
func (b *buyingRun) write(first report.Table, shown func(column string) bool, further ...report.Table) (err error) {
	c := b.flags.Console
	if *b.format == "table" {
		err = showTable(c.Out, first, shown)
	} else {
		err = report.Write(c.Out, report.Format(*b.format), append([]report.Table{first}, further...)...)
	}
	for i := 0; i < len(further) && err == nil; i++ {
		err = showTable(c.Log, further[i], func(column string) bool { return column != "rates" })
	}
	if rates := b.rates.String(); rates != "" {
		fmt.Fprintln(c.Log, "compared at", rates)
	}
	return err
}

func showTable(w io.Writer, from report.Table, shown func(column string) bool) error {
	t := newTable(w)
	header := from.Header()
	line := func(cells ...string) {
		var kept []string
		for i, cell := range cells {
			if shown(header[i]) {
				kept = append(kept, cell)
			}
		}
		t.line(kept...)
	}
	line(header...)
	return cmp.Or(from.Rows(line), t.flush())
}

func allBut(hidden ...string) func(string) bool {
	return func(column string) bool { return !slices.Contains(hidden, column) }
}

func runCompare(ctx context.Context, c cli.Console, args []string) error {
	f := newFlags(c, "compare [flags] FEED...", "It gives each product's unit cost and stock at each supplier, the best, and the saving against the next.")
	b := newBuyingRun(f)
	all := f.Bool("all", false, "also show, in the table, the products that only one supplier has")
	paths, err := f.Arguments(args)
	if err != nil {
		return err
	}
	catalog, err := b.catalog(ctx, paths)
	if err != nil {
		return err
	}
	var suppliers []string
	for _, in := range b.list {
		suppliers = append(suppliers, in.name)
	}
	products := func(yield func(match.Product, error) bool) {
		for p := range catalog.Products() {
			if (*all || *b.format != "table" || p.Tier != match.None) && !yield(p, nil) {
				return
			}
		}
	}
	prices, summary := report.Comparison(products, slices.Sorted(slices.Values(suppliers)), b.rates)
	return b.write(prices, allBut("product", "title", "tier", "rates", "saving_percent"), summary)
}

func runChanges(ctx context.Context, c cli.Console, args []string) error {
	f := newFlags(c, "changes -previous FILE [flags] FEED...", "FILE is an earlier result of the match command, as CSV or JSON Lines. The largest effect comes first.")
	b := newBuyingRun(f)
	paths, err := f.Arguments(args)
	if err != nil {
		return err
	}
	if *b.previous == "" {
		return f.Misuse("give the earlier result as -previous")
	}
	catalog, err := b.catalog(ctx, paths)
	if err != nil {
		return err
	}
	moves, err := cli.ReadFile(*b.previous, func(r io.Reader) ([]compare.Movement, error) {
		return compare.Since(report.ReadProducts(r), catalog.All(), b.rates)
	})
	if err != nil {
		return err
	}
	var since time.Time
	earlier := *b.previous
	if file, err := os.Stat(earlier); err == nil && file.Mode().IsRegular() {
		since = file.ModTime()
		earlier += ", which was saved on " + since.UTC().Format(time.DateOnly)
	}
	fmt.Fprintf(c.Log, "%d changes since %s\n", len(moves), earlier)
	return b.write(report.Movements(moves, b.rates, since), allBut("product", "rates", "since"))
}
