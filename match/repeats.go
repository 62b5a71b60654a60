package match

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/gtin"
	"github.com/partmatch/partmatch/normalize"
)

// A Repeat is a SKU that a supplier listed more than once, with different content.
type Repeat struct {
	Ref
	KeptLine, DroppedLine int
	// KeptPart and DroppedPart give each row's brand and number where those show two different parts.
	KeptPart, DroppedPart string
}

// RepeatOf describes the dropping of one row for another with its SKU.
func RepeatOf(kept, dropped feed.Row) Repeat {
	r := Repeat{Ref: Ref{dropped.Supplier, dropped.SKU}, KeptLine: kept.Line, DroppedLine: dropped.Line}
	otherBrand := kept.Brand != "" && dropped.Brand != "" && normalize.Brand(kept.Brand) != normalize.Brand(dropped.Brand)
	otherNumber := kept.MPN != "" && dropped.MPN != "" && normalize.Number(kept.MPN) != normalize.Number(dropped.MPN)
	if otherBrand || otherNumber {
		r.KeptPart, r.DroppedPart = strings.TrimSpace(kept.Brand+" "+kept.MPN), strings.TrimSpace(dropped.Brand+" "+dropped.MPN)
	}
	return r
}

// CompareRepeats is the one policy for a repeated SKU: of its rows, the least is kept. That is
// the row that promises least, by the highest cost and then the lowest stock; the rest of the
// content breaks ties. It returns 0 for rows that differ only in their Line.
func CompareRepeats(a, b feed.Row) int {
	money := func(a, b feed.Money) int {
		return cmp.Or(cmp.Compare(b.Micros, a.Micros), strings.Compare(b.Currency, a.Currency))
	}
	return cmp.Or(
		money(a.Cost, b.Cost), a.Stock.Compare(b.Stock), money(a.Core, b.Core), money(a.List, b.List), cmp.Compare(a.Pack, b.Pack),
		slices.CompareFunc(b.GTINs, a.GTINs, gtin.GTIN.Compare), slices.CompareFunc(b.Repaired, a.Repaired, gtin.GTIN.Compare),
		b.Backfill.GTIN.Compare(a.Backfill.GTIN), cmp.Compare(b.Condition, a.Condition),
		slices.Compare([]string{b.MPN, b.Brand, b.Title, b.URL, b.Backfill.URL}, []string{a.MPN, a.Brand, a.Title, a.URL, a.Backfill.URL}),
		slices.Compare(flatten(a.Extra), flatten(b.Extra)),
		cmp.Compare(b.MinOrder, a.MinOrder), cmp.Compare(b.Multiple, a.Multiple), strings.Compare(b.FormerSKU, a.FormerSKU),
		slices.CompareFunc(a.Breaks, b.Breaks, func(a, b feed.Break) int { return cmp.Or(cmp.Compare(b.From, a.From), money(a.Cost, b.Cost)) }),
		slices.CompareFunc(a.Warehouses, b.Warehouses, func(a, b feed.Warehouse) int {
			return cmp.Or(a.Stock.Compare(b.Stock), strings.Compare(a.Name, b.Name))
		}),
	)
}

func flatten(m map[string]string) (pairs []string) {
	for _, key := range slices.Sorted(maps.Keys(m)) {
		pairs = append(pairs, key, m[key])
	}
	return pairs
}

