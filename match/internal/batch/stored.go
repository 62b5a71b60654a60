package batch

import (
	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match/internal/rowplace"
	"github.com/partmatch/partmatch/match/internal/rows"
	"github.com/partmatch/partmatch/match/internal/rules"
	"github.com/partmatch/partmatch/match/internal/wire"
	"github.com/partmatch/partmatch/normalize"
)

// flags are an outcome's, in the order of their bits. Stored records have that order, so a new one goes last.
func flags(o *rules.Outcome, hasGivenBrand *bool) [7]*bool {
	return [...]*bool{hasGivenBrand, &o.LetterCounts, &o.Barcoded, &o.UnsizedCase, &o.InCell, &o.BrandInCell, &o.PackInTitle}
}

// AppendTo appends a row with its outcome, but without its Line.
func (m *Matched) AppendTo(dst []byte) []byte {
	bits := 0
	hasGivenBrand := m.given != nil
	for i, flag := range flags(&m.Outcome, &hasGivenBrand) {
		if *flag {
			bits |= 1 << i
		}
	}
	for _, n := range [...]int{bits, int(m.Condition), int(m.Link), int(m.Tier), int(m.NumberFrom), int(m.BrandFrom), int(m.InTitle.From), int(m.InTitle.To)} {
		dst = wire.AppendNumber(dst, n)
	}
	if hasGivenBrand {
		dst = wire.AppendText(dst, m.given.Brand)
	}
	var offer feed.Row
	m.Unpack(&offer)
	offer.Line = 0
	start := len(dst)
	dst, _ = offer.AppendBinary(dst)
	return wire.PutLengthBefore(dst, start)
}

// ReadMatched reads what AppendTo wrote.
func ReadMatched(r *wire.Reader, line int, scope func(supplier, brand string) normalize.Scope) (m Matched) {
	var hasGivenBrand bool
	bits := r.Number()
	for i, flag := range flags(&m.Outcome, &hasGivenBrand) {
		*flag = bits&(1<<i) != 0
	}
	m.Condition, m.Link, m.Tier = rules.Condition(r.Number()), rules.Link(r.Number()), rules.Tier(r.Number())
	m.NumberFrom, m.BrandFrom = rowplace.Place(r.Number()), rowplace.Place(r.Number())
	m.InTitle = rules.Span{From: uint8(r.Number()), To: uint8(r.Number())}
	var givenBrand string
	if hasGivenBrand {
		givenBrand = r.Text()
	}
	var offer feed.Row
	var room [256]byte
	if offer.UnmarshalBinary(append(room[:0], r.Text()...)) != nil || offer.Tidy() != nil || !m.IsPossibleFor(&offer) {
		r.Fail()
		return Matched{}
	}
	offer.Line = line
	m.Row = rows.Alone(&offer, scope(offer.Supplier, offer.Brand))
	if hasGivenBrand {
		m.given = &rules.Identity{Brand: givenBrand, Scope: scope(offer.Supplier, givenBrand)}
	}
	return m
}
