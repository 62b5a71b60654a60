package learn

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/internal/batch"
	"github.com/partmatch/partmatch/match/internal/group"
	"github.com/partmatch/partmatch/match/internal/parallel"
	"github.com/partmatch/partmatch/match/internal/rows"
	"github.com/partmatch/partmatch/match/internal/rulekind"
	"github.com/partmatch/partmatch/normalize"
)

// Each matched offer shows how its seller writes a number that others write in their own ways. The few
// patterns that give most of a seller's spellings become its Spelling rule, and a brand that the seller
// writes otherwise gets one of its own. Such a rule earns its place by putting the seller's spelling first.

const (
	// mostProductsSpelled are looked at, evenly spaced, in a larger catalog.
	mostProductsSpelled      = 40_000
	mostPatterns, mostShapes = 3, 10
	// fewestSpellings must speak for a pattern, and for a rule.
	fewestSpellings = 3
	// A pattern that is tried on any number must give a usual share of the spellings. One that few numbers fit may be rare.
	usualShare, rareShare = 0.25, 0.02
)

// A spelledNumber is a maker's number, and what one seller has made of it.
type spelledNumber struct {
	supplier, brand string // the brand as a rule can name it
	number, written string
	patterns        []string // those that give written from number
	isSeparated     bool     // the seller has separators within the number
}

// withSpellings returns the outcome's proposals, and the Spelling rules that its catalog supports.
func (o outcome) withSpellings(opts Options) ([]Proposal, error) {
	proposals := o.proposals
	table, err := compile(opts.Table, proposals)
	if err != nil {
		return nil, err
	}
	spelled := spelledNumbers(o.catalog, table)
	book := newRuleBook(opts, table)
	for _, forBrands := range []bool{false, true} {
		tried := trySpellings(book, spelled, forBrands)
		with, err := compile(opts.Table, slices.Concat(proposals, book.proposals, proposalsOf(tried)))
		if err != nil {
			return nil, err
		}
		hasEarned := make([]bool, len(tried))
		parallel.Each(len(tried), func(i int) { hasEarned[i] = tried[i].weigh(table, with) })
		for i, t := range tried {
			if hasEarned[i] {
				book.add(t.Proposal)
			}
		}
		if table, err = compile(opts.Table, slices.Concat(proposals, book.proposals)); err != nil {
			return nil, err
		}
	}
	proposeCodesInDoubt(book, table, proposals)
	proposals = append(proposals, book.proposals...)
	sortProposals(proposals)
	return proposals, nil
}

func spelledNumbers(catalog *match.Catalog, table *normalize.Normalizer) []spelledNumber {
	step := 1 + catalog.Len()/mostProductsSpelled
	sampled := (catalog.Len() + step - 1) / step
	return slices.Concat(parallel.Stretches(sampled, func(from, to int) (found []spelledNumber) {
		scopeOf := rows.RememberScopes(table)
		var p match.Product
		for i := from; i < to; i++ {
			if batch.Open(catalog).IsMatched(i * step) {
				catalog.Load(i*step, &p)
				found = appendSpelled(found, &p, scopeOf)
			}
		}
		return found
	})...)
}

func appendSpelled(found []spelledNumber, p *match.Product, scopeOf func(supplier, brand string) normalize.Scope) []spelledNumber {
	brand := p.Brand
	if scopeOf("", brand).Brand() == "" {
		brand = ""
	}
	for at := range p.Offers {
		o := &p.Offers[at]
		s := spelledNumber{supplier: o.Supplier, brand: brand, number: othersNumber(p.Offers, o.Supplier, scopeOf)}
		if s.findIn(o, scopeOf(o.Supplier, brand)) {
			found = append(found, s)
		}
	}
	return found
}

// othersNumber returns the number as the other sellers have it, less their codes. Of several it takes
// the one with most separators, since sellers drop the maker's more often than they add their own.
func othersNumber(offers []match.Offer, supplier string, scopeOf func(supplier, brand string) normalize.Scope) (best string) {
	const mostOffers = 8
	separators := func(number string) int { return len(number) - len(plain(number)) }
	for i := range offers[:min(len(offers), mostOffers)] {
		o := &offers[i]
		number, _ := scopeOf(o.Supplier, o.Brand).CutCode(normalize.Prefix, cmp.Or(o.Inferred.MPN, o.MPN))
		isBetter := cmp.Or(cmp.Compare(separators(number), separators(best)), cmp.Compare(len(best), len(number))) > 0
		if o.Supplier != supplier && number != "" && (best == "" || isBetter) {
			best = number
		}
	}
	return best
}

// findIn looks for the number wherever a source may look for it. It is false if the offer has it in no such place.
func (s *spelledNumber) findIn(o *match.Offer, scope normalize.Scope) bool {
	for _, text := range []string{o.MPN, o.SecondMPN, o.SKU} {
		if f, found := frameOf(text, s.number, scope); found {
			s.written, s.patterns = text, f.patternsFrom(s.number)
			s.isSeparated = strings.ContainsFunc(f.number, isSeparator)
			return true
		}
	}
	return false
}

// A spellingTrial is a rule that may be proposed, with the numbers that it is for.
type spellingTrial struct {
	Proposal
	numbers []spelledNumber
}

func proposalsOf(trials []spellingTrial) (proposals []Proposal) {
	for _, t := range trials {
		proposals = append(proposals, t.Proposal)
	}
	return proposals
}

