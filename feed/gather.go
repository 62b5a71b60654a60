package feed

import "slices"

// A gatherer joins the rows that give one offer's price breaks or warehouses. They may be
// anywhere in the table, so it holds every offer until the table ends.
type gatherer struct {
	offers []gathered
	index  map[offerKey]int
}

// An offerKey keeps two parts under one SKU apart.
type offerKey struct{ sku, brand, mpn string }

type gathered struct {
	Row
	total Stock // from a row that calls itself the total
}

// gather reports whether the row starts an offer.
func (t *typer) gather(rec *Record, row *Row) (isNew bool) {
	g, l := t.gatherer, t.layout
	key := offerKey{row.SKU, row.Brand, row.MPN}
	at, known := g.index[key]
	if !known {
		at = len(g.offers)
		g.index[key] = at
		g.offers = append(g.offers, gathered{Row: *row})
	}
	o := &g.offers[at]
	if column := l.first[iBreak]; column >= 0 {
		o.addBreak(t.count(rec, iBreak, column, rec.cell(column)), row.Cost)
	} else if row.Cost.Micros > o.Cost.Micros {
		o.Cost = row.Cost
	}
	if column := l.first[iWarehouse]; column >= 0 {
		o.addWarehouse(rec.cell(column), row.Stock)
	} else if row.Stock.Level != StockUnknown && (o.Stock.Level == StockUnknown || row.Stock.Compare(o.Stock) < 0) {
		o.Stock = row.Stock
	}
	return !known
}

func (o *gathered) addBreak(from int, cost Money) {
	if o.Cost = (Money{}); cost.Micros > 0 {
		o.Breaks = append(o.Breaks, Break{max(from, 1), cost})
	}
}

// addWarehouse keeps the lower of two figures for one place.
func (o *gathered) addWarehouse(name string, stock Stock) {
	const maxPlaces = 1000 // bounds the search
	at := slices.IndexFunc(o.Warehouses, func(w Warehouse) bool { return w.Name == name })
	switch {
	case stock.Level == StockUnknown:
	case saysTotal(name) || foldName(name) == "all":
		o.total = stock
	case at < 0 && len(o.Warehouses) < maxPlaces:
		o.Warehouses = append(o.Warehouses, Warehouse{name, stock})
	case at >= 0 && stock.Compare(o.Warehouses[at].Stock) < 0:
		o.Warehouses[at].Stock = stock
	}
}

func (o *gathered) finish() *Row {
	o.settleBreaks()
	if len(o.Warehouses) > 0 {
		o.Stock = Stock{}
	}
	for _, w := range o.Warehouses {
		o.Stock = o.Stock.plus(w.Stock)
	}
	if o.total.Level != StockUnknown {
		o.Stock = o.total
	}
	return &o.Row
}
