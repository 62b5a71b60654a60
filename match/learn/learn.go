// Package learn finds rules in the feeds themselves: where each seller keeps the maker's number and
// the brand, the codes that it adds, its names for brands, and brands whose final X or R does not
// mean remanufactured.
//
// It needs no master list. It asks one question of every place that may hold a number: do its numbers
// meet other sellers' far above chance, and do barcodes, prices and titles bear that out? A rule is sure
// only if it then makes rows agree that did not, and makes no two numbers equal that a seller lists apart.
// From the matched offers it also learns how each seller writes a number, for [normalize.Normalizer.Spellings].
//
// [Match] learns, applies the sure rules and matches, in one call. [From] only proposes, and
// [Suggest] adds a preview of what the rules would merge, for a person who accepts them one by one.
package learn

import (
	"cmp"
	"context"
	"iter"
	"slices"
	"sync"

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
}

// OptionsOf returns the options for learning on top of a rule file.
func OptionsOf(entries []normalize.Entry) Options {
	opts := Options{Table: normalize.Options{Rules: normalize.InForce(entries)}}
	for _, e := range entries {
		if e.Status == "rejected" {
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

	// needsHabit is true of a rule that merges rows only beside one for all of a seller's rows.
	needsHabit bool
}

const maxExamples = 3

// entry returns the proposal as a row of a rule file.
func (p Proposal) entry() normalize.Entry {
	status := normalize.Status("sure")
	if p.Doubtful {
		status = "doubtful"
	}
	return normalize.Entry{Rule: p.Rule, Status: status, Support: p.Support, Examples: p.Examples, Evidence: p.Evidence}
}

func (p *Proposal) support(example string) {
	p.Support++
	if len(p.Examples) < maxExamples {
		p.Examples = append(p.Examples, example)
	}
}

// doubt makes the proposal doubtful, if there is a reason.
func (p *Proposal) doubt(reason string) {
	if reason != "" {
		p.Doubtful = true
		p.Evidence += "; but " + reason
	}
}

// Entries returns the rows of a rule file: those given, and then the proposals. A proposal takes
// the place of a doubtful entry with its rule.
func Entries(given []normalize.Entry, proposals []Proposal) []normalize.Entry {
	proposed := map[normalize.Rule]bool{}
	for _, p := range proposals {
		proposed[p.Rule] = true
	}
	entries := slices.DeleteFunc(slices.Clone(given), func(e normalize.Entry) bool {
		return e.Status == "doubtful" && proposed[e.Rule]
	})
	for _, p := range proposals {
		entries = append(entries, p.entry())
	}
	return entries
}

// From returns the rules, sure and doubtful, that a catalog's rows support, whatever their order.
// The catalog must have been matched under opts.Table.
func From(ctx context.Context, opts Options, catalog *match.Catalog) ([]Proposal, error) {
	learned, err := from(ctx, opts, catalog)
	if err != nil {
		return nil, err
	}
	return learned.withSpellings(opts)
}

func from(ctx context.Context, opts Options, catalog *match.Catalog) (outcome, error) {
	proposals, err := findProposals(ctx, opts, catalog)
	if err != nil {
		return outcome{}, err
	}
	sortProposals(proposals)
	learned, err := keepEarners(ctx, opts.Table, proposals, catalog)
	sortProposals(learned.proposals)
	return learned, err
}

func findProposals(ctx context.Context, opts Options, catalog *match.Catalog) ([]Proposal, error) {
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
	lines := m.joinLines(book, m.chooseLinks(links))
	m.proposeGiveaways(book, lines)

	// Which brand a row has, and so what the later steps find, depends on the rules so far.
	withCodes, err := compile(opts.Table, book.proposals)
	if err != nil {
		return nil, err
	}
	var keeps []Proposal
	var beside sync.WaitGroup
	beside.Go(func() { keeps = m.findKeeps(withCodes) })
	m.doubtCutsThatJoinTwo(book, withCodes)
	beside.Wait()
	for _, p := range keeps {
		book.add(p)
	}
	err = m.proposeHabits(ctx, book, opts.Table)
	return book.proposals, cmp.Or(err, ctx.Err())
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
	learned, before, err := proposeAndMatch(ctx, opts, feeds)
	if err != nil {
		return Result{}, err
	}
	result := Result{Catalog: learned.catalog, Before: before.Stats()}
	if result.Proposals, err = learned.withSpellings(opts); err != nil {
		return Result{}, err
	}
	if result.Normalizer, err = compile(opts.Table, result.Proposals); err != nil {
		return Result{}, err
	}
	if !opts.hasMatchSettings() {
		return result, nil
	}
	matching := opts.Match
	matching.Normalizer = result.Normalizer
	if result.Catalog, err = before.Rematch(ctx, matching); err != nil {
		return Result{}, err
	}
	return result, nil
}

func (o Options) hasMatchSettings() bool {
	return o.Match.Brandless || o.Match.Titles || o.Match.Prefer != "" || len(o.Match.Decisions) > 0
}

// proposeAndMatch also returns the catalog as it is without the proposals.
func proposeAndMatch(ctx context.Context, opts Options, feeds []iter.Seq2[feed.Row, error]) (outcome, *match.Catalog, error) {
	catalog, err := matchAsGiven(ctx, opts, feeds)
	if err != nil {
		return outcome{}, nil, err
	}
	learned, err := from(ctx, opts, catalog)
	if err != nil || !opts.hasMatchSettings() {
		return learned, catalog, err
	}
	// What the settings merge is no merit of learning.
	matching := opts.Match
	matching.Normalizer = catalog.Normalizer()
	catalog, err = catalog.Rematch(ctx, matching)
	return learned, catalog, err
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
