package main

import (
	"cmp"
	"context"
	"io"
	"os"

	"github.com/partmatch/partmatch/examples/internal/cli"
	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/config"
	"github.com/partmatch/partmatch/match/learn"
	"github.com/partmatch/partmatch/match/report"
	"github.com/partmatch/partmatch/normalize"
)

// A matchRun is what the match and search commands share.
type matchRun struct {
	*matching
	format    *string
	reman     *bool
	previous  *string
	ids       *string
	review    *string // nil for a command without the flag
	saveRules *string

	changes []match.Change
	learned learn.Result
}

func newMatchRun(f *flags, moreFormats ...string) *matchRun {
	m := &matchRun{matching: newMatching(f), format: f.format(moreFormats...)}
	f.StringVar(&m.given.Prefer, "prefer", "", "show each product's brand, number and title as this `SUPPLIER` writes them")
	m.saveRules = m.outputFlag("save-rules", "with -learn, write the given and the learned rules to this CSV `FILE`")
	m.reman = f.Bool("reman", false, "show remanufactured products")
	m.previous = f.String("previous", "", "keep the product ids of this earlier CSV or JSON Lines result `FILE`")
	m.ids = m.outputFlag("ids", "keep product ids for good in this CSV `FILE`, which each run reads and rewrites")
	return m
}

func (m *matchRun) catalog(ctx context.Context, paths []string) (*match.Catalog, error) {
	if *m.saveRules != "" && !*m.learn {
		return nil, m.flags.Misuse("-save-rules needs -learn")
	}
	rules, err := m.prepare(paths)
	if err != nil {
		return nil, err
	}
	if err := m.checkReviewFile(); err != nil {
		return nil, err
	}
	if err := m.open(ctx, *m.previous); err != nil {
		return nil, m.finish(err)
	}
	stop := m.showProgress()
	catalog, err := m.match(ctx, rules, m.opts)
	if err == nil {
		m.changes, err = cli.ReadFile(m.earlierIDs(), func(r io.Reader) ([]match.Change, error) {
			return catalog.KeepIDs(ctx, report.ReadAssignments(r))
		})
	}
	stop()
	return catalog, m.finish(err)
}

// earlierIDs names the file that has them. A first ledger starts from -previous.
func (m *matchRun) earlierIDs() string {
	if info, err := os.Stat(*m.ids); err == nil && info.Size() > 0 {
		return *m.ids
	}
	return *m.previous
}

func (m *matchRun) match(ctx context.Context, rules config.Rules, opts match.Options) (catalog *match.Catalog, err error) {
	if !*m.learn {
		return match.Run(ctx, opts, m.rows()...)
	}
	learning := rules.Learn
	learning.Match = opts
	if m.learned, err = learn.Match(ctx, learning, m.rows()...); err != nil {
		return nil, err
	}
	m.opts.Normalizer = m.learned.Normalizer
	return m.learned.Catalog, writeFile(*m.saveRules, func(w io.Writer) error {
		return normalize.WriteEntries(w, learn.Entries(rules.Entries, m.learned.Proposals))
	})
}

func runMatch(ctx context.Context, c cli.Console, args []string) error {
	f := newFlags(c, "match [flags] FEED...", "The table shows the products that several suppliers have. CSV and JSON Lines hold every row.")
	m := newMatchRun(f, "xlsx")
	all := f.Bool("all", false, "also show, in the table, the products that only one supplier has")
	m.review = m.outputFlag("review", "write the pairs for a person to judge, best first, to this `FILE`: CSV, or a workbook if it ends in .xlsx")
	changes := m.outputFlag("changes", "write the merges and splits since -previous to this CSV `FILE`")
	paths, err := f.Arguments(args)
	if err != nil {
		return err
	}
	if *changes != "" && *m.previous == "" && *m.ids == "" {
		return f.Misuse("-changes needs -previous or -ids")
	}
	catalog, err := m.catalog(ctx, paths)
	if err != nil {
		return err
	}
	summarize(c.Log, catalog)
	var learned *learn.Result
	if *m.learn {
		learned = &m.learned
		summarizeLearning(c.Log, m.learned, *m.saveRules)
	}
	if err := explainShortfalls(ctx, c.Log, catalog, learned); err != nil {
		return err
	}
	if m.earlierIDs() != "" {
		summarizeChanges(c.Log, m.changes)
	}
	err = cmp.Or(
		writeFile(*changes, func(w io.Writer) error { return report.WriteChanges(w, m.changes) }),
		writeFile(*m.ids, func(w io.Writer) error { return report.WriteLedger(w, catalog) }),
		writeFile(*m.review, func(w io.Writer) error { return writeReview(ctx, w, c.Log, catalog, formatOf(*m.review)) }),
	)
	if err != nil {
		return err
	}
	if *m.format != "table" {
		return report.WriteCatalog(c.Out, catalog, m.reporting())
	}
	err = writeProductTable(c.Out, func(yield func(match.Product) bool) {
		for p := range catalog.Products() {
			shown := *all || p.Tier != match.None
			if p.Condition == feed.Reman {
				shown = *m.reman
			}
			if shown && !yield(p) {
				return
			}
		}
	}, nil)
	if !*m.reman {
		noteHidden(c.Log, catalog.Stats().Reman)
	}
	return err
}

func (m *matchRun) reporting() report.Options {
	return report.Options{Format: report.Format(*m.format), Extra: m.extraColumns()}
}
