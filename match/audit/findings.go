package audit

import (
	"cmp"
	"context"
	"fmt"

	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/internal/ids"
	"github.com/partmatch/partmatch/match/internal/rows"
	"github.com/partmatch/partmatch/normalize"
)

// findings are what a supplier's unmatched offers have in common with other suppliers' offers.
type findings struct {
	sampled, numbered, branded int
	repeatSKU                  int    // those whose number is only their SKU
	number                     string // one of them
	// sharedBrand is an example of a brand that another supplier has, with a number of each.
	sharedBrand string
	// These are its numbers that another supplier has.
	unbranded, otherBrand, sameBrand sightings
}

type sightings struct {
	count   int
	example string
}

func (s sightings) describe(what string) string {
	return fmt.Sprintf("about %d of its numbers %s, as with %s", s.count, what, s.example)
}

// A listing is how an offer names its part.
type listing struct {
	supplier, brand, number string
	brandKey, numberKey     string
	isSeen                  bool
}

func (l *listing) String() string {
	if l.brand == "" {
		return fmt.Sprintf("%s with no brand at %s", l.number, l.supplier)
	}
	return fmt.Sprintf("%s %s at %s", l.brand, l.number, l.supplier)
}

// A scout looks up a sample of some suppliers' unmatched offers among all the others.
type scout struct {
	scope    func(supplier, brand string) normalize.Scope
	found    map[string]*findings
	byNumber map[string][]*listing
	byBrand  map[string][]*listing // the first of each supplier
}

// mostLookedAt is how many products of a large catalog are.
const mostLookedAt = 1 << 17

func lookAround(ctx context.Context, catalog *match.Catalog, suppliers []match.SupplierStats) map[string]*findings {
	s := scout{
		scope: rows.RememberScopes(catalog.Normalizer()), found: map[string]*findings{},
		byNumber: map[string][]*listing{}, byBrand: map[string][]*listing{},
	}
	for _, stats := range suppliers {
		s.found[stats.Supplier] = new(findings)
	}
	thinning := catalog.Len()/mostLookedAt + 1
	visit := func(seed uint64, do func(p *match.Product, o *match.Offer)) {
		var p match.Product
		for i := 0; i < catalog.Len() && ctx.Err() == nil; i++ {
			if ids.Mix(seed+uint64(i))%uint64(thinning) != 0 {
				continue
			}
			catalog.Load(i, &p)
			for at := range p.Offers {
				do(&p, &p.Offers[at])
			}
		}
	}
	visit(0, s.remember)
	visit(uint64(catalog.Len()), func(_ *match.Product, o *match.Offer) { s.lookUp(o, thinning*thinning) })
	return s.found
}

func (s *scout) listingOf(o *match.Offer) *listing {
	l := &listing{supplier: o.Supplier, brand: cmp.Or(o.Brand, o.Inferred.Brand), number: cmp.Or(o.Inferred.MPN, o.MPN)}
	scope := s.scope(o.Supplier, l.brand)
	if _, named := scope.CutCode(normalize.Prefix, l.number); l.brand == "" && len(named) == 1 {
		l.brand, scope = named[0], s.scope(o.Supplier, named[0])
	}
	key, _ := scope.AppendForm(nil, l.number, normalize.IgnoreMarks)
	l.brandKey, l.numberKey = scope.Brand(), string(key)
	return l
}

func (s *scout) remember(p *match.Product, o *match.Offer) {
	// crowded is how many offers may have a number or a brand before more say nothing new.
	const crowded = 32
	f := s.found[o.Supplier]
	if f == nil || p.Tier != match.None {
		return
	}
	f.sampled++
	l := s.listingOf(o)
	if l.numberKey == "" {
		return
	}
	f.numbered++
	if o.MPN == o.SKU {
		f.repeatSKU++
	}
	f.number = cmp.Or(f.number, l.number)
	if known := s.byNumber[l.numberKey]; len(known) < crowded {
		s.byNumber[l.numberKey] = append(known, l)
	}
	if l.brandKey == "" {
		return
	}
	f.branded++
	if known := s.byBrand[l.brandKey]; len(known) == 0 || known[len(known)-1].supplier != l.supplier {
		s.byBrand[l.brandKey] = append(known, l)
	}
}

// lookUp takes how many sightings in the whole catalog one stands for.
func (s *scout) lookUp(o *match.Offer, weight int) {
	other := s.listingOf(o)
	for _, own := range s.byBrand[other.brandKey] {
		if f := s.found[own.supplier]; own.supplier != other.supplier && f.sharedBrand == "" && other.numberKey != "" {
			f.sharedBrand = fmt.Sprint(own, " and ", other)
		}
	}
	for _, own := range s.byNumber[other.numberKey] {
		if own.supplier == other.supplier || own.isSeen {
			continue
		}
		own.isSeen = true
		f := s.found[own.supplier]
		kind := &f.otherBrand
		if own.brandKey == "" || other.brandKey == "" {
			kind = &f.unbranded
		} else if own.brandKey == other.brandKey {
			kind = &f.sameBrand
		}
		kind.count += weight
		if kind.example == "" {
			kind.example = fmt.Sprint(own, " and ", other)
		}
	}
}
