// Package learn finds normalizing rules in the feeds themselves: line codes, brand aliases, text
// that starts every number of a feed, and brands whose final X or R does not mean remanufactured.
//
// It needs no master list. It compares ranges: a range is one seller's rows with one stated brand,
// or none, and one leading code, or none. Two sellers' ranges are one maker's line if their
// remaining numbers overlap far above chance.
//
// [Match] learns, applies the sure rules and matches, in one call. [From] only proposes, and
// [Suggest] adds a preview of what the rules would merge, for a person who accepts them one by one.
package learn

import (
	"context"
	"iter"
	"slices"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/normalize"
)

// Options tune learning.
type Options struct {
	// Table is the rules already in use. Proposals add to it, and never contradict it.
	Table normalize.Options
	// Rejected rules are not proposed.
	Rejected []normalize.Rule
	// Match is for [Match] and [Suggest]. Its Normalizer is ignored, since that is made from Table.
	Match match.Options
	// PrefixSuppliers has no effect.
	//
	// Deprecated: overlap with one other supplier is enough to learn a prefix.
	PrefixSuppliers int
}

// OptionsOf returns the options for learning on top of a rule file.
func OptionsOf(entries []normalize.Entry) Options {
	opts := Options{Table: normalize.Options{Rules: normalize.InForce(entries)}}
	for _, e := range entries {
		if e.Status == normalize.Rejected {
			opts.Rejected = append(opts.Rejected, e.Rule)
		}
	}
	return opts
}

// A Proposal is a rule with the evidence for it.
type Proposal struct {
	normalize.Rule
	Support  int      // how many parts speak for it
	Examples []string // up to three of them
	// Evidence says who shares how many numbers, how many they would by chance, and any doubt.
	Evidence string
	// Doubtful is true if a person should check the rule before it is applied.
	Doubtful bool
}

const maxExamples = 3

// Entry returns the proposal as a row of a rule file.
func (p Proposal) Entry() normalize.Entry {
	status := normalize.Sure
	if p.Doubtful {
		status = normalize.Doubtful
	}
	return normalize.Entry{Rule: p.Rule, Status: status, Support: p.Support, Examples: p.Examples, Evidence: p.Evidence}
}

// rank puts sure proposals before doubtful ones.
func (p Proposal) rank() int {
	if p.Doubtful {
		return 1
	}
	return 0
}

// Entries returns the rows of a rule file: those given, and then the proposals. A proposal takes
// the place of a doubtful entry with its rule.
func Entries(given []normalize.Entry, proposals []Proposal) []normalize.Entry {
	proposed := map[normalize.Rule]bool{}
	for _, p := range proposals {
		proposed[p.Rule] = true
	}
	entries := slices.DeleteFunc(slices.Clone(given), func(e normalize.Entry) bool {
		return e.Status == normalize.Doubtful && proposed[e.Rule]
	})
	for _, p := range proposals {
		entries = append(entries, p.Entry())
	}
	return entries
}

// From returns the rules, sure and doubtful, that a catalog's rows support, whatever their order.
// The catalog must have been matched under opts.Table.
func From(ctx context.Context, opts Options, catalog *match.Catalog) ([]Proposal, error) {
	given, err := normalize.New(opts.Table)
	if err != nil {
		return nil, err
	}
	m, err := readMarket(ctx, catalog, given)
	if err != nil {
		return nil, err
	}
	links, err := m.findLinks(ctx)
	if err != nil {
		return nil, err
	}
	book := newRuleBook(opts, given)
	m.proposeLabels(book)
	lines := m.joinLines(book, m.chooseLinks(links))
	m.proposeGiveaways(book, lines)

	// Which brand a row has, and so what its final letter means, depends on the rules so far.
	learned, err := compile(opts.Table, book.proposals)
	if err != nil {
		return nil, err
	}
	m.proposeKeeps(book, learned)
	return book.sorted(), ctx.Err()
}

// Propose reads the feeds and returns the sure rules that they support.
func Propose(ctx context.Context, opts Options, feeds ...iter.Seq2[feed.Row, error]) ([]Proposal, error) {
	catalog, err := matchAsGiven(ctx, opts, feeds)
	if err != nil {
		return nil, err
	}
	proposals, err := From(ctx, opts, catalog)
	return slices.DeleteFunc(proposals, func(p Proposal) bool { return p.Doubtful }), err
}

// A Result is a catalog matched with learned rules.
type Result struct {
	Catalog *match.Catalog
	// Proposals has the doubtful rules too, which were not applied.
	Proposals []Proposal
	// Normalizer holds the given rules and the sure ones.
	Normalizer *normalize.Normalizer
	// Before counts the catalog as it is without the learned rules.
	Before match.Stats
}

// Match reads each feed once, learns rules, and matches with the sure ones. The products are
// those of [Propose] followed by [match.Run].
func Match(ctx context.Context, opts Options, feeds ...iter.Seq2[feed.Row, error]) (Result, error) {
	proposals, catalog, err := proposeAndMatch(ctx, opts, feeds)
	if err != nil {
		return Result{}, err
	}
	result := Result{Proposals: proposals, Before: catalog.Stats()}
	if result.Normalizer, err = compile(opts.Table, result.Proposals); err != nil {
		return Result{}, err
	}
	matching := opts.Match
	matching.Normalizer = result.Normalizer
	if result.Catalog, err = catalog.Rematch(ctx, matching); err != nil {
		return Result{}, err
	}
	return result, nil
}

// proposeAndMatch also returns the catalog as it is without the proposals.
func proposeAndMatch(ctx context.Context, opts Options, feeds []iter.Seq2[feed.Row, error]) ([]Proposal, *match.Catalog, error) {
	catalog, err := matchAsGiven(ctx, opts, feeds)
	if err != nil {
		return nil, nil, err
	}
	proposals, err := From(ctx, opts, catalog)
	if err != nil {
		return nil, nil, err
	}
	matching := opts.Match
	if matching.Brandless || matching.Titles || len(matching.Decisions) > 0 { // what these merge is no merit of learning
		matching.Normalizer = catalog.Normalizer()
		catalog, err = catalog.Rematch(ctx, matching)
	}
	return proposals, catalog, err
}

func matchAsGiven(ctx context.Context, opts Options, feeds []iter.Seq2[feed.Row, error]) (*match.Catalog, error) {
	given, err := normalize.New(opts.Table)
	if err != nil {
		return nil, err
	}
	return match.Run(ctx, match.Options{Normalizer: given}, feeds...)
}

// compile adds the sure proposals to a table.
func compile(table normalize.Options, proposals []Proposal) (*normalize.Normalizer, error) {
	table.Rules = slices.Concat(table.Rules, normalize.InForce(Entries(nil, proposals)))
	return normalize.New(table)
}
