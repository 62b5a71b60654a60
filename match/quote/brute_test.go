package quote_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/quote"
)

var seeds = flag.Uint64("seeds", 600, "how many random orders to hold to the brute-force search")

// A market is a random order, with its offers and terms.
type market struct {
	offers []feed.Row
	order  []quote.Line
	opts   quote.Options
}

type marketSize struct{ parts, suppliers, lines, quantity int }

func randomMarket(r *rand.Rand, size marketSize) (m market) {
	m.opts = quote.Options{Terms: map[string]feed.OrderTerms{}}
	sometimes := func(cents int) feed.Money { return usd(r.IntN(2) * r.IntN(cents)) }
	for supplier := range size.suppliers {
		name, scale := fmt.Sprint("s", supplier), 200*size.quantity*size.lines/size.suppliers
		m.opts.Terms[name] = feed.OrderTerms{Freight: sometimes(1500), FreeFreightFrom: sometimes(3 * scale), MinOrderValue: sometimes(2 * scale)}
		for part := range size.parts {
			if supplier == 0 || r.IntN(5) > 0 {
				m.offers = append(m.offers, randomOffer(r, name, part, size.quantity))
			}
		}
	}
	for range size.lines {
		m.order = append(m.order, quote.Line{MPN: fmt.Sprint("K10", r.IntN(size.parts)), Quantity: 1 + r.IntN(size.quantity)})
	}
	return m
}

func randomOffer(r *rand.Rand, supplier string, part, quantity int) feed.Row {
	sometimes := func(n int) int { return r.IntN(2) * r.IntN(n) }
	number := fmt.Sprint("K10", part)
	row := feed.Row{
		Supplier: supplier, SKU: number, Brand: "Acme", MPN: number,
		Pack: sometimes(5), MinOrder: sometimes(6), Multiple: sometimes(4), StepsFromMinimum: r.IntN(4) == 0,
	}
	cost := func() feed.Money { return usd(max(row.Pack, 1)*200 + r.IntN(300)) }
	row.Cost = cost()
	for from := 2 + r.IntN(quantity); r.IntN(2) > 0; from += 1 + r.IntN(quantity) {
		row.Breaks = append(row.Breaks, feed.Break{From: from, Cost: usd(int(cost().Micros / 13_000))})
	}
	if r.IntN(4) > 0 {
		row.Stock = feed.StockOf(r.IntN(2 * quantity))
	}
	return row
}

func (m *market) price(t *testing.T, opts quote.Options) quote.Quote {
	c, err := match.Run(t.Context(), match.Options{}, feed.Rows(m.offers...))
	require.NoError(t, err)
	q, err := quote.Price(t.Context(), c, m.order, opts)
	require.NoError(t, err)
	return q
}

// costOfPacks is 0 if so many cannot be ordered.
func costOfPacks(o *feed.Row, packs int) int64 {
	start := 0
	if o.StepsFromMinimum {
		start = o.MinOrder
	}
	if packs < o.MinOrder || (packs-start)%max(o.Multiple, 1) != 0 || o.Stock.Level == feed.StockExact && packs > o.Stock.Count {
		return 0
	}
	cost := o.Cost
	for _, b := range o.Breaks {
		if packs >= b.From {
			cost = b.Cost
		}
	}
	return cost.Micros * int64(packs)
}

// costsOfUnits tries every number of packs for each number of units. A cost is 0 where there are not so many.
func costsOfUnits(o *feed.Row, most int) []int64 {
	costs := make([]int64, most+1)
	for packs := 1; packs <= 10*most+20; packs++ {
		cost := costOfPacks(o, packs)
		for units := 1; units <= min(most, packs*max(o.Pack, 1)) && cost > 0; units++ {
			if costs[units] == 0 || cost < costs[units] {
				costs[units] = cost
			}
		}
	}
	return costs
}

// An outcome is how many offers are bought from suppliers who would refuse the order, and the landed total.
type outcome [2]int64

// outcomeOf takes what is spent on each offer.
func (m *market) outcomeOf(spent []int64) (o outcome) {
	for supplier, terms := range m.opts.Terms {
		var goods, count int64
		for i := range m.offers {
			if m.offers[i].Supplier == supplier && spent[i] > 0 {
				goods, count = goods+spent[i], count+1
			}
		}
		if goods < terms.MinOrderValue.Micros {
			o[0] += count
		}
		if free := terms.FreeFreightFrom.Micros; count > 0 && (free == 0 || goods < free) {
			o[1] += terms.Freight.Micros
		}
		o[1] += goods
	}
	return o
}

