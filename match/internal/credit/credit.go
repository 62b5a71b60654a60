// Package credit tells which rules of a table two offers needed to become one product.
package credit

import (
	"slices"
	"strings"

	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/internal/because"
	"github.com/partmatch/partmatch/match/internal/keys"
	"github.com/partmatch/partmatch/match/internal/rowplace"
	"github.com/partmatch/partmatch/match/internal/rows"
	"github.com/partmatch/partmatch/match/internal/rulekind"
	"github.com/partmatch/partmatch/normalize"
)

// A Table is rules, filed by what they apply to.
type Table struct {
	scope func(supplier, brand string) normalize.Scope
	rules []normalize.Rule
	filed map[entry][]int
}

type entry struct {
	kind           normalize.Kind
	supplier, text string
}

// NewTable takes some of the rules from which n was made.
func NewTable(n *normalize.Normalizer, rules []normalize.Rule) *Table {
	t := &Table{scope: rows.RememberScopes(n), rules: rules, filed: map[entry][]int{}}
	for i, r := range rules {
		e := entry{r.Kind, r.Supplier, plain(r.Text)}
		if r.Kind == normalize.Alias {
			e.text = normalize.Brand(r.Text)
		}
		t.filed[e] = append(t.filed[e], i)
	}
	return t
}

func plain(text string) string { return string(keys.AppendLettersAndDigits(nil, text)) }

// Needed returns the indexes of the rules behind a pair of offers in one product, each once.
func (t *Table) Needed(a, b *match.Offer) []int {
	readA, readB := t.read(a), t.read(b)
	needed := slices.Concat(t.neededBy(a, b, readA, readB), t.neededBy(b, a, readB, readA))
	slices.Sort(needed)
	return slices.Compact(needed)
}

func (t *Table) neededBy(o, partner *match.Offer, own, others reading) (needed []int) {
	add := func(kind normalize.Kind, text string) {
		for _, i := range t.filed[entry{kind, o.Supplier, plain(text)}] {
			if t.namesBrandOfBoth(t.rules[i], own, others) {
				needed = append(needed, i)
			}
		}
	}
	if name := normalize.Brand(o.Brand); name != normalize.Brand(partner.Brand) {
		needed = slices.Concat(t.filed[entry{normalize.Alias, "", name}], t.filed[entry{normalize.Alias, o.Supplier, name}])
	}
	if !own.statesBrand || plain(own.text) != plain(others.text) {
		add(normalize.Prefix, own.prefix)
		add(rulekind.Suffix, own.suffix)
	}
	if own.brandIsInSKU || own.place == rowplace.InSKU {
		add(rulekind.SKUCode, own.skuCode)
	}
	if own.place != rowplace.InNumber {
		add(rulekind.AlsoIn, own.place.String())
		if !own.statesNumber {
			add(rulekind.NumberIn, own.place.String())
		}
	}
	switch {
	case o.Reason == because.BarcodeInSKU && len(o.GTINs) == 0:
		add(rulekind.BarcodeIn, rowplace.InSKU.String())
	case own.statesBrand || own.brandIsInSKU:
	case o.Inferred.Brand != "" && o.Reason != because.SameNumberInCell:
		add(rulekind.BrandIn, rowplace.InTitle.String())
	case len(own.brands) == 0:
		add(rulekind.BrandIn, rowplace.InNumber.String())
	}
	return needed
}

// namesBrandOfBoth picks, of the rules for one code, that of the product's brand.
func (t *Table) namesBrandOfBoth(r normalize.Rule, own, others reading) bool {
	brand := t.scope(r.Supplier, r.Brand).Brand()
	mayHave := func(x reading) bool { return len(x.brands) == 0 || slices.Contains(x.brands, brand) }
	return brand == "" || mayHave(own) && mayHave(others)
}

// A reading is what the rules made of an offer.
type reading struct {
	place                     rowplace.Place
	text                      string // of its number, before anything came off
	prefix, suffix, skuCode   string
	brands                    []string // keys; several for a shared code
	statesBrand, statesNumber bool
	brandIsInSKU              bool
}

func (t *Table) read(o *match.Offer) reading {
	scope := t.scope(o.Supplier, o.Brand)
	r := reading{statesBrand: scope.Brand() != "", statesNumber: !scope.Number(o.MPN).IsZero()}
	r.place, r.text = placeOfNumber(o)
	rest, named := scope.CutCode(normalize.Prefix, r.text)
	r.prefix = strings.TrimSuffix(r.text, rest)
	rest, ofSuffix := scope.CutCode(rulekind.Suffix, r.text)
	r.suffix = strings.TrimPrefix(r.text, rest)
	rest, ofSKU := scope.CutCode(rulekind.SKUCode, o.SKU)
	r.skuCode = strings.TrimSuffix(o.SKU, rest)
	if len(named) == 0 {
		named = ofSuffix
	}
	switch {
	case r.statesBrand:
		named = []string{o.Brand}
	case len(named) == 0 && len(ofSKU) > 0:
		named, r.brandIsInSKU = ofSKU, true
	case len(named) == 0 && o.Inferred.Brand != "":
		named = []string{o.Inferred.Brand}
	}
	for _, name := range named {
		r.brands = append(r.brands, t.scope(o.Supplier, name).Brand())
	}
	return r
}

func placeOfNumber(o *match.Offer) (rowplace.Place, string) {
	found := o.Inferred.MPN
	isInTitle := o.Reason == because.SameNumberInTitle && strings.Contains(o.Title, found)
	switch {
	case found == "", strings.Contains(o.MPN, found):
		return rowplace.InNumber, o.MPN
	case strings.Contains(o.SecondMPN, found):
		return rowplace.InSecondMPN, o.SecondMPN
	case strings.Contains(o.SKU, found) && !isInTitle:
		return rowplace.InSKU, o.SKU
	}
	return rowplace.InTitle, o.Inferred.MPN
}
