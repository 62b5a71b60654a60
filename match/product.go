package match

import (
	"cmp"
	"slices"
	"strings"

	"github.com/partmatch/partmatch/feed"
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
	// UnitCost is Cost divided by Pack. It is unknown for a case of unstated size among units.
	UnitCost feed.Money
}

func perUnit(m feed.Money, pack int) feed.Money {
	if pack > 1 {
		m.Micros = (m.Micros + int64(pack)/2) / int64(pack)
	}
	return m
}

// priced is false for a cost of zero too, which in a feed means "no price".
func (o *Offer) priced() bool { return o.UnitCost.Micros > 0 }

func compareOffers(a, b *Offer) int {
	switch {
	case a.priced() && b.priced():
		return cmp.Or(strings.Compare(a.UnitCost.Currency, b.UnitCost.Currency), cmp.Compare(a.UnitCost.Micros, b.UnitCost.Micros))
	case a.priced():
		return -1
	case b.priced():
		return 1
	}
	return 0
}

func (p *Product) sortOffers() {
	if len(p.Offers) > 8 {
		slices.SortStableFunc(p.Offers, func(a, b Offer) int { return compareOffers(&a, &b) })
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

// A Margin is what one unit earns at the list price.
type Margin struct {
	Amount  feed.Money
	Percent float64 // of the list price
}

// Margin compares an offer's unit cost with its own list price or, failing that, with the
// lowest that another offer gives in the same currency.
func (p Product) Margin(o Offer) (Margin, bool) {
	listOf := func(other *Offer) int64 {
		if other.List.Currency != o.UnitCost.Currency || other.UnitCost.IsZero() && !other.Cost.IsZero() {
			return 0
		}
		return perUnit(other.List, other.Pack).Micros
	}
	list := listOf(&o)
	if list <= 0 {
		for i := range p.Offers {
			if other := listOf(&p.Offers[i]); other > 0 && (list <= 0 || other < list) {
				list = other
			}
		}
	}
	if list <= 0 || !o.priced() {
		return Margin{}, false
	}
	amount := feed.Money{Micros: list - o.UnitCost.Micros, Currency: o.UnitCost.Currency}
	return Margin{amount, 100 * float64(amount.Micros) / float64(list)}, true
}
