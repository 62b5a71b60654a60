package columns

import (
	"cmp"
	"slices"
	"strings"
)

// markTwins lets the first of two columns with one header stand for both. A column that the settings name is nobody's twin.
func (p *planner) markTwins(m *mapping) {
	firstNamed := map[string]*column{}
	for _, c := range p.columns {
		name := strings.ToLower(c.text)
		first, isRepeat := firstNamed[name]
		if !isRepeat || name == "" || slices.Contains(p.usual[GTIN], c.index) {
			firstNamed[name] = c
			continue
		}
		c.isTwin = !slices.ContainsFunc(m.fields[:], func(given []int) bool { return slices.Contains(given, c.index) })
		p.taken[c.index] = c.isTwin
		for i := range first.cells {
			if first.cells[i].text == "" {
				first.cells[i] = c.cells[i]
			}
		}
		first.count()
	}
}

func (p *planner) findTwins() {
	for f := range FieldCount {
		first := p.column(f)
		if first == nil || f == GTIN || first.text == "" || positionIn(p.settings.Columns[f]) > 0 {
			continue
		}
		for _, other := range p.columns[first.index+1:] {
			if strings.EqualFold(other.text, first.text) && (other.isTwin || f == Brand) {
				p.Twins = append(p.Twins, Twin{f, first.index, other.index})
			}
		}
	}
}

// repeats returns the pairs of neighbouring rows that have one SKU.
func (p *planner) repeats() (pairs [][2]int) {
	key := cmp.Or(p.column(SKU), p.column(MPN), p.column(GTIN))
	if key == nil {
		return nil
	}
	last := map[string]int{}
	for i, cell := range key.cells {
		name := cell.text
		if brand := p.column(Brand); brand != nil {
			name += "\n" + brand.cells[i].text
		}
		if before, ok := last[name]; ok && cell.text != "" && cell.kind&isBlank == 0 {
			pairs = append(pairs, [2]int{before, i})
		}
		last[name] = i
	}
	return pairs
}

func (c *column) differs(pair [2]int) bool { return c.cells[pair[0]].text != c.cells[pair[1]].text }

// valueColumns returns those that say what an offer costs and how many there are.
func (p *planner) valueColumns() (values []*column) {
	for _, f := range []Field{Cost, List, Currency, Stock} {
		if c := p.column(f); c != nil {
			values = append(values, c)
		}
	}
	return values
}

// conflicts returns the repeats that differ in their values.
func (p *planner) conflicts() [][2]int {
	values := p.valueColumns()
	return slices.DeleteFunc(p.repeats(), func(pair [2]int) bool {
		return !slices.ContainsFunc(values, func(c *column) bool { return c.differs(pair) })
	})
}

// checkRepeats notices a table with a row for each country or customer, of which only one for each SKU would be kept.
func (p *planner) checkRepeats() {
	const tellingShare = 5 // one row in this many
	values, pairs := p.valueColumns(), p.conflicts()
	if p.Has(Break, Warehouse) || len(pairs) == 0 || tellingShare*len(pairs) < len(p.offers) {
		return
	}
	// The column with fewest values is the likeliest to say what a row is for.
	candidates := slices.DeleteFunc(slices.Clone(p.columns), func(c *column) bool {
		return slices.Contains(values, c) && c != p.column(Currency) || c.mostly(isPriced)
	})
	slices.SortStableFunc(candidates, func(a, b *column) int {
		return cmp.Or(trueLast(p.taken[a.index], p.taken[b.index]), a.distinct-b.distinct)
	})
	var telling []*column
	for _, c := range candidates {
		left := slices.DeleteFunc(slices.Clone(pairs), c.differs)
		if tellingShare*(len(pairs)-len(left)) >= len(pairs) && len(pairs) > 0 {
			telling, pairs = append(telling, c), left
		}
	}
	p.doubt(Repeated, SKU, telling...)
}

func trueLast(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return 1
	}
	return -1
}
