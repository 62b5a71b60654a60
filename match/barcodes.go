package match

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/partmatch/partmatch/normalize"
)

// JunkBarcodes counts valid barcodes that link nothing, by cause.
type JunkBarcodes struct {
	Placeholder, Restricted, Coupon int
	// Reused codes are those that one supplier puts on different parts.
	Reused int
}

func (j *JunkBarcodes) add(other JunkBarcodes) {
	j.Placeholder, j.Restricted, j.Coupon = j.Placeholder+other.Placeholder, j.Restricted+other.Restricted, j.Coupon+other.Coupon
}

// remove counts and takes out the codes that identify nothing.
func (j *JunkBarcodes) remove(codes []barcode) []barcode {
	kept := codes[:0]
	for _, b := range codes {
		switch {
		case b.code.IsPlaceholder():
			j.Placeholder++
		case b.code.IsRestricted():
			j.Restricted++
		case b.code.IsCoupon():
			j.Coupon++
		default:
			kept = append(kept, b)
		}
	}
	return kept
}

// noteBarcodes sets the flags that follow from a row's good barcodes.
func (r *row) noteBarcodes(good []barcode, rec *record) {
	r.flags &^= barcoded | treeBarcoded | severalBarcodes | caseOnly
	if len(good) == 0 {
		return
	}
	r.flags |= barcoded | treeBarcoded
	if len(good) > 1 {
		r.flags |= severalBarcodes
	}
	if rec.pack <= 0 && good[0].code.IsCase() && !slices.ContainsFunc(good, func(b barcode) bool { return !b.code.IsCase() }) {
		r.flags |= caseOnly
	}
}

// goodBarcodes fills buf with those of a row's barcodes that count.
func (c *Catalog) goodBarcodes(buf []barcode, i uint32) []barcode {
	ch, rec := c.record(i)
	return slices.DeleteFunc(ch.appendBarcodes(buf[:0], rec), func(b barcode) bool {
		return !b.code.Identifies() || c.reused[b.code.Uint64()]
	})
}

func (m *matcher) groupBarcodes() {
	expected := 0
	for i := range m.rows {
		expected += int(m.rows[i].flags & barcoded / barcoded)
	}
	g := newGroups(expected)
	var codes []barcode
	for i := range uint32(len(m.rows)) {
		if m.rows[i].flags&barcoded == 0 {
			continue
		}
		if _, rec := m.record(i); rec.extra == 0 {
			g.add(entry{rec.barcode[0].Uint64(), i, byOwnBarcode})
			continue
		}
		codes = m.goodBarcodes(codes, i)
		for _, b := range codes {
			g.add(entry{b.code.Uint64(), i, b.origin})
		}
	}
	g.finish()
	m.barcodes = g
}

// discreditBarcodes drops each barcode that a supplier puts on different parts.
func (m *matcher) discreditBarcodes() {
	found := make([][]entry, len(m.barcodes))
	inParallel(len(m.barcodes), func(b int) {
		kept := m.barcodes[b][:0]
		for group := range byKey(m.barcodes[b]) {
			if m.isReused(group) {
				found[b] = append(found[b], group...)
			} else {
				kept = append(kept, group...)
			}
		}
		m.barcodes[b] = kept
	})
	reused := slices.Concat(found...)
	m.reused, m.stats.Junk.Reused = map[uint64]bool{}, len(reused)
	for _, e := range reused {
		m.reused[e.key] = true
	}
	var codes []barcode
	for _, e := range reused {
		_, rec := m.record(e.row)
		codes = m.goodBarcodes(codes, e.row)
		m.rows[e.row].noteBarcodes(codes, rec)
	}
}

func (m *matcher) isReused(group []entry) bool {
	for i := 1; i < len(group); i++ {
		a, b := group[i-1].row, group[i].row
		if m.supplierOf(a) == m.supplierOf(b) && (m.brandOf(a) != m.brandOf(b) || m.partOf(a) != m.partOf(b)) {
			return true
		}
	}
	return false
}

// partOf is what tells one supplier's parts apart: the number, else the title, else the SKU.
func (m *matcher) partOf(i uint32) string {
	if m.rows[i].flags&numbered != 0 {
		return string(m.appendNumber(nil, i, normalize.IgnorePrefix))
	}
	return "\x00" + cmp.Or(m.titleOf(i), m.skuOf(i))
}

