package main

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/partmatch/partmatch/examples/internal/cli"
	"github.com/partmatch/partmatch/examples/internal/output"
	"github.com/partmatch/partmatch/match/learn"
)

func runLearn(ctx context.Context, c cli.Console, args []string) error {
	f := newFlags(c, "learn [flags] FEED...", "It prints a rules file for -rules: the rules already given, then those that the feeds\nsupport, each with its evidence. Read it before you use it.")
	in := f.inputs()
	f.rules(&in.given.Matching)
	var opts learn.Options
	f.IntVar(&opts.PrefixSuppliers, "prefix-suppliers", 5, "a number speaks for a prefix if `N` suppliers have it, or all where there are fewer")
	paths, err := f.Arguments(args)
	if err != nil {
		return err
	}
	if opts.PrefixSuppliers < 2 {
		return f.Misuse("-prefix-suppliers is at least 2")
	}
	if err := in.plan(paths); err != nil {
		return err
	}
	if opts.Table, err = in.table(); err != nil {
		return err
	}
	var proposals []learn.Proposal
	if err = in.open(ctx); err == nil {
		stop := in.showProgress()
		proposals, err = learn.Propose(ctx, opts, in.rows()...)
		stop()
	}
	if err := in.finish(err); err != nil {
		return err
	}
	csv := output.NewCSV(c.Out, "kind", "text", "brand", "supplier", "support", "examples")
	for _, r := range opts.Table.Rules {
		csv.Write(string(r.Kind), r.Text, r.Brand, r.Supplier, "", "")
	}
	for _, p := range proposals {
		csv.Write(string(p.Kind), p.Text, p.Brand, p.Supplier, strconv.Itoa(p.Support), strings.Join(p.Examples, " | "))
	}
	fmt.Fprintf(c.Log, "%d rules proposed\n", len(proposals))
	return csv.Flush()
}
