package normalize

import (
	"cmp"
	"slices"
	"strings"
)

const (
	// mostSpellings keeps the list short, since each spelling may cost a request.
	mostSpellings = 8
	// mostGuessedCodes is how many brands' codes are tried for a number whose brand is not known.
	mostGuessedCodes = 3
)

// usualPatterns are how sellers most often write, where no Spelling rule says otherwise.
var usualPatterns, _ = parsePatterns(
	"{Code}{NUMBER} | {Code}{PLAIN} | {Code}-{NUMBER} | {NUMBER}-{Code} | {NUMBER}{Code} | {Number} | {NUMBER} | {PLAIN}")

// Spellings returns the ways in which a supplier is likely to write a maker's number, the likeliest
// first. Send them to a source that finds only what is spelled its own way. There are at most eight,
// and the number as it was given is always one of them. Text that is no number has none.
//
// They come from the supplier's codes for the brand, and from its spelling rules, which learning finds.
//
// isWhole is false if the supplier may well have the part under a code that is not in the list.
// That is so where it has a code for each brand, and this brand is blank or has no known code.
func (n *Normalizer) Spellings(supplier, brand, number string) (spellings []string, isWhole bool) {
	scope := n.For(supplier, brand)
	given := strings.TrimSpace(number)
	if scope.AsWritten().Number(given).IsZero() {
		return nil, true
	}
	number, shorter := n.orStandard().readAsked(scope, given)
	var s speller
	s.codes, isWhole = scope.codesToTry()
	if scope.Brand() != "" && len(scope.seller().patterns(scope.Brand())) > 0 {
		isWhole = true // a rule says how this very brand is written
	}

	patterns := scope.patternsFor(number)
	if len(patterns) == 0 && s.codes.mayBeInNumber(number) {
		s.add(number)
	}
	patterns = slices.Concat(patterns, usualPatterns)
	first := slices.IndexFunc(patterns, s.takesAnyNumber)
	likeliest := patterns[first]
	for i, p := range patterns {
		s.write(p, number)
		if i == first {
			for _, rest := range shorter {
				s.write(likeliest, rest)
			}
		}
	}

	// Last come the number without its marks, and without its zeros and prefix.
	core, marker := scope.AsWritten().AppendForm(nil, number, IgnorePrefix)
	s.write(likeliest, lettersAndDigits(number))
	s.write(likeliest, string(core)+marker.String())
	return s.shortList(given), isWhole
}

// readAsked takes a label or the brand off a number. What is joined to the number may be the maker's
// own, as in EVO-3050, so shorter has the number without that: the brand, or some supplier's code for it.
func (n *Normalizer) readAsked(scope Scope, given string) (number string, shorter []string) {
	number = given
	if rest := scope.cutLead(given); strings.ContainsAny(strings.TrimSuffix(given, rest), " #:") {
		number = rest
	}
	shorter = []string{scope.cutLead(number)}
	for _, codes := range n.lineCodes {
		if code, rest := codes.cut(number, scope.Brand()); code != nil && slices.Contains(code.brands, scope.Brand()) {
			shorter = append(shorter, rest)
		}
	}
	slices.Sort(shorter)
	return number, shorter
}

// patternsFor returns the supplier's patterns for the brand, and then those for any.
func (s Scope) patternsFor(number string) []pattern {
	patterns := s.seller().patterns("")
	if s.brand != "" {
		patterns = slices.Concat(s.seller().patterns(s.brand), patterns)
	}
	if strings.ContainsFunc(number, isSeparator) {
		return patterns
	}
	// Only a mask can put back the separators that this number may have lost.
	isMasked := func(p pattern) bool { return p.has(maskPiece) }
	unmasked := slices.DeleteFunc(slices.Clone(patterns), isMasked)
	masked := slices.DeleteFunc(slices.Clone(patterns), func(p pattern) bool { return !isMasked(p) })
	return append(masked, unmasked...)
}

// patterns returns those of the Spelling rules with a brand's key, or with none.
func (seller *sellerRules) patterns(brand string) []pattern {
	if seller == nil {
		return nil
	}
	return seller.spellings[brand]
}

// addSpellings takes canonical rules. It sorts them, since the order of rules must not matter.
func (n *Normalizer) addSpellings(rules []Rule) {
	slices.SortFunc(rules, func(a, b Rule) int {
		return cmp.Or(strings.Compare(a.Text, b.Text), strings.Compare(a.Supplier, b.Supplier), strings.Compare(a.Brand, b.Brand))
	})
	for _, r := range slices.Compact(rules) {
		seller := n.sellerNamed(r.Supplier)
		if seller.spellings == nil {
			seller.spellings = map[string][]pattern{}
		}
		patterns, _ := parsePatterns(r.Text) // it has been checked
		seller.spellings[r.Brand] = append(seller.spellings[r.Brand], patterns...)
	}
}

// codes are a supplier's, as its rules spell them, for before a number and after it.
type codes struct{ first, last []string }

// mayBeInNumber is true of EVO-3050 beside the code EVO, which the supplier is unlikely to write twice.
func (c codes) mayBeInNumber(number string) bool {
	plain := string(appendFormat(nil, number))
	return slices.ContainsFunc(c.first, func(code string) bool { return strings.HasPrefix(plain, string(appendFormat(nil, code))) })
}

// codesToTry returns the supplier's codes for the brand. With no brand, those are all its codes, if they are few.
func (s Scope) codesToTry() (found codes, areAll bool) {
	var suffixes, skuCodes *lineCodes
	if s.seller() != nil {
		suffixes, skuCodes = &s.seller().suffixes, &s.seller().skuCodes
	}
	// The codes of SKUs count where a Spelling rule shows them to be in the numbers too.
	before := s.codes()
	if before.count() == 0 && slices.ContainsFunc(s.patternsFor(""), func(p pattern) bool { return p.has(codePiece) }) {
		before = skuCodes
	}
	forBrands := before.count() + suffixes.count() - len(before.forAnyBrand()) - len(suffixes.forAnyBrand())
	if s.brand != "" || forBrands <= mostGuessedCodes {
		found = codes{before.forBrand(s.brand), suffixes.forBrand(s.brand)}
	}
	areAll = forBrands == 0 || len(found.first)+len(found.last) > 0
	found.first = append(found.first, before.forAnyBrand()...)
	found.last = append(found.last, suffixes.forAnyBrand()...)
	return found, areAll
}

// A speller collects the spellings of one number, each once.
type speller struct {
	codes     codes
	spellings []string
}

func (s *speller) add(spelling string) {
	if !slices.Contains(s.spellings, spelling) {
		s.spellings = append(s.spellings, spelling)
	}
}

func (s *speller) write(p pattern, number string) {
	for _, code := range s.codesFor(p) {
		if spelling, fits := p.write(code, number); fits {
			s.add(spelling)
		}
	}
}

// codesFor gives a pattern that has no code one blank.
func (s *speller) codesFor(p pattern) []string {
	switch {
	case p.hasCodeLast():
		return s.codes.last
	case p.has(codePiece):
		return s.codes.first
	}
	return []string{""}
}

func (s *speller) takesAnyNumber(p pattern) bool { return !p.has(maskPiece) && len(s.codesFor(p)) > 0 }

// shortList keeps a place for the number as it was given.
func (s *speller) shortList(given string) []string {
	s.add(given)
	if len(s.spellings) <= mostSpellings {
		return s.spellings
	}
	last := max(slices.Index(s.spellings, given), mostSpellings-1)
	return append(s.spellings[:mostSpellings-1], s.spellings[last])
}
