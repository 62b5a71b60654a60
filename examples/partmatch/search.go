package main

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/partmatch/partmatch/examples/internal/cli"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/relate"
	"github.com/partmatch/partmatch/match/report"
	"github.com/partmatch/partmatch/match/search"
)

func runSearch(ctx context.Context, c cli.Console, args []string) error {
	const usualLimit, mostWithRelations = 50, 5
	f := newFlags(c, "search [flags] QUERY FEED...",
		"QUERY is a part number in any spelling, with or without its brand; the start of one; a SKU; a barcode or a scan;\na vehicle maker's number; or words of a title.")
	m := newMatchRun(f)
	limit := f.Int("limit", usualLimit, "show at most `N` products")
	args, err := f.Arguments(args)
	if err != nil {
		return err
	}
	if len(args) == 0 {
		return f.Misuse("give a QUERY and the feeds")
	}
	catalog, err := m.catalog(ctx, args[1:])
	if err != nil {
		return err
	}
	found, err := search.Find(ctx, catalog, args[0], search.Options{Reman: *m.reman, Limit: *limit})
	if err != nil {
		return err
	}
	summarizeSearch(c, args[0], found)
	if *m.format != "table" {
		return report.WriteHits(c.Out, found.Hits, m.reporting())
	}
	var products []match.Product
	more := map[string][]string{}
	for i, hit := range found.Hits {
		products = append(products, hit.Product)
		more[hit.ID] = []string{"found by: " + string(hit.Reason)}
		if i < mostWithRelations {
			lines, err := describeRelations(ctx, catalog, hit.Product)
			if err != nil {
				return err
			}
			more[hit.ID] = append(more[hit.ID], lines...)
		}
	}
	return writeProductTable(c.Out, slices.Values(products), more)
}

func summarizeSearch(c cli.Console, query string, found search.Result) {
	count := cli.Count(len(found.Hits)+found.More, "product")
	if found.IsCut {
		count = "over " + count
	}
	if len(found.Hits) > 0 && found.Hits[0].Reason.IsNear() {
		fmt.Fprintf(c.Log, "0 products found for %q; these have a near number\n", query)
	} else {
		fmt.Fprintf(c.Log, "%s found for %q\n", count, query)
	}
	if found.ScanError != nil {
		fmt.Fprintln(c.Log, "it looks like a scan:", found.ScanError)
	}
	if found.More > 0 {
		fmt.Fprintf(c.Log, "%d are not shown; -limit shows more\n", found.More)
	}
	noteHidden(c.Log, found.Hidden)
}

func describeRelations(ctx context.Context, index match.Index, p match.Product) (lines []string, err error) {
	const mostLinks = 20
	relations, err := relate.Of(ctx, index, p)
	if err != nil {
		return nil, err
	}
	for _, offer := range relations.DiscontinuedBy {
		lines = append(lines, "discontinued, says "+offer.Supplier)
	}
	for _, link := range relations.Links[:min(len(relations.Links), mostLinks)] {
		lines = append(lines, fmt.Sprintf("%s %s, says %s", strings.ReplaceAll(string(link.Kind), "_", " "), link.Relation, link.ClaimedBy.Supplier))
	}
	if more := len(relations.Links) - mostLinks; more > 0 {
		lines = append(lines, fmt.Sprintf("and %d more numbers", more))
	}
	if len(relations.Links) == 0 {
		return lines, nil
	}
	chain, err := relate.Follow(ctx, index, p)
	if text := chain.String(); text != "" {
		lines = append(lines, text)
	}
	return lines, err
}
