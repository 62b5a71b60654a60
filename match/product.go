package match

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match/internal/group"
	"github.com/partmatch/partmatch/match/internal/rules"
	"github.com/partmatch/partmatch/match/internal/sums"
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
	// Offers are ordered by currency and measure, and within those by unit cost.
	// Costs with a caveat come after those with none, and offers with no cost last.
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
	// UnitCost is Cost divided by Units. It is unknown for an UnsizedCase,
	// and for a feed.Package of unstated size where another offer prices pieces.
	UnitCost feed.Money
	// Inferred is what was worked out, beside what the supplier said.
	Inferred Inferred
	// SuspectPrice marks a unit cost of a quarter of the other offers' or less. It may be another
	// part under the same number, so show a warning wherever this offer is called the best.
	SuspectPrice bool
	// Stale is set by a live or a stored catalog where the supplier's last file is too old. Its Stock is then none.
	Stale *StaleStock
}

// StaleStock is what a supplier last said it had, and when. A buyer may go by it, but nothing is sold on it.
type StaleStock struct {
	Stock feed.Stock
	AsOf  time.Time
}

// Inferred is what matching read out of the number's cell, the SKU, a second number or the title.
// Each is blank where nothing was worked out.
type Inferred struct {
	Brand string `json:"brand,omitzero"`
	MPN   string `json:"mpn,omitzero"`
	Pack  int    `json:"pack,omitzero"`
}

// Units returns how many units the offer's prices and stock counts are for: at least one.
func (o *Offer) Units() int { return rules.Units(o.Pack, o.Inferred.Pack) }

// priced is false for a cost of zero too, which in a feed means "no price".
func (o *Offer) priced() bool { return o.UnitCost.Micros > 0 }

// compareBases is 0 for offers whose unit costs can be compared as they stand.
func compareBases(a, b *Offer) int {
	if hasSameBase(a, b) {
		return 0
	}
	return cmp.Or(strings.Compare(a.UnitCost.Currency, b.UnitCost.Currency), cmp.Compare(a.Unit.Measure(), b.Unit.Measure()))
}

// hasSameBase only saves time. It is true of nearly all offers of one product.
func hasSameBase(a, b *Offer) bool {
	return a.UnitCost.Currency == b.UnitCost.Currency && a.Unit == b.Unit
}

// compareCaveats puts a cost with none first. It does not rank one caveat against another.
func compareCaveats(a, b *Offer) int { return group.TrueFirst(a.Caveats == 0, b.Caveats == 0) }

func (o *Offer) isUnsizedPackage() bool { return o.Unit == feed.Package && o.Units() == 1 }

func (p *Product) pricesPieces() bool {
	for i := range p.Offers {
		if o := &p.Offers[i]; o.Cost.Micros > 0 && !o.isUnsizedPackage() && !o.UnsizedCase {
			return true
		}
	}
	return false
}

func compareOffers(a, b *Offer) int {
	order := 0
	switch {
	case a.priced() && b.priced() && a.Caveats == b.Caveats && hasSameBase(a, b):
		order = cmp.Compare(a.UnitCost.Micros, b.UnitCost.Micros)
	case a.priced() && b.priced():
		order = cmp.Or(compareBases(a, b), compareCaveats(a, b), cmp.Compare(a.UnitCost.Micros, b.UnitCost.Micros))
	case a.priced():
		order = -1
	case b.priced():
		order = 1
	}
	if order != 0 {
		return order
	}
	return compareNames(&a.Row, &b.Row)
}

