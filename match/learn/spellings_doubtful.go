package learn

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/partmatch/partmatch/match/internal/group"
	"github.com/partmatch/partmatch/match/internal/rulekind"
	"github.com/partmatch/partmatch/match/internal/rules"
	"github.com/partmatch/partmatch/normalize"
)

// A code that is too doubtful to merge by is still worth asking with: a wrong guess costs one request,
// and what comes back is not merged. So it goes into a Spelling rule, which applies though it is doubtful too.

func proposeCodesInDoubt(book *ruleBook, table *normalize.Normalizer, proposals []Proposal) {
	inForce := table.Options().Rules
	known := knownCodes{table, group.Where(inForce, isLineCode)}
	for _, p := range proposals {
		if !p.Doubtful {
			continue
		}
		for _, code := range known.gainedBy(p.Rule) {
			hasCode := slices.ContainsFunc(known.of(code.Brand), func(r normalize.Rule) bool { return r.Supplier == code.Supplier })
			if hasCode || !rules.IsNamed(table.Brand(code.Brand)) || strings.ContainsAny(code.Text, "{|}") {
				continue
			}
			text := strings.ReplaceAll(patternWithCode(code.Supplier, inForce), "{CODE}", code.Text)
			book.add(Proposal{
				Rule:    normalize.Rule{Kind: rulekind.Spelling, Text: text, Brand: code.Brand, Supplier: code.Supplier},
				Support: p.Support, Examples: p.Examples, Doubtful: true,
				Evidence: fmt.Sprintf("it is worth asking for, though it is doubtful that %s", p.Describe()),
			})
		}
	}
}

// knownCodes are a table's line codes.
type knownCodes struct {
	table *normalize.Normalizer
	all   []normalize.Rule
}

func (k knownCodes) of(brand string) []normalize.Rule {
	key := k.table.Brand(brand)
	return group.Where(k.all, func(r normalize.Rule) bool { return k.table.Brand(r.Brand) == key })
}

// gainedBy returns the line codes that a brand would gain, were a rule accepted.
func (k knownCodes) gainedBy(r normalize.Rule) (codes []normalize.Rule) {
	gain := func(brand, from string) {
		for _, code := range k.of(from) {
			code.Brand = brand
			codes = append(codes, code)
		}
	}
	switch {
	case r.Kind == normalize.Alias:
		gain(r.Text, r.Brand)
		gain(r.Brand, r.Text)
	case isLineCode(r):
		codes = append(codes, r)
		// The code may be that of a line which nobody names, and which other sellers have codes for.
		for _, known := range k.all {
			if known.Supplier == r.Supplier && known.Text == r.Text && !rules.IsNamed(k.table.Brand(known.Brand)) {
				gain(r.Brand, known.Brand)
			}
		}
	}
	return codes
}

func isLineCode(r normalize.Rule) bool {
	return r.Kind == normalize.Prefix && r.Supplier != "" && r.Brand != ""
}

// patternWithCode returns the way in which a seller usually puts a code before a number.
func patternWithCode(supplier string, table []normalize.Rule) string {
	var usual string
	for _, r := range table {
		if r.Kind == rulekind.Spelling && r.Supplier == supplier && r.Brand == "" && strings.HasPrefix(r.Text, "{CODE}") {
			usual, _, _ = strings.Cut(r.Text, " | ")
		}
	}
	return cmp.Or(usual, "{CODE}{NUMBER}")
}
