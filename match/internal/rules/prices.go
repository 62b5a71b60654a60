package rules

import (
	"math"
	"math/bits"

	"github.com/partmatch/partmatch/feed"
)

// Offers of one part seldom differ fourfold in unit cost. Where they do, one may be a fitting sold
// under the part's number, or a case priced as a unit. They stay merged, but a person is asked.

const wildRatio = 4

// PriceGap takes one currency's unit costs, lowest first, and finds the widest gap that is wild.
// cheap counts the costs below it, and is 0 if there is none.
func PriceGap(costs []float64) (cheap int) {
	widest := float64(wildRatio)
	for i := 1; i < len(costs); i++ {
		if ratio := costs[i] / costs[i-1]; ratio >= widest {
			widest, cheap = ratio, i
		}
	}
	return cheap
}

// MayHavePriceGap is false if [PriceGap] would find none between two costs.
func MayHavePriceGap(lowest, highest int64) bool {
	return float64(highest)/float64(lowest) >= wildRatio
}

// Matching reads a price only by its step, of which there are three to a doubling. So most changes
// of price need no new match. A fourfold gap is always seen, and one of 3.1 never is.
const (
	stepsPerDoubling = 3
	nearSteps        = 3 // prices fewer steps apart are near
	farSteps         = 5 // and more steps apart are far
)

// priceStep returns the step of a cost above zero.
func priceStep(micros int64) int {
	const oneStep, twoSteps = 1.2599210498948732, 1.5874010519681996 // the cube roots of 2 and 4
	doublings := bits.Len64(uint64(micros)) - 1
	step := stepsPerDoubling * doublings
	switch rest := float64(micros) / float64(uint64(1)<<doublings); {
	case rest >= twoSteps:
		return step + 2
	case rest >= oneStep:
		return step + 1
	}
	return step
}

func stepsIn(ratio float64) float64 { return stepsPerDoubling * math.Log2(ratio) }

// pricesAlike reports whether matching reads two costs as the same.
func pricesAlike(a, b feed.Money) bool {
	if a.Micros <= 0 || b.Micros <= 0 {
		return a.Micros <= 0 && b.Micros <= 0
	}
	return a.Currency == b.Currency && priceStep(a.Micros) == priceStep(b.Micros)
}

// IsBulk is true of an offer such as a reel, or one by the metre, whose price says little beside that of one piece.
func IsBulk(offer *feed.Row) bool { return offer.MinOrder > 1 || offer.Unit.Measure() != "" }

// readPrice comes once the row's brand and barcodes are settled.
func (r *Row) readPrice() {
	r.priced = r.cost.Micros > 0 && !r.isCaseOnly()
	if !r.priced {
		return
	}
	r.priceStep = float64(priceStep(r.cost.Micros))
	if units := r.units(); units > 1 {
		r.priceStep -= stepsIn(float64(units))
	}
}

func (r *Row) units() int {
	if !r.InCell {
		return r.pack
	}
	return Units(r.pack, r.Scope.ReadCell(r.mpn).Pack)
}

// stepsDearer says how much dearer a unit is at a than at b, if that can be told.
func stepsDearer(a, b *Row) (steps float64, known bool) {
	if !a.priced || !b.priced {
		return 0, false
	}
	steps = a.priceStep - b.priceStep
	if x, y := a.Scope.Habits().PriceLevel, b.Scope.Habits().PriceLevel; x > 0 && y > 0 {
		return steps - stepsIn(float64(x)) + stepsIn(float64(y)), true
	}
	return steps, a.cost.Currency == b.cost.Currency
}

func comparePrices(a, b *Row) Vote {
	steps, known := stepsDearer(a, b)
	if steps < 0 {
		a, steps = b, -steps
	}
	switch {
	case known && steps < nearSteps:
		return For
	case known && steps > farSteps && steps-stepsIn(float64(a.unitsInTitle())) > farSteps:
		return Against
	}
	return Silent
}
