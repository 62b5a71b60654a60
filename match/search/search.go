// Package search finds products by what people type or scan: a number in any spelling, with or without
// its brand; the start of one; a SKU; a barcode; a label; a vehicle maker's number; or words of a title.
//
// [Find] gives a person a page of hits. [Identify] gives a program the products that lines of an order name.
package search

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/gtin"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/internal/foundby"
)

// A Reason says why a product was found, such as "part number". Act on [Reason.IsExact] and [Reason.IsNear].
// docs/buying.md in the repository lists them all, and their words do not change.
type Reason string

var reasonsInOrder = []Reason{
	foundby.Number, foundby.BrandAndNumber, foundby.Barcode, foundby.SKU, foundby.OtherLayout, foundby.OtherCondition, foundby.NearSpelling, foundby.Doubtful,
	foundby.ReplacesIt, foundby.ReplacedByIt, foundby.OENumber, foundby.Equivalent, foundby.Start, foundby.Words, foundby.OtherBrand, foundby.Near,
}

// IsExact reports whether the query names the product itself, surely enough to buy it.
func (r Reason) IsExact() bool {
	return r == foundby.Number || r == foundby.BrandAndNumber || r == foundby.Barcode || r == foundby.SKU
}

// IsNear reports whether the product only resembles what the query names.
func (r Reason) IsNear() bool {
	return r == foundby.NearSpelling || r == foundby.Doubtful || r == foundby.OtherBrand || r == foundby.Near
}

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
	// By is the offer that has the number, SKU or barcode. It is zero for a hit by a start, words or a slip.
	By match.Ref
}

// A Result is one page of hits.
type Result struct {
	Hits []Hit
	// Hidden counts the remanufactured products left out, and More the hits after this page.
	Hidden, More int
	// IsCut says that there are more hits than were counted, since only the first thousand of each kind are.
	IsCut bool
	// ScanError says what is wrong with a query that is a scan, if anything.
	ScanError error
}

const (
	usualLimit = 50
	// mostPerReason keeps a vague query quick.
	mostPerReason = 1000
	longestQuery  = 1000
)

// Find returns the hits for a query, exact ones first. Where there is none, it gives near numbers.
func Find(ctx context.Context, index match.Index, query string, opts Options) (result Result, err error) {
	query = strings.TrimSpace(strings.ToValidUTF8(query[:min(len(query), longestQuery)], ""))
	if _, err := gtin.ParseScan(query); !errors.Is(err, gtin.ErrNotScan) {
		result.ScanError = err
	}
	a := &asker{index.Normalizer(), withScan(feed.OrderLine{Query: query})}
	readings := slices.Concat(a.fields()...)
	if !opts.ExactOnly {
		readings = append(readings, a.looseReadings()...)
	}
	known := products{}
	found, err := result.look(ctx, index, known, readings)
	hasExact := slices.ContainsFunc(found, isExact)
	found = slices.DeleteFunc(found, func(f finding) bool {
		return opts.ExactOnly && !isExact(f) || hasExact && (f.reason == foundby.OtherBrand || f.reason == foundby.Doubtful)
	})
	if err == nil && !opts.ExactOnly && !slices.ContainsFunc(found, func(f finding) bool { return f.reason != foundby.OtherBrand }) {
		var slips []finding
		slips, err = result.look(ctx, index, known, a.slipReadings())
		found = bestOfEach(append(found, slips...))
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
	err = known.load(ctx, index, entriesOf(shown[from:to]))
	result.Hits, result.Hidden, result.More = known.hits(shown[from:to]), len(found)-len(shown), len(shown)-to
	return result, err
}

func (r *Result) look(ctx context.Context, index match.Index, known products, readings []reading) ([]finding, error) {
	entries, err := lookUp(ctx, index, readings, mostPerReason+1)
	if err != nil {
		return nil, err
	}
	var judged []match.Entry
	for i, each := range readings {
		if len(entries[i]) > mostPerReason {
			last := entries[i][mostPerReason]
			r.IsCut = r.IsCut || each.accepts == nil || each.accepts(last)
			entries[i] = entries[i][:mostPerReason]
		}
		if each.judge != nil {
			judged = append(judged, entries[i]...)
		}
	}
	err = known.load(ctx, index, judged)
	return known.findings(readings, entries), err
}

// withoutReman keeps the remanufactured products among the best hits, if those have no other.
func withoutReman(found []finding) []finding {
	isBest := func(f finding) bool { return f.reason == found[0].reason || isExact(f) }
	onlyReman := !slices.ContainsFunc(found, func(f finding) bool { return isBest(f) && f.Condition != feed.Reman })
	return slices.DeleteFunc(slices.Clone(found), func(f finding) bool { return f.Condition == feed.Reman && (!onlyReman || !isBest(f)) })
}
