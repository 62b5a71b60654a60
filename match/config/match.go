package config

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/feed/source"
	"github.com/partmatch/partmatch/match"
)

// A Result is a catalog, and how its feeds were read.
type Result struct {
	Catalog *match.Catalog
	// Supplies are by supplier, and are closed. Their feeds' Stats and Warnings say what was rejected or assumed.
	Supplies map[string]*source.Supply
}

// Match reads every supplier, with its stock file and backfills, and matches the rows under the
// file's rules and decisions. For each rejected row by itself, use [source.Supplier.Open].
func (f File) Match(ctx context.Context) (Result, error) {
	if len(f.Suppliers) == 0 {
		return Result{}, fmt.Errorf("%w: the config names no supplier", feed.ErrConfig)
	}
	rules, errRules := f.ReadRules()
	decisions, errDecisions := f.ReadDecisions()
	backfills, errBackfills := f.ReadBackfills()
	if err := errors.Join(errRules, errDecisions, errBackfills); err != nil {
		return Result{}, err
	}
	supplies := map[string]*source.Supply{}
	var feeds []iter.Seq2[feed.Row, error]
	for _, name := range slices.Sorted(maps.Keys(f.Suppliers)) {
		supplier := f.Suppliers[name]
		if supplier.File == "" && supplier.Scrape == nil {
			return Result{}, fmt.Errorf("supplier %s: %w: it has neither file nor scrape", name, feed.ErrConfig)
		}
		supplier.Normalizer = rules.Normalizer
		supply, err := supplier.Open(ctx, name, source.Options{})
		if err != nil {
			return Result{}, fmt.Errorf("supplier %s: %w", name, err)
		}
		defer supply.Close()
		supplies[name] = supply
		feeds = append(feeds, backfills.Apply(supply.Rows(), nil))
	}
	catalog, err := match.Run(ctx, f.MatchOptions(rules, decisions), feeds...)
	return Result{catalog, supplies}, err
}