// RankOffers sets each offer's UnitCost and SuspectPrice, and puts the offers in order. A Catalog's products come
// ranked; call it on a product that you stored, or whose prices you changed.
func (p *Product) RankOffers() {
	pricesPieces := p.pricesPieces()
	for i := range p.Offers {
		o := &p.Offers[i]
		if o.UnitCost = sums.PerUnit(o.Cost, o.Units()); o.UnsizedCase || o.isUnsizedPackage() && pricesPieces {
			o.UnitCost = feed.Money{}
		}
	}
	if len(p.Offers) == 1 { // as most products are
		p.Offers[0].SuspectPrice = false
		return
	}
	p.sortOffers()
	areAlike := func(a, b *Offer) bool {
		return a.priced() == b.priced() && compareBases(a, b) == 0 && compareCaveats(a, b) == 0
	}
	for same := range group.Runs(p.Offers, areAlike) {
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

// sortOffers sorts their places first, since offers are large.
func (p *Product) sortOffers() {
	var room [64]int
	order := room[:0]
	for i := range p.Offers {
		order = append(order, i)
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(compareOffers(&p.Offers[a], &p.Offers[b]), a-b) })
	group.Arrange(p.Offers, order)
}

// Refs names the product's offers, in their order.
func (p Product) Refs() []Ref {
	refs := make([]Ref, len(p.Offers))
	for i := range p.Offers {
		refs[i] = RefOf(&p.Offers[i].Row)
	}
	return refs
}

// Best returns the cheapest offer that is not out of stock; see [Product.Bests].
// Currencies are never ranked against each other, and nor
// are metres against pieces: there is no best offer if those that may be bought have several measures or, with currency "",
// several currencies. An unknown currency is one of its own, but where no offer states any, they are
// compared with each other whichever is asked for. Heed the offer's Stock, SuspectPrice and Caveats.
func (p Product) Best(currency string) (Offer, bool) {
	if best := p.best(currency); best != nil {
		return *best, true
	}
	return Offer{}, false
}

func (p Product) best(currency string) *Offer {
	bests := p.Bests()
	statesCurrency := func(o Offer) bool { return o.Cost.Currency != "" }
	if currency != "" && slices.ContainsFunc(p.Offers, statesCurrency) {
		bests = slices.DeleteFunc(bests, func(o *Offer) bool { return o.UnitCost.Currency != currency })
	}
	if len(bests) != 1 {
		return nil
	}
	return bests[0]
}

// Bests returns the offer to buy in each currency and measure: the first by [BetterFirst] that has a
// price and is not out of stock. Its stock may be unknown. A cost with a caveat is never among them
// while one with none may be had.
func (p Product) Bests() (bests []*Offer) {
	hasSoundPrice := false
	for i := range p.Offers {
		o := &p.Offers[i]
		hasSoundPrice = hasSoundPrice || o.mayBeBought() && o.Caveats == 0
	}
	for i := range p.Offers {
		o := &p.Offers[i]
		if !o.mayBeBought() || o.Caveats != 0 && hasSoundPrice {
			continue
		}
		at := slices.IndexFunc(bests, func(best *Offer) bool { return compareBases(best, o) == 0 })
		if at < 0 {
			bests = append(bests, o)
		} else if BetterFirst(o, bests[at]) < 0 {
			bests[at] = o
		}
	}
	return bests
}

func (o *Offer) mayBeBought() bool { return o.priced() && !o.Stock.IsOut() }

// BetterFirst orders offers as a buyer would take them: those with a price, not out of stock and with
// no caveat first; then by currency and unit cost; and at one cost, stock that is known first.
func BetterFirst(a, b *Offer) int {
	return cmp.Or(
		group.TrueFirst(a.priced(), b.priced()),
		group.TrueFirst(!a.Stock.IsOut(), !b.Stock.IsOut()),
		compareCaveats(a, b),
		strings.Compare(a.UnitCost.Currency, b.UnitCost.Currency),
		cmp.Compare(a.UnitCost.Micros, b.UnitCost.Micros),
		group.TrueFirst(a.Stock.InStock(), b.Stock.InStock()),
	)
}

// Margins returns what one unit of each of Offers earns: at its own list price or, failing that,
// at the lowest that another offer gives in the same currency and measure. It is zero where that is unknown.
func (p Product) Margins() []feed.Money {
	type basis struct {
		currency string
		measure  feed.Unit
	}
	lowest := map[basis]int64{}
	for i := range p.Offers {
		o := &p.Offers[i]
		list, its := sums.PerUnit(o.List, o.Units()), basis{o.List.Currency, o.Unit.Measure()}
		if known, ok := lowest[its]; list.Micros > 0 && !o.UnsizedCase && !o.isUnsizedPackage() && (!ok || list.Micros < known) {
			lowest[its] = list.Micros
		}
	}
	margins := make([]feed.Money, len(p.Offers))
	for i := range p.Offers {
		o := &p.Offers[i]
		list := sums.PerUnit(o.List, o.Units()).Micros
		if list <= 0 || o.List.Currency != o.UnitCost.Currency {
			list = lowest[basis{o.UnitCost.Currency, o.Unit.Measure()}]
		}
		if list > 0 && o.priced() {
			margins[i] = feed.Money{Micros: list - o.UnitCost.Micros, Currency: o.UnitCost.Currency}
		}
	}
	return margins
}
