package match

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/partmatch/partmatch/match/internal/batch"
	"github.com/partmatch/partmatch/match/internal/rules"
	"github.com/partmatch/partmatch/normalize"
)

// fill makes p the product of some rows, which come ordered by supplier and SKU. It reuses p.Offers.
func (p *Product) fill(id string, rows []batch.Matched, preferred string) {
	*p = Product{
		ID: id, Tier: Tier(rows[0].Tier), Condition: rows[0].Condition.Name(),
		Offers: slices.Grow(p.Offers[:0], len(rows))[:len(rows)],
	}
	for i := range rows {
		row, o := &rows[i], &p.Offers[i]
		row.Unpack(&o.Row)
		o.Link, o.Reason = Tier(row.Link.Tier()), linkReasons[row.Link]
		o.UnsizedCase, o.Stale = row.UnsizedCase, nil
		o.Inferred = inferredOf(row)
	}
	p.name(rows, preferred)
	p.RankOffers()
}

func inferredOf(row *batch.Matched) (found Inferred) {
	if row.IsReadOut() {
		cell := row.Cell()
		found.MPN, found.Pack = cell.Number, cell.Pack
	} else if row.PackInTitle {
		found.Pack = row.Cell().Pack
	}
	if !row.BrandInCell && row.BrandFrom == normalize.InNumber {
		return found
	}
	if identity := row.Identity(); identity.HasName() {
		found.Brand = identity.Brand
	} else if row.BrandFrom == normalize.InTitle {
		found.Brand = rules.FirstWord(row.Title())
	}
	return found
}

// name sets Brand, MPN and Title, each from the offer that is its best witness, or else from the first.
func (p *Product) name(rows []batch.Matched, preferred string) {
	if o := &p.Offers[0]; len(rows) == 1 && rows[0].IsAsStated() { // as most products are
		p.MPN, _ = rows[0].Scope.CutLineCode(o.MPN)
		p.Brand, p.Title = o.Brand, o.Title
		return
	}
	var brand, number, title witness
	for i := range rows {
		row, o := &rows[i], &p.Offers[i]
		identity := row.Identity()
		trust := 0
		if o.Supplier == preferred && preferred != "" {
			trust += isPreferred
		}
		title.consider(o.Title, trust)
		if identity.BrandKey() != "" && identity.Brand == o.Brand {
			trust += statesBrand
		}
		written, _ := identity.Scope.CutLineCode(cmp.Or(o.Inferred.MPN, o.MPN))
		number.consider(written, trust)
		name := o.Inferred.Brand
		if identity.HasName() {
			name = identity.Brand
		}
		if len(rows) > 1 {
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
