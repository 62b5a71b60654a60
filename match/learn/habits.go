package learn

import (
	"fmt"
	"strings"

	"github.com/partmatch/partmatch/match/internal/rowplace"
	"github.com/partmatch/partmatch/match/internal/rulekind"
	"github.com/partmatch/partmatch/normalize"
)

// A habit is a rule that may hold for all of a seller's rows. Each seller is tried for each.
type habit uint8

const (
	numberInSecond habit = iota
	numberInSKU
	numberInTitle
	alsoInSecond
	alsoInSKU
	alsoInTitle
	brandInItsTitle
	brandByNumber
	barcodeInSKU
	hasLabel
	hasTail
	habitCount
)

var habitRules = [habitCount]struct {
	kind  normalize.Kind
	place rowplace.Place
	// what finishes "12 of depot's …".
	what string
}{
	numberInSecond:  {rulekind.NumberIn, rowplace.InSecondMPN, "numbers in a second column"},
	numberInSKU:     {rulekind.NumberIn, rowplace.InSKU, "SKUs"},
	numberInTitle:   {rulekind.NumberIn, rowplace.InTitle, "numbers in titles"},
	alsoInSecond:    {rulekind.AlsoIn, rowplace.InSecondMPN, "numbers in a second column"},
	alsoInSKU:       {rulekind.AlsoIn, rowplace.InSKU, "SKUs"},
	alsoInTitle:     {rulekind.AlsoIn, rowplace.InTitle, "numbers in titles"},
	brandInItsTitle: {rulekind.BrandIn, rowplace.InTitle, "numbers, under a brand that the title names,"},
	brandByNumber:   {rulekind.BrandIn, rowplace.InNumber, "distinctive numbers with no brand"},
	barcodeInSKU:    {rulekind.BarcodeIn, rowplace.InSKU, "SKUs that are barcodes"},
	hasLabel:        {kind: normalize.Prefix},
	hasTail:         {kind: rulekind.Suffix},
}

// habits is a set of them.
type habits uint16

func (h habit) set() habits { return 1 << h }

func (s habits) has(h habit) bool { return s&h.set() != 0 }

// habitOf is for a kind and place that some habit has.
func habitOf(kind normalize.Kind, place rowplace.Place) habit {
	for h, r := range habitRules {
		if r.kind == kind && r.place == place {
			return habit(h)
		}
	}
	panic(fmt.Sprint("no habit is ", kind, " in ", place))
}

// rule is false for a label or tail that the seller lacks, or that matching takes off with no rule.
func (h habit) rule(s *seller) (normalize.Rule, bool) {
	const anyNumber = "4711"
	rule := normalize.Rule{Kind: habitRules[h].kind, Text: habitRules[h].place.String(), Supplier: s.name}
	switch h {
	case hasLabel:
		rule.Text = strings.TrimSpace(s.label)
		return rule, normalize.Scope{}.ReadCell(s.label+anyNumber).Number != anyNumber
	case hasTail:
		rule.Text = s.tail
		return rule, s.tail != ""
	}
	return rule, true
}

func (h habit) describe(s *seller) string {
	if rule, _ := h.rule(s); habitRules[h].what == "" {
		return fmt.Sprintf("%s's numbers, less %q,", s.name, rule.Text)
	}
	return s.name + "'s " + habitRules[h].what
}
