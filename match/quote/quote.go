// Package quote prices an order against a matched catalog.
package quote

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/compare"
	"github.com/partmatch/partmatch/match/internal/sums"
	"github.com/partmatch/partmatch/match/relate"
)

// A Status says what became of a line.
type Status string

// The statuses. Only the first two have a Choice.
const (
	Priced           Status = "ok"
	Replaced         Status = "replaced"
	Unknown          Status = "unknown"
	Ambiguous        Status = "ambiguous"
	Short            Status = "short"
	NoPrice          Status = "no price"
	CurrenciesDiffer Status = "currencies differ" // or one is unknown
	UnitsDiffer      Status = "units differ"      // as metres and pieces do
)

// Options apply to a whole order.
type Options struct {
	Rates compare.Rates
	// Reman lets a line be filled with a remanufactured part, where its number finds no new one.
	Reman bool
}

// A PricedLine is the answer for one line of the order.
type PricedLine struct {
	Line
	Status Status
	// Product is what the line was taken for, or its replacement. It is nil if that is unknown or ambiguous.
	Product *match.Product
	// Choice has the lowest total, and RunnerUp the lowest from another supplier. Either may be nil.
	Choice, RunnerUp *Choice
	// Notes say, in words, all else that the buyer should know.
	Notes []string
}

// A Total is what one supplier is to be paid, by currency.
type Total struct {
	Supplier     string
	Lines        int
	Goods, Cores []feed.Money
}

// A Quote is a priced order.
type Quote struct {
	// Lines has every line of the order, in order.
	Lines []PricedLine
	// BySupplier is in the order of their names, and Total is over all of them.
	BySupplier []Total
	Total      Total
	Rates      compare.Rates
}

// Price chooses, for each line, the offer with the lowest total for its quantity.
func Price(ctx context.Context, index match.Index, order []Line, opts Options) (Quote, error) {
	for _, line := range order {
		if line.Quantity < 0 || line.Quantity > maxQuantity {
			return Quote{}, fmt.Errorf("line %d: %w: the quantity %d is not from 1 to %d", line.Number, ErrOrder, line.Quantity, maxQuantity)
		}
	}
	q := Quote{Lines: make([]PricedLine, len(order)), Rates: opts.Rates}
	err := inRounds(ctx, index, len(order), func(known match.Index, i int) (err error) {
		q.Lines[i], err = priceLine(ctx, known, order[i], opts)
		return err
	})
	if err != nil {
		return Quote{}, err
	}
	noteMissingQuantities(order, q.Lines)
	q.addUp()
	return q, nil
}

// noteMissingQuantities is silent for a plain list of numbers, where one of each is what is meant.
func noteMissingQuantities(order []Line, priced []PricedLine) {
	if !slices.ContainsFunc(order, func(l Line) bool { return l.Quantity > 0 }) {
		return
	}
	for i, asked := range order {
		if l := &priced[i]; asked.Quantity == 0 && l.Query == asked.Query && l.Choice != nil {
			l.note("no quantity is given, so 1 is priced")
		}
	}
}

func priceLine(ctx context.Context, index match.Index, line Line, opts Options) (PricedLine, error) {
	l, err := identify(ctx, index, line, opts)
	if err != nil || l.Product == nil {
		return l, err
	}
	if l.choose(opts.Rates); l.Status != Short && l.Status != NoPrice {
		return l, nil
	}
	chain, err := relate.Follow(ctx, index, *l.Product)
	for _, step := range chain.Steps {
		l.note("%s says that it is replaced by %s", step.ClaimedBy.Supplier, step.Relation)
		if len(step.Products) == 0 {
			break
		}
		next := PricedLine{Line: l.Line, Product: &step.Products[0], Status: Replaced, Notes: slices.Clone(l.Notes)}
		if !isSameMaker(index, l.Product, next.Product) {
			l.note("that is another maker's part, so it was not chosen")
			break
		}
		if next.choose(opts.Rates); next.Choice != nil {
			return next, err
		}
	}
	if len(chain.Fork) > 0 {
		l.note("it has several replacements, so none was chosen")
	} else if chain.Loops {
		l.note("its replacements lead in a circle")
	}
	return l, err
}

func isSameMaker(index match.Index, a, b *match.Product) bool {
	return a.Brand == "" || b.Brand == "" || index.Normalizer().Brand(a.Brand) == index.Normalizer().Brand(b.Brand)
}

func (l *PricedLine) note(format string, args ...any) {
	l.Notes = append(l.Notes, fmt.Sprintf(format, args...))
}

func (q *Quote) addUp() {
	totals := map[string]*Total{}
	for _, l := range q.Lines {
		if l.Choice == nil {
			continue
		}
		supplier := l.Choice.Supplier
		if totals[supplier] == nil {
			totals[supplier] = &Total{Supplier: supplier}
		}
		for _, t := range []*Total{totals[supplier], &q.Total} {
			t.Lines++
			t.Goods = sums.Add(t.Goods, l.Choice.Total)
			t.Cores = sums.Add(t.Cores, l.Choice.CoreTotal)
		}
	}
	for _, supplier := range slices.Sorted(maps.Keys(totals)) {
		q.BySupplier = append(q.BySupplier, *totals[supplier])
	}
}

func nameOf(p *match.Product) string {
	return strings.TrimSpace(p.Brand + " " + cmp.Or(p.MPN, p.Title))
}
