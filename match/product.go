package match

import (
	"cmp"
	"slices"
	"strings"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match/internal/group"
	"github.com/partmatch/partmatch/match/internal/rules"
)

// A Product is one part, with every supplier's offer of it.
type Product struct {
	// ID comes from the product's first supplier and SKU, unless Catalog.KeepIDs kept another.
	ID string
	// Tier is the weakest link needed to hold the product together.
	Tier Tier
	// Condition is never blank. An offer's own is only what its supplier stated.
	Condition feed.Condition
	// Brand, MPN and Title are taken from the offers, for display.
	Brand, MPN, Title string
	// Offers are ordered by currency, and within one by unit cost. Those with no cost come last.
	Offers []Offer
}

// An Offer is a supplier's row in its product.
type Offer struct {
	feed.Row
	// Link is the offer's strongest link to another supplier's, and Reason says what that is.
	Link   Tier
	Reason Reason
	// UnsizedCase marks a case of unstated size in a product of units.
	UnsizedCase bool
	// UnitCost is Cost divided by Units. It is unknown for an UnsizedCase.
	UnitCost feed.Money
	// Inferred is what was worked out, beside what the supplier said.
	Inferred Inferred
	// SuspectPrice marks a unit cost of a quarter of the other offers' or less. It may be another
	// part under the same number, so show a warning wherever this offer is called the best.
	SuspectPrice bool
}

// Inferred is what matching read out of the number's cell, the SKU, a second number or the title.
// Each is blank where nothing was worked out.
type Inferred struct {
	Brand, MPN string
	Pack       int
}

// Units returns how many units the offer's prices and stock counts are for: at least one.
func (o *Offer) Units() int { return rules.Units(o.Pack, o.Inferred.Pack) }

func perUnit(m feed.Money, pack int) feed.Money {
	if pack > 1 {
		m.Micros = (m.Micros + int64(pack)/2) / int64(pack)
	}
	return m
}

// priced is false for a cost of zero too, which in a feed means "no price".
func (o *Offer) priced() bool { return o.UnitCost.Micros > 0 }

func compareOffers(a, b *Offer) int {
	order := 0
	switch {
	case a.priced() && b.priced():
		order = cmp.Or(strings.Compare(a.UnitCost.Currency, b.UnitCost.Currency), cmp.Compare(a.UnitCost.Micros, b.UnitCost.Micros))
	case a.priced():
		order = -1
	case b.priced():
		order = 1
	}
	if order != 0 {
		return order
	}
	return cmp.Or(strings.Compare(a.Supplier, b.Supplier), strings.Compare(a.SKU, b.SKU))
}

// RankOffers sets each offer's UnitCost and SuspectPrice, and puts the offers in order. A Catalog's products come
// ranked; call it on a product that you stored, or whose prices you changed.
func (p *Product) RankOffers() {
	for i := range p.Offers {
		o := &p.Offers[i]
		if o.UnitCost = perUnit(o.Cost, o.Units()); o.UnsizedCase {
			o.UnitCost = feed.Money{}
		}
	}
	if len(p.Offers) == 1 { // as most products are
		p.Offers[0].SuspectPrice = false
		return
	}
	p.sortOffers()
	for same := range group.Runs(p.Offers, func(a, b *Offer) bool { return a.priced() == b.priced() && a.UnitCost.Currency == b.UnitCost.Currency }) {
		cheap := 0
		if p.Tier != None && same[0].priced() {
			cheap = countSuspects(same)
		}
		for i := range same {
			same[i].SuspectPrice = i < cheap
		}
	}
}

// countSuspects takes ranked offers of one currency. Where most are cheap, it is the dear ones that are odd.
func countSuspects(offers []Offer) int {
	costs := make([]float64, 0, usualOffers)
	for i := range offers {
		costs = append(costs, float64(offers[i].UnitCost.Micros))
	}
	if cheap := rules.PriceGap(costs); 2*cheap <= len(offers) {
		return cheap
	}
	return 0
}

func (p *Product) sortOffers() {
	if len(p.Offers) > usualOffers {
		slices.SortFunc(p.Offers, func(a, b Offer) int { return compareOffers(&a, &b) })
		return
	}
	// Offers are large, so a few are compared in place.
	for i := 1; i < len(p.Offers); i++ {
		for j := i; j > 0 && compareOffers(&p.Offers[j], &p.Offers[j-1]) < 0; j-- {
			p.Offers[j], p.Offers[j-1] = p.Offers[j-1], p.Offers[j]
		}
	}
}

// Best returns the offer in stock with the lowest unit cost. Currencies are never ranked against
// each other: with currency "", there is no best offer if those in stock use more than one.
// Heed its SuspectPrice.
func (p Product) Best(currency string) (Offer, bool) {
	var best *Offer
	for i := range p.Offers {
		switch o := &p.Offers[i]; {
		case !o.priced() || !o.Stock.InStock() || currency != "" && o.UnitCost.Currency != currency:
		case best != nil && best.UnitCost.Currency != o.UnitCost.Currency:
			return Offer{}, false
		case best == nil || o.UnitCost.Micros < best.UnitCost.Micros:
			best = o
		}
	}
	if best == nil {
		return Offer{}, false
	}
	return *best, true
}

// A Margin is what one unit earns at the list price. The zero value means unknown.
type Margin struct {
	Amount  feed.Money
	Percent float64 // of the list price
}

// Margins returns the margin of each of Offers: against its own list price or, failing that,
// the lowest that another offer gives in the same currency.
func (p Product) Margins() []Margin {
	lowest := map[string]int64{}
	for i := range p.Offers {
		o := &p.Offers[i]
		list := perUnit(o.List, o.Units())
		if known, ok := lowest[list.Currency]; list.Micros > 0 && !o.UnsizedCase && (!ok || list.Micros < known) {
			lowest[list.Currency] = list.Micros
		}
	}
	margins := make([]Margin, len(p.Offers))
	for i := range p.Offers {
		o := &p.Offers[i]
		list := perUnit(o.List, o.Units()).Micros
		if list <= 0 || o.List.Currency != o.UnitCost.Currency {
			list = lowest[o.UnitCost.Currency]
		}
		if list > 0 && o.priced() {
			amount := feed.Money{Micros: list - o.UnitCost.Micros, Currency: o.UnitCost.Currency}
			margins[i] = Margin{amount, 100 * float64(amount.Micros) / float64(list)}
		}
	}
	return margins
}
