package match

import (
	"slices"
	"time"

	"github.com/partmatch/partmatch/feed"
)

// A SellPolicy turns suppliers' stock into a quantity that is safe to list.
// The zero value counts Yes and Low as none, keeps no buffer, and lets any tier stand in.
type SellPolicy struct {
	// Yes and Low are how many packs those words stand for.
	Yes, Low int
	// Buffer is how many units are held back from the total.
	Buffer int
	// StandIn is the weakest product tier whose offers may stand in for each other.
	StandIn Tier
}

// A Supply is what one offer can ship.
type Supply struct {
	Supplier string
	Stock    feed.Stock
	Pack     int
	Unit     feed.Unit
	// Expires is when the stock becomes too old to trust. The zero time means never.
	Expires time.Time
	// Listed marks the offer that the listing was made from, if there is one.
	Listed bool
}

// Quantity returns how many units of a product can be sold at a time. Unknown and expired stock
// count as none. Suppliers add up, but one supplier's offers do not, since they may be one shelf.
//
// Where the tier is too weak for offers to stand in for each other, only the Listed offer counts;
// with none listed, any of them may be the part that was meant, so the lowest counts.
// Metres are never added to pieces: the Listed offer's measure counts or, with none listed, the one that gives least.
func (p SellPolicy) Quantity(tier Tier, supplies []Supply, now time.Time) int {
	if at := slices.IndexFunc(supplies, func(s Supply) bool { return s.Listed }); at >= 0 {
		return p.quantityIn(supplies[at].Unit.Measure(), tier, supplies, now)
	}
	var measures []feed.Unit
	least := 0
	for _, s := range supplies {
		if measure := s.Unit.Measure(); !slices.Contains(measures, measure) {
			if quantity := p.quantityIn(measure, tier, supplies, now); len(measures) == 0 || quantity < least {
				least = quantity
			}
			measures = append(measures, measure)
		}
	}
	return least
}

func (p SellPolicy) quantityIn(measure feed.Unit, tier Tier, supplies []Supply, now time.Time) int {
	standIn := tier >= p.StandIn || tier == None
	bySupplier := map[string]int{}
	for _, s := range supplies {
		if s.Unit.Measure() != measure {
			continue
		}
		if s.Listed && !standIn {
			return max(p.units(s, now)-p.Buffer, 0)
		}
		bySupplier[s.Supplier] = max(bySupplier[s.Supplier], p.units(s, now))
	}
	total, lowest := 0, -1
	for _, units := range bySupplier {
		if total += units; lowest < 0 || units < lowest {
			lowest = units
		}
	}
	if !standIn {
		total = lowest
	}
	return max(total-p.Buffer, 0)
}

func (p SellPolicy) units(s Supply, now time.Time) int {
	if !s.Expires.IsZero() && !now.Before(s.Expires) {
		return 0
	}
	return s.Stock.Packs(p.Yes, p.Low) * max(s.Pack, 1)
}
