package match

import "slices"

func (d *draft) commit() {
	l := d.live
	d.unfileLeaving()
	for _, offer := range d.arriving {
		l.file(offer)
		delete(l.memory.offers, offer.ref())
	}
	for pair, decision := range d.decided {
		l.linker.decisions.remove(pair)
		if decision != nil {
			l.linker.file(*decision)
		}
	}
	for _, id := range d.Removed {
		delete(l.products, id)
	}
	l.remember(d.matched)
	for _, p := range d.made {
		l.products[p.id()] = p
		delete(l.memory.ids, p.id())
		for i, offer := range p.offers {
			offer.Row, offer.product = p.rows[i].Row, p
		}
	}
}

// unfileLeaving goes through each key's holders once, however many of them leave.
func (d *draft) unfileLeaving() {
	l := d.live
	keys := map[LinkKey]bool{}
	for offer := range d.leaving {
		delete(l.bySupplier[offer.Supplier], offer)
		for _, key := range offer.keys.all() {
			keys[key] = true
		}
	}
	for key := range keys {
		holders := slices.DeleteFunc(l.holders[key], func(offer *liveOffer) bool { return d.leaving[offer] })
		if len(holders) == 0 {
			delete(l.holders, key)
		} else {
			l.holders[key] = holders
		}
	}
}
