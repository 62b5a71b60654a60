package learn

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/internal/batch"
	"github.com/partmatch/partmatch/match/internal/credit"
	"github.com/partmatch/partmatch/match/internal/keys"
	"github.com/partmatch/partmatch/match/internal/parallel"
	"github.com/partmatch/partmatch/match/internal/rulekind"
	"github.com/partmatch/partmatch/normalize"
)

// Evidence makes a rule likely. To be sure, it must also earn its place: it must make no two numbers
// equal that a seller lists apart, and it must make rows agree that did not.

// doubtCutsThatJoinTwo checks the codes all together, since it takes two of them to make CM4543 into CW4543.
func (m *market) doubtCutsThatJoinTwo(book *ruleBook, table *normalize.Normalizer) {
	codes := map[normalize.Rule]*Proposal{}
	for i, p := range book.proposals {
		if !p.Doubtful && (p.Kind == normalize.Prefix || p.Kind == rulekind.Suffix) {
			codes[normalize.Rule{Kind: p.Kind, Text: plain(p.Text), Brand: table.Brand(p.Brand), Supplier: p.Supplier}] = &book.proposals[i]
		}
	}
	if len(codes) == 0 {
		return
	}
	madeEqual := make([][][2]cutNumber, len(m.sellers))
	parallel.Each(len(m.sellers), func(i int) { madeEqual[i] = m.sellers[i].pairsMadeEqual(table) })
	for _, pair := range slices.Concat(madeEqual...) {
		for _, n := range pair {
			for _, rule := range n.codeRules() {
				if p := codes[rule]; p != nil && !p.Doubtful {
					p.doubt(fmt.Sprintf("it would make one number of %s and %s, which %s lists apart", pair[0].text, pair[1].text, p.Supplier))
				}
			}
		}
	}
}

// A cutNumber is a row's number under a table.
type cutNumber struct {
	sellersRow
	scope normalize.Scope
}

func (n cutNumber) codeRules() (rules []normalize.Rule) {
	afterPrefix, _ := n.scope.CutCode(normalize.Prefix, n.text)
	beforeSuffix, _ := n.scope.CutCode(rulekind.Suffix, n.text)
	for _, brand := range []string{n.scope.Brand(), ""} {
		rules = append(rules,
			normalize.Rule{Kind: normalize.Prefix, Text: plain(n.text[:len(n.text)-len(afterPrefix)]), Brand: brand, Supplier: n.seller.name},
			normalize.Rule{Kind: rulekind.Suffix, Text: plain(n.text[len(beforeSuffix):]), Brand: brand, Supplier: n.seller.name})
	}
	return rules
}

// pairsMadeEqual returns the seller's rows of one brand that differ only by what codes take off.
func (s *seller) pairsMadeEqual(table *normalize.Normalizer) (pairs [][2]cutNumber) {
	var key []byte
	readKey := func(rest string, scope normalize.Scope) {
		key = append(key[:0], scope.Brand()...)
		key = keys.AppendLettersAndDigits(append(key, ' '), rest)
	}
	cut := map[string]cutNumber{}
	s.eachBranded(table, func(r sellersRow, brand *namedScope) {
		if rest := withoutCodes(r.text, brand.Scope); rest != r.text {
			readKey(rest, brand.Scope)
			cut[string(key)] = cutNumber{r, brand.Scope}
		}
	})
	if len(cut) == 0 {
		return nil
	}
	s.eachBranded(table, func(r sellersRow, brand *namedScope) {
		readKey(withoutCodes(r.text, brand.Scope), brand.Scope)
		other, isCut := cut[string(key)]
		if isCut && other.product != r.product && plain(other.text) != plain(r.text) {
			pairs = append(pairs, [2]cutNumber{{r, brand.Scope}, other})
		}
	})
	return pairs
}

func (s *seller) eachBranded(table *normalize.Normalizer, visit func(r sellersRow, brand *namedScope)) {
	for _, shelf := range s.shelves {
		shelf.eachBranded(table, visit)
	}
}

func withoutCodes(number string, scope normalize.Scope) string {
	number, _ = scope.CutCode(normalize.Prefix, number)
	number, _ = scope.CutCode(rulekind.Suffix, number)
	return number
}

// An outcome is some proposals, and the catalog under the sure ones.
type outcome struct {
	proposals []Proposal
	catalog   *match.Catalog
}

