package match

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match/internal/batch"
	"github.com/partmatch/partmatch/match/internal/because"
	"github.com/partmatch/partmatch/match/internal/rowplace"
	"github.com/partmatch/partmatch/match/internal/rules"
	"github.com/partmatch/partmatch/normalize"
)

// fill makes p the product of some rows, which come ordered by supplier and SKU. It reuses p.Offers.
func (p *Product) fill(id string, rows []batch.Matched, preferred string) {
	var room [usualOffers]rules.Settled
	p.ID = id
	p.describe(p.unpack(rows, room[:0]), preferred)
}

// unpack sets the offers' rows, and appends what the rules made of each.
func (p *Product) unpack(rows []batch.Matched, settled []rules.Settled) []rules.Settled {
	p.Offers = slices.Grow(p.Offers[:0], len(rows))[:len(rows)]
	for i := range rows {
		rows[i].Unpack(&p.Offers[i].Row)
		settled = append(settled, rows[i].Settled())
	}
	return settled
}

// describe fills in all but the id and the offers' rows.
func (p *Product) describe(settled []rules.Settled, preferred string) {
	p.describeOffers(settled)
	p.name(settled, preferred)
	p.RankOffers()
}

func (p *Product) describeOffers(settled []rules.Settled) {
	p.Tier, p.Condition = Tier(settled[0].Tier), settled[0].Condition.Name()
	for i := range p.Offers {
		row, o := &settled[i], &p.Offers[i]
		o.Link, o.Reason = Tier(row.Link.Tier()), Reason(because.Linked(row.Link))
		o.UnsizedCase, o.Stale = row.UnsizedCase, nil
		o.Inferred = inferredOf(row, &o.Row)
	}
}

func inferredOf(row *rules.Settled, offer *feed.Row) (found Inferred) {
	if row.IsReadOut() || row.PackInTitle {
		cell := row.Cell(rules.Texts{SKU: offer.SKU, MPN: offer.MPN, SecondMPN: offer.SecondMPN, Title: offer.Title})
		found.Pack = cell.Pack
		if row.IsReadOut() {
			found.MPN = cell.Number
		}
	}
	if !row.BrandInCell && row.BrandFrom == rowplace.InNumber {
		return found
	}
	if identity := row.Identity(offer.Brand); identity.HasName() {
		found.Brand = identity.Brand
	} else if row.BrandFrom == rowplace.InTitle {
		found.Brand = rules.FirstWord(offer.Title)
	}
	return found
}

// name sets Brand, MPN and Title, each from the offer that is its best witness, or else from the first.
func (p *Product) name(settled []rules.Settled, preferred string) {
	if o := &p.Offers[0]; len(p.Offers) == 1 && settled[0].IsAsStated() { // as most products are
		p.MPN, _ = settled[0].Stated.CutCode(normalize.Prefix, o.MPN)
		p.Brand, p.Title = o.Brand, o.Title
		return
	}
	var brand, number, title witness
	for i := range p.Offers {
		o := &p.Offers[i]
		identity := settled[i].Identity(o.Brand)
		trust := 0
		if o.Supplier == preferred && preferred != "" {
			trust += isPreferred
		}
		title.consider(o.Title, trust)
		if identity.BrandKey() != "" && identity.Brand == o.Brand {
			trust += statesBrand
		}
		written, _ := identity.Scope.CutCode(normalize.Prefix, cmp.Or(o.Inferred.MPN, o.MPN))
		number.consider(written, trust)
		name := o.Inferred.Brand
		if identity.HasName() {
			name = identity.Brand
		}
		if len(p.Offers) > 1 {
			trust += tidiness(name)
		}
		brand.consider(name, trust)
	}
	p.Brand, p.MPN, p.Title = brand.text, number.text, title.text
}

// What makes an offer a better witness. Each outweighs all below it.
const (
	isPreferred  = 8
	statesBrand  = 4
	isMixedCase  = 2
	hasSomeUpper = 1
)

type witness struct {
	text  string
	trust int
}

func (w *witness) consider(text string, trust int) {
	if text != "" && (w.text == "" || trust > w.trust) {
		*w = witness{text, trust}
	}
}

// tidiness prefers Fishbone Offroad to FISHBONE OFFROAD, and both to fishbone-offroad.
func tidiness(name string) int {
	switch {
	case !strings.ContainsFunc(name, unicode.IsUpper):
		return 0
	case strings.ContainsFunc(name, unicode.IsLower):
		return isMixedCase
	}
	return hasSomeUpper
}