// trySpellings makes a rule for each seller or, with forBrands, for each of its brands.
func trySpellings(book *ruleBook, spelled []spelledNumber, forBrands bool) (trials []spellingTrial) {
	brandKeys := map[string]string{}
	if forBrands {
		for _, s := range spelled {
			if _, isKnown := brandKeys[s.brand]; !isKnown {
				brandKeys[s.brand] = book.given.Brand(s.brand)
			}
		}
	}
	groups := slices.Collect(group.By(spelled, func(s spelledNumber) [2]string { return [2]string{s.supplier, brandKeys[s.brand]} }))
	patternsOf := patternsOfSeller
	if forBrands {
		patternsOf = patternsOfBrand
	}
	texts := make([]string, len(groups))
	parallel.Each(len(groups), func(i int) { texts[i] = strings.Join(patternsOf(groups[i]), " | ") })
	for i, numbers := range groups {
		rule := normalize.Rule{Kind: rulekind.Spelling, Text: texts[i], Supplier: numbers[0].supplier}
		if forBrands {
			rule.Brand = numbers[0].brand
		}
		if rule.Text != "" && (rule.Brand != "") == forBrands && book.isOpen(rule) {
			trials = append(trials, spellingTrial{Proposal{Rule: rule}, numbers})
		}
	}
	return trials
}

// patternsOfSeller are those that hold whatever a brand's numbers look like.
func patternsOfSeller(numbers []spelledNumber) []string {
	holdsForAny := func(pattern string) bool {
		given := group.Where(numbers, func(s spelledNumber) bool { return slices.Contains(s.patterns, pattern) })
		isOneBrands := given[0].brand != "" && group.AllSame(given, func(s spelledNumber) string { return s.brand })
		return !hasMask(pattern) && (!hasOwnText(pattern) || !isOneBrands)
	}
	patterns, _ := commonestPatterns(numbers, mostPatterns, usualShare, holdsForAny)
	return patterns
}

// patternsOfBrand adds the masks that put the separators back into a number that was typed without them.
func patternsOfBrand(numbers []spelledNumber) []string {
	general, _ := commonestPatterns(numbers, mostPatterns, rareShare, func(pattern string) bool { return !isAllMasks(pattern) })
	separated := group.Where(numbers, func(s spelledNumber) bool { return s.isSeparated })
	starts, rest := commonestPatterns(separated, mostPatterns, usualShare, func(pattern string) bool { return hasMask(pattern) && hasPlain(pattern) })
	shapes, _ := commonestPatterns(rest, mostShapes, rareShare, isAllMasks)
	general = slices.DeleteFunc(general, func(pattern string) bool { return slices.Contains(starts, pattern) })
	return slices.Concat(general, shapes, starts)
}

// commonestPatterns takes the pattern that gives most of the spellings, then that which gives most of
// the rest, and so on while each gives a share of all. It returns the numbers that are left too.
func commonestPatterns(numbers []spelledNumber, most int, share float64, mayTake func(string) bool) (chosen []string, rest []spelledNumber) {
	fewest := max(fewestSpellings, int(share*float64(len(numbers))))
	for len(chosen) < most {
		counts, places := map[string]int{}, map[string]int{}
		for _, s := range numbers {
			for place, pattern := range s.patterns {
				counts[pattern]++
				places[pattern] = max(places[pattern], place)
			}
		}
		maps.DeleteFunc(counts, func(pattern string, count int) bool { return count < fewest || !mayTake(pattern) })
		if len(counts) == 0 {
			break
		}
		best := slices.MinFunc(slices.Collect(maps.Keys(counts)), func(a, b string) int {
			return cmp.Or(cmp.Compare(counts[b], counts[a]), cmp.Compare(places[a], places[b]), strings.Compare(a, b))
		})
		chosen = append(chosen, best)
		numbers = group.Where(numbers, func(s spelledNumber) bool { return !slices.Contains(s.patterns, best) })
	}
	return chosen, numbers
}

// weigh fills in the evidence, and reports whether the rule has earned its place. Each number is
// asked for as other sellers have it, and as one who leaves out its separators would type it.
func (t *spellingTrial) weigh(without, with *normalize.Normalizer) bool {
	const mostWeighed = 300
	gain, tried := 0, 0
	for i := 0; i < len(t.numbers); i += 1 + len(t.numbers)/mostWeighed {
		s := t.numbers[i]
		best := 0
		for _, asked := range slices.Compact([]string{s.number, plain(s.number)}) {
			change := s.meritIn(with, asked) - s.meritIn(without, asked)
			if gain += change; change > 0 && best == 0 {
				best = change
				t.support(asked + " = " + s.written)
			}
		}
		tried++
	}
	t.Evidence = fmt.Sprintf("it brings %s's own spelling forward for %d of %d matched numbers", t.Supplier, t.Support, tried)
	return t.Support >= fewestSpellings && gain > 0
}

// meritIn is highest where the seller's own spelling comes first, and 0 where it is not among the first few.
func (s spelledNumber) meritIn(table *normalize.Normalizer, asked string) int {
	const firstFew = 3
	spellings, _ := table.Spellings(s.supplier, s.brand, asked)
	if place := slices.Index(spellings, s.written); place >= 0 && place < firstFew {
		return firstFew - place
	}
	return 0
}
