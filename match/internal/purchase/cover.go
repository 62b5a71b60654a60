package purchase

import (
	"math"
	"slices"
)

// The cheapest split is a knapsack problem. It is solved by a table of the lowest cost of each number of units,
// to which the offers are added one by one.

// cellsPerStep is how much cheaper a cell of the table is than a step of a walk.
const cellsPerStep = 5

// cover replaces the Way with the cheapest split, if that costs less.
func (p *Part) cover(steps *budget) {
	demand, floors := p.Demand(), p.floors()
	offers := p.byFloor(floors)
	if !isLess(p.leastCost(offers, floors), p.Way.cost) {
		return
	}
	cells := 0
	for _, offer := range offers {
		cells += demand * len(p.Offers[offer].Prices)
	}
	if !steps.spend(cells / cellsPerStep) {
		return
	}
	t := table{costs: slices.Repeat([]float64{math.Inf(1)}, demand+1)}
	t.costs[0] = 0
	var leftToEarlier [][]int32
	for _, offer := range offers {
		leftToEarlier = append(leftToEarlier, t.addOffer(&p.Offers[offer]))
	}
	loads, wanted := make([]int, len(p.Offers)), demand
	for i, offer := range slices.Backward(offers) {
		left := int(leftToEarlier[i][wanted])
		loads[offer], wanted = wanted-left, left
	}
	var way Way
	for _, offer := range offers {
		if loads[offer] > 0 {
			way.add(p, offer, loads[offer])
		}
	}
	if isLess(way.cost, p.Way.cost) {
		p.Way = way
	}
}

// leastCost is what the part would cost if every unit could be had at its offer's floor.
func (p *Part) leastCost(byFloor []int, floors []float64) (cost float64) {
	wanted := p.Demand()
	for _, offer := range byFloor {
		units := min(wanted, p.Offers[offer].Capacity())
		cost += float64(units) * floors[offer]
		wanted -= units
	}
	return cost
}

// A table has, for each number of units, the lowest cost of at least so many.
type table struct {
	costs []float64
	// before are the costs without the offer that is being added, and left says how many units that leaves to the earlier ones.
	before []float64
	left   []int32
	window []int
}

func (t *table) addOffer(o *Offer) (left []int32) {
	t.before, t.left = append(t.before[:0], t.costs...), make([]int32, len(t.costs))
	for units := range t.left {
		t.left[units] = int32(units)
	}
	for i, price := range o.Prices {
		if low, high := o.packsAt(i); low <= high {
			each := price.Each * o.Rate
			t.addRange(low*o.Units, float64(low)*each, o.Step*o.Units, float64(o.Step)*each, (high-low)/o.Step)
		}
	}
	return t.left
}

func (t *table) consider(units, left int, cost float64) {
	if isLess(cost, t.costs[units]) {
		t.costs[units], t.left[units] = cost, int32(left)
	}
}

// addRange tries base units at baseCost, with up to mostSteps further steps of so many units.
func (t *table) addRange(base int, baseCost float64, step int, stepCost float64, mostSteps int) {
	demand := len(t.costs) - 1
	for units := 1; units <= min(base, demand); units++ {
		t.consider(units, 0, baseCost)
	}
	// The counts that are a whole number of steps apart form a row. Along it, the window has the
	// places from which the earlier offers may yet be the cheapest to start, best first.
	for first := 1; first <= min(step, demand-base); first++ {
		leftAt := func(place int) int { return max(first+(place-1)*step, 0) }
		costAt := func(place int) float64 { return t.before[leftAt(place)] - float64(place)*stepCost }
		window, best := append(t.window[:0], 0), 0
		for place := 1; base+leftAt(place) <= demand; place++ {
			for len(window) > best && costAt(window[len(window)-1]) >= costAt(place) {
				window = window[:len(window)-1]
			}
			if window = append(window, place); window[best] < place-mostSteps {
				best++
			}
			from := window[best]
			t.consider(base+leftAt(place), leftAt(from), t.before[leftAt(from)]+baseCost+float64(place-from)*stepCost)
		}
		t.window = window
	}
}
