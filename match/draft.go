package match

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/partmatch/partmatch/match/internal/batch"
	"github.com/partmatch/partmatch/match/internal/rows"
)

// A draft is an update of a Live catalog while it is worked out. Nothing changes before commit.
type draft struct {
	live *Live

	// What was asked for.
	arriving []*liveOffer
	leaving  map[*liveOffer]bool
	amended  map[*liveOffer]rows.Row  // new versions that match alike
	decided  map[[2]LinkKey]*Decision // nil to undo

	// What follows from it.
	Update
	matched *Catalog
	made    []*liveProduct // new or changed
}

func newDraft(l *Live) *draft {
	return &draft{live: l, leaving: map[*liveOffer]bool{}, amended: map[*liveOffer]rows.Row{}, decided: map[[2]LinkKey]*Decision{}}
}

func (d *draft) decide(decisions []Decision) {
	for _, decision := range decisions {
		d.decided[decision.pair()] = &decision
	}
}

// match matches the components that the draft touches, before and after.
func (d *draft) match(ctx context.Context) error {
	l := d.live
	offers := l.store(func(offer *liveOffer) bool { return d.leaving[offer] })
	reached, junk := offers.follow(d.touchedKeys())
	before := productsOf(reached)
	staying := append(slices.DeleteFunc(reached, offers.isLeaving), d.arriving...)

	c, err := l.linker.match(ctx, offers.rows(staying), d.decisionsOn(staying), junk)
	if err != nil {
		return err
	}
	isTaken := func(id string) bool { return l.products[id] != nil || l.memory.ids[id].Product != "" }
	if d.Changes, err = c.keepIDs(ctx, ledgerOf(before, l.recall(c)), isTaken); err != nil {
		return err
	}
	d.matched, d.Problems = c, c.DecisionProblems()

	after := d.productsIn(c, staying)
	d.compare(before, append(after, d.onlyAmended(before)...))
	return nil
}

func (d *draft) touchedKeys() (keys []LinkKey) {
	for _, offer := range d.arriving {
		keys = d.live.linker.decisions.appendPartners(keys, offer.keys.links)
	}
	for offer := range d.leaving {
		keys = append(keys, offer.ref().LinkKey())
	}
	for pair, decision := range d.decided {
		keys = d.live.linker.decisions.appendPartners(keys, pair[:])
		if decision != nil {
			keys = append(keys, d.live.linker.keysOfDecision(*decision)...)
		}
	}
	return keys
}

// productsOf is for the offers of whole products.
func productsOf(offers []*liveOffer) (products []*liveProduct) {
	for _, offer := range offers {
		if offer == offer.product.offers[0] {
			products = append(products, offer.product)
		}
	}
	return products
}

func (d *draft) decisionsOn(offers []*liveOffer) []Decision {
	var keys []LinkKey
	for _, offer := range offers {
		keys = append(keys, offer.keys.links...)
	}
	decisions := slices.DeleteFunc(d.live.linker.decisions.under(keys), func(old Decision) bool {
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

// productsIn returns the products of c, which was matched from offers in that order.
func (d *draft) productsIn(c *Catalog, offers []*liveOffer) (products []*liveProduct) {
	for i := range c.Len() {
		p := &liveProduct{entry: c.entryOf(i).clone(), rows: c.appendRows(nil, i)}
		for _, row := range c.rowsOf(i) {
			p.offers = append(p.offers, offers[c.batch.Arrival(row)])
		}
		d.takeLatestRows(p)
		products = append(products, p)
	}
	return products
}

// onlyAmended returns the new versions of the products that have amended offers, and were not matched again.
func (d *draft) onlyAmended(matched []*liveProduct) (products []*liveProduct) {
	done := make(map[*liveProduct]bool, len(matched)+len(d.amended))
	for _, p := range matched {
		done[p] = true
	}
	for offer := range d.amended {
		if old := offer.product; !done[old] {
			done[old] = true
			p := &liveProduct{entry: old.entry, rows: slices.Clone(old.rows), offers: old.offers}
			d.takeLatestRows(p)
			products = append(products, p)
		}
	}
	return products
}

func (d *draft) takeLatestRows(p *liveProduct) {
	for i, offer := range p.offers {
		p.rows[i].Row = cmp.Or(d.amended[offer], offer.Row)
	}
}

func (d *draft) compare(before, after []*liveProduct) {
	remains := make(map[*liveProduct]bool, len(after))
	for _, p := range after {
		old := d.live.products[p.id()]
		remains[old] = true
		switch {
		case old == nil:
			d.Added = append(d.Added, p.id())
		case !slices.EqualFunc(old.rows, p.rows, batch.Matched.Equal):
			d.Changed = append(d.Changed, p.id())
		default:
			continue
		}
		d.made = append(d.made, p)
	}
	for _, p := range before {
		if !remains[p] {
			d.Removed = append(d.Removed, p.id())
		}
	}
	slices.Sort(d.Added)
	slices.Sort(d.Changed)
	slices.Sort(d.Removed)
}
