package match

import (
	"cmp"
	"slices"
	"sync"
)

// assemble turns the forest into products, in the order of their first rows.
func (m *matcher) assemble() {
	m.barcodes, m.families = nil, nil
	m.dealRows(m.numberProducts())
	m.tiers = make([]Tier, m.Len())
	m.stats.Products = m.Len()
	var mu sync.Mutex
	inStretches(m.Len(), func(from, to int) {
		var counts Stats
		for p := from; p < to; p++ {
			rows := m.rowsOf(uint32(p))
			if len(rows) > 1 {
				m.markUnsizedCases(rows)
				if m.tiers[p] = m.tierOf(rows); m.tiers[p] != None && m.writtenDifferently(rows) {
					counts.Normalized++
				}
			}
			if counts.ByTier[m.tiers[p]]++; m.rows[rows[0]].condition == isReman {
				counts.Reman++
			}
		}
		mu.Lock()
		defer mu.Unlock()
		m.stats.Normalized, m.stats.Reman = m.stats.Normalized+counts.Normalized, m.stats.Reman+counts.Reman
		for tier, n := range counts.ByTier {
			m.stats.ByTier[tier] += n
		}
	})
}

// numberProducts fills productOf, and uses up the forest. It makes many passes that each do one
// thing, since cache misses overlap only in a loop with no branch to guess.
func (m *matcher) numberProducts() (products uint32) {
	label, spare := make([]uint32, len(m.rows)), m.forest
	relabel := func(from, to int) {
		for i := from; i < to; i++ {
			label[i] = spare[label[i]]
		}
	}
	inStretches(len(label), func(from, to int) {
		copy(label[from:to], m.forest[from:to])
		relabel(from, to)
		for i := from; i < to; i++ {
			label[i] = m.forest.root(label[i])
		}
	})
	for i, root := range slices.Backward(label) {
		spare[root] = uint32(i)
	}
	inStretches(len(label), relabel) // from the root to the first row
	for i, first := range label {
		if spare[i] = products; first == uint32(i) {
			products++
		}
	}
	inStretches(len(label), relabel) // from the first row to its number
	m.productOf = label
	return products
}

// dealRows fills members and starts, by a counting sort.
func (m *matcher) dealRows(products uint32) {
	starts := make([]uint32, products+2)
	for _, p := range m.productOf {
		starts[p+2]++
	}
	for p := 2; p < len(starts); p++ {
		starts[p] += starts[p-1]
	}
	m.members = m.forest // its memory is free now
	// A lot's places are all found before any is written to, so that the cache misses overlap.
	var places [256]uint32
	for from := 0; from < len(m.productOf); from += len(places) {
		lot := m.productOf[from:min(from+len(places), len(m.productOf))]
		for i, p := range lot {
			places[i] = starts[p+1]
			starts[p+1]++
		}
		for i := range lot {
			m.members[places[i]] = uint32(from + i)
		}
	}
	m.starts = starts[:products+1]
}

func (m *matcher) markUnsizedCases(rows []uint32) {
	if slices.ContainsFunc(rows, func(i uint32) bool { return m.rows[i].flags&caseOnly == 0 }) {
		for _, i := range rows {
			if m.rows[i].flags&caseOnly != 0 {
				m.rows[i].flags |= unsizedCase
			}
		}
	}
}

func (m *matcher) writtenDifferently(rows []uint32) bool {
	var first uint32
	for _, i := range rows {
		spelling := m.rows[i].spelling
		if first = cmp.Or(first, spelling); spelling != 0 && spelling != first {
			return true
		}
	}
	return false
}

// tierOf returns the weakest link needed to hold a product together.
func (m *matcher) tierOf(rows []uint32) Tier {
	if m.supplierOf(rows[0]) == m.supplierOf(rows[len(rows)-1]) {
		for _, i := range rows {
			m.rows[i].link = 0
		}
		return None
	}
	tier, oneBarcode := Exact, len(m.decided) == 0
	for _, i := range rows {
		m.rows[i].linkBy(byOwnOffer)
		tier = min(tier, links[m.rows[i].link].tier)
		oneBarcode = oneBarcode && m.rows[i].flags&severalBarcodes == 0
	}
	// Every offer may have a strong link, and the product still hang on a weak one.
	for tier > Probable && !oneBarcode && !m.heldByBarcodes(rows, tier) {
		tier--
	}
	return tier
}

func (m *matcher) heldByBarcodes(rows []uint32, tier Tier) bool {
	type carriers struct {
		at        []uint32
		suppliers supplierSet
	}
	byCode := map[uint64]*carriers{}
	for at, i := range rows {
		for _, b := range m.goodBarcodes(nil, i) {
			if code := b.code.Uint64(); links[b.origin].tier >= tier {
				if byCode[code] == nil {
					byCode[code] = new(carriers)
				}
				byCode[code].at = append(byCode[code].at, uint32(at))
				byCode[code].suppliers.add(m.supplierOf(i))
			}
		}
	}
	held := newForest(len(rows))
	for _, c := range byCode {
		for _, at := range c.at {
			if c.suppliers.several {
				held.unite(c.at[0], at)
			}
		}
	}
	for at := range held {
		if held.find(uint32(at)) != 0 {
			return false
		}
	}
	return true
}
