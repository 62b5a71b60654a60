// Package purchase finds the cheapest way to buy an order. It knows only counts and amounts: what a part
// is, and which offers may be compared, is for package quote to say.
//
// An offer is given a share of a part's units, and is bought in the cheapest way that covers that share.
// Nothing more is ever bought to reach a supplier's free freight or its minimum.
//
// Amounts are millionths in a float64, which is exact for any real price and cannot overflow.
package purchase

import "math"

// Unlimited is the Stock of an offer that may have enough for any order.
const Unlimited = 1<<30 - 1

// addRoom adds two capacities, without overflow in an int of any size.
func addRoom(a, b int) int { return min(a+b, Unlimited) }

// An Offer is one supplier's terms for one part.
type Offer struct {
	// Account is the place of its supplier's Terms.
	Account int
	// Units are in one pack. Fewest packs can be ordered, or that and any multiple of Step, up to Stock.
	Units, Fewest, Step, Stock int
	// Prices are by rising From, and the first is from 0.
	Prices []Price
	// Rate turns its amounts into those that are compared.
	Rate float64
}

// A Price is what one pack costs in an order of From packs or more.
type Price struct {
	From int
	Each float64
}

func ceilDiv(a, b int) int { return (a + b - 1) / b }

// orderable returns the fewest packs that can be ordered to have so many.
func (o *Offer) orderable(packs int) int {
	return o.Fewest + ceilDiv(max(packs-o.Fewest, 0), o.Step)*o.Step
}

// packsAt returns the fewest and the most packs that can be ordered at one of the prices. There are none if low > high.
func (o *Offer) packsAt(price int) (low, high int) {
	high = o.Stock
	if price+1 < len(o.Prices) {
		high = min(high, o.Prices[price+1].From-1)
	}
	return o.orderable(o.Prices[price].From), o.orderable(high+1) - o.Step
}

// Capacity is the most units that can be ordered.
func (o *Offer) Capacity() int {
	if o.Stock < o.Fewest {
		return 0
	}
	return min(o.orderable(o.Stock+1)-o.Step, Unlimited/o.Units) * o.Units
}

// Buy returns the cheapest way to have some units, and the place of its price. That may be a larger break.
// packs is 0 if there are not so many.
func (o *Offer) Buy(units int) (packs, price int) {
	enough, lowest := o.orderable(ceilDiv(units, o.Units)), math.Inf(1)
	for i := range o.Prices {
		low, high := o.packsAt(i)
		count := max(low, enough)
		if total := float64(count) * o.Prices[i].Each; count <= high && total < lowest {
			packs, price, lowest = count, i, total
		}
	}
	return packs, price
}

// goods is what some units cost, in the supplier's currency. It never falls as they rise.
func (o *Offer) goods(units int) float64 {
	if units == 0 {
		return 0
	}
	packs, price := o.Buy(units)
	if packs == 0 {
		return math.Inf(1)
	}
	return float64(packs) * o.Prices[price].Each
}

// Cost is what some units cost, as it is compared. It is infinite if there are not so many.
func (o *Offer) Cost(units int) float64 { return o.goods(units) * o.Rate }

// floor is the least that one unit can cost, in any share of up to demand units.
func (o *Offer) floor(demand int) float64 {
	lowest := math.Inf(1)
	for i, price := range o.Prices {
		if low, high := o.packsAt(i); low <= high {
			lowest = min(lowest, float64(low)*price.Each/float64(min(low*o.Units, demand)))
		}
	}
	return lowest * o.Rate
}

// isLess allows for rounding, so that of two equal amounts the one that came first stays.
func isLess(a, b float64) bool {
	const halfAMillionth, rounding = 0.5, 1e-13
	return a+max(halfAMillionth, a*rounding) < b
}

// A budget counts the steps that a search may still take. Counting steps, and not time, keeps its answer the same.
type budget int

// spend is false once the steps have run out.
func (b *budget) spend(steps int) bool {
	*b -= budget(steps)
	return *b >= 0
}

func (b budget) isSpent() bool { return b < 0 }