// keepEarners matches under the sure proposals, and drops those that made no rows agree.
func keepEarners(ctx context.Context, table normalize.Options, proposals []Proposal, before *match.Catalog) (outcome, error) {
	sure := normalize.InForce(Entries(nil, proposals))
	if len(sure) == 0 {
		return outcome{proposals, before}, nil
	}
	after, err := matchUnder(ctx, table, proposals, before)
	if err != nil {
		return outcome{}, err
	}
	earned := newEarnings(after.Normalizer(), sure)
	if err := earned.credit(ctx, before, after); err != nil {
		return outcome{}, err
	}
	var kept []Proposal
	for _, p := range proposals {
		_, isUnearned := earned.open[p.Rule]
		p.needsHabit = isUnearned && earned.withHabit[p.Rule]
		switch {
		case p.Kind == rulekind.Prices && after.Len() == before.Len(): // it serves other rules, and none has done anything
			continue
		case !isUnearned, p.needsHabit:
		case p.Kind == normalize.Keep:
			p.doubt("no two sellers share a part of that brand")
		default:
			continue
		}
		kept = append(kept, p)
	}
	if len(normalize.InForce(Entries(nil, kept))) == len(sure) {
		return outcome{kept, after}, nil
	}
	withKept, err := matchUnder(ctx, table, kept, before)
	if err != nil {
		return outcome{}, err
	}
	// A rule may also help a merge that it has no part in, as by taking a rival's number away.
	if merges := before.Len() - after.Len(); merges > 0 && withKept.Len()-after.Len() > merges/negligible {
		return outcome{proposals, after}, nil
	}
	return outcome{kept, withKept}, nil
}

// negligible is one merge in how many.
const negligible = 100

func matchUnder(ctx context.Context, table normalize.Options, proposals []Proposal, rows *match.Catalog) (*match.Catalog, error) {
	learned, err := compile(table, proposals)
	if err != nil {
		return nil, err
	}
	return rows.Rematch(ctx, match.Options{Normalizer: learned})
}

// earnings are what some rules have done. A keep rule parts rows, so it only needs a brand that sellers share.
type earnings struct {
	rules []normalize.Rule
	table *credit.Table
	// open has the rules that have not yet earned their place by themselves, with the keys of their brands.
	open map[normalize.Rule]string
	// withHabit has the makers' rules that merged rows beside a rule for all of a seller's rows.
	withHabit map[normalize.Rule]bool
	// seenBrands are those of the matched products so far, as they are spelled.
	seenBrands map[string]bool
}

func newEarnings(table *normalize.Normalizer, sure []normalize.Rule) *earnings {
	e := &earnings{
		rules: sure, table: credit.NewTable(table, sure),
		open: map[normalize.Rule]string{}, withHabit: map[normalize.Rule]bool{}, seenBrands: map[string]bool{},
	}
	for _, r := range sure {
		if r.Kind != rulekind.Prices {
			e.open[r] = table.Brand(r.Brand)
		}
	}
	return e
}

// credit stops once every rule has earned its place. To get there soon, it goes through the catalog in several thin passes.
func (e *earnings) credit(ctx context.Context, before, after *match.Catalog) error {
	const passes = 61
	packed := batch.Open(after)
	var p match.Product
	for pass := range passes {
		for i := pass; i < after.Len() && len(e.open) > 0 && ctx.Err() == nil; i += passes {
			if packed.IsMatched(i) {
				after.Load(i, &p)
				e.creditBrand(after.Normalizer(), p.Brand)
				e.creditPairs(before, p.Offers)
			}
		}
	}
	return ctx.Err()
}

func (e *earnings) creditBrand(table *normalize.Normalizer, name string) {
	if e.seenBrands[name] {
		return
	}
	e.seenBrands[name] = true
	key := table.Brand(name)
	maps.DeleteFunc(e.open, func(r normalize.Rule, brand string) bool { return r.Kind == normalize.Keep && brand == key })
}

// creditPairs takes the offers of one product.
func (e *earnings) creditPairs(before *match.Catalog, offers []match.Offer) {
	// mostPartners bounds the work on a product of very many offers.
	const mostPartners = 16
	isOpen := func(rule int) bool {
		_, open := e.open[e.rules[rule]]
		return open
	}
	formerProduct := func(o *match.Offer) int {
		_, product, _ := before.Offer(match.RefOf(&o.Row))
		return product
	}
	for i := range offers {
		for j := max(i-mostPartners, 0); j < i; j++ {
			a, b := &offers[i], &offers[j]
			if a.Supplier == b.Supplier {
				continue
			}
			if needed := e.table.Needed(a, b); slices.ContainsFunc(needed, isOpen) && formerProduct(a) != formerProduct(b) {
				e.add(needed)
			}
		}
	}
}

func (e *earnings) add(needed []int) {
	hasHabit := slices.ContainsFunc(needed, func(i int) bool { return e.rules[i].Brand == "" })
	for _, i := range needed {
		if rule := e.rules[i]; hasHabit && rule.Brand != "" {
			e.withHabit[rule] = true
		} else {
			delete(e.open, rule)
		}
	}
}
