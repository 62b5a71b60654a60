// Package compare says which supplier is cheapest for each product, and what has changed since an earlier result.
package compare

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/internal/pricenote"
	"github.com/partmatch/partmatch/match/internal/sums"
)

// An Offer is a supplier's best for one product.
type Offer struct {
	match.Offer
	// Compared is its unit cost at the given rates.
	Compared feed.Money
}

// A Comparison is one product's offers, side by side.
type Comparison struct {
	// Offers has one for each supplier, best first.
	Offers []Offer
	// Best is the cheapest that is not out of stock, or nil. Next is the next such, or nil.
	Best, Next *Offer
	// Saving is on one unit, against Next.
	Saving feed.Money
	// Notes say what to know about the choice, such as "stock unknown". docs/buying.md in the repository lists them.
	Notes []string
}

// Of compares a product's offers, and chooses as [match.Product.Bests] does once the rates are
// applied. So an offer of unknown stock can be the best, with a note.
func Of(p match.Product, rates Rates) (c Comparison) {
	var converted match.Product
	c.Offers, converted.Offers = bestOfEachSupplier(p.Offers, rates)
	bests := converted.Bests()
	switch {
	case len(c.Offers) == 0 || c.Offers[0].Compared.Micros <= 0:
		c.Notes = []string{pricenote.NoPrice}
	case len(bests) == 0:
		c.Notes = []string{pricenote.OutOfStock}
	case len(bests) > 1:
		c.Notes = []string{pricenote.Obstacle(bests[0].UnitCost, bests[0].Unit, bests[1].UnitCost, bests[1].Unit)}
	default:
		c.Best = &c.Offers[0]
		c.Notes = notesOn(c.Best)
		converted.Offers = converted.Offers[1:]
		if next := converted.Bests(); len(next) > 0 && (next[0].Caveats == 0) == (c.Best.Caveats == 0) {
			c.Next = &c.Offers[1]
			c.Saving = feed.Money{Micros: c.Next.Compared.Micros - c.Best.Compared.Micros, Currency: c.Best.Compared.Currency}
		}
	}
	return c
}

// bestOfEachSupplier returns the same offers twice, best first: as they are, and with their unit costs at the rates.
func bestOfEachSupplier(all []match.Offer, rates Rates) (offers []Offer, converted []match.Offer) {
	type both struct {
		stated    *match.Offer
		converted match.Offer
	}
	ranked := make([]*both, len(all))
	for i := range all {
		ranked[i] = &both{&all[i], all[i]}
		ranked[i].converted.UnitCost = rates.Convert(all[i].UnitCost)
	}
	slices.SortStableFunc(ranked, func(a, b *both) int { return match.BetterFirst(&a.converted, &b.converted) })
	seen := map[string]bool{}
	for _, o := range ranked {
		if !seen[o.stated.Supplier] {
			seen[o.stated.Supplier] = true
			offers = append(offers, Offer{*o.stated, o.converted.UnitCost})
			converted = append(converted, o.converted)
		}
	}
	return offers, converted
}

func notesOn(best *Offer) (notes []string) {
	if !best.Stock.InStock() {
		notes = append(notes, pricenote.StockUnknown)
	}
	if best.SuspectPrice {
		notes = append(notes, pricenote.SuspectPrice)
	}
	if best.Caveats != 0 {
		notes = append(notes, pricenote.On(best.Caveats))
	}
	return notes
}

// A Standing is how one supplier does.
type Standing struct {
	Supplier string
	// Products counts all that it offers, Contested those where a choice was made among several, and Wins those that it won.
	Products, Contested, Wins int
	// Savings add up one unit of each win, by currency.
	Savings []feed.Money
	// Brands are those in which it wins most often, up to three.
	Brands []string
}

// A Tally adds up comparisons. The zero value is ready.
type Tally struct {
	standings map[string]*Standing
	wins      map[string]map[string]int // by supplier and brand
}

// Add counts one product.
func (t *Tally) Add(p match.Product, c Comparison) {
	if t.standings == nil {
		t.standings, t.wins = map[string]*Standing{}, map[string]map[string]int{}
	}
	for _, o := range c.Offers {
		if t.standings[o.Supplier] == nil {
			t.standings[o.Supplier], t.wins[o.Supplier] = &Standing{Supplier: o.Supplier}, map[string]int{}
		}
		t.standings[o.Supplier].Products++
		if c.Next != nil {
			t.standings[o.Supplier].Contested++
		}
	}
	if c.Next == nil {
		return
	}
	winner := t.standings[c.Best.Supplier]
	winner.Wins++
	winner.Savings = sums.Add(winner.Savings, c.Saving)
	if p.Brand != "" {
		t.wins[winner.Supplier][p.Brand]++
	}
}

// Standings returns the suppliers, those with most wins first.
func (t *Tally) Standings() (all []Standing) {
	const mostBrands = 3
	for supplier, s := range t.standings {
		wins := t.wins[supplier]
		s.Brands = slices.SortedFunc(maps.Keys(wins), func(a, b string) int { return cmp.Or(wins[b]-wins[a], strings.Compare(a, b)) })
		s.Brands = s.Brands[:min(len(s.Brands), mostBrands)]
		all = append(all, *s)
	}
	slices.SortFunc(all, func(a, b Standing) int { return cmp.Or(b.Wins-a.Wins, strings.Compare(a.Supplier, b.Supplier)) })
	return all
}