// orderRows sorts the rows by supplier and SKU, and keeps one row of each SKU.
func (m *matcher) orderRows() {
	suppliers := m.numberSuppliers()
	next := make([]int, suppliers+1) // where each supplier's next row goes
	for _, c := range m.chunks {
		if c.ordered {
			next[c.sources[c.records[0].source].supplier+1] += len(c.records)
			continue
		}
		for i := range c.records {
			next[c.sources[c.records[i].source].supplier+1]++
		}
	}
	for s := range suppliers {
		next[s+1] += next[s]
	}
	starts := slices.Clone(next)
	m.rows = make([]row, next[suppliers])
	m.stats.Rows = len(m.rows)

	unordered, lastSKU := make([]bool, suppliers), make([]string, suppliers)
	place := func(n, i, at int) {
		c, r := m.chunks[n], &m.rows[at]
		*r = c.rows[i]
		r.ref, r.source = uint32(n<<chunkBits|i), c.sources[r.source].id
	}
	first := make([]int, len(m.chunks)) // where an ordered chunk's rows go
	for n, c := range m.chunks {
		m.stats.Junk.add(c.junk)
		for i, run := 0, 1; i < len(c.records); i += run {
			s := c.sources[c.records[i].source].supplier
			if c.ordered {
				first[n], run = next[s], len(c.records)
			} else {
				place(n, i, next[s])
			}
			unordered[s] = unordered[s] || c.sku(&c.records[i]) <= lastSKU[s]
			next[s], lastSKU[s] = next[s]+run, c.sku(&c.records[i+run-1])
		}
	}
	inParallel(len(m.chunks), func(n int) {
		for i := 0; m.chunks[n].ordered && i < len(m.chunks[n].rows); i++ {
			place(n, i, first[n]+i)
		}
		m.chunks[n].rows = nil
	})
	if slices.Contains(unordered, true) {
		inParallel(suppliers, func(s int) {
			if unordered[s] {
				m.sortBySKU(uint32(starts[s]), uint32(starts[s+1]))
			}
		})
		m.dropRepeats()
	}
	m.stats.Offers = len(m.rows)
}

func (m *matcher) numberSuppliers() int {
	ids := map[string]uint32{}
	for _, s := range m.sources {
		ids[s.supplierKey] = 0
	}
	for i, key := range slices.Sorted(maps.Keys(ids)) {
		ids[key] = uint32(i)
	}
	for i, s := range m.sources {
		s.id, s.supplier = uint32(i), ids[s.supplierKey]
	}
	m.suppliers = len(ids)
	return len(ids)
}

func (m *matcher) sortBySKU(from, to uint32) {
	type keyed struct {
		head, tail uint64 // the SKU's first 16 bytes, which settle most comparisons
		index      uint32
	}
	keys := make([]keyed, to-from)
	for i := range keys {
		var b [16]byte
		copy(b[:], m.skuOf(from+uint32(i)))
		keys[i].index = from + uint32(i)
		for j := range 8 {
			keys[i].head, keys[i].tail = keys[i].head<<8|uint64(b[j]), keys[i].tail<<8|uint64(b[j+8])
		}
	}
	slices.SortFunc(keys, func(a, b keyed) int {
		if a.head != b.head {
			return cmp.Compare(a.head, b.head)
		}
		if a.tail != b.tail {
			return cmp.Compare(a.tail, b.tail)
		}
		return strings.Compare(m.skuOf(a.index), m.skuOf(b.index))
	})
	sorted := make([]row, len(keys))
	for i, k := range keys {
		sorted[i] = m.rows[k.index]
	}
	copy(m.rows[from:to], sorted)
}

func (m *matcher) dropRepeats() {
	type candidate struct {
		feed.Row
		state row
	}
	var same []candidate
	kept := 0
	for i, n := uint32(0), uint32(len(m.rows)); i < n; kept++ {
		end := i + 1
		for end < n && m.supplierOf(end) == m.supplierOf(i) && m.skuOf(end) == m.skuOf(i) {
			end++
		}
		winner := m.rows[i]
		if end-i > 1 {
			same = slices.Grow(same[:0], int(end-i))[:end-i]
			for j := range same {
				same[j].state = m.rows[i+uint32(j)]
				c, at := m.locate(same[j].state.ref)
				c.read(at, &same[j].Row)
			}
			slices.SortFunc(same, func(a, b candidate) int { return cmp.Or(CompareRepeats(a.Row, b.Row), a.Line-b.Line) })
			winner = same[0].state
			for _, lost := range same[1:] {
				if CompareRepeats(same[0].Row, lost.Row) != 0 {
					m.repeats = append(m.repeats, RepeatOf(same[0].Row, lost.Row))
				}
			}
		}
		m.rows[kept], i = winner, end
	}
	m.rows = m.rows[:kept]
}
