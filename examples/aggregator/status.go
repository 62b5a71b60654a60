package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/partmatch/partmatch/examples/aggregator/internal/store/runs"
	"github.com/partmatch/partmatch/examples/aggregator/internal/store/status"

	"github.com/partmatch/partmatch/examples/aggregator/internal/store"
	"github.com/partmatch/partmatch/examples/internal/cli"
)

func (p program) runStatus(ctx context.Context, c cli.Console, args []string) error {
	cmd := p.newCommand(c, "status [flags]", "Shows each supplier's stock age and last runs, held feeds, the last match, and each channel.")
	asJSON := cmd.Bool("json", false, "print what /api/status returns")
	if _, err := cmd.parse(args, false); err != nil {
		return err
	}
	return cmd.withStore(ctx, func(db *store.Store) error {
		now, err := status.Read(ctx, db)
		if err != nil {
			return err
		} else if *asJSON {
			return json.NewEncoder(c.Out).Encode(now)
		}
		w := tabwriter.NewWriter(c.Out, 0, 0, 2, ' ', 0)
		printSuppliers(w, now)
		printChannels(w, now)
		return w.Flush()
	})
}

func printSuppliers(w io.Writer, now *status.Status) {
	ago := func(t time.Time) string { return status.Age(time.Since(t).Seconds()) + " ago" }
	fmt.Fprintln(w, "SUPPLIER\tOFFERS\tSTOCK AGE\tLIMIT")
	for _, s := range now.Suppliers {
		age := "no stock given"
		if s.StockAge != nil {
			age = status.Age(*s.StockAge)
		}
		if s.Stale {
			age += " (stale: counts as none)"
		}
		fmt.Fprintf(w, "%s\t%d\t%s\t%s\n", s.Name, s.Offers, age, status.Age(s.MaxStockAge))
	}
	fmt.Fprintln(w, "\nLAST RUN\tFILE\tWHEN\tRESULT")
	for _, r := range now.Runs {
		details := r.Reason
		if r.Status == runs.Applied {
			details = strings.Join(append([]string{r.Counts.String()}, r.Reason), "; ")
			details = strings.TrimSuffix(details, "; ")
		}
		fmt.Fprintf(w, "%s\t%s\t%s\t%s %s\n", cli.Printable(r.Supplier), r.Kind, ago(r.StartedAt), r.Status, cli.Printable(details))
	}
	for _, r := range now.Runs {
		for _, warning := range r.Warnings {
			fmt.Fprintf(w, "warning: %s, %s file: %s\n", cli.Printable(r.Supplier), r.Kind, cli.Printable(warning))
		}
	}
	for _, h := range now.Holds {
		fmt.Fprintf(w, "\nHELD: %s, %s file: %s. %s\n", h.Supplier, h.Kind, cli.Printable(h.Reason), strings.TrimSpace(h.Effect()+" "+h.Note))
	}
	for _, a := range now.Activities {
		if a.State != status.StateFailing && a.State != status.StateFrozen { // those are troubles
			fmt.Fprintf(w, "\n%s: %s, %s file: %s\n", a.State, cli.Printable(a.Supplier), a.Kind, a.Text)
		}
	}
	for _, t := range now.Troubles {
		fmt.Fprintf(w, "\n%s %s\n", cli.Printable(strings.TrimSpace(t.What+" "+t.Cause)), t.Advice)
	}
	for _, l := range now.Lapses {
		fmt.Fprintf(w, "\nLAPSED: %s %s\n", cli.Printable(l.What+" "+l.Cause()), l.Advice)
	}
	if more := now.Lapsed - len(now.Lapses); more > 0 {
		fmt.Fprintf(w, "\nLAPSED: %d more.\n", more)
	}
	if m := now.Match; m.At != nil {
		fmt.Fprintf(w, "\nMatched %s, with rules %s: %v\n", ago(*m.At), m.Fingerprint, m.Summary)
	}
	if now.Match.Due {
		fmt.Fprintln(w, "A match is due.")
	}
}

func printChannels(w io.Writer, now *status.Status) {
	if len(now.Channels) > 0 {
		fmt.Fprintln(w, "\nCHANNEL\tLISTINGS\tBACKLOG\tOLDEST\tFAILURES\tREFUSED\tWARNINGS\tPUSHED\tLAST DELAY\tSTATE")
	}
	for _, c := range now.Channels {
		fmt.Fprintf(w, "%s\t%d\t%d\t%s\t%d\t%d\t%d\t%d\t%s\t%s\n", c.Name, c.Listings, c.Backlog, status.Age(c.Oldest), c.Failures,
			c.Refused, c.Warnings, c.Pushed, status.Age(c.LastDelay), cli.Printable(c.State()))
	}
	for _, n := range now.Notes {
		fmt.Fprintf(w, "%s %q: %s\n", n.Channel, n.SKU, cli.Printable(strings.TrimSpace(n.Refusal+" "+n.Warning)))
	}
}
