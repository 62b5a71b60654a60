package match

import (
	"maps"
	"slices"

	"github.com/partmatch/partmatch/normalize"
)

// noBrand is the brand under which rows link when no brand at all has their number.
const noBrand = "\x00"

// resolveBrands gives a brand to rows that state none: by their line code, and then, under
// Options.Brandless, by their number.
func (m *matcher) resolveBrands() {
	defer m.numberBrands()
	if !slices.ContainsFunc(m.sources, func(s *source) bool { return s.scope.Brand() == "" }) {
		return
	}
	b := brander{matcher: m, derived: map[derivedSource]uint32{}}
	var shared, unbranded []uint32
	for i := range uint32(len(m.rows)) {
		if s := m.sourceOf(i); s.scope.Brand() == "" && m.rows[i].flags&numbered != 0 {
			switch _, brands := s.scope.CutLineCode(m.mpnOf(i)); {
			case len(brands) == 1:
				b.assign(i, brands[0])
			case len(brands) > 1:
				shared = append(shared, i)
			case m.opts.Brandless:
				unbranded = append(unbranded, i)
			}
		}
	}
	b.byNumber(shared, func(i uint32, holders []uint32) []uint32 {
		s := m.sourceOf(i)
		_, names := s.scope.CutLineCode(m.mpnOf(i))
		return slices.DeleteFunc(slices.Clone(holders), func(h uint32) bool {
			return !slices.ContainsFunc(names, func(name string) bool {
				return m.sources[b.derive(s, name)].scope.Brand() == m.sourceOf(h).scope.Brand()
			})
		})
	})
	b.byNumber(unbranded, func(i uint32, holders []uint32) []uint32 {
		if len(holders) <= 1 {
			m.rows[i].flags |= brandless
		}
		if len(holders) == 0 {
			b.assign(i, noBrand)
		}
		return holders
	})
}

type derivedSource struct {
	from  uint32
	brand string
}

type brander struct {
	*matcher
	derived map[derivedSource]uint32
}

func (b *brander) derive(from *source, brand string) uint32 {
	id, ok := b.derived[derivedSource{from.id, brand}]
	if !ok {
		s := *from
		s.id, s.brandName, s.scope = uint32(len(b.sources)), brand, b.normalizer.For(s.supplierName, brand)
		s.placeholder = normalize.IsUnnamedLine(normalize.Brand(brand))
		id, b.sources = s.id, append(b.sources, &s)
		b.derived[derivedSource{from.id, brand}] = id
	}
	return id
}

// assign reads a row again as one of a brand, which may have rules of its own.
func (b *brander) assign(i uint32, brand string) {
	var buf [64]byte
	b.rows[i].source = b.derive(b.sourceOf(i), brand)
	b.rows[i].describe(buf[:0], b.sourceOf(i), b.mpnOf(i), b.titleOf(i))
}

// byNumber gives each row the one brand that has its number, among those that narrow leaves.
// holders has one row for each brand.
func (b *brander) byNumber(rows []uint32, narrow func(i uint32, holders []uint32) []uint32) {
	if len(rows) == 0 {
		return
	}
	const enoughBrands = 32
	core := func(i uint32, r reading) []byte {
		form, _ := b.scopeOf(i, r).AppendForm(nil, b.mpnOf(i), normalize.IgnoreMarks)
		return form
	}
	families, holders := map[uint32]bool{}, map[string][]uint32{}
	for _, i := range rows {
		families[b.rows[i].family] = true
	}
	for i := range uint32(len(b.rows)) {
		brand := b.sourceOf(i).scope.Brand()
		if brand == "" || b.rows[i].flags&numbered == 0 {
			continue
		}
		for _, r := range b.readingsOf(i) {
			if r == codeOff && !families[b.rows[i].family] {
				continue
			}
			key := string(core(i, r))
			known := holders[key]
			if len(known) < enoughBrands && !slices.ContainsFunc(known, func(h uint32) bool { return b.sourceOf(h).scope.Brand() == brand }) {
				holders[key] = append(known, i)
			}
		}
	}
	for _, i := range rows {
		all := holders[string(core(i, codeOff))]
		found := narrow(i, all)
		if len(found) == 1 && len(all) < enoughBrands {
			b.assign(i, b.sourceOf(found[0]).scope.Brand())
			continue
		}
		for _, h := range found[:min(len(found), candidatesPerRow)] {
			b.doubts = append(b.doubts, newDoubt(i, h, ambiguous))
		}
	}
}

// numberBrands numbers the brands in the order of their keys, with 0 for none.
func (m *matcher) numberBrands() {
	key := func(s *source) string {
		if s.brandName == noBrand {
			return noBrand
		}
		return s.scope.Brand()
	}
	ids := map[string]uint32{"": 0}
	for _, s := range m.sources {
		ids[key(s)] = 0
	}
	for i, brand := range slices.Sorted(maps.Keys(ids)) {
		ids[brand] = uint32(i)
	}
	for _, s := range m.sources {
		s.brand = ids[key(s)]
	}
}

// isShownAsBrand is false for no brand, and for the placeholder of a line that nobody names.
func (s *source) isShownAsBrand() bool { return s.scope.Brand() != "" && !s.placeholder }
