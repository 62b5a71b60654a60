// Package search finds products by what people type: a number in any spelling, with or without
// its brand; the start of one; a SKU; a barcode; a vehicle maker's number; or words of a title.
package search

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match"
)

// A Reason says why a product was found.
type Reason string

// The reasons, in the order in which hits come. The first four are exact.
const (
	Number         Reason = "part number"
	BrandAndNumber Reason = "brand and part number"
	Barcode        Reason = "barcode"
	SKU            Reason = "supplier's SKU"
	OtherLayout    Reason = "typed on a Cyrillic keyboard layout"
	ReplacesIt     Reason = "replaces that number"
	ReplacedByIt   Reason = "is replaced by that number"
	OENumber       Reason = "vehicle maker's number"
	Equivalent     Reason = "another maker's equivalent"
	Start          Reason = "start of the part number"
	Words          Reason = "words of the title"
	Near           Reason = "near number, not what was asked for"
)

// IsExact reports whether the query names the product itself.
func (r Reason) IsExact() bool { return r == Number || r == BrandAndNumber || r == Barcode || r == SKU }

// Options choose among the hits. The zero value gives the first 50.
type Options struct {
	// Reman includes remanufactured products. Without it they are shown only where nothing else is as good a hit.
	Reman bool
	// ExactOnly leaves out all hits that are not exact.
	ExactOnly   bool
	Skip, Limit int
}

// A Hit is a product, and why it was found.
type Hit struct {
	match.Product
	Reason Reason
}

// A Result is one page of hits.
type Result struct {
	Hits []Hit
	// Hidden counts the remanufactured products left out, and More the hits after this page.
	// Neither goes past the first thousand for each reason.
	Hidden, More int
}

const (
	usualLimit = 50
	// mostPerReason keeps a vague query quick.
	mostPerReason = 1000
	longestQuery  = 500
)

// Find returns the hits for a query, exact ones first. Where there is none, it gives near numbers.
func Find(ctx context.Context, index match.Index, query string, opts Options) (Result, error) {
	query = strings.TrimSpace(strings.ToValidUTF8(query[:min(len(query), longestQuery)], ""))
	readings := exactReadings(index.Normalizer(), query)
	if !opts.ExactOnly {
		readings = append(readings, looseReadings(index.Normalizer(), query)...)
	}
	found, err := look(ctx, index, readings)
	if err == nil && len(found) == 0 && !opts.ExactOnly {
		found, err = look(ctx, index, nearReadings(index.Normalizer(), query))
	}
	if err != nil {
		return Result{}, err
	}
	shown := found
	if !opts.Reman {
		shown = withoutReman(found)
	}
	from := min(max(opts.Skip, 0), len(shown))
	to := min(from+cmp.Or(max(opts.Limit, 0), usualLimit), len(shown))
	hits, err := load(ctx, index, shown[from:to])
	return Result{Hits: hits, Hidden: len(found) - len(shown), More: len(shown) - to}, err
}

type finding struct {
	match.Entry
	reason Reason
}

// look gives each product once, with its first reason.
func look(ctx context.Context, index match.Index, readings []reading) (found []finding, err error) {
	var lookups []match.Lookup
	for _, r := range readings {
		lookups = append(lookups, match.Lookup{Keys: r.keys, All: r.all, Limit: mostPerReason})
	}
	entries, err := index.Lookup(ctx, lookups...)
	if err != nil {
		return nil, err
	}
	seen := map[string]bool{}
	for i, r := range readings {
		for _, e := range entries[i] {
			if !seen[e.ID] && (r.accepts == nil || r.accepts(e)) {
				seen[e.ID] = true
				found = append(found, finding{e, r.reason})
			}
		}
	}
	return found, nil
}

// withoutReman keeps the remanufactured products among the best hits, if those have no other.
func withoutReman(found []finding) []finding {
	isBest := func(f finding) bool { return f.reason == found[0].reason || f.reason.IsExact() }
	onlyReman := !slices.ContainsFunc(found, func(f finding) bool { return isBest(f) && f.Condition != feed.Reman })
	return slices.DeleteFunc(slices.Clone(found), func(f finding) bool { return f.Condition == feed.Reman && (!onlyReman || !isBest(f)) })
}

func load(ctx context.Context, index match.Index, found []finding) (hits []Hit, err error) {
	var entries []match.Entry
	reasons := map[string]Reason{}
	for _, f := range found {
		entries = append(entries, f.Entry)
		reasons[f.ID] = f.reason
	}
	products, err := index.ProductsOf(ctx, entries...)
	for _, p := range products {
		hits = append(hits, Hit{p, reasons[p.ID]})
	}
	return hits, err
}
