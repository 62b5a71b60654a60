package main

import (
	"context"
	"fmt"
	"io"

	"github.com/partmatch/partmatch/examples/internal/cli"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/learn"
	"github.com/partmatch/partmatch/normalize"
)

func runLearn(ctx context.Context, c cli.Console, args []string) error {
	f := newFlags(c, "learn [flags] FEED...", "It prints a rules file for -rules: the rules already given, then those that the feeds\n"+
		"support, each with its evidence. A doubtful one applies once you change its rule_status to accepted.")
	in := f.inputs()
	in.learns = true
	f.rules(&in.given.Matching)
	paths, err := f.Arguments(args)
	if err != nil {
		return err
	}
	if err := in.plan(paths); err != nil {
		return err
	}
	rules, err := in.rules()
	if err != nil {
		return err
	}
	if err := in.open(ctx); err != nil {
		return in.finish(err)
	}
	stop := in.showProgress()
	var proposals []learn.Proposal
	catalog, err := match.Run(ctx, match.Options{Normalizer: rules.Normalizer}, in.rows()...)
	if err == nil {
		proposals, err = learn.From(ctx, rules.Learn, catalog)
	}
	stop()
	if err := in.finish(err); err != nil {
		return err
	}
	sure, doubtful := countProposals(proposals)
	fmt.Fprintf(c.Log, "%d rules proposed: %d sure, %d doubtful\n", sure+doubtful, sure, doubtful)
	if doubtful > 0 {
		fmt.Fprintln(c.Log, "  -rules applies a doubtful one only once you change its rule_status to accepted")
	}
	if spellings := len(proposals) - sure - doubtful; spellings > 0 {
		fmt.Fprintf(c.Log, "%s for \"partmatch spell\"\n", cli.Count(spellings, "spelling habit"))
	}
	return normalize.WriteEntries(c.Out, learn.Entries(rules.Entries, proposals))
}

// countProposals counts the rules that matching reads.
func countProposals(proposals []learn.Proposal) (sure, doubtful int) {
	for _, p := range proposals {
		switch {
		case p.Kind == "spelling":
		case p.Doubtful:
			doubtful++
		default:
			sure++
		}
	}
	return sure, doubtful
}

func summarizeLearning(w io.Writer, learned learn.Result, savedTo string) {
	sure, doubtful := countProposals(learned.Proposals)
	before, after := learned.Before, learned.Catalog.Stats()
	fmt.Fprintf(w, "%d rules learned and applied, and %d doubtful ones left out\n", sure, doubtful)
	if sure > 0 {
		fmt.Fprintf(w, "  they made %d products into %d; %d have several suppliers, up from %d\n",
			before.Products, after.Products, matched(after), matched(before))
	}
	switch {
	case savedTo != "":
		fmt.Fprintf(w, "  saved with their evidence; use them again with -rules %s\n", savedTo)
	case sure+doubtful > 0:
		fmt.Fprintln(w, "  -save-rules FILE saves them with their evidence, to check and to use with -rules")
	}
}
