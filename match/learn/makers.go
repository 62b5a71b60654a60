package learn

import (
	"slices"

	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/internal/rows"
	"github.com/partmatch/partmatch/match/internal/rulekind"
	"github.com/partmatch/partmatch/normalize"
)

// makers says which proposals and which products are about one maker.
type makers struct {
	// codes has the given rules and every proposed code, which cannot contradict each other as aliases can.
	codes *normalize.Normalizer
	// A maker's names are joined by the sure aliases, or by the doubtful ones too.
	sure, possible names
	products       map[string][]int // by possible name
}

// names leads from a brand's key to another of the same maker.
type names map[string]string

func (n names) first(key string) string {
	for n[key] != "" {
		key = n[key]
	}
	return key
}

func (n names) join(a, b string) {
	if a, b := n.first(a), n.first(b); a != b {
		n[a] = b
	}
}

func findMakers(table normalize.Options, proposals []Proposal, catalog *match.Catalog) (*makers, error) {
	table.Rules = slices.Clone(table.Rules)
	for _, p := range proposals {
		if p.Kind != normalize.Alias && (!p.Doubtful || p.Brand != "") {
			table.Rules = append(table.Rules, p.Rule)
		}
	}
	codes, err := normalize.New(table)
	if err != nil {
		return nil, err
	}
	m := &makers{codes: codes, sure: names{}, possible: names{}, products: map[string][]int{}}
	for _, p := range proposals {
		if p.Kind != normalize.Alias {
			continue
		}
		m.possible.join(codes.Brand(p.Text), codes.Brand(p.Brand))
		if !p.Doubtful {
			m.sure.join(codes.Brand(p.Text), codes.Brand(p.Brand))
		}
	}
	m.fileProducts(catalog)
	return m, nil
}

// fileProducts files each product under the brands that its offers state, or that their codes name.
func (m *makers) fileProducts(catalog *match.Catalog) {
	scopeOf := rows.RememberScopes(m.codes)
	var p match.Product
	for i := range catalog.Len() {
		catalog.Load(i, &p)
		for _, o := range p.Offers {
			scope := scopeOf(o.Supplier, o.Brand)
			m.file(i, scope.Brand())
			if scope.Brand() != "" {
				continue
			}
			for _, brand := range possibleBrands(scope, &o) {
				m.file(i, m.codes.Brand(brand))
			}
		}
	}
}

// possibleBrands returns those that the rules might give an offer that states none.
func possibleBrands(scope normalize.Scope, o *match.Offer) []string {
	_, ofSKU := scope.CutCode(rulekind.SKUCode, o.SKU)
	brands := slices.Concat(ofSKU, scope.Habits().CarriedBrands)
	for _, number := range []string{o.MPN, o.SecondMPN, o.SKU} {
		_, before := scope.CutCode(normalize.Prefix, number)
		_, after := scope.CutCode(rulekind.Suffix, number)
		brands = slices.Concat(brands, before, after)
	}
	return brands
}

func (m *makers) file(product int, brandKey string) {
	maker := m.possible.first(brandKey)
	filed := m.products[maker]
	isFiled := len(filed) > 0 && filed[len(filed)-1] == product
	if maker != "" && !isFiled {
		m.products[maker] = append(filed, product)
	}
}

func (m *makers) productsOf(brand string) []int {
	return m.products[m.possible.first(m.codes.Brand(brand))]
}

// group gives each maker's sure proposals together, and its doubtful ones. The sure rules for all
// of a seller's rows are one group, with the makers that need them. Any other proposal is alone.
func (m *makers) group(proposals []Proposal) (groups [][]Proposal) {
	type question struct {
		maker    string
		doubtful bool
	}
	questionOf := func(p Proposal) question {
		if p.Doubtful {
			return question{m.possible.first(m.codes.Brand(p.Brand)), true}
		}
		return question{m.sure.first(m.codes.Brand(p.Brand)), false}
	}
	needsHabit := map[question]bool{}
	for _, p := range proposals {
		needsHabit[questionOf(p)] = needsHabit[questionOf(p)] || p.needsHabit
	}
	places := map[question]int{}
	for _, p := range proposals {
		q := questionOf(p)
		if needsHabit[q] {
			q.maker = ""
		}
		if place, known := places[q]; known && (q.maker != "" || !q.doubtful) {
			groups[place] = append(groups[place], p)
			continue
		}
		places[q] = len(groups)
		groups = append(groups, []Proposal{p})
	}
	return groups
}
