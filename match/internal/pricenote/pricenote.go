// Package pricenote has what comparisons, quotes and results say of a choice of offer, so that all say it in the same words.
package pricenote

import "github.com/partmatch/partmatch/feed"

// The notes. The caveats of the best cost, such as "price: expired", are one too.
const (
	StockUnknown     = "stock unknown"
	OutOfStock       = "out of stock everywhere"
	NoPrice          = "no price"
	CurrenciesDiffer = "currencies differ; give a rate"
	CurrencyUnknown  = "a supplier's currency is unknown; declare it in the currency setting"
	UnitsDiffer      = "units of measure differ"
	SuspectPrice     = "price far below the other offers"
)

// Obstacle says why two prices, each for its unit, cannot be compared. It is blank if they can.
func Obstacle(a feed.Money, unitOfA feed.Unit, b feed.Money, unitOfB feed.Unit) string {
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

// On returns the note for a cost's caveats.
func On(c feed.Caveats) string { return "price: " + c.String() }
