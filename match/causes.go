package match

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/partmatch/partmatch/match/internal/because"
	"github.com/partmatch/partmatch/match/internal/keys"
	"github.com/partmatch/partmatch/match/internal/parallel"
	"github.com/partmatch/partmatch/match/internal/review"
	"github.com/partmatch/partmatch/normalize"
)

// A Cause is what several queued pairs have in common, which makes them one question.
type Cause struct {
	Question string
	// Rules would merge the pairs. There are none where no rule could, and Question says what would.
	Rules []normalize.Rule
	Pairs []Candidate // in the order of the queue
}

// minCausePairs is how many pairs it takes for their likeness to be no accident.
const minCausePairs = 3

// GroupByCause sorts a queue from [Catalog.Review] into causes, largest first, and the other pairs.
func (c *Catalog) GroupByCause(queue []Candidate) (causes []Cause, single []Candidate) {
	type group struct {
		Cause
		places []int
	}
	var groups []*group
	byKey := map[string]*group{}
	found := make([]Cause, len(queue))
	parallel.Each(len(queue), func(place int) { found[place] = c.causeOf(queue[place]) })
	for place, pair := range queue {
		cause := found[place]
		if cause.Question == "" {
			continue
		}
		key := string(keys.AppendLettersAndDigits(nil, cause.Question))
		if byKey[key] == nil {
			byKey[key] = &group{Cause: cause}
			groups = append(groups, byKey[key])
		}
		g := byKey[key]
		g.Pairs, g.places = append(g.Pairs, pair), append(g.places, place)
	}
	grouped := make([]bool, len(queue))
	for _, g := range groups {
		if len(g.Pairs) >= minCausePairs {
			causes = append(causes, g.Cause)
			for _, place := range g.places {
				grouped[place] = true
			}
		}
	}
	slices.SortStableFunc(causes, func(a, b Cause) int { return cmp.Compare(len(b.Pairs), len(a.Pairs)) })
	for place, pair := range queue {
		if !grouped[place] {
			single = append(single, pair)
		}
	}
	return causes, single
}

// A spelling is how one offer names its part.
type spelling struct {
	supplier, brand, brandKey string
	lead                      string // what the rules take off already
	written                   string // the rest
	plain                     string // its letters and digits
}

func (c *Catalog) spellingOf(i uint32) spelling {
	row := c.batch.Matched(i)
	identity := row.Identity()
	number := row.Cell().Number
	rest, _ := identity.Scope.CutCode(normalize.Prefix, number)
	return spelling{
		supplier: row.Supplier, brand: identity.Brand, brandKey: identity.Scope.Brand(),
		lead: strings.TrimSuffix(number, rest), written: rest, plain: string(keys.AppendLettersAndDigits(nil, rest)),
	}
}

// start returns the number as written, up to so many bytes of its letters and digits.
func (s spelling) start(length int) string {
	for i := range s.written {
		if len(keys.AppendLettersAndDigits(nil, s.written[:i])) >= length {
			return s.lead + s.written[:i]
		}
	}
	return s.lead + s.written
}

func (s spelling) codeRule(length int, brand string) normalize.Rule {
	return normalize.Rule{Kind: normalize.Prefix, Text: strings.ToUpper(s.start(length)), Brand: brand, Supplier: s.supplier}
}

func (s spelling) brandText() string {
	if normalize.IsUnnamedLine(s.brandKey) {
		return fmt.Sprintf("what %s codes %s", s.supplier, strings.TrimSpace(s.lead))
	}
	return s.brand
}

// causeOf is blank for a pair that has none.
func (c *Catalog) causeOf(pair Candidate) Cause {
	i, okA := c.find(pair.A)
	j, okB := c.find(pair.B)
	if !okA || !okB || !slices.Contains([]Reason{because.BrandsDiffer, because.ShortAffix, because.NumberInTitle, because.NearMiss, because.SimilarTitles, because.BarcodeOnly}, pair.Reason) {
		return Cause{}
	}
	if c.batch.Row(i).MPN() == "" && c.batch.Row(j).MPN() == "" { // no rule applies to a title
		return Cause{}
	}
	a, b := c.spellingOf(i), c.spellingOf(j)
	if cmp.Or(len(a.plain)-len(b.plain), len(b.brandKey)-len(a.brandKey)) < 0 {
		a, b = b, a // a has the longer number, or else the lesser brand
	}
	sameNumber := pair.Reason == because.BrandsDiffer
	twoBrands := a.brandKey != "" && b.brandKey != "" && a.brandKey != b.brandKey
	switch {
	case twoBrands && (sameNumber || pair.Reason == because.BarcodeOnly):
		return aliasCause(a, b)
	case len(b.plain) < review.MinStem:
		return Cause{}
	case sameNumber && a.brandKey == "" && b.brandKey == "":
		return sharedCodeCause(a, b)
	case sameNumber:
		if a.brandKey != "" {
			a, b = b, a
		}
		return Cause{Question: fmt.Sprintf("%s states no brand: are these %s? The brand or brandless setting would merge them", a.supplier, b.brandText())}
	case twoBrands && a.brandKey[0] != b.brandKey[0]: // too much would have to be wrong at once
		return Cause{}
	case len(a.plain) > len(b.plain) && strings.HasSuffix(a.plain, b.plain) && b.brandKey != "":
		rule := a.codeRule(len(a.plain)-len(b.plain), b.brand)
		cause := Cause{Question: fmt.Sprintf("is %s the code for %s at %s?", rule.Text, b.brandText(), a.supplier), Rules: []normalize.Rule{rule}}
		if twoBrands {
			alias := aliasCause(a, b)
			cause.Question, cause.Rules = cause.Question+" And "+alias.Question, append(cause.Rules, alias.Rules...)
		}
		return cause
	}
	return Cause{}
}

func aliasCause(a, b spelling) Cause {
	if b.brandKey < a.brandKey || normalize.IsUnnamedLine(b.brandKey) {
		a, b = b, a
	}
	return Cause{
		Question: fmt.Sprintf("is %s the same brand as %s?", a.brandText(), b.brandText()),
		Rules:    []normalize.Rule{{Kind: normalize.Alias, Text: a.brand, Brand: b.brand}},
	}
}

// sharedCodeCause is for two suppliers who state no brand and write a number alike.
func sharedCodeCause(a, b spelling) Cause {
	const usualCode = 3
	if b.supplier < a.supplier {
		a, b = b, a
	}
	if len(a.plain) < usualCode+review.MinStem || strings.IndexFunc(a.plain[:usualCode], unicode.IsLetter) < 0 {
		return Cause{Question: fmt.Sprintf("%s and %s state no brand: are equal numbers one part? The brandless setting would merge them", a.supplier, b.supplier)}
	}
	code := strings.ToUpper(a.start(usualCode))
	line := normalize.UnnamedLine(code)
	return Cause{
		Question: fmt.Sprintf("is %s one maker's code at both %s and %s?", code, a.supplier, b.supplier),
		Rules:    []normalize.Rule{a.codeRule(usualCode, line), b.codeRule(usualCode, line)},
	}
}
