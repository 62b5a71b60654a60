package quote

import (
	"cmp"
	"slices"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match/internal/purchase"
	"github.com/partmatch/partmatch/match/internal/sums"
)

// A PurchaseOrder is all that is bought from one supplier, in one currency.
type PurchaseOrder struct {
	Supplier string
	// Items has each SKU once, and Lines counts the order's lines that they are for.
	Items []Choice
	Lines int
	// Landed is Goods and Freight. Cores are refundable, and apart.
	Goods, Freight, Landed, Cores feed.Money
	// Lacks is how far the goods are below the supplier's minimum. Only an order that lacks nothing can be sent.
	Lacks feed.Money
}

// CanBeSent is false of an order that is below its supplier's minimum.
func (o PurchaseOrder) CanBeSent() bool { return o.Lacks.IsZero() }

// A Total adds up purchase orders. Each sum has an amount for each currency that the rates leave.
type Total struct {
	// Lines counts those that are ordered in full.
	Lines                         int
	Goods, Freight, Landed, Cores []feed.Money
}

// addUp takes the orders by account, with only their items.
func (q *Quote) addUp(orders []PurchaseOrder, accounts *accounts) error {
	size := 0.0
	for i := range orders {
		for _, item := range orders[i].Items {
			size += (float64(item.Total.Micros) + float64(item.CoreTotal.Micros)) * max(accounts.terms[i].Rate, 1)
		}
		if size >= maxMicros {
			return pastLimit("it comes to a million million or more")
		}
		if len(orders[i].Items) > 0 {
			orders[i].addUp(accounts.terms[i])
		}
	}
	q.countLines(func(c *Choice) *PurchaseOrder {
		return &orders[accounts.places[accountKey{c.Supplier, c.Cost.Currency}]]
	})
	q.Orders = slices.DeleteFunc(orders, func(o PurchaseOrder) bool { return len(o.Items) == 0 })
	slices.SortFunc(q.Orders, func(a, b PurchaseOrder) int {
		return cmp.Or(cmp.Compare(a.Supplier, b.Supplier), cmp.Compare(a.Goods.Currency, b.Goods.Currency))
	})
	for _, o := range q.Orders {
		if t := &q.Total; o.CanBeSent() {
			goods, freight := q.Rates.Convert(o.Goods), q.Rates.Convert(o.Freight)
			t.Goods, t.Freight = sums.Add(t.Goods, goods), sums.Add(t.Freight, freight)
			t.Landed = sums.Add(sums.Add(t.Landed, goods), freight)
			t.Cores = sums.Add(t.Cores, q.Rates.Convert(o.Cores))
		}
	}
	return nil
}

func (o *PurchaseOrder) addUp(terms purchase.Terms) {
	o.Supplier, o.Goods.Currency = o.Items[0].Supplier, o.Items[0].Total.Currency
	amount := func(micros int64) feed.Money { // which is blank for none
		if micros == 0 {
			return feed.Money{}
		}
		return feed.Money{Micros: micros, Currency: o.Goods.Currency}
	}
	cores := int64(0)
	for _, item := range o.Items {
		o.Goods.Micros += item.Total.Micros
		cores += item.CoreTotal.Micros
	}
	o.Cores, o.Freight = amount(cores), amount(int64(terms.FreightOn(float64(o.Goods.Micros))))
	o.Landed = amount(o.Goods.Micros + o.Freight.Micros)
	if terms.Refuses(float64(o.Goods.Micros)) {
		o.Lacks = amount(int64(terms.Minimum) - o.Goods.Micros)
	}
}

// countLines also marks those whose order cannot be sent.
func (q *Quote) countLines(orderOf func(*Choice) *PurchaseOrder) {
	type share struct {
		order *PurchaseOrder
		place int
	}
	isCounted, isOrdered := map[share]bool{}, map[int]bool{}
	for i := range q.Lines {
		l := &q.Lines[i]
		if l.Choice == nil {
			continue
		}
		order := orderOf(l.Choice)
		if !isCounted[share{order, l.Place}] {
			isCounted[share{order, l.Place}] = true
			order.Lines++
		}
		if wasOrdered, isSeen := isOrdered[l.Place]; wasOrdered || !isSeen {
			isOrdered[l.Place] = order.CanBeSent()
		}
		if !order.CanBeSent() {
			l.Status = statusBelowMinimum
			l.note("the order from %s is %s below its minimum", order.Supplier, order.Lacks)
		}
	}
	for _, isWhole := range isOrdered {
		if isWhole {
			q.Total.Lines++
		}
	}
}
