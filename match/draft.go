package match

import (
	"context"
	"maps"
	"slices"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match/internal/batch"
	"github.com/partmatch/partmatch/match/internal/rows"
)

// A draft is an update of a Live catalog while it is worked out. Nothing changes before commit.
type draft struct {
	live *Live

	// What was asked for.
	arriving []arrival
	leaving  map[*liveOffer]bool
	decided  map[[2]LinkKey]*Decision // nil to undo

	// What follows from it.
	Update
	made []madeProduct
}

type arrival struct {
	offer *liveOffer
	keys  []LinkKey
}

// A madeProduct is new or changed.
type madeProduct struct {
	product *liveProduct
	offers  []*liveOffer
}

func newDraft(l *Live) *draft {
	return &draft{live: l, leaving: map[*liveOffer]bool{}, decided: map[[2]LinkKey]*Decision{}}
}

// putAll returns how many of the rows have a listed SKU.
func (d *draft) putAll(table *rows.Table) (listed int) {
	var row feed.Row
	for i := range uint32(table.Len()) {
		given := table.Row(i)
		if old := d.live.find(Ref{given.Supplier, given.SKU()}); old != nil {
			listed++
			if old.SaysTheSameAs(given) {
				continue
			}
			d.leaving[old] = true
		}
		given.Unpack(&row)
		offer := &liveOffer{Row: rows.Pack(&row, d.live.sources.Of(&row))}
		d.arriving = append(d.arriving, arrival{offer, d.live.linker.ownKeys(&row)})
	}
	return listed
}

// match matches the components that the draft touches, before and after.
func (d *draft) match(ctx context.Context) error {
	l := d.live
	offers := l.store(func(offer *liveOffer) bool { return d.leaving[offer] })
	reached, junk := offers.follow(d.touchedKeys())
	before := productsOf(reached)
	for _, a := range d.arriving {
		reached = append(reached, a.offer)
	}
	after := offers.staying(reached)

	c, err := l.linker.match(ctx, after, d.decisionsOn(after), junk)
	if err != nil {
		return err
	}
	isTaken := func(id string) bool { return l.products[id] != nil || l.retired[id] }
	if d.Changes, err = c.keepIDs(ctx, assignmentsIn(before), isTaken); err != nil {
		return err
	}
	d.Problems = c.DecisionProblems()
	d.compare(before, c, slices.DeleteFunc(reached, offers.isLeaving))
	return nil
}

func (d *draft) touchedKeys() (keys []LinkKey) {
	var row feed.Row
	for _, a := range d.arriving {
		a.offer.Unpack(&row)
		keys = append(keys, d.live.linker.appendPartners(slices.Clone(a.keys), &row)...)
	}
	for offer := range d.leaving {
		keys = append(keys, offer.ref().LinkKey())
	}
	for pair := range d.decided {
		keys = append(keys, pair[:]...)
	}
	return keys
}

func productsOf(offers []*liveOffer) (products []*liveProduct) {
	for _, offer := range offers {
		if offer.product.rows[0].Row == offer.Row { // so that each comes once
			products = append(products, offer.product)
		}
	}
	return products
}

func (d *draft) decisionsOn(offers []feed.Row) []Decision {
	decisions := slices.DeleteFunc(d.live.linker.decisions.aboutAny(offers), func(old Decision) bool {
		_, replaced := d.decided[old.pair()]
		return replaced
	})
	for _, pair := range slices.SortedFunc(maps.Keys(d.decided), comparePairs) {
		if decision := d.decided[pair]; decision != nil {
			decisions = append(decisions, *decision)
		}
	}
	return decisions
}

// compare finds what differs between some products and c, which was matched from offers in that order.
func (d *draft) compare(before []*liveProduct, c *Catalog, offers []*liveOffer) {
	remains := make(map[*liveProduct]bool, len(before))
	for i := range c.Len() {
		made := madeProduct{product: &liveProduct{id: c.idOf(i), rows: c.appendRows(nil, i)}}
		for n, row := range c.rowsOf(i) {
			offer := offers[c.batch.Arrival(row)]
			made.offers = append(made.offers, offer)
			made.product.rows[n].Row = offer.Row // which lets c's copy go
		}
		old := d.live.products[made.product.id]
		remains[old] = true
		switch {
		case old == nil:
			d.Added = append(d.Added, made.product.id)
		case !slices.EqualFunc(old.rows, made.product.rows, batch.Matched.Equal):
			d.Changed = append(d.Changed, old.id)
		default:
			continue
		}
		d.made = append(d.made, made)
	}
	for _, p := range before {
		if !remains[p] {
			d.Removed = append(d.Removed, p.id)
		}
	}
	slices.Sort(d.Added)
	slices.Sort(d.Changed)
	slices.Sort(d.Removed)
}

func (d *draft) commit() {
	l := d.live
	d.unfileLeaving()
	for _, a := range d.arriving {
		l.file(a.offer, a.keys)
	}
	for pair, decision := range d.decided {
		l.linker.decisions.remove(pair)
		if decision != nil {
			l.linker.decisions.add(*decision)
		}
	}
	for _, id := range d.Removed {
		delete(l.products, id)
		l.retired[id] = true
	}
	for _, made := range d.made {
		l.products[made.product.id] = made.product
		for _, offer := range made.offers {
			offer.product = made.product
		}
	}
}

// unfileLeaving goes through each key's holders once, however many of them leave.
func (d *draft) unfileLeaving() {
	l := d.live
	keys := map[LinkKey]bool{}
	for offer := range d.leaving {
		offer.product = nil
		delete(l.bySupplier[offer.Supplier], offer)
		for _, key := range l.keysOf(offer) {
			keys[key] = true
		}
	}
	for key := range keys {
		l.holders[key] = slices.DeleteFunc(l.holders[key], func(offer *liveOffer) bool { return offer.product == nil })
		if len(l.holders[key]) == 0 {
			delete(l.holders, key)
		}
	}
}
