package stock

import (
	"math"
	"strings"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/normalize"
)

// A Tally is what a file would change. Set the first fields, and give every offer to Add.
type Tally struct {
	ChangesOnly bool
	// MayBeCut says that nothing shows the download to be whole.
	MayBeCut bool
	// Before is the shape of the source's last applied file, and After that of this one.
	Before, After Shape
	// Currency is the one declared for the supplier. Prices that were of unknown currency take it without having changed.
	Currency string

	Listed, InStock, Priced                int // offers, before the file
	Named                                  int // by the file
	Delisted, Zeroed, Repriced, OtherParts int

	formerParts map[string]bool
	newParts    []string
}

// A Change is one offer before a file, and as it would be after.
type Change struct {
	Before, After         Offer
	CostBefore, CostAfter feed.Money
	Named                 bool
}

// Add counts an offer. The limits say which move of a price is sharp.
func (t *Tally) Add(l Limits, c *Change) {
	count := func(n *int, when bool) {
		if when {
			*n++
		}
	}
	wasInStock, wasPriced := c.Before.Listed && c.Before.Stock.InStock(), c.Before.Listed && c.Named && c.CostBefore.Micros > 0
	move := math.Abs(float64(c.CostAfter.Micros-c.CostBefore.Micros)) * 100
	from, to := c.CostBefore.Currency, c.CostAfter.Currency
	isDeclared := from == "" && strings.EqualFold(to, t.Currency)
	isSharp := from != to && !isDeclared || move > or(l.PriceMove, 20)*float64(c.CostBefore.Micros)
	count(&t.Listed, c.Before.Listed)
	count(&t.InStock, wasInStock)
	count(&t.Priced, wasPriced)
	count(&t.Named, c.Named)
	count(&t.Delisted, c.Before.Listed && !c.After.Listed)
	// What a file of changes leaves out may have lapsed, but the file has not zeroed it.
	count(&t.Zeroed, wasInStock && c.After.Listed && !c.After.Stock.InStock() && (c.Named || !t.ChangesOnly))
	count(&t.Repriced, wasPriced && isSharp)
}

// AddParts compares an offer's rows before and after, and reports whether its SKU now names another part.
// Only rows whose brand, number, barcodes or title changed need to be given.
func (t *Tally) AddParts(before, after *feed.Row) (isOtherPart bool) {
	old, now := partNames(before), partNames(after)
	for i := range old {
		if old[i] == "" || now[i] == "" {
			continue
		}
		if isNumber := i == 0; old[i] == now[i] || isNumber && !normalize.NamesAnotherPart(old[i], now[i]) {
			return false
		}
		if t.formerParts == nil {
			t.formerParts = map[string]bool{}
		}
		t.formerParts[old[i]] = true
		t.newParts = append(t.newParts, now[i])
		// Titles are reworded all the time, so one counts only if it has moved to another SKU.
		if isTitle := i == len(old)-1; !isTitle {
			t.OtherParts++
		}
		return true
	}
	return false
}

// partNames are what can tell a part, the surest first.
func partNames(r *feed.Row) [3]string {
	names := [3]string{normalize.Number(r.MPN).String(), "", strings.ToLower(r.Title)}
	if len(r.GTINs) > 0 {
		names[1] = r.GTINs[0].String()
	}
	return names
}

func (t *Tally) movedParts() (moved int) {
	for _, part := range t.newParts {
		if t.formerParts[part] {
			moved++
		}
	}
	return moved
}
