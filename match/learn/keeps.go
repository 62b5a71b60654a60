package learn

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/partmatch/partmatch/match/internal/parallel"
	"github.com/partmatch/partmatch/normalize"
)

// A remanufactured part nearly always has a new one beside it, and costs less. A final X or R is
// just a letter where a brand has many such numbers with no twin, or where the twin is the cheaper.

const (
	minKeepNumbers = 10
	// forEachAgainst is how many numbers must speak for a keep rule for each that speaks against.
	forEachAgainst = 4
	// forEachWorded is the same for rows that say they are remanufactured.
	forEachWorded = 50
	// A price is dearer or cheaper from this ratio. Across sellers it takes farApart.
	priceMargin = 1.1
)

type stem struct{ brand, core string }

type sellersRow struct {
	*row
	seller *seller
}

// A family is a brand's rows with one core number: bare, and by their final letter.
type family struct {
	bare     []sellersRow
	lettered map[byte][]sellersRow
}

type letterTally struct {
	alone, dearer          Proposal
	twins, cheaper, worded int
}

func (m *market) findKeeps(table *normalize.Normalizer) (keeps []Proposal) {
	families, names := m.letteredFamilies(table)
	tallies := map[normalize.Rule]*letterTally{}
	for _, key := range slices.SortedFunc(maps.Keys(families), func(a, b stem) int {
		return cmp.Or(cmp.Compare(a.brand, b.brand), cmp.Compare(a.core, b.core))
	}) {
		for letter, rows := range families[key].lettered {
			rule := normalize.Rule{Kind: normalize.Keep, Text: string(rune(letter)), Brand: names[key.brand]}
			if tallies[rule] == nil {
				tallies[rule] = new(letterTally)
			}
			tallies[rule].count(rows, families[key].bare)
		}
	}
	remanufactures := map[string]int{}
	for rule, tally := range tallies {
		remanufactures[rule.Brand] += tally.cheaper + tally.worded
	}
	for rule, tally := range tallies {
		if p, ok := tally.verdict(rule, remanufactures[rule.Brand]); ok {
			keeps = append(keeps, p)
		}
	}
	return keeps
}

// letteredFamilies also gives a name for each of their brands.
func (m *market) letteredFamilies(table *normalize.Normalizer) (map[stem]*family, map[string]string) {
	const enoughRows = 16 // of one family, to compare prices
	families, names := map[stem]*family{}, map[string]string{}
	cores := map[string]map[string]bool{} // by brand: a small map stays in the processor's cache for a whole shelf
	mayHaveLetter := func(r *row) bool { return !isDigit(r.text[len(r.text)-1]) }
	for _, n := range m.findNumbers(table, mayHaveLetter, func(_ string, _ []byte, letter byte) bool { return letter != 0 }) {
		if cores[n.brand] == nil {
			cores[n.brand] = map[string]bool{}
		}
		if families[n.stem] == nil {
			families[n.stem], cores[n.brand][n.core] = &family{lettered: map[byte][]sellersRow{}}, true
		}
		if rows := families[n.stem].lettered[n.letter]; len(rows) < enoughRows {
			families[n.stem].lettered[n.letter] = append(rows, n.sellersRow)
		}
		if old := names[n.brand]; old == "" || old != n.brandName && (normalize.Brand(old) != n.brand || !looksTyped(old) && looksTyped(n.brandName)) {
			names[n.brand] = n.brandName
		}
	}
	isBareTwin := func(brand string, core []byte, letter byte) bool { return letter == 0 && cores[brand][string(core)] }
	for _, n := range m.findNumbers(table, func(*row) bool { return true }, isBareTwin) {
		if f := families[n.stem]; len(f.bare) < enoughRows {
			f.bare = append(f.bare, n.sellersRow)
		}
	}
	return families, names
}

type namedScope struct {
	normalize.Scope
	name string
}

// A foundNumber is a row that has a brand under the rules, with its final marker letter.
type foundNumber struct {
	sellersRow
	stem
	brandName string
	letter    byte
}

