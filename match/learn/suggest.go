package learn

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"slices"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/internal/group"
	"github.com/partmatch/partmatch/normalize"
)

// A Suggestion is one question for a person: some proposals, and what accepting them would do.
// The proposals about one maker go together, since one seller's code may merge nothing until
// another's is known too. So do the sure rules that say where sellers keep their numbers, with the
// makers' rules that merge nothing without them.
type Suggestion struct {
	// Maker is a brand, or a [normalize.UnnamedLine]. It is blank for rules that are about no one maker.
	Maker string
	// Proposals are all sure or all doubtful.
	Proposals []Proposal
	// IsDoubtful says that a person should check the rules first: their evidence is weak, or they would split a product.
	IsDoubtful bool
	// Merges counts the products that would be made from several, and Splits those that would come apart.
	Merges, Splits int
	// Preview has the first ten of the merged products, as they would be.
	Preview []match.Product
}

const maxPreview = 10

// Suggest learns rules, and tries each maker's on top of opts.Table alone. It applies none.
// It leaves out Spelling rules, which merge nothing. The sure suggestions come first, and among them those that merge most.
func Suggest(ctx context.Context, opts Options, feeds ...iter.Seq2[feed.Row, error]) ([]Suggestion, error) {
	learned, present, err := proposeAndMatch(ctx, opts, feeds)
	proposals := learned.proposals
	if err != nil || len(proposals) == 0 {
		return nil, err
	}
	makers, err := findMakers(opts.Table, proposals, present)
	if err != nil {
		return nil, err
	}
	t := trial{opts: opts, present: present, makers: makers}
	var suggestions []Suggestion
	for _, ofMaker := range makers.group(proposals) {
		tried, err := t.tryTogetherOrAlone(ctx, ofMaker)
		if err != nil {
			return nil, err
		}
		suggestions = append(suggestions, tried...)
	}
	slices.SortStableFunc(suggestions, func(a, b Suggestion) int {
		return cmp.Or(group.TrueFirst(!a.IsDoubtful, !b.IsDoubtful), cmp.Compare(b.Merges, a.Merges))
	})
	return suggestions, nil
}

// A trial matches rows under more rules, and sets the result beside the present one.
type trial struct {
	opts    Options
	present *match.Catalog
	makers  *makers
}

// tryTogetherOrAlone allows for doubtful aliases that contradict each other.
func (t trial) tryTogetherOrAlone(ctx context.Context, proposals []Proposal) ([]Suggestion, error) {
	together, err := t.try(ctx, proposals)
	if !errors.Is(err, normalize.ErrRule) {
		return []Suggestion{together}, err
	}
	var suggestions []Suggestion
	for _, p := range proposals {
		alone, err := t.try(ctx, []Proposal{p})
		if err == nil {
			suggestions = append(suggestions, alone)
		} else if !errors.Is(err, normalize.ErrRule) {
			return nil, err
		}
	}
	return suggestions, nil
}

func (t trial) try(ctx context.Context, proposals []Proposal) (s Suggestion, err error) {
	s = Suggestion{Maker: proposals[0].Brand, Proposals: proposals}
	if slices.ContainsFunc(proposals, func(p Proposal) bool { return p.Brand == "" }) {
		s.Maker = ""
	}
	table := t.opts.Table
	table.Rules = slices.Clone(table.Rules)
	for _, p := range proposals {
		table.Rules = append(table.Rules, p.Rule)
	}
	matching := t.opts.Match
	if matching.Normalizer, err = normalize.New(table); err != nil {
		return s, err
	}
	var tried *match.Catalog
	if s.Maker == "" {
		tried, err = t.present.Rematch(ctx, matching)
	} else {
		tried, err = match.Run(ctx, matching, t.rowsOf(t.makers.productsOf(s.Maker)))
	}
	if err != nil {
		return s, err
	}
	t.compare(tried, &s)
	s.IsDoubtful = s.Splits > 0 || proposals[0].Doubtful
	return s, nil
}

func (t trial) rowsOf(products []int) iter.Seq2[feed.Row, error] {
	return func(yield func(feed.Row, error) bool) {
		var p match.Product
		for _, i := range products {
			t.present.Load(i, &p)
			for _, o := range p.Offers {
				if !yield(o.Row, nil) {
					return
				}
			}
		}
	}
}

func (t trial) compare(tried *match.Catalog, s *Suggestion) {
	heirs := map[int]int{} // how many tried products have offers of a present one
	for p := range tried.Products() {
		sources := t.presentProductsOf(p)
		for _, source := range sources {
			heirs[source]++
		}
		if len(sources) == 1 {
			continue
		}
		s.Merges++
		if len(s.Preview) < maxPreview {
			s.Preview = append(s.Preview, p)
		}
	}
	for _, count := range heirs {
		if count > 1 {
			s.Splits++
		}
	}
}

func (t trial) presentProductsOf(p match.Product) (products []int) {
	for i := range p.Offers {
		_, product, _ := t.present.Offer(match.RefOf(&p.Offers[i].Row))
		products = append(products, product)
	}
	slices.Sort(products)
	return slices.Compact(products)
}
