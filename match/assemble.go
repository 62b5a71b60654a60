package match

import (
	"cmp"
	"slices"
	"sync/atomic"
)

// assemble turns the forest into products, in the order of their first rows.
func (m *matcher) assemble() {
	m.barcodes, m.families = nil, nil
	n := uint32(len(m.rows))
	productOf := make([]uint32, n) // plus one, until the rows are dealt out
	starts := make([]uint32, 2, n+2)
	for i := range n {
		root := m.forest.find(i)
		if productOf[root] == 0 {
			starts = append(starts, 0)
			productOf[root] = uint32(len(starts) - 2)
		}
		productOf[i] = productOf[root]
		starts[productOf[i]+1]++
	}
	for p := 2; p < len(starts); p++ {
		starts[p] += starts[p-1]
	}
	m.members = m.forest // its memory is free now
	for i := range n {
		m.members[starts[productOf[i]]] = i
		starts[productOf[i]]++
		productOf[i]--
	}
	m.productOf, m.starts = productOf, starts[:len(starts)-1]

	const batch = 1 << 14
	m.tiers = make([]Tier, m.Len())
	var normalized atomic.Int64
	inParallel((m.Len()+batch-1)/batch, func(b int) {
		count := int64(0)
		for p := b * batch; p < min((b+1)*batch, m.Len()); p++ {
			if rows := m.rowsOf(uint32(p)); len(rows) > 1 {
				m.markUnsizedCases(rows)
				if m.tiers[p] = m.tierOf(rows); m.tiers[p] != None && m.writtenDifferently(rows) {
					count++
				}
			}
		}
		normalized.Add(count)
	})
	m.stats.Normalized = int(normalized.Load())
	for p, tier := range m.tiers {
		m.stats.ByTier[tier]++
		if m.rows[m.members[m.starts[p]]].condition == isReman {
			m.stats.Reman++
		}
	}
	m.stats.Products = m.Len()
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
