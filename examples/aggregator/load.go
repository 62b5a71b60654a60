package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"

	"github.com/partmatch/partmatch/examples/aggregator/internal/store/runs"

	"github.com/partmatch/partmatch/examples/aggregator/internal/fetch"
	"github.com/partmatch/partmatch/examples/aggregator/internal/store"
	"github.com/partmatch/partmatch/examples/internal/cli"
	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/feed/source"
)

func (p program) runLoad(ctx context.Context, c cli.Console, args []string) (err error) {
	cmd := p.newCommand(c, "load -supplier NAME [flags] [FILE]",
		"Applies a feed wholly or not at all, and matches. Without FILE, the config says where the feed is.\nA suspicious feed is held, and the exit code is then 3.")
	r := fetch.Request{Kind: store.Full}
	cmd.StringVar(&r.Name, "supplier", "", "the supplier's `NAME`")
	cmd.BoolVar(&r.Options.Force, "force", false, "apply a feed that would be held")
	cmd.BoolVar(&r.Options.DryRun, "dry-run", false, "show the difference, and change nothing")
	stockOnly := cmd.Bool("stock-only", false, "the file has only SKUs and stock; a SKU that it lacks is out of stock")
	changesOnly := cmd.Bool("changes-only", false, "with -stock-only: a SKU that the file lacks keeps its stock")
	encoding := cmd.String("encoding", "", "`NAME` of the text encoding, such as latin1 (default UTF-8)")
	var given source.Dialect
	cmd.Columns(&given)
	if r.Path, err = cmd.parse(args, true); err != nil {
		return err
	}
	r.Supplier = cmd.Suppliers[r.Name]
	dialect := &r.Dialect
	if *stockOnly {
		r.Kind, dialect, r.Stock.ChangesOnly = store.StockOnly, &r.Stock.Dialect, r.Stock.ChangesOnly || *changesOnly
	}
	switch {
	case r.Name == "":
		return cmd.Misuse("give -supplier NAME")
	case *changesOnly && !*stockOnly:
		return cmd.Misuse("-changes-only needs -stock-only")
	case r.Path == "" && !r.Has(r.Kind):
		return cmd.Misuse("give a FILE, or a -config that says where this supplier's is")
	}
	all := map[feed.Field]string{}
	maps.Copy(all, dialect.Columns)
	maps.Copy(all, given.Columns)
	if given.Warehouses != nil {
		dialect.Warehouses = given.Warehouses
	}
	dialect.Encoding, dialect.Columns = cmp.Or(*encoding, dialect.Encoding), all
	return cmd.withStore(ctx, func(db *store.Store) error { return cmd.load(ctx, db, r) })
}

func (cmd *command) load(ctx context.Context, db *store.Store, r fetch.Request) error {
	if !r.Options.DryRun {
		if err := cmd.configure(ctx, db); err != nil {
			return err
		}
	}
	report, err := fetch.Load(ctx, db, r)
	if err != nil {
		return fmt.Errorf("%s: %w", r.Name, err)
	}
	printReport(cmd.Console.Out, report, r.Options.DryRun)
	switch {
	case r.Options.DryRun:
		return nil
	case report.Status == runs.Held:
		holds, err := runs.Log{Store: db}.Holds(ctx)
		text := "the feed is held: " + report.Reason + ". "
		for _, h := range holds {
			if h.Supplier == r.Name && h.Kind == r.Kind {
				text += h.Effect()
			}
		}
		return cmp.Or[error](err, cli.ExitError{Code: 3, Text: text + " Check it with -dry-run, and apply it with -force."})
	case r.Kind == store.StockOnly:
		return nil
	}
	summary, err := db.Match(ctx)
	if summary != nil {
		fmt.Fprintln(cmd.Console.Out, "matched", summary)
	}
	return err
}

func printReport(w io.Writer, r *runs.Report, dryRun bool) {
	result := string(r.Status)
	if dryRun {
		result = "would be " + result
	}
	if r.Forced {
		result += " by force"
	}
	fmt.Fprintf(w, "%s: %s: %v\n", r.Supplier, result, r.Counts)
	if r.Reason != "" && (dryRun || r.Status != runs.Held) {
		fmt.Fprintf(w, "  %s\n", cli.Printable(r.Reason))
	}
	for _, warning := range r.Warnings {
		fmt.Fprintf(w, "  warning: %s\n", cli.Printable(warning))
	}
	shown := map[string]int{}
	for _, p := range r.Problems {
		if shown[p.Cause]++; shown[p.Cause] <= 3 {
			lost := map[bool]string{true: "row rejected", false: "bad " + p.Field}[p.Rejected]
			fmt.Fprintf(w, "  line %d: %s: %s: %.60q\n", p.Line, lost, cli.Printable(p.Cause), p.Text)
		}
	}
	if !dryRun && r.Status != runs.Held {
		return
	}
	for _, e := range r.Examples {
		fmt.Fprintf(w, "  %s: %s\n", cli.Printable(e.SKU), cli.Printable(e.Change))
	}
	if more := r.Counts.Added + r.Counts.Changed + r.Counts.Delisted - len(r.Examples); more > 0 {
		fmt.Fprintf(w, "  and %d more\n", more)
	}
}
