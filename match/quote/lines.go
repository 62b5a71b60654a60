package quote

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match/internal/pricenote"
	"github.com/partmatch/partmatch/match/internal/purchase"
)

// Far more is at least so many times what was asked for, and so many units more. Ten for one is an ordinary minimum.
const excessTimes, excessUnits = 5, 10

// finish plans the filled parts as a whole, and writes the plan out.
func (p *pricing) finish() (Quote, error) {
	var parts []*part
	var plans []*purchase.Part
	for _, w := range p.wishes {
		if part := w.trying.part; part != nil && part.wishes[0] == w {
			parts, plans = append(parts, part), append(plans, &part.plan)
		}
	}
	p.planner.Land(plans, p.accounts.terms)
	hasTerms := slices.ContainsFunc(p.accounts.terms, purchase.Terms.AsksAnything)
	q := Quote{Rates: p.Rates, IsBestFound: p.planner.IsBestFound || p.hasDropped && hasTerms}
	orders := make([]PurchaseOrder, len(p.accounts.terms))
	for _, part := range parts {
		q.Lines = append(q.Lines, part.lines(orders)...)
	}
	for _, w := range p.wishes {
		if w.trying.part == nil {
			q.Lines = append(q.Lines, w.PricedLine)
		}
	}
	slices.SortStableFunc(q.Lines, func(a, b PricedLine) int { return cmp.Compare(a.Place, b.Place) })
	return q, q.addUp(orders, &p.accounts)
}

// A lot is what is bought of one offer, while it is shared out among lines.
type lot struct {
	Choice
	// wanted are the units of all its lines, and given those of the lines so far.
	wanted, given int
}

// lines returns a part's priced lines, and adds its lots to the orders, which are by account.
func (part *part) lines(orders []PurchaseOrder) (lines []PricedLine) {
	lots := map[int]*lot{}
	for _, planned := range part.plan.Way.Lots {
		terms := &part.plan.Offers[planned.Offer]
		lots[planned.Offer] = &lot{Choice: choiceOf(&part.offers[planned.Offer], terms, planned.Units), wanted: planned.Units}
	}
	shares := part.plan.Shares()
	for _, share := range shares {
		w, from := part.wishes[share.Line], lots[share.Offer]
		l := w.PricedLine
		l.Status, l.Product, l.FoundBy, l.Quantity = w.trying.status, part.product, w.trying.foundBy, share.Units
		if l.Notes = slices.Clone(l.Notes); w.trying.why != "" {
			l.note("%s", w.trying.why)
		}
		if share.Units < w.Quantity {
			l.note("%d of the line's %d", share.Units, w.Quantity)
		}
		l.Choice = from.give(share.Units)
		l.RunnerUp = part.runnerUp(l.Choice.Supplier, share.Units, lots)
		l.remarkOn(from)
		lines = append(lines, l)
	}
	for _, planned := range part.plan.Way.Lots {
		order := &orders[part.plan.Offers[planned.Offer].Account]
		order.Items = append(order.Items, lots[planned.Offer].Choice)
	}
	return lines
}

// give returns the packs that a further line needs. The last line also gets those that nobody does.
func (l *lot) give(units int) *Choice {
	before := ceilDiv(l.given, l.Units())
	l.given += units
	upTo := ceilDiv(l.given, l.Units())
	if l.given == l.wanted {
		upTo = l.Packs
	}
	return new(l.withPacks(upTo - before))
}

// runnerUp returns the cheapest way to buy some units from any other supplier who has them to spare, or nil.
func (part *part) runnerUp(supplier string, units int, lots map[int]*lot) *Choice {
	best, lowest := 0, math.Inf(1)
	for i := range part.offers {
		terms := &part.plan.Offers[i]
		if part.offers[i].Supplier == supplier || lots[i] != nil && lots[i].wanted+units > terms.Capacity() {
			continue
		}
		if cost := terms.Cost(units); cost < lowest {
			best, lowest = i, cost
		}
	}
	if math.IsInf(lowest, 1) {
		return nil
	}
	return new(choiceOf(&part.offers[best], &part.plan.Offers[best], units))
}

// remarkOn notes what there is to know of a line's lot, and lowers its status where that calls for it.
func (l *PricedLine) remarkOn(from *lot) {
	if from.wanted > l.Quantity {
		l.note("counted with other lines: %d units in all", from.wanted)
	}
	if from.Stale != nil {
		l.Status = statusUnconfirmed
		l.note("its stock and price are %s old", age(time.Since(from.Stale.AsOf)))
	} else if from.Stock.Level == feed.StockLow && !from.StockIsKnown {
		l.Status = statusUnconfirmed
		l.note("the supplier says that it has only a few")
	} else if !from.StockIsKnown {
		l.note("%s", pricenote.StockUnknown)
	}
	if from.SuspectPrice {
		l.note("%s", pricenote.SuspectPrice)
	}
	if from.Caveats != 0 {
		l.note("%s", pricenote.On(from.Caveats))
	}
	if from.Caveats&(feed.Expired|feed.NotYetValid) != 0 {
		l.Status = statusUnconfirmed
	}
	if unit := from.Unit; unit.Measure() != "" {
		l.note("the quantity is in %s", unit)
	} else if unit == feed.Package && from.Units() == 1 {
		l.note("the quantity is in packages, whose size is not stated")
	}
	bought := from.Packs * from.Units()
	if bought > from.wanted {
		l.note("%d units are bought", bought)
	}
	if bought/excessTimes >= from.wanted && bought-from.wanted >= excessUnits {
		l.Status = statusExcess
	}
	if from.Discontinued {
		l.note("discontinued")
	}
}

func age(d time.Duration) string {
	const day = 24 * time.Hour
	switch {
	case d >= 2*day:
		return fmt.Sprintf("%d days", d/day)
	case d >= 2*time.Hour:
		return fmt.Sprintf("%d hours", d/time.Hour)
	}
	return fmt.Sprintf("%d minutes", d/time.Minute)
}
