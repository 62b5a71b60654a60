package feed

import (
	"slices"

	"github.com/partmatch/partmatch/feed/internal/cells"
	"github.com/partmatch/partmatch/feed/internal/columns"
)

// A gatherer joins the rows that give one offer's price breaks, warehouses or relations. They may be
// anywhere in the table, so it holds every offer until the table ends.
type gatherer struct {
	offers []gathered
	index  map[offerKey]int
	places map[place]int // where each is among its offer's Warehouses
	ships  map[string]bool
}

// An offerKey keeps apart what one SKU has for two parts, two conditions or two kinds of price.
type offerKey struct {
	sku, brand, mpn string
	condition       Condition
	pack            int
	unit            Unit
	currency        string
	caveats         Caveats
}

type place struct {
	offer int
	name  string
}

type gathered struct {
	Row
	hasPlaces   bool  // its rows are its warehouses
	hasHeldBack bool  // some of them cannot ship
	total       Stock // from a row that calls itself the total
}

// newGatherer returns nil for a table that has an offer in each row.
func newGatherer(p *columns.Plan) *gatherer {
	isListOfRelations := p.Has(columns.ReplacedBy, columns.Replaces, columns.OE, columns.Equivalent) &&
		!p.Has(columns.SKU, columns.Cost, columns.List, columns.Stock)
	if !p.Has(columns.Break, columns.Warehouse) && !isListOfRelations {
		return nil
	}
	return &gatherer{index: map[offerKey]int{}, places: map[place]int{}, ships: map[string]bool{}}
}

func (t *table) gather(row *Row) {
	g := t.gatherer
	at, isKnown := g.find(row)
	if isKnown {
		t.stats.Folded++
	}
	o := &g.offers[at]
	if column := t.first[columns.Break]; column >= 0 {
		o.addBreak(t.packs(columns.Break, column, row), row.Cost)
	} else if row.Cost.Micros > o.Cost.Micros {
		o.Cost = row.Cost
	}
	if t.Has(columns.Warehouse) {
		t.addWarehouse(at, t.values[columns.Warehouse], row.Stock)
	} else {
		o.Stock = o.Stock.lower(row.Stock)
	}
	for _, relation := range row.Relations {
		o.addRelation(relation)
	}
}

// find returns a row's offer. A row that leaves out the price or the pack belongs to the first offer of its part.
func (g *gatherer) find(row *Row) (at int, isKnown bool) {
	part := offerKey{sku: row.SKU, brand: row.Brand, mpn: row.MPN, condition: row.Condition, pack: -1}
	if part.condition == New {
		part.condition = ""
	}
	key := part
	key.pack, key.unit, key.currency, key.caveats = max(row.Pack, 1), row.Unit, row.Cost.Currency, row.Caveats
	if at, isKnown = g.index[key]; isKnown {
		return at, true
	}
	first, hasPart := g.index[part]
	if hasPart && (row.Cost.Micros == 0 && row.Pack == 0 || g.offers[first].takesTermsOf(row)) {
		g.index[key] = first
		return first, true
	}
	g.index[key] = len(g.offers)
	if !hasPart {
		g.index[part] = len(g.offers)
	}
	g.offers = append(g.offers, gathered{Row: *row})
	return len(g.offers) - 1, false
}

// takesTermsOf is true of an offer whose rows so far had no price.
func (o *gathered) takesTermsOf(row *Row) bool {
	if o.Cost.Micros > 0 || len(o.Breaks) > 0 || max(o.Pack, 1) != max(row.Pack, 1) || o.Unit != row.Unit {
		return false
	}
	o.Caveats = row.Caveats
	return true
}

func (o *gathered) addBreak(from int, cost Money) {
	if cost.Micros > 0 {
		o.Breaks = append(o.Breaks, Break{max(from, 1), cost})
	}
	if len(o.Breaks) > 0 {
		o.Cost = Money{}
	}
}

// addWarehouse keeps the lower of two figures for one place. A place such as "On order" has nothing to ship.
func (t *table) addWarehouse(offer int, name string, stock Stock) {
	g, o := t.gatherer, &t.gatherer.offers[offer]
	ships, isJudged := g.ships[name]
	if !isJudged {
		ships = t.CanShipFrom(name)
		g.ships[name] = ships
	}
	o.hasPlaces, o.hasHeldBack = true, o.hasHeldBack || !ships
	at, isKnown := g.places[place{offer, name}]
	switch {
	case !ships:
	case stock.Level == StockUnknown:
	case cells.SaysTotal(name) || cells.Fold(name) == "all":
		o.total = stock
	case isKnown:
		o.Warehouses[at].Stock = o.Warehouses[at].Stock.lower(stock)
	default:
		g.places[place{offer, name}] = len(o.Warehouses)
		o.Warehouses = append(o.Warehouses, Warehouse{name, stock})
	}
}

func (o *gathered) finish() *Row {
	o.settleBreaks()
	if o.hasPlaces {
		var sum Stock
		if o.hasHeldBack && len(o.Warehouses) == 0 {
			sum = StockOf(0)
		}
		for _, w := range o.Warehouses {
			sum = sum.plus(w.Stock)
		}
		o.Stock = sum.lower(o.total)
	}
	o.Warehouses = slices.Clip(o.Warehouses)
	return &o.Row
}
