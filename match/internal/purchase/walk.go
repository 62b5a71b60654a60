package purchase

import (
	"cmp"
	"math"
	"slices"
)

// A walk goes through the ways to fill a part, and passes over those that cannot cost less than a ceiling.
type walk struct {
	*Part
	steps   *budget
	ceiling func() float64
	visit   func()

	// These are the way that is being built. offerOf counts only without a split.
	loads, offerOf []int
	isSplit        bool

	floors []float64
	// order has the offers by floor, and roomFrom the capacity of each with all that follow it.
	order, roomFrom []int
	largestFirst    []int // of the lines
}

func newWalk(p *Part, steps *budget) *walk {
	w := &walk{Part: p, steps: steps, loads: make([]int, len(p.Offers)), offerOf: make([]int, len(p.Lines)), floors: p.floors()}
	w.order = p.byFloor(w.floors)
	w.roomFrom = make([]int, len(w.order)+1)
	for i, offer := range slices.Backward(w.order) {
		w.roomFrom[i] = addRoom(w.roomFrom[i+1], p.Offers[offer].Capacity())
	}
	for line := range p.Lines {
		w.largestFirst = append(w.largestFirst, line)
	}
	slices.SortStableFunc(w.largestFirst, func(a, b int) int { return cmp.Compare(p.Lines[b], p.Lines[a]) })
	return w
}

// eachWay calls visit for each way that costs less than the ceiling does at that moment.
func (w *walk) eachWay(split bool, ceiling func() float64, visit func()) {
	w.isSplit, w.ceiling, w.visit = split, ceiling, visit
	if split {
		w.shareOut(0, w.Demand(), 0)
	} else {
		w.placeLine(0, 0, w.floors[w.order[0]]*float64(w.Demand()))
	}
}

// way returns the one that is being visited.
func (w *walk) way() Way {
	if w.isSplit {
		return w.wayOf(w.loads, nil)
	}
	return w.wayOf(w.loads, w.offerOf)
}

// placeLine gives the nth line each offer in turn. cost is that of the lines so far, and atFloor that of all
// units at their offers' floors, where those not yet placed have the lowest. No way from here costs less than either.
func (w *walk) placeLine(nth int, cost, atFloor float64) {
	if !isLess(max(cost, atFloor), w.ceiling()) {
		return
	}
	if nth == len(w.Lines) {
		w.visit()
		return
	}
	line := w.largestFirst[nth]
	units := w.Lines[line]
	for _, offer := range w.order {
		if !w.steps.spend(1) {
			return
		}
		o := &w.Offers[offer]
		added := o.Cost(w.loads[offer]+units) - o.Cost(w.loads[offer])
		if math.IsInf(added, 1) {
			continue
		}
		w.loads[offer] += units
		w.offerOf[line] = offer
		w.placeLine(nth+1, cost+added, atFloor+float64(units)*(w.floors[offer]-w.floors[w.order[0]]))
		w.loads[offer] -= units
	}
}

// shareOut gives the nth offer each share of the units that are still wanted, the largest first.
func (w *walk) shareOut(nth, wanted int, cost float64) {
	if wanted == 0 {
		if isLess(cost, w.ceiling()) {
			w.visit()
		}
		return
	}
	offer := w.order[nth]
	o := &w.Offers[offer]
	fewest := max(wanted-w.roomFrom[nth+1], 0)
	for units := min(wanted, o.Capacity()); units >= fewest && w.steps.spend(1); units-- {
		least := cost + float64(units)*w.floors[offer]
		if units < wanted {
			least += float64(wanted-units) * w.floors[w.order[nth+1]]
		}
		if !isLess(least, w.ceiling()) { // and a smaller share only leaves more to dearer offers
			break
		}
		w.loads[offer] = units
		w.shareOut(nth+1, wanted-units, cost+o.Cost(units))
	}
	w.loads[offer] = 0
}
