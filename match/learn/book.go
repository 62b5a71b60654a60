package learn

import (
	"cmp"
	"slices"

	"github.com/partmatch/partmatch/match/internal/group"
	"github.com/partmatch/partmatch/match/internal/rulekind"
	"github.com/partmatch/partmatch/normalize"
)

// A ruleBook collects proposals. It takes each rule once, and none that the user has ruled out.
type ruleBook struct {
	given           *normalize.Normalizer
	proposals       []Proposal
	inForce, closed map[normalize.Rule]bool // folded
	// aliasTargets are the brands that the user's aliases lead to, which must keep their names.
	aliasTargets map[string]bool
}

func newRuleBook(opts Options, given *normalize.Normalizer) *ruleBook {
	b := &ruleBook{given: given, inForce: map[normalize.Rule]bool{}, closed: map[normalize.Rule]bool{}, aliasTargets: map[string]bool{}}
	for _, r := range opts.Rejected {
		b.closed[b.fold(r)] = true
	}
	for _, r := range opts.Table.Rules {
		b.inForce[b.fold(r)], b.closed[b.fold(r)] = true, true
		if r.Kind == normalize.Alias {
			b.aliasTargets[given.For(r.Supplier, r.Brand).Brand()] = true
		}
	}
	return b
}

// fold gives one form to all spellings of a rule, and to both directions of an alias.
func (b *ruleBook) fold(r normalize.Rule) normalize.Rule {
	r.Brand = b.given.Brand(r.Brand)
	switch r.Kind {
	case normalize.Alias:
		other := b.given.Brand(r.Text)
		r.Text, r.Brand = min(other, r.Brand), max(other, r.Brand)
	case rulekind.Prices, rulekind.Spelling: // a seller has one, whatever its text
		r.Text = ""
	default:
		r.Text = plain(r.Text)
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

func (b *ruleBook) isGiven(r normalize.Rule) bool { return b.inForce[b.fold(r)] }

func (b *ruleBook) isOpen(r normalize.Rule) bool {
	return !b.closed[b.fold(r)] && !b.contradictsUser(r)
}

// worksOutNumbersOf reports whether a sure proposal reads a seller's numbers or brands from another place.
func (b *ruleBook) worksOutNumbersOf(supplier string) bool {
	kinds := []normalize.Kind{rulekind.NumberIn, rulekind.AlsoIn, rulekind.BrandIn}
	return slices.ContainsFunc(b.proposals, func(p Proposal) bool {
		return p.Supplier == supplier && !p.Doubtful && slices.Contains(kinds, p.Kind)
	})
}

func (b *ruleBook) add(p Proposal) {
	if !b.isOpen(p.Rule) {
		return
	}
	b.closed[b.fold(p.Rule)] = true
	b.proposals = append(b.proposals, p)
}

// sortProposals puts the sure rules first.
func sortProposals(proposals []Proposal) {
	order := func(p Proposal) []string { return []string{string(p.Kind), p.Supplier, p.Text, p.Brand} }
	slices.SortFunc(proposals, func(x, y Proposal) int {
		return cmp.Or(group.TrueFirst(!x.Doubtful, !y.Doubtful), slices.Compare(order(x), order(y)))
	})
}
