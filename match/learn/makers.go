package learn

import (
	"slices"

	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/normalize"
)

// makers says which proposals and which products are about one maker.
type makers struct {
	// codes has the given rules and every proposed prefix, which cannot contradict each other as aliases can.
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
		if p.Kind == normalize.Prefix {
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
	type shelf struct{ supplier, brand string }
	scopes := map[shelf]normalize.Scope{}
	var p match.Product
	for i := range catalog.Len() {
		catalog.Load(i, &p)
		for _, o := range p.Offers {
			scope, known := scopes[shelf{o.Supplier, o.Brand}]
			if !known {
				scope = m.codes.For(o.Supplier, o.Brand)
				scopes[shelf{o.Supplier, o.Brand}] = scope
			}
			m.file(i, scope.Brand())
			if scope.Brand() != "" {
				continue
			}
			_, coded := scope.CutLineCode(o.MPN)
			for _, brand := range coded {
				m.file(i, m.codes.Brand(brand))
			}
		}
	}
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

// group gives each maker's sure proposals together, and its doubtful ones. A proposal about no maker is alone.
func (m *makers) group(proposals []Proposal) (groups [][]Proposal) {
	type question struct {
		maker    string
		doubtful bool
	}
	places := map[question]int{}
	for _, p := range proposals {
		joined := m.sure
		if p.Doubtful {
			joined = m.possible
		}
		q := question{joined.first(m.codes.Brand(p.Brand)), p.Doubtful}
		if place, known := places[q]; known && q.maker != "" {
			groups[place] = append(groups[place], p)
			continue
		}
		places[q] = len(groups)
		groups = append(groups, []Proposal{p})
	}
	return groups
}
