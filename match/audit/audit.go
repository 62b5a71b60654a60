// Package audit tells how far to trust a match, on the data that it was made from.
//
// [Run] needs no labels: where suppliers share barcodes, it matches again with the barcodes hidden,
// and scores against them. For any data, [Report.Sample] draws merges for a person to judge, and
// [Options.Judged] turns the answers into a precision with its interval. [Explain] says why little
// has matched. None of them states a figure that it has no evidence for.
package audit

import (
	"context"
	"iter"
	"slices"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/learn"
	"github.com/partmatch/partmatch/normalize"
)

// Options say how to match. The zero value audits a match under the default rules.
type Options struct {
	// Options have the rules and the settings, as for [learn.Match].
	learn.Options
	// Learn audits [learn.Match] in place of [match.Run]. It learns anew once the barcodes are hidden.
	Learn bool
	// Judged are a person's verdicts on the pairs of a [Report.Sample]. They are counted, and not obeyed.
	Judged []match.Decision
}

// A Report is the result of an audit.
type Report struct {
	// Catalog is the match that was audited, with its barcodes.
	Catalog *match.Catalog
	// Barcodes scores the match that was made without them.
	Barcodes Barcodes
	// Judged scores the Catalog by Options.Judged.
	Judged Estimate
}

// Run reads each feed once, matches, and audits the result.
func Run(ctx context.Context, opts Options, feeds ...iter.Seq2[feed.Row, error]) (Report, error) {
	verdicts := verdictsOf(opts.Judged)
	opts.Match.Decisions = slices.DeleteFunc(slices.Clone(opts.Match.Decisions), func(d match.Decision) bool {
		_, isJudged := verdicts[d.PairID()]
		return isJudged
	})
	catalog, _, err := opts.match(ctx, feeds...)
	if err != nil {
		return Report{}, err
	}
	report := Report{Catalog: catalog}
	if report.Barcodes, err = scoreByBarcodes(ctx, opts, catalog); err != nil {
		return Report{}, err
	}
	if report.Judged, err = estimate(ctx, catalog, verdicts); err != nil {
		return Report{}, err
	}
	return report, nil
}

// match also returns the rules that were in force beside the defaults.
func (o Options) match(ctx context.Context, feeds ...iter.Seq2[feed.Row, error]) (*match.Catalog, []normalize.Rule, error) {
	if o.Learn {
		result, err := learn.Match(ctx, o.Options, feeds...)
		return result.Catalog, slices.Concat(o.Table.Rules, normalize.InForce(learn.Entries(nil, result.Proposals))), err
	}
	matching := o.Match
	var err error
	if matching.Normalizer, err = normalize.New(o.Table); err != nil {
		return nil, nil, err
	}
	catalog, err := match.Run(ctx, matching, feeds...)
	return catalog, o.Table.Rules, err
}
