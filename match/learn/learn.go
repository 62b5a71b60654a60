// Package learn proposes normalizing rules from the feeds themselves: supplier prefixes, line
// codes, brand aliases, and brands whose final X or R does not mean remanufactured.
//
// It only proposes. Read the proposals, then give those you accept to [normalize.New].
package learn

import (
	"cmp"
	"context"
	"iter"
	"slices"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/normalize"
)

// Options tune learning.
type Options struct {
	// Table is the rules already in use. Proposals add to it.
	Table normalize.Options
	// PrefixSuppliers is at how many suppliers a number must be seen to speak for a prefix.
	// The default is five, or all of them where there are fewer.
	PrefixSuppliers int
}

// A Proposal is a rule with the evidence for it.
type Proposal struct {
	normalize.Rule
	Support  int      // how many parts speak for it
	Examples []string // up to three of them
}

func (p *Proposal) support(example func() string) {
	if p.Support++; len(p.Examples) < 3 {
		p.Examples = append(p.Examples, example())
	}
}

// Propose reads the feeds and returns the rules they support, whatever their order.
func Propose(ctx context.Context, opts Options, feeds ...iter.Seq2[feed.Row, error]) ([]Proposal, error) {
	n, err := normalize.New(opts.Table)
	if err != nil {
		return nil, err
	}
	catalog, err := match.Run(ctx, match.Options{Normalizer: n}, feeds...)
	if err != nil {
		return nil, err
	}
	d := newData(catalog)
	d.apply(n)
	opts.Table.Rules = slices.Clone(opts.Table.Rules)
	prefixes := func() []Proposal { return d.prefixes(min(cmp.Or(opts.PrefixSuppliers, 5), len(d.suppliers))) }
	var proposals []Proposal
	// Each kind is learned with those before it applied. Line codes go twice, because rows
	// that the first round gave a brand are evidence for the codes of other suppliers.
	for _, learn := range []func() []Proposal{d.aliases, prefixes, d.lineCodes, d.lineCodes, d.keeps} {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		found := learn()
		if len(found) == 0 {
			continue
		}
		for _, p := range found {
			opts.Table.Rules = append(opts.Table.Rules, p.Rule)
		}
		if n, err = normalize.New(opts.Table); err != nil {
			return nil, err
		}
		d.apply(n)
		proposals = append(proposals, found...)
	}
	slices.SortFunc(proposals, func(a, b Proposal) int {
		return slices.Compare([]string{string(a.Kind), a.Supplier, a.Text, a.Brand}, []string{string(b.Kind), b.Supplier, b.Text, b.Brand})
	})
	return proposals, nil
}
