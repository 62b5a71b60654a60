package learn

import (
	"cmp"
	"slices"

	"github.com/partmatch/partmatch/normalize"
)

// A ruleBook collects proposals. It takes each rule once, and none that the user has ruled out.
type ruleBook struct {
	given     *normalize.Normalizer
	proposals []Proposal
	closed    map[normalize.Rule]bool // folded
	// aliasTargets are the brands that the user's aliases lead to, which must keep their names.
	aliasTargets map[string]bool
}

func newRuleBook(opts Options, given *normalize.Normalizer) *ruleBook {
	b := &ruleBook{given: given, closed: map[normalize.Rule]bool{}, aliasTargets: map[string]bool{}}
	for _, r := range opts.Rejected {
		b.closed[b.fold(r)] = true
	}
	for _, r := range opts.Table.Rules {
		b.closed[b.fold(r)] = true
		if r.Kind == normalize.Alias {
			b.aliasTargets[given.For(r.Supplier, r.Brand).Brand()] = true
		}
	}
	return b
}

// fold gives one form to all spellings of a rule, and to both directions of an alias.
func (b *ruleBook) fold(r normalize.Rule) normalize.Rule {
	r.Brand = b.given.Brand(r.Brand)
	if r.Kind == normalize.Alias {
		other := b.given.Brand(r.Text)
		r.Text, r.Brand = min(other, r.Brand), max(other, r.Brand)
	} else {
		r.Text = string(appendPlain(nil, r.Text))
	}
	return r
}

// contradictsUser reports whether the user has said the opposite of a rule.
func (b *ruleBook) contradictsUser(r normalize.Rule) bool {
	opposite := map[normalize.Kind]normalize.Kind{normalize.Prefix: normalize.Keep, normalize.Keep: normalize.Reman}[r.Kind]
	for _, brand := range []string{r.Brand, ""} {
		for _, supplier := range []string{r.Supplier, ""} {
			general := brand == "" && supplier == ""
			if general && opposite == normalize.Reman { // such as the default, to which keep is the exception
				continue
			}
			if b.closed[b.fold(normalize.Rule{Kind: opposite, Text: r.Text, Brand: brand, Supplier: supplier})] {
				return true
			}
		}
	}
	return false
}

func (b *ruleBook) add(p Proposal) {
	if b.closed[b.fold(p.Rule)] || b.contradictsUser(p.Rule) {
		return
	}
	b.closed[b.fold(p.Rule)] = true
	b.proposals = append(b.proposals, p)
}

// sorted puts the sure rules first.
func (b *ruleBook) sorted() []Proposal {
	order := func(p Proposal) []string { return []string{string(p.Kind), p.Supplier, p.Text, p.Brand} }
	slices.SortFunc(b.proposals, func(x, y Proposal) int {
		return cmp.Or(cmp.Compare(x.rank(), y.rank()), slices.Compare(order(x), order(y)))
	})
	return b.proposals
}