// best tries every way to give lines to offers. With a split, it gives out each unit by itself.
func (m *market) best(lines []quote.Line) (best outcome, isPossible bool) {
	var pieces []quote.Line
	total := 0
	for _, l := range lines {
		if total += l.Quantity; m.opts.Split {
			pieces = append(pieces, slices.Repeat([]quote.Line{{MPN: l.MPN, Quantity: 1}}, l.Quantity)...)
		} else {
			pieces = append(pieces, l)
		}
	}
	slices.SortStableFunc(pieces, func(a, b quote.Line) int { return slices.Compare([]byte(a.MPN), []byte(b.MPN)) })
	var costs [][]int64
	for i := range m.offers {
		costs = append(costs, costsOfUnits(&m.offers[i], total))
	}
	loads, spent := make([]int, len(m.offers)), make([]int64, len(m.offers))
	var give func(nth, lastOffer int)
	give = func(nth, lastOffer int) {
		if nth == len(pieces) {
			if o := m.outcomeOf(spent); !isPossible || slices.Compare(o[:], best[:]) < 0 {
				best, isPossible = o, true
			}
			return
		}
		piece, first := pieces[nth], 0
		if m.opts.Split && nth > 0 && pieces[nth-1].MPN == piece.MPN { // units are alike, so their order does not matter
			first = lastOffer
		}
		for i := first; i < len(m.offers); i++ {
			if m.offers[i].MPN == piece.MPN && costs[i][loads[i]+piece.Quantity] > 0 {
				loads[i] += piece.Quantity
				spent[i] = costs[i][loads[i]]
				give(nth+1, i)
				loads[i] -= piece.Quantity
				spent[i] = costs[i][loads[i]]
			}
		}
	}
	give(0, 0)
	return best, isPossible
}

// check holds a quote to what can be ordered, and returns its outcome and the lines that it fills.
func (m *market) check(t *testing.T, q quote.Quote) (o outcome, filled []int) {
	type bought struct{ packs, units int }
	byOffer, byLine := map[match.Ref]bought{}, map[int]int{}
	rowTotals := map[match.Ref]int64{}
	for _, l := range q.Lines {
		byLine[l.Place] += l.Quantity
		if c := l.Choice; c != nil {
			ref := match.RefOf(&c.Row)
			require.Equal(t, m.order[l.Place].MPN, c.MPN)
			byOffer[ref] = bought{byOffer[ref].packs + c.Packs, byOffer[ref].units + l.Quantity}
			rowTotals[ref] += c.Total.Micros
			filled = append(filled, l.Place)
		}
	}
	for place, l := range m.order {
		require.Equal(t, l.Quantity, byLine[place])
	}
	spent := make([]int64, len(m.offers))
	for i := range m.offers {
		offer := &m.offers[i]
		if b, isBought := byOffer[match.RefOf(offer)]; isBought {
			spent[i] = costOfPacks(offer, b.packs)
			require.Positive(t, spent[i], "so many can be ordered")
			require.Equal(t, spent[i], rowTotals[match.RefOf(offer)])
			require.GreaterOrEqual(t, b.packs*max(offer.Pack, 1), b.units)
		}
	}
	return m.outcomeOf(spent), slices.Compact(filled)
}

func TestThePlanIsTheBruteForceBest(t *testing.T) {
	for seed := range *seeds {
		r := rand.New(rand.NewPCG(seed, 1))
		split := seed%2 == 1
		size := marketSize{parts: 1 + r.IntN(4), suppliers: 1 + r.IntN(4), lines: 1 + r.IntN(6), quantity: 12}
		if split {
			size = marketSize{parts: 1 + r.IntN(3), suppliers: 1 + r.IntN(3), lines: 1 + r.IntN(3), quantity: 7}
		}
		if split && seed%3 == 0 {
			size = marketSize{parts: 1, suppliers: 3, lines: 2, quantity: 50}
		}
		m := randomMarket(r, size)
		if m.opts.Split = split; seed%3 == 0 {
			for supplier := range m.opts.Terms {
				m.opts.Terms[supplier] = feed.OrderTerms{}
			}
		}
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			var served []quote.Line
			var places []int
			var want outcome
			for place, l := range m.order {
				if best, isPossible := m.best(append(slices.Clip(served), l)); isPossible {
					served, places, want = append(served, l), append(places, place), best
				}
			}
			q := m.price(t, m.opts)
			got, filled := m.check(t, q)
			require.Equal(t, places, filled)
			require.Equal(t, want, got)
			require.False(t, q.IsBestFound)
			landed := int64(0)
			for _, o := range q.Orders {
				landed += o.Landed.Micros
			}
			require.Equal(t, want[1], landed)
		})
	}
}

func TestOrdersOfTheStatedSizeAreExact(t *testing.T) {
	for seed := range uint64(20) {
		r := rand.New(rand.NewPCG(seed, 2))
		m := randomMarket(r, marketSize{parts: 1 + r.IntN(10), suppliers: 4, lines: 10, quantity: 100})
		require.False(t, m.price(t, m.opts).IsBestFound, seed)
		m = randomMarket(r, marketSize{parts: 1 + r.IntN(3), suppliers: 3, lines: 3, quantity: 10})
		m.opts.Split = true
		require.False(t, m.price(t, m.opts).IsBestFound, seed)
	}
}

func TestALargeOrderIsNeverWorseThanLineByLine(t *testing.T) {
	m := randomMarket(rand.New(rand.NewPCG(1, 3)), marketSize{parts: 60, suppliers: 8, lines: 80, quantity: 20})
	m.opts.Split = true
	lineByLine, filled := m.check(t, m.price(t, quote.Options{Split: true}))
	q := m.price(t, m.opts)
	planned, filledToo := m.check(t, q)
	require.True(t, q.IsBestFound)
	require.Equal(t, filled, filledToo)
	require.Negative(t, slices.Compare(planned[:], lineByLine[:]))
}