// markLooseChains finds rows with several barcodes that chain too far: where they would put
// together two rows with no barcode in common, and no one row carries a code of each.
// Such rows link only to rows with the very same barcodes.
func (m *matcher) markLooseChains() {
	chains := newForest(len(m.rows))
	var chained []uint32
	for _, bucket := range m.barcodes {
		for group := range byKey(bucket) {
			if slices.ContainsFunc(group, func(e entry) bool { return m.rows[e.row].flags&severalBarcodes != 0 }) {
				// A row of another condition will not be in the product, so it bridges nothing.
				var last [len(conditions)]*entry
				for i, e := range group {
					c := m.rows[e.row].condition
					chains.unite(cmp.Or(last[c], &group[i]).row, e.row)
					last[c], chained = &group[i], append(chained, e.row)
				}
			}
		}
	}
	slices.SortFunc(chained, func(a, b uint32) int { return cmp.Or(cmp.Compare(chains.find(a), chains.find(b)), cmp.Compare(a, b)) })
	for chain := range runs(slices.Compact(chained), func(a, b *uint32) bool { return chains.find(*a) == chains.find(*b) }) {
		if len(chain) > 2 && !m.isTight(chain) {
			for _, i := range chain {
				m.rows[i].flags |= looseChain
			}
		}
	}
}

func (m *matcher) barcodeSet(i uint32) []uint64 {
	var set []uint64
	for _, b := range m.goodBarcodes(nil, i) {
		set = append(set, b.code.Uint64())
	}
	slices.Sort(set)
	return set
}

func (m *matcher) isTight(chain []uint32) bool {
	var sets [][]uint64
	for _, i := range chain {
		set := m.barcodeSet(i)
		if !slices.ContainsFunc(sets, func(s []uint64) bool { return slices.Equal(s, set) }) {
			if sets = append(sets, set); len(sets) > 64 {
				return false
			}
		}
	}
	meets := make([]uint64, len(sets)) // by set, the sets that share a code with it
	for i, a := range sets {
		for j, b := range sets {
			if slices.ContainsFunc(a, func(code uint64) bool { _, ok := slices.BinarySearch(b, code); return ok }) {
				meets[i] |= 1 << j
			}
		}
	}
	return !slices.ContainsFunc(meets, func(a uint64) bool {
		return slices.ContainsFunc(meets, func(b uint64) bool { return a&b == 0 })
	})
}

func (m *matcher) linkBarcodes() {
	chained := slices.ContainsFunc(m.rows, func(r row) bool { return r.flags&severalBarcodes != 0 })
	if chained {
		m.markLooseChains()
	}
	// Decisions, and rows with several barcodes, tie buckets together.
	m.linkBuckets(m.barcodes, !chained && len(m.decided) == 0, func(j *joiner, bucket []entry) {
		var members []member
		for group := range byKey(bucket) {
			members = j.linkBarcode(members[:0], group)
		}
	})
	for i := range m.forest { // flat, for the threads that link numbers
		m.forest[i] = m.forest.find(uint32(i))
	}
}

// linkBarcode joins the rows that share one barcode. It returns members, for reuse.
func (j *joiner) linkBarcode(members []member, group []entry) []member {
	alike := true
	for _, e := range group {
		r := &j.rows[e.row]
		members = append(members, member{row: e.row, condition: r.condition, evidence: e.origin})
		if r.flags&looseChain != 0 {
			members[len(members)-1].form = fmt.Append(nil, j.barcodeSet(e.row))
		}
		alike = alike && r.flags&looseChain == 0 && r.condition == members[0].condition
	}
	if alike {
		j.joinByBarcode(members)
		return members
	}
	slices.SortFunc(members, compareMembers)
	for same := range runs(members, sameForm) {
		j.joinByBarcode(same)
	}
	j.doubt(members)
	return members
}

func (j *joiner) joinByBarcode(members []member) {
	j.join(members, false)
	for tree := range runs(members, sameRoot) {
		var own, backfilled, anyOrigin supplierSet
		for _, e := range tree {
			s := j.supplierOf(e.row)
			anyOrigin.add(s)
			if e.evidence <= byBackfilledBarcode {
				backfilled.add(s)
			}
			if e.evidence == byOwnBarcode {
				own.add(s)
			}
		}
		for n, e := range tree {
			switch r, s := &j.rows[e.row], j.supplierOf(e.row); {
			case own.hasOther(s):
				r.linkBy(e.evidence)
			case backfilled.hasOther(s):
				r.linkBy(max(e.evidence, byBackfilledBarcode))
			case anyOrigin.hasOther(s):
				r.linkBy(byRepairedBarcode)
			}
			if n > 0 && j.agreeOnNothing(tree[0].row, e.row) {
				j.found = append(j.found, newDoubt(tree[0].row, e.row, barcodeOnly))
			}
		}
	}
}

// agreeOnNothing needs an actual difference: a row with only a barcode contradicts no one.
func (m *matcher) agreeOnNothing(a, b uint32) bool {
	bothNumbered := m.rows[a].flags&m.rows[b].flags&numbered != 0
	if bothNumbered && m.rows[a].family == m.rows[b].family {
		return false
	}
	x, y := m.sourceOf(a).scope.Brand(), m.sourceOf(b).scope.Brand()
	if x != "" && y != "" {
		return x != y
	}
	return bothNumbered
}
