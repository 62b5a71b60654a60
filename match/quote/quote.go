// Package quote turns an order, or a bill of materials, into a purchase order for each supplier.
//
// A line has the status [Priced] only if that very part can be ordered, in that quantity, at that price.
package quote

import (
	"context"
	"errors"
	"fmt"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/compare"
	"github.com/partmatch/partmatch/match/search"
)

// ErrOrder is wrapped by every error about what an order says. One for an order past a limit wraps [feed.ErrLimit] too.
var ErrOrder = errors.New("bad order")

// A Line is one thing that is wanted. Where it states no Quantity, that is 1, unless its Query turns out to start or end with one.
type Line = feed.OrderLine

// A Status says what became of a line, such as "ok", "short" or "ambiguous". docs/orders.md in the
// repository lists them all, and their words do not change. A line that is not Priced needs a look.
type Status string

// Priced is the status of a line whose very part is ordered, in that quantity.
const Priced Status = "ok"

// The other statuses of a line that is ordered. Where several apply, it has the last, and its notes tell of the others.
const (
	statusAlternate   Status = "alternate"   // one of its own alternates is bought
	statusReplaced    Status = "replaced"    // its maker's replacement is bought
	statusUnconfirmed Status = "unconfirmed" // the stock is stale or low, or the price is not for today
	statusExcess      Status = "excess"      // far more is bought than was asked for
)

// The statuses of a line that is not ordered. Only the first has a Choice.
const (
	statusBelowMinimum     Status = "below minimum" // its supplier would refuse so small an order
	statusShort            Status = "short"
	statusNoPrice          Status = "no price"
	statusCurrenciesDiffer Status = "currencies differ" // or one is unknown
	statusUnitsDiffer      Status = "units differ"      // as metres and pieces do
	statusAmbiguous        Status = "ambiguous"
	statusNear             Status = "near" // something like it is listed, which may be another part
	statusUnknown          Status = "unknown"
	statusNoNumber         Status = "no part number"
	statusSkipped          Status = "skipped"
)

// Options apply to a whole order.
type Options struct {
	Rates compare.Rates
	// Reman lets a line be filled with a remanufactured part, where its number finds no new one.
	Reman bool
	// Split lets a line be filled by several offers.
	Split bool
	// Times multiplies every quantity, as for a number of builds. Zero means 1.
	Times int
	// Terms are by supplier.
	Terms map[string]feed.OrderTerms
	// Settled has, by a line's Place, the id of the product that a person chose. It counts only while that is among the line's Candidates.
	Settled map[int]string
}

// A PricedLine is the answer for one line of the order or, where that is split, for one offer's share of it.
type PricedLine struct {
	// Line has the quantity of this share, after Options.Times. Its Query is the line's Name, without any quantity.
	Line
	// Place is the line's index in the order.
	Place  int
	Status Status
	// Product is what the line was taken for, or what stands in for that. It is nil if there is none, and has no Offers.
	Product *match.Product
	// FoundBy says how the line, or its alternate, led to a product. It is blank if nothing did.
	FoundBy search.Reason
	// Candidates are what a line may mean that names no one product.
	Candidates []Candidate
	// Choice is what is bought, and RunnerUp the cheapest way to buy as much from another supplier. Either may be nil.
	Choice, RunnerUp *Choice
	// Notes say, in words, all else that the buyer should know.
	Notes []string
}

// A Candidate is a product that a line may mean.
type Candidate struct {
	// Product has no Offers.
	Product *match.Product
	Reason  search.Reason
	// By is one of its offers.
	By match.Ref
	// Quantity is what the line then asks for.
	Quantity int

	part *part
}

// A Choice is some packs of one offer.
type Choice struct {
	match.Offer
	// Packs may hold more than was asked for, through pack sizes, minimums, or a break that makes more cost less.
	// They are none where another line's packs have enough to spare.
	Packs int
	// PackCost is at the quantity of all lines together. Total is in the supplier's currency, and leaves out CoreTotal.
	PackCost, Total, CoreTotal feed.Money
	// StockIsKnown is false if the supplier does not say that it has as many.
	StockIsKnown bool
}

// A Quote is a priced order.
type Quote struct {
	// Lines has every line of the order, in order. A line that is split is there once for each offer.
	Lines []PricedLine
	// Orders are by supplier and currency.
	Orders []PurchaseOrder
	// Total is over the orders that can be sent.
	Total Total
	Rates compare.Rates
	// IsBestFound says that there were too many plans to try, so that a cheaper one may exist.
	IsBestFound bool
}

// Price finds the product that each line names, and plans the purchase with the lowest landed total.
// Lines for one part are counted together. Where there is not enough for all, the earlier ones are filled.
func Price(ctx context.Context, index match.Index, order []Line, opts Options) (Quote, error) {
	if err := checkLimits(order, opts); err != nil {
		return Quote{}, err
	}
	p := newPricing(index, order, opts)
	if err := p.identify(ctx); err != nil {
		return Quote{}, err
	}
	if err := p.fill(ctx); err != nil {
		return Quote{}, err
	}
	return p.finish()
}

func (l *PricedLine) note(format string, args ...any) {
	l.Notes = append(l.Notes, fmt.Sprintf(format, args...))
}
