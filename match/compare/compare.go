// Package compare says which supplier is cheapest for each product, and what has changed since an earlier result.
package compare

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/internal/group"
	"github.com/partmatch/partmatch/match/internal/sums"
)

// A Note says what to know about a choice of offer.
type Note string

// The notes. The caveats of the best cost, such as "price: expired", are one too.
const (
	StockUnknown     Note = "stock unknown"
	OutOfStock       Note = "out of stock everywhere"
	NoPrice          Note = "no price"
	CurrenciesDiffer Note = "currencies differ; give a rate"
	CurrencyUnknown  Note = "a supplier's currency is unknown; declare it in the currency setting"
	UnitsDiffer      Note = "units of measure differ"
	SuspectPrice     Note = "price far below the other offers"
)

// An Offer is a supplier's best for one product.
type Offer struct {
	match.Offer
	// Compared is its unit cost at the given rates.
	Compared feed.Money
}

func (o *Offer) isPriced() bool { return o.Compared.Micros > 0 }

// A Comparison is one product's offers, side by side.
type Comparison struct {
	// Offers has one for each supplier, best first.
	Offers []Offer
	// Best is the cheapest that is not out of stock, or nil. Next is the next such, or nil.
	Best, Next *Offer
	// Saving is on one unit, against Next.
	Saving feed.Money
	Notes  []Note
}

// Of compares a product's offers. An offer of unknown stock can be the best, with a note.
// A cost with a caveat is considered only where none without one can be had.
func Of(p match.Product, rates Rates) (c Comparison) {
	for _, o := range p.Offers {
		c.Offers = append(c.Offers, Offer{o, rates.Convert(o.UnitCost)})
	}
	slices.SortStableFunc(c.Offers, betterFirst)
	seen := map[string]bool{}
	c.Offers = slices.DeleteFunc(c.Offers, func(o Offer) bool {
		again := seen[o.Supplier]
		seen[o.Supplier] = true
		return again
	})
	c.choose()
	return c
}

func betterFirst(a, b Offer) int {
	return cmp.Or(
		group.TrueFirst(a.isPriced(), b.isPriced()), group.TrueFirst(!a.Stock.IsOut(), !b.Stock.IsOut()),
		a.Caveats.Compare(b.Caveats), strings.Compare(a.Compared.Currency, b.Compared.Currency), cmp.Compare(a.Compared.Micros, b.Compared.Micros),
		group.TrueFirst(a.Stock.InStock(), b.Stock.InStock()),
	)
}

func (c *Comparison) choose() {
	buyable := 0
	var obstacle Note
	for _, o := range c.Offers {
		if !o.isPriced() || o.Stock.IsOut() || o.Caveats.Compare(c.Offers[0].Caveats) != 0 {
			break
		}
		buyable++
		obstacle = cmp.Or(obstacle, Obstacle(c.Offers[0].Compared, c.Offers[0].Unit, o.Compared, o.Unit))
	}
	switch {
	case len(c.Offers) == 0 || !c.Offers[0].isPriced():
		c.Notes = []Note{NoPrice}
	case buyable == 0:
		c.Notes = []Note{OutOfStock}
	case obstacle != "":
		c.Notes = []Note{obstacle}
	default:
		c.Best = &c.Offers[0]
		c.Notes = notesOn(c.Best)
	}
	if c.Best != nil && buyable > 1 {
		c.Next = &c.Offers[1]
		c.Saving = feed.Money{Micros: c.Next.Compared.Micros - c.Best.Compared.Micros, Currency: c.Best.Compared.Currency}
	}
}

// Obstacle says why two prices, each for its unit, cannot be compared. It is blank if they can.
func Obstacle(a feed.Money, unitOfA feed.Unit, b feed.Money, unitOfB feed.Unit) Note {
	switch {
	case unitOfA.Measure() != unitOfB.Measure():
		return UnitsDiffer
	case a.Currency == b.Currency:
		return ""
	case a.Currency == "" || b.Currency == "":
		return CurrencyUnknown
	}
	return CurrenciesDiffer
}

// NoteOn returns the note for a cost's caveats.
func NoteOn(c feed.Caveats) Note { return Note("price: " + c.String()) }

func notesOn(best *Offer) (notes []Note) {
	if !best.Stock.InStock() {
		notes = append(notes, StockUnknown)
	}
	if best.SuspectPrice {
		notes = append(notes, SuspectPrice)
	}
	if best.Caveats != 0 {
		notes = append(notes, NoteOn(best.Caveats))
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
