package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"strconv"

	"github.com/partmatch/partmatch/examples/internal/cli"
	"github.com/partmatch/partmatch/match/audit"
	"github.com/partmatch/partmatch/match/report"
)

// An auditRun is the audit command's own flags.
type auditRun struct {
	*matching
	format, sample, judged *string
	size                   *int
	seed                   *uint64
}

func runAudit(ctx context.Context, c cli.Console, args []string) error {
	const usualSample = 100
	f := newFlags(c, "audit [flags] FEED...",
		"It tells how right \"partmatch match\" is with the same flags. Where suppliers share barcodes, it matches\n"+
			"again with them hidden, and scores against them. For any data, -sample and -judged measure precision.")
	a := auditRun{matching: newMatching(f), format: f.formatAmong("table", "json")}
	a.sample = a.outputFlag("sample", "write merged pairs for a person to judge to this review `FILE`: CSV, or a workbook if it ends in .xlsx")
	a.size = f.Int("sample-size", usualSample, "put `N` pairs in the sample")
	a.seed = f.Uint64("seed", 1, "draw the sample by this `NUMBER`")
	a.judged = f.String("judged", "", "state precision from this `FILE`: a sample with its decision column filled in")
	paths, err := f.Arguments(args)
	if err != nil {
		return err
	}
	if *a.size < 1 {
		return f.Misuse("-sample-size must be at least 1")
	}
	result, err := a.audit(ctx, paths)
	if err != nil {
		return err
	}
	summarize(c.Log, result.Catalog)
	if err := a.writeSample(ctx, c.Log, result); err != nil {
		return err
	}
	if *a.format == "json" {
		out := json.NewEncoder(c.Out)
		out.SetIndent("", "  ")
		return out.Encode(result)
	}
	t := newTable(c.Out)
	a.showBarcodes(t, result.Barcodes)
	if *a.judged != "" {
		showJudged(t, result.Judged)
	} else if *a.sample == "" {
		t.line("To measure precision by a person's verdicts, write a sample with -sample FILE.")
	}
	return t.flush()
}

func (a auditRun) audit(ctx context.Context, paths []string) (audit.Report, error) {
	rules, err := a.prepare(paths)
	if err != nil {
		return audit.Report{}, err
	}
	opts := audit.Options{Options: rules.Learn, Learn: *a.learn}
	opts.Match = a.opts
	if opts.Judged, err = cli.ReadFile(*a.judged, report.ReadDecisions); err != nil {
		return audit.Report{}, err
	}
	if err := checkSampleFile(*a.sample); err != nil {
		return audit.Report{}, err
	}
	if err := a.open(ctx, *a.judged); err != nil {
		return audit.Report{}, a.finish(err)
	}
	stop := a.showProgress()
	result, err := audit.Run(ctx, opts, a.rows()...)
	stop()
	return result, a.finish(err)
}

// checkSampleFile refuses to write over a person's verdicts.
func checkSampleFile(name string) error {
	typed, err := decisionsTypedIn(name, "-sample")
	if err != nil || len(typed) == 0 {
		return err
	}
	return fmt.Errorf("%s: line %d has a decision, which a new sample would erase; give the file as -judged, or name another",
		name, typed[0].Line)
}

func (a auditRun) writeSample(ctx context.Context, log io.Writer, result audit.Report) error {
	return writeFile(*a.sample, func(w io.Writer) error {
		sample, err := result.Sample(ctx, *a.size, *a.seed)
		if err != nil {
			return err
		}
		fmt.Fprintf(log, "%d merged pairs are in %s; write same or different in its last column, from the top, and give it as -judged\n",
			len(sample), *a.sample)
		return report.Write(w, formatOf(*a.sample), report.Review(result.Catalog, nil, sample))
	})
}

func showShare(share float64, known bool) string {
	if !known {
		return "unknown"
	}
	return fmt.Sprintf("%.4f", share)
}

func (a auditRun) showBarcodes(t *table, b audit.Barcodes) {
	if b.Right+b.Missed == 0 {
		t.line("No two suppliers share a barcode that matching trusts, so barcodes say nothing of precision or recall.")
		t.line()
		return
	}
	t.line(fmt.Sprintf("With the barcodes hidden: precision %s, recall %s", showShare(b.Precision()), showShare(b.Recall())))
	t.line(fmt.Sprintf("  %d pairs were merged rightly, %d wrongly, and %d were missed.", b.Right, b.Wrong, b.Missed))
	t.line(fmt.Sprintf("  Not counted: %d merged pairs that barcodes cannot check, and %d that share one but conflict.", b.Unchecked, b.Apart))
	if b.Missed > b.Right && !*a.learn {
		t.line("  Rules may find more: audit again with -learn.")
	}
	header := func(what string) {
		t.line()
		t.line("PRECISION", "RECALL", "RIGHT", "WRONG", what)
	}
	score := func(s audit.Score, what string) {
		t.line(showShare(s.Precision()), showShare(s.Recall()), strconv.Itoa(s.Right), strconv.Itoa(s.Wrong), what)
	}
	header("SUPPLIERS")
	for _, s := range b.Suppliers {
		score(s.Score, s.A+" and "+s.B)
	}
	for i, s := range b.Reasons {
		if i == 0 {
			header("REASON")
		}
		score(s.Score, string(s.Reason))
	}
	for i, s := range b.Rules {
		if i == 0 {
			header("RULE")
		}
		score(s.Score, s.Rule.CSV())
	}
	t.line()
}

func showInterval(i audit.Interval, known bool) string {
	if !known {
		return "unknown"
	}
	return fmt.Sprintf("%.3f (%.3f to %.3f)", i.Value, i.Low, i.High)
}

func showJudged(t *table, e audit.Estimate) {
	if e.Strays > 0 {
		t.line(fmt.Sprintf("%d verdicts are on pairs that are not merged, and do not count.", e.Strays))
		t.line("Use the feeds and flags that the sample was drawn with.")
	}
	if _, known := e.Precision(); !known {
		t.line("No merged pair was judged, so the sample says nothing of precision.")
		return
	}
	t.line("By the judged sample: precision " + showInterval(e.Precision()) + ", with 95% confidence")
	t.line()
	t.line("PRECISION", "RIGHT", "WRONG", "OF PAIRS", "REASON")
	for _, j := range e.Reasons {
		t.line(showInterval(j.Precision()), strconv.Itoa(j.Right), strconv.Itoa(j.Wrong), strconv.Itoa(j.Pairs), string(j.Reason))
	}
}
