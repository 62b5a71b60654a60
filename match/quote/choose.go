package quote

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/compare"
	"github.com/partmatch/partmatch/match/internal/group"
)

// A Choice is the cheapest way to fill a line from one offer.
type Choice struct {
	match.Offer
	// Packs may hold more than was asked for, through pack sizes, minimums, or a break that makes more cost less.
	Packs int
	// PackCost is at that quantity. Total is in the supplier's currency, and leaves out CoreTotal.
	PackCost, Total, CoreTotal feed.Money
	// StockIsKnown is false if the supplier does not say that it has as many.
	StockIsKnown bool

	compared feed.Money
}

// choose leaves the Status as it is if there is a Choice.
func (l *PricedLine) choose(rates compare.Rates) {
	var choices []Choice
	var stocks []string
	for _, o := range l.Product.Offers {
		if o.UnitCost.Micros <= 0 {
			continue
		}
		stocks = append(stocks, fmt.Sprintf("%s has %d", o.Supplier, o.Stock.Count*o.Units()))
		if c, ok := cheapestFrom(o, l.Quantity); ok {
			c.compared = rates.Convert(c.Total)
			choices = append(choices, c)
		}
	}
	slices.SortStableFunc(choices, cheapestFirst)
	var obstacle compare.Note
	for i, c := range choices {
		if c.Caveats.Compare(choices[0].Caveats) != 0 {
			choices = choices[:i]
			break
		}
		obstacle = cmp.Or(obstacle, compare.Obstacle(choices[0].compared, choices[0].Unit, c.compared, c.Unit))
	}
	switch {
	case len(stocks) == 0:
		l.Status = NoPrice
		l.note("no supplier gives a price for %s", nameOf(l.Product))
	case len(choices) == 0:
		l.Status = Short
		l.note("no one supplier has %d of %s: %s", l.Quantity, nameOf(l.Product), strings.Join(stocks, ", "))
	case obstacle != "":
		l.refuse(obstacle, choices)
	default:
		l.take(choices)
	}
}

// refuse names the cheapest of each kind of price, among which it cannot choose.
func (l *PricedLine) refuse(obstacle compare.Note, choices []Choice) {
	if l.Status = CurrenciesDiffer; obstacle == compare.UnitsDiffer {
		l.Status = UnitsDiffer
	}
	areAlike := func(a, b Choice) bool { return compare.Obstacle(a.compared, a.Unit, b.compared, b.Unit) == "" }
	for _, c := range slices.CompactFunc(choices, areAlike) {
		if measure := c.Unit.Measure(); measure != "" {
			l.note("%s asks %s for %d %s", c.Supplier, c.Total, c.Packs, measure)
		} else {
			l.note("%s asks %s", c.Supplier, c.Total)
		}
	}
	if obstacle == compare.CurrencyUnknown {
		l.note("%s", obstacle)
	}
}

func cheapestFirst(a, b Choice) int {
	return cmp.Or(
		a.Caveats.Compare(b.Caveats),
		strings.Compare(a.compared.Currency, b.compared.Currency), cmp.Compare(a.Unit.Measure(), b.Unit.Measure()),
		cmp.Compare(a.compared.Micros, b.compared.Micros),
		group.TrueFirst(a.StockIsKnown, b.StockIsKnown),
	)
}

func (l *PricedLine) take(choices []Choice) {
	l.Choice = &choices[0]
	if at := slices.IndexFunc(choices, func(c Choice) bool { return c.Supplier != l.Choice.Supplier }); at >= 0 {
		l.RunnerUp = &choices[at]
	}
	if !l.Choice.StockIsKnown {
		l.note("%s", compare.StockUnknown)
	}
	if l.Choice.SuspectPrice {
		l.note("%s", compare.SuspectPrice)
	}
	if l.Choice.Caveats != 0 {
		l.note("%s", compare.NoteOn(l.Choice.Caveats))
	}
	if unit := l.Choice.Unit; unit.Measure() != "" {
		l.note("the quantity is in %s", unit)
	} else if unit == feed.Package && l.Choice.Units() == 1 {
		l.note("the quantity is in packages, whose size is not stated")
	}
	if units := l.Choice.Packs * l.Choice.Units(); units > l.Quantity {
		l.note("%d units are bought", units)
	}
	if l.Choice.Discontinued {
		l.note("discontinued")
	}
}

// cheapestFrom tries the fewest packs that will do, and each break above that.
func cheapestFrom(o match.Offer, units int) (best Choice, found bool) {
	fewest := max(ceilDiv(units, o.Units()), o.MinOrder)
	starts := []int{fewest}
	for _, b := range o.Breaks {
		starts = append(starts, max(b.From, fewest))
	}
	for _, start := range starts {
		c := Choice{Offer: o, Packs: o.Orderable(start)}
		c.PackCost = costAt(&o, c.Packs)
		isTooMuch := max(c.PackCost.Micros, o.Core.Micros) > math.MaxInt64/maxLines/int64(c.Packs)
		if isTooMuch || lacks(o.Stock, c.Packs) {
			continue
		}
		c.Total, c.CoreTotal = times(c.PackCost, c.Packs), times(o.Core, c.Packs)
		c.StockIsKnown = o.Stock.Count >= c.Packs || o.Stock.InStock() && c.Packs == 1
		if !found || c.Total.Micros < best.Total.Micros {
			best, found = c, true
		}
	}
	return best, found
}

func ceilDiv(a, b int) int { return (a + b - 1) / b }

func times(m feed.Money, n int) feed.Money {
	return feed.Money{Micros: m.Micros * int64(n), Currency: m.Currency}
}

func costAt(o *match.Offer, packs int) feed.Money {
	cost, from := o.Cost, 0
	for _, b := range o.Breaks {
		if from <= b.From && b.From <= packs && b.Cost.Currency == cost.Currency && b.Cost.Micros > 0 {
			cost, from = b.Cost, b.From
		}
	}
	return cost
}

// lacks is true only where the supplier says so. "10+" and "yes" may be enough for any order.
func lacks(s feed.Stock, packs int) bool {
	return s.IsOut() || s.Level == feed.StockExact && s.Count < packs
}
