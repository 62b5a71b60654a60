package selltest

import (
	"maps"
	"slices"
)

// do makes a change, waits until all is quiet, and checks the shop. The truth about offers has changed already.
// While a change is under way, a push may still go by what was true before it.
func (h *history) do(change func()) {
	h.Helper()
	change()
	h.everDisturbed |= h.disturbed()
	h.state = h.shop.Settle(slices.Sorted(maps.Keys(h.ids)))
	if len(h.state.Offers) != len(h.offers) {
		h.fail("the shop has %d offers for %d", len(h.state.Offers), len(h.offers))
	}
	h.checkIDs()
	for sku, l := range h.listings {
		most, sold := h.most(l), h.state.Quantities[sku]
		if peak := h.state.Peaks[sku]; sold > most || peak > max(most, l.mostBefore) {
			h.fail("%s sells %d, and at most was told %d, but its part has only %d", sku, sold, peak, most)
		}
		l.mostBefore = most
		if least := h.least(l); sold < least {
			h.fail("%s sells only %d of %d", sku, sold, least)
		}
		h.checkLapse(sku, l)
	}
}

// partsIn returns those of a product's offers, but for some.
func (h *history) partsIn(id string, except ...*offer) (set partSet) {
	for ref, place := range h.state.Offers {
		if o := h.offers[ref]; place.Product == id && !slices.Contains(except, o) {
			set |= setOf(o.part)
		}
	}
	return set
}

func (h *history) checkIDs() {
	h.Helper()
	for id, successor := range h.state.Successors {
		if h.partsIn(successor)&h.calledOne(h.ids[id]) == 0 {
			h.fail("%s named the parts %b, and now leads to %s, with %b", id, h.ids[id], successor, h.partsIn(successor))
		}
	}
	for _, place := range h.state.Offers {
		if id := place.Product; h.ids[id] == 0 {
			h.ids[id], h.state.Successors[id] = h.partsIn(id), id
		}
	}
}

// most is all that suppliers have of a listing's part.
func (h *history) most(l *listing) (units int) {
	own := h.calledOne(l.parts)
	for _, o := range h.offers {
		if own&setOf(o.part) != 0 {
			units += o.packs * o.pack
		}
	}
	return units / l.pack
}

// least is what a listing must sell. Where a person has intervened, that is only its own offer's stock.
// A supplier's offers do not add up, since they may be one shelf.
func (h *history) least(l *listing) int {
	own := h.ownOffer(l)
	if own == nil {
		return 0
	}
	if h.disturbed()&l.parts != 0 {
		if h.offers[l.sku] == own {
			return own.packs * own.pack / l.pack
		}
		return 0
	}
	bySupplier := map[string]int{}
	for _, o := range h.offers {
		if o.part == own.part && (o.brand() == own.brand() || h.isRuled[rightAlias]) {
			bySupplier[o.Supplier] = max(bySupplier[o.Supplier], o.packs*o.pack)
		}
	}
	units := 0
	for _, most := range bySupplier {
		units += most
	}
	return units / l.pack
}

// ownOffer returns one that a listing is sure to follow, listed or not. It is nil if the listing may have lost its part.
func (h *history) ownOffer(l *listing) *offer {
	if l.offer == nil {
		at := slices.IndexFunc(h.offersOf(""), func(o *offer) bool { return h.state.Offers[o.Ref].Product == h.state.Successors[l.id] })
		if at < 0 || l.parts != setOf(h.offersOf("")[at].part) || h.everDisturbed&l.parts != 0 {
			return nil
		}
		return h.offersOf("")[at]
	}
	named := h.offers[l.sku]
	switch {
	case named == l.offer:
		return l.offer
	case h.everDisturbed&l.parts != 0 || parts[l.offer.part].southsBrand != "" && !l.offer.isListed:
		return nil
	case l.offer.isListed || named == nil:
		return l.offer
	}
	return nil
}

// isSoldBy reports whether a supplier lists any of some parts.
func (h *history) isSoldBy(supplier string, some partSet) bool {
	return slices.ContainsFunc(h.offersOf(supplier), func(o *offer) bool { return some&setOf(o.part) != 0 })
}

func (h *history) checkLapse(sku string, l *listing) {
	h.Helper()
	if l.offer == nil {
		return
	}
	named := h.offers[l.sku]
	hasLapsed := named != nil && !h.isSoldBy(l.sku.Supplier, h.calledOne(l.parts))
	switch isLapsed := h.state.Lapsed[sku]; {
	case isLapsed && (named == nil || named.part == l.offer.part):
		h.fail("%s is reported as lapsed, and is not", sku)
	case hasLapsed && (!isLapsed || h.state.Quantities[sku] > 0):
		h.fail("%s has lapsed; it sells %d, and is reported: %t", sku, h.state.Quantities[sku], isLapsed)
	}
}
