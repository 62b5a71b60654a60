package purchase

import (
	"cmp"
	"slices"
)

// A Part is all the lines that want one thing, and its offers. Of two equal ways, that with the earlier offers is taken.
type Part struct {
	// Lines have each line's units.
	Lines  []int
	Offers []Offer
	// Way is how it is bought.
	Way Way
}

// A Way is one way to fill all the lines of a part.
type Way struct {
	Lots []Lot
	// offerOf has each line's offer. It is nil where the lines take from the lots in turn.
	offerOf []int
	cost    float64
}

// A Lot is the units that come from one offer.
type Lot struct {
	Offer, Units int
	goods        float64
}

// A Share is the units of one line that come from one offer.
type Share struct{ Line, Offer, Units int }

// Shares returns them by line.
func (p *Part) Shares() (shares []Share) {
	lots := slices.Clone(p.Way.Lots)
	for line, wanted := range p.Lines {
		if p.Way.offerOf != nil {
			shares = append(shares, Share{line, p.Way.offerOf[line], wanted})
			continue
		}
		for wanted > 0 {
			taken := min(wanted, lots[0].Units)
			shares = append(shares, Share{line, lots[0].Offer, taken})
			wanted -= taken
			if lots[0].Units -= taken; lots[0].Units == 0 {
				lots = lots[1:]
			}
		}
	}
	return shares
}

// Demand is the units of all its lines.
func (p *Part) Demand() (units int) {
	for _, line := range p.Lines {
		units += line
	}
	return units
}

// wayOf takes the units that come from each offer.
func (p *Part) wayOf(loads, offerOf []int) Way {
	way := Way{offerOf: slices.Clone(offerOf)}
	for offer, units := range loads {
		if units > 0 {
			way.add(p, offer, units)
		}
	}
	return way
}

func (w *Way) add(p *Part, offer, units int) {
	o := &p.Offers[offer]
	goods := o.goods(units)
	w.Lots = append(w.Lots, Lot{offer, units, goods})
	w.cost += goods * o.Rate
}

// wholeWays returns those that have everything from one offer.
func (p *Part) wholeWays() (ways []Way) {
	demand := p.Demand()
	for i := range p.Offers {
		if p.Offers[i].Capacity() >= demand {
			var way Way
			way.add(p, i, demand)
			ways = append(ways, way)
		}
	}
	return ways
}

// Keep drops all but so many of the offers that the Way does not use, the dearest first.
// It returns the former place of each that stays.
func (p *Part) Keep(most int) (kept []int) {
	demand := p.Demand()
	unitCosts := make([]float64, len(p.Offers))
	for i := range p.Offers {
		units := max(min(demand, p.Offers[i].Capacity()), 1)
		unitCosts[i] = p.Offers[i].Cost(units) / float64(units)
		kept = append(kept, i)
	}
	slices.SortStableFunc(kept, func(a, b int) int { return cmp.Compare(unitCosts[a], unitCosts[b]) })
	kept = slices.Clone(kept[:min(len(kept), most)])
	for _, lot := range p.Way.Lots {
		kept = append(kept, lot.Offer)
	}
	slices.Sort(kept)
	kept = slices.Compact(kept)

	offers, newPlaces := make([]Offer, len(kept)), make([]int, len(p.Offers))
	for place, former := range kept {
		offers[place], newPlaces[former] = p.Offers[former], place
	}
	p.Offers = offers
	p.Way.renumber(newPlaces)
	return kept
}

func (w *Way) renumber(newPlaces []int) {
	for i := range w.Lots {
		w.Lots[i].Offer = newPlaces[w.Lots[i].Offer]
	}
	for i := range w.offerOf {
		w.offerOf[i] = newPlaces[w.offerOf[i]]
	}
}
