package quote

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/internal/pricenote"
)

// refuse notes why the part that a wish tried cannot fill it. Its own part, or else the first, gives it its status.
func (w *wish) refuse(status Status, why string) {
	if w.trying.status == statusReplaced && w.steps > 0 {
		return // the notes on the replacements say enough
	}
	if w.Status == "" {
		w.Status, w.Product, w.FoundBy = status, w.trying.product, w.trying.foundBy
	}
	if w.trying.status == statusReplaced {
		w.note("%s", w.trying.why)
	}
	w.note("%s", why)
}

// refuseToCompare names the cheapest of each kind of price, among which it cannot choose. The line goes no further.
func (p *pricing) refuseToCompare(w *wish, a *attempt) {
	w.Status, w.Product, w.FoundBy = statusCurrenciesDiffer, w.trying.product, w.trying.foundBy
	if a.obstacle == pricenote.UnitsDiffer {
		w.Status = statusUnitsDiffer
	}
	w.trying = option{}
	type kind struct {
		currency string
		measure  feed.Unit
	}
	cheapest := map[kind]int{}
	var kinds []kind
	unitsOf := func(i int) int { return min(w.Quantity, a.terms[i].Capacity()) }
	unitCost := func(i int) float64 { return a.terms[i].Cost(unitsOf(i)) / float64(unitsOf(i)) }
	for i, o := range a.offers {
		k := kind{p.accounts.compared(o).Currency, o.Unit.Measure()}
		if known, isKnown := cheapest[k]; !isKnown {
			cheapest[k], kinds = i, append(kinds, k)
		} else if unitCost(i) < unitCost(known) {
			cheapest[k] = i
		}
	}
	slices.SortFunc(kinds, func(a, b kind) int {
		return cmp.Or(cmp.Compare(a.currency, b.currency), cmp.Compare(a.measure, b.measure))
	})
	for _, k := range kinds {
		i := cheapest[k]
		c := choiceOf(a.offers[i], &a.terms[i], unitsOf(i))
		if k.measure != "" || unitsOf(i) < w.Quantity {
			w.note("%s asks %s for %s", c.Supplier, c.Total, strings.TrimSpace(fmt.Sprint(c.Packs*c.Units(), " ", k.measure)))
		} else {
			w.note("%s asks %s", c.Supplier, c.Total)
		}
	}
	if a.obstacle == pricenote.CurrencyUnknown {
		w.note("%s", a.obstacle)
	}
}

func describeStocks(offers []*match.Offer) string {
	const mostNamed = 10
	var stocks []string
	for _, o := range offers[:min(len(offers), mostNamed)] {
		stock := stockOf(o)
		text := fmt.Sprintf("%s has %d", o.Supplier, stock.Count*o.Units())
		if fewest := o.Orderable(1); stock.Count > 0 && stock.Count < fewest {
			text += fmt.Sprintf(" but sells no fewer than %d", fewest*o.Units())
		}
		stocks = append(stocks, text)
	}
	if more := len(offers) - len(stocks); more > 0 {
		stocks = append(stocks, fmt.Sprintf("and %d more offers", more))
	}
	return strings.Join(stocks, ", ")
}

func (p *pricing) whyShort(part *part, units int, stocks string) string {
	why := "no one supplier has"
	if p.Split {
		why = "the suppliers together do not have"
	}
	why = fmt.Sprintf("%s %d of %s", why, units, nameOf(part.product))
	taken := part.plan.Demand()
	if taken > 0 {
		why += fmt.Sprintf(" beside the %d for other lines", taken)
	}
	if why += ": " + stocks; !p.Split && taken+units <= part.room {
		why += "; a split would fill it"
	}
	return why
}
