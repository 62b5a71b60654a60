package compare

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match"
)

// A Kind is what happened to an offer or a product, such as "price up" or "back in stock".
// docs/buying.md in the repository lists them all, and their words do not change.
type Kind string

// The kinds of movement.
const (
	priceUp     Kind = "price up"
	priceDown   Kind = "price down"
	firstPrice  Kind = "first price"
	priceGone   Kind = "price gone"
	breakUp     Kind = "break up"
	breakDown   Kind = "break down"
	coreUp      Kind = "core up"
	coreDown    Kind = "core down"
	newCurrency Kind = "new currency"
	newBest     Kind = "new best supplier"
	newOffer    Kind = "new"
	goneOffer   Kind = "gone"
	backInStock Kind = "back in stock"
	ranOut      Kind = "out of stock"
)

// A Movement is one thing that has changed since an earlier result.
type Movement struct {
	Kind Kind
	match.Ref
	Product, Brand, MPN string
	// Before and After are unit costs. For a new best supplier they are the product's best, for a break those
	// in an order of From units, and for a core charge that charge.
	Before, After feed.Money
	From          int
	Percent       float64
	// FormerBest is the supplier that a new best one took over from.
	FormerBest string
	// Effect is what it does to the cost of one unit: the offer's, or else the product's best.
	Effect feed.Money
}

// before is all that is kept of an earlier offer.
type before struct {
	product, brand, mpn string
	cost                feed.Money
	stock               feed.Stock
	terms               unitTerms
	best                *formerBest
	isListed            bool
}

type formerBest struct {
	supplier string
	cost     feed.Money
}

// Since sets present products beside earlier ones, offer by offer. The largest effect comes first, and then the dearest part.
func Since(earlier, present iter.Seq2[match.Product, error], rates Rates) (moves []Movement, err error) {
	offers := map[match.Ref]*before{}
	for p, err := range earlier {
		if err != nil {
			return nil, err
		}
		var best *formerBest
		if c := Of(p, rates); c.Best != nil {
			best = &formerBest{c.Best.Supplier, c.Best.Compared}
		}
		for _, o := range p.Offers {
			offers[match.RefOf(&o.Row)] = &before{product: p.ID, brand: p.Brand, mpn: p.MPN, cost: o.UnitCost, stock: o.Stock, terms: unitTermsOf(&o), best: best}
		}
	}
	for p, err := range present {
		if err != nil {
			return nil, err
		}
		moves = append(moves, movesOf(p, offers, rates)...)
	}
	for ref, old := range offers {
		if !old.isListed {
			moves = append(moves, Movement{Kind: goneOffer, Ref: ref, Product: old.product, Brand: old.brand, MPN: old.mpn, Before: old.cost})
		}
	}
	size := func(m feed.Money) int64 { return max(m.Micros, -m.Micros) }
	slices.SortFunc(moves, func(a, b Movement) int {
		return cmp.Or(
			cmp.Compare(size(b.Effect), size(a.Effect)), cmp.Compare(max(b.Before.Micros, b.After.Micros), max(a.Before.Micros, a.After.Micros)),
			a.Compare(b.Ref), strings.Compare(string(a.Kind), string(b.Kind)),
		)
	})
	return moves, nil
}

func movesOf(p match.Product, offers map[match.Ref]*before, rates Rates) (moves []Movement) {
	var former *formerBest
	for _, o := range p.Offers {
		m := Movement{Ref: match.RefOf(&o.Row), Product: p.ID, Brand: p.Brand, MPN: p.MPN, After: o.UnitCost}
		old := offers[m.Ref]
		for _, sku := range o.FormerSKUs() {
			old = cmp.Or(old, offers[match.Ref{Supplier: o.Supplier, SKU: sku}])
		}
		if old == nil {
			moves = append(moves, m.as(newOffer))
			continue
		}
		old.isListed = true
		if m.Before = old.cost; m.Before.Currency == "" || m.After.Currency == "" {
			m.Before.Currency = m.After.Currency // one that has become known, or unknown, is the same
		}
		former = cmp.Or(former, old.best)
		switch {
		case old.stock.IsOut() && o.Stock.InStock():
			moves = append(moves, m.as(backInStock))
		case !old.stock.IsOut() && o.Stock.IsOut():
			moves = append(moves, m.as(ranOut))
		}
		moves = append(moves, termMoves(m, old.terms, unitTermsOf(&o), rates)...)
		switch had, has := m.Before.Micros > 0, m.After.Micros > 0; {
		case has && !had:
			m.Before = feed.Money{}
			moves = append(moves, m.as(firstPrice))
		case had && !has:
			m.After = feed.Money{}
			moves = append(moves, m.as(priceGone))
		case has && m.Before != m.After:
			m.weigh(rates)
			moves = append(moves, m.as(m.direction()))
		}
	}
	if best := Of(p, rates).Best; best != nil && former != nil && best.Supplier != former.supplier {
		m := Movement{Ref: match.RefOf(&best.Row), Product: p.ID, Brand: p.Brand, MPN: p.MPN, Before: former.cost, After: best.Compared, FormerBest: former.supplier}
		m.weigh(rates)
		moves = append(moves, m.as(newBest))
	}
	return moves
}

func (m Movement) as(kind Kind) Movement {
	m.Kind = kind
	return m
}

func (m *Movement) weigh(rates Rates) {
	const percent = 100
	from, to := rates.Convert(m.Before), rates.Convert(m.After)
	if from.Currency == to.Currency {
		m.Effect = feed.Money{Micros: to.Micros - from.Micros, Currency: to.Currency}
	}
	if from.Micros > 0 {
		m.Percent = percent * float64(m.Effect.Micros) / float64(from.Micros)
	}
}

func (m Movement) direction() Kind {
	switch {
	case m.Effect.Micros > 0:
		return priceUp
	case m.Effect.Micros < 0:
		return priceDown
	}
	return newCurrency
}
