package purchase

import (
	"cmp"
	"math"
	"slices"
)

// A Planner plans one order: first each part by itself, with Fill, and then all together, with Land.
type Planner struct {
	// Split lets a line be filled by several offers.
	Split bool
	// IsBestFound is set once a search is cut short, so that there may be a better plan.
	IsBestFound bool

	spent int // by Fill
	parts int
}

// The steps that Fill may take: on the whole order, more for each part, and at most on one.
const (
	stepsForOrder = 10_000_000
	stepsPerPart  = 20_000
	mostForPart   = 4_000_000
)

// Fill returns the part with the lines that can be filled, and its cheapest Way. Where there is not enough
// for all, lines are served in their order. served has the place of each among those that were given.
func (pl *Planner) Fill(lines []int, offers []Offer) (p Part, served []int) {
	pl.parts++
	allowed := budget(min(stepsForOrder+pl.parts*stepsPerPart-pl.spent, mostForPart))
	steps := allowed
	p, served = fill(lines, offers, pl.Split, &steps)
	pl.spent += int(allowed - max(steps, 0))
	pl.IsBestFound = pl.IsBestFound || steps.isSpent()
	return p, served
}

func fill(lines []int, offers []Offer, split bool, steps *budget) (p Part, served []int) {
	p.Offers = offers
	if split {
		served = p.serveFromAll(lines)
	} else {
		served = p.serveEachFromOne(lines, steps)
	}
	if len(served) == 0 {
		return p, nil
	}
	// One offer is taken before several that cost the same.
	if whole := p.wholeWays(); len(whole) > 0 {
		cheapest := whole[0]
		for _, way := range whole {
			if isLess(way.cost, cheapest.cost) {
				cheapest = way
			}
		}
		if !isLess(p.Way.cost, cheapest.cost) {
			p.Way = cheapest
		}
	}
	if split {
		p.cover(steps)
	} else if len(p.Lines) > 1 {
		w := newWalk(&p, steps)
		w.eachWay(false, func() float64 { return p.Way.cost }, func() { p.Way = w.way() })
	}
	return p, served
}

// serveFromAll takes from the offers with the lowest unit cost first, which is a fair start.
func (p *Part) serveFromAll(lines []int) (served []int) {
	left := 0
	for i := range p.Offers {
		left = addRoom(left, p.Offers[i].Capacity())
	}
	for place, units := range lines {
		if units <= left {
			left -= units
			p.Lines, served = append(p.Lines, units), append(served, place)
		}
	}
	wanted := p.Demand()
	for _, offer := range p.byFloor(p.floors()) {
		if units := min(wanted, p.Offers[offer].Capacity()); units > 0 {
			p.Way.add(p, offer, units)
			wanted -= units
		}
	}
	return served
}

func (p *Part) floors() []float64 {
	demand := max(p.Demand(), 1)
	floors := make([]float64, len(p.Offers))
	for i := range p.Offers {
		floors[i] = p.Offers[i].floor(demand)
	}
	return floors
}

// byFloor returns the places of the offers that have anything to sell, the most promising first.
func (p *Part) byFloor(floors []float64) (places []int) {
	for i, floor := range floors {
		if !math.IsInf(floor, 1) {
			places = append(places, i)
		}
	}
	slices.SortStableFunc(places, func(a, b int) int { return cmp.Compare(floors[a], floors[b]) })
	return places
}

// serveEachFromOne puts each line where it adds least. Where it fits nowhere, the earlier ones may be moved to make room.
func (p *Part) serveEachFromOne(lines []int, steps *budget) (served []int) {
	loads := make([]int, len(p.Offers))
	var offerOf []int
	smallestRefused := math.MaxInt
	for place, units := range lines {
		if units >= smallestRefused {
			continue
		}
		if offer, fits := p.addsLeast(loads, units); fits {
			loads[offer] += units
			offerOf = append(offerOf, offer)
		} else if moved, fits := p.pack(append(slices.Clip(p.Lines), units), steps); fits {
			loads, offerOf = moved.loads, moved.offerOf
		} else {
			smallestRefused = units
			continue
		}
		p.Lines, served = append(p.Lines, units), append(served, place)
	}
	p.Way = p.wayOf(loads, offerOf)
	return served
}

func (p *Part) addsLeast(loads []int, units int) (best int, fits bool) {
	least := math.Inf(1)
	for i := range p.Offers {
		o := &p.Offers[i]
		if added := o.Cost(loads[i]+units) - o.Cost(loads[i]); isLess(added, least) {
			best, least, fits = i, added, true
		}
	}
	return best, fits
}

type packing struct{ loads, offerOf []int }

// pack looks for any way to give each line one offer.
func (p *Part) pack(lines []int, steps *budget) (found packing, fits bool) {
	trial := Part{Lines: lines, Offers: p.Offers}
	total, largest := 0, 0
	for i := range p.Offers {
		total = addRoom(total, p.Offers[i].Capacity())
		largest = max(largest, p.Offers[i].Capacity())
	}
	if lines[len(lines)-1] > largest || trial.Demand() > total || !steps.spend(len(lines)) {
		return found, false
	}
	w := newWalk(&trial, steps)
	ceiling := math.Inf(1)
	w.eachWay(false, func() float64 { return ceiling }, func() {
		found, fits = packing{slices.Clone(w.loads), slices.Clone(w.offerOf)}, true
		ceiling = 0
	})
	return found, fits
}