// findNumbers reads the rows that are worth it, and returns those that are wanted in the order of the shelves.
func (m *market) findNumbers(table *normalize.Normalizer, isWorthReading func(*row) bool, isWanted func(brand string, core []byte, letter byte) bool) []foundNumber {
	var shelves []*shelf
	for _, s := range m.sellers {
		shelves = append(shelves, s.shelves...)
	}
	found := make([][]foundNumber, len(shelves))
	parallel.Each(len(shelves), func(i int) {
		var core []byte
		shelves[i].eachBranded(table, func(r sellersRow, brand *namedScope) {
			if !isWorthReading(r.row) {
				return
			}
			var marker normalize.Marker
			core, marker = brand.AppendForm(core[:0], r.text, normalize.IgnorePrefix)
			if isWanted(brand.Brand(), core, marker.Letter) {
				found[i] = append(found[i], foundNumber{r, stem{brand.Brand(), string(core)}, brand.name, marker.Letter})
			}
		})
	})
	return slices.Concat(found...)
}

// eachBranded visits the rows that state a brand, or whose code names just one under a table.
func (s *shelf) eachBranded(table *normalize.Normalizer, visit func(r sellersRow, brand *namedScope)) {
	byCode := map[string]*namedScope{}
	stated := &namedScope{table.For(s.seller.name, s.name), s.name}
	for i := range s.rows {
		r := sellersRow{&s.rows[i], s.seller}
		if s.brand != "" {
			visit(r, stated)
		} else if _, names := stated.CutCode(normalize.Prefix, r.text); len(names) == 1 {
			if byCode[names[0]] == nil {
				byCode[names[0]] = &namedScope{table.For(s.seller.name, names[0]), names[0]}
			}
			visit(r, byCode[names[0]])
		}
	}
}

// count weighs one number with the letter against its bare twins.
func (t *letterTally) count(lettered, bare []sellersRow) {
	example := lettered[0].text
	switch {
	case slices.ContainsFunc(slices.Concat(lettered, bare), func(r sellersRow) bool { return r.saysReman }):
		t.worded++
	case len(bare) == 0:
		t.alone.support(example)
	default:
		switch compareTwinPrices(lettered, bare) {
		case 1:
			t.dearer.support(example)
		case -1:
			t.cheaper++
		default:
			t.twins++
		}
	}
}

// compareTwinPrices gives 1 if the lettered part is plainly dearer, -1 if cheaper, and else 0.
func compareTwinPrices(lettered, bare []sellersRow) int {
	across := 0
	for _, l := range lettered {
		for _, b := range bare {
			if l.price == 0 || b.price == 0 || l.currency != b.currency {
				continue
			}
			if l.seller == b.seller {
				return compareBy(priceMargin, l.price, b.price)
			}
			across = cmp.Or(across, compareBy(farApart, l.price, b.price))
		}
	}
	return across
}

func compareBy(margin, a, b float32) int {
	switch {
	case a >= margin*b:
		return 1
	case b >= margin*a:
		return -1
	}
	return 0
}

// verdict takes how many of the brand's numbers, with any letter, do look remanufactured.
func (t *letterTally) verdict(rule normalize.Rule, remanufactured int) (p Proposal, ok bool) {
	alone, dearer := t.alone.Support, t.dearer.Support
	p = Proposal{Rule: rule, Support: alone + dearer, Examples: slices.Concat(t.dearer.Examples, t.alone.Examples)}
	p.Examples = p.Examples[:min(len(p.Examples), maxExamples)]
	p.Evidence = fmt.Sprintf("of the numbers that end in %s, %d have no twin without it, %d cost more than their twin, %d less, and %d say remanufactured",
		rule.Text, alone, dearer, t.cheaper, t.worded)
	if t.twins > 0 {
		p.Evidence += fmt.Sprintf("; prices say nothing of %d more twins", t.twins)
	}
	fewTwins := alone >= minKeepNumbers && p.Support >= forEachAgainst*(t.twins+t.cheaper)
	byPrice := dearer > 0 && dearer >= forEachAgainst*remanufactured && forEachAgainst*p.Support >= t.twins
	sure := (fewTwins || byPrice) && p.Support >= forEachWorded*t.worded
	p.Doubtful = !sure
	if sure && dearer+t.twins+t.cheaper == 0 {
		p.doubt("with no twin, none of them is taken for remanufactured anyway")
	}
	return p, sure || dearer > 2*remanufactured
}
