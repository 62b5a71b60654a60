package main

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/partmatch/partmatch/examples/internal/cli"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/audit"
	"github.com/partmatch/partmatch/match/learn"
)

func summarize(w io.Writer, catalog *match.Catalog) {
	s := catalog.Stats()
	if repeats := s.Repeats; s.Rows > s.Offers {
		fmt.Fprintf(w, "%d rows repeat a SKU; %d of them differ, and the highest cost, then the lowest stock, was kept\n", s.Rows-s.Offers, len(repeats))
		var lines []string
		for _, r := range repeats {
			if r.DroppedPart == "" {
				lines = append(lines, fmt.Sprintf("%s SKU %q: kept line %d, dropped line %d", r.Supplier, r.SKU, r.KeptLine, r.DroppedLine))
				continue
			}
			fmt.Fprintln(w, cli.Printable(fmt.Sprintf("  warning: %s SKU %q names different parts: kept %q of line %d, dropped %q of line %d; -col sku=- keeps both",
				r.Supplier, r.SKU, r.KeptPart, r.KeptLine, r.DroppedPart, r.DroppedLine)))
		}
		listSome(w, lines, "")
	}
	if s.PlaceholderBarcodes+s.RestrictedBarcodes+s.CouponBarcodes+s.ReusedBarcodes > 0 {
		fmt.Fprintf(w, "junk barcodes that pass the check: %d placeholder, %d restricted, %d coupon, %d reused on different parts\n",
			s.PlaceholderBarcodes, s.RestrictedBarcodes, s.CouponBarcodes, s.ReusedBarcodes)
	}
	for _, p := range catalog.DecisionProblems() {
		fmt.Fprintln(w, "decision not obeyed:", cli.Printable(p.Error()))
	}
	fmt.Fprintf(w, "%d offers in %d products: %d exact, %d verified, %d probable, %d none\n", s.Offers, s.Products,
		s.ByTier[match.Exact], s.ByTier[match.Verified], s.ByTier[match.Probable], s.ByTier[match.None])
	if n := matched(s); n > 0 {
		fmt.Fprintf(w, "%d of %d matched products (%.0f%%) needed normalizing\n", s.Normalized, n, 100*float64(s.Normalized)/float64(n))
	}
}

// matched counts the products that several suppliers have.
func matched(s match.Stats) int { return s.Products - s.ByTier[match.None] }

func listSome(w io.Writer, lines []string, hint string) {
	const shown = 20
	for _, line := range lines[:min(len(lines), shown)] {
		fmt.Fprintf(w, "  %s\n", cli.Printable(line))
	}
	if len(lines) > shown {
		fmt.Fprintf(w, "  and %d more%s\n", len(lines)-shown, hint)
	}
}

func noteHidden(w io.Writer, hidden int) {
	if hidden > 0 {
		fmt.Fprintf(w, "%d remanufactured products hidden; -reman shows them\n", hidden)
	}
}

func summarizeChanges(w io.Writer, changes []match.Change) {
	splits := 0
	var lines []string
	for _, c := range changes {
		line := "merge: %[2]s into %[1]s"
		if c.Split {
			splits, line = splits+1, "split: %[2]s from %[1]s"
		}
		lines = append(lines, fmt.Sprintf(line, c.ID, strings.Join(c.Others, ", ")))
	}
	fmt.Fprintf(w, "since the previous result: %d merges, %d splits\n", len(changes)-splits, splits)
	listSome(w, lines, "; -changes FILE lists them all")
}

// explainShortfalls says why suppliers have matched little.
func explainShortfalls(ctx context.Context, w io.Writer, catalog *match.Catalog, learned *learn.Result) error {
	shortfalls, err := audit.Explain(ctx, catalog, learned)
	if len(shortfalls) == 0 {
		return err
	}
	var lines []string
	for _, s := range shortfalls {
		if s.LearningMayHelp {
			s.Help = "try -learn: " + s.Help
		}
		lines = append(lines, fmt.Sprintf("%s: %d of %d matched; %s", s.Supplier, s.Matched, s.Offers, s.Why), "  "+s.Help)
	}
	fmt.Fprintln(w, "few offers matched at some suppliers:")
	listSome(w, lines, " lines")
	return err
}
