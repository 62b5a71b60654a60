package selltest

import (
	"fmt"
	"maps"
	"slices"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/normalize"
)

func (h *history) step() {
	supplier := pick(h, suppliers)
	switch h.IntN(12) {
	case 0, 1, 2, 3, 4:
		for range 1 + h.IntN(2) {
			h.changeOffer(supplier)
		}
		h.send(supplier)
	case 5:
		h.list()
	case 6, 7:
		h.intervene()
	case 8:
		if len(h.decisions) > 0 {
			h.undo(h.decisions[len(h.decisions)-1])
		}
	case 9, 10:
		h.interveneAndUndo(1 + h.IntN(2))
	default:
		h.note("restart")
		h.do(h.shop.Restart)
	}
}

const skusPerSupplier = 7

// freeSKU draws from so few that a SKU soon comes round again.
func (h *history) freeSKU(supplier string) match.Ref {
	for {
		if ref := (match.Ref{Supplier: supplier, SKU: fmt.Sprint("S", h.IntN(skusPerSupplier))}); h.offers[ref] == nil {
			return ref
		}
	}
}

func (h *history) drawStock() int { return pick(h, []int{0, 1, 3, 7, 40, 500}) }

func (h *history) addOffer(supplier string, ref match.Ref) {
	h.offers[ref] = &offer{Ref: ref, part: h.IntN(len(parts)), pack: pick(h, []int{1, 1, 1, 10}), packs: h.drawStock(), showsBarcode: supplier != "south", isListed: true}
}

func (h *history) delist(o *offer) {
	delete(h.offers, o.Ref)
	o.isListed, h.delisted = false, append(h.delisted, o)
}

func (h *history) rename(o *offer, to match.Ref) {
	delete(h.offers, o.Ref)
	o.Ref, h.offers[to] = to, o
}

func (h *history) changeOffer(supplier string) {
	own := h.offersOf(supplier)
	o, hasRoom := pick(h, own), len(own) < skusPerSupplier-1
	switch change := h.IntN(9); {
	case change == 0 && len(own) > 1:
		h.delist(o)
	case change == 1 && hasRoom:
		h.addOffer(supplier, h.freeSKU(supplier))
	case change == 2 && hasRoom:
		h.relistOne(supplier)
	case change == 3:
		h.rename(o, h.freeSKU(supplier))
	case change == 4: // its SKU is recycled
		h.delist(o)
		h.addOffer(supplier, o.Ref)
	case change == 5 && hasRoom: // and the part moves on
		recycled := o.Ref
		h.rename(o, h.freeSKU(supplier))
		h.addOffer(supplier, recycled)
	case change == 6:
		o.pack = 11 - o.pack
	case change == 7 && len(own) > 1:
		h.delist(o)
	default:
		o.packs = h.drawStock()
	}
}

func (h *history) relistOne(supplier string) {
	at := slices.IndexFunc(h.delisted, func(o *offer) bool { return o.Supplier == supplier && h.offers[o.Ref] == nil })
	if at >= 0 {
		o := h.delisted[at]
		h.delisted = slices.Delete(h.delisted, at, at+1)
		o.isListed, h.offers[o.Ref] = true, o
	}
}

// send loads what a supplier has now.
func (h *history) send(supplier string) {
	var rows, stock []feed.Row
	for _, o := range h.offersOf(supplier) {
		row := o.row()
		if stock = append(stock, feed.Row{Supplier: supplier, SKU: o.SKU, Stock: row.Stock}); supplier == withStockFile {
			row.Stock = feed.Stock{}
		}
		rows = append(rows, row)
	}
	h.note("%s lists %v", supplier, h.offersOf(supplier))
	h.do(func() {
		h.shop.Load(supplier, rows)
		if supplier == withStockFile {
			h.shop.LoadStock(supplier, stock)
		}
	})
}

func (h *history) list() {
	o, sku := pick(h, h.offersOf("")), fmt.Sprint("L", len(h.listings))
	given, meant := match.Listing{Offer: o.Ref}, &listing{parts: setOf(o.part), pack: o.pack, offer: o, sku: o.Ref}
	if h.IntN(3) == 0 {
		id := h.state.Offers[o.Ref].Product
		given, meant = match.Listing{Product: id}, &listing{parts: h.ids[id] | h.partsIn(id), pack: 1, id: id}
	}
	if h.IntN(4) == 0 {
		given.Pack, meant.pack = 2, 2
	}
	h.listings[sku] = meant
	h.note("%s lists %v%s", sku, given.Offer, given.Product)
	h.do(func() { h.shop.List(sku, given) })
}

// intervene makes a decision, or accepts or withdraws a rule. It returns a function that undoes that.
func (h *history) intervene() (undo func()) {
	all := h.offersOf("")
	a, b := pick(h, all), pick(h, all)
	productA, productB := h.state.Offers[a.Ref].Product, h.state.Offers[b.Ref].Product
	if together := slices.DeleteFunc(all, func(o *offer) bool { return o == a || h.state.Offers[o.Ref].Product != productA }); len(together) > 0 && h.IntN(2) == 0 {
		b, productB = pick(h, together), productA
	}
	both := h.partsIn(productA) | h.partsIn(productB)
	switch choice := h.IntN(4); {
	case choice == 0 || a == b:
		which := h.IntN(len(rules))
		h.toggle(which)
		return func() { h.toggle(which) }
	case productA == productB && choice == 1:
		h.note("%v is different from %v", a.Ref, b.Ref)
		return h.decide(decision{about: both}, func() func() { return h.shop.Decide(a.Ref, b.Ref, false) })
	case productA == productB:
		h.note("take out %v", a.Ref)
		h.sayWhatTheProductIs(productA)
		return h.decide(decision{same: h.partsIn(productA, a), about: both}, func() func() { return h.shop.TakeOut(a.Ref) })
	case choice == 1:
		h.note("%v is the same as %v", a.Ref, b.Ref)
		return h.decide(decision{same: setOf(a.part) | setOf(b.part), about: both}, func() func() { return h.shop.Decide(a.Ref, b.Ref, true) })
	}
	h.note("join %v and %v", a.Ref, b.Ref)
	return h.decide(decision{same: both, about: both}, func() func() { return h.shop.Join(a.Ref, b.Ref) })
}

// sayWhatTheProductIs is for a take-out. By that, a person says that the id is of what is left.
func (h *history) sayWhatTheProductIs(id string) {
	h.ids[id] |= h.partsIn(id)
	for _, l := range h.listings {
		if l.id != "" && h.state.Successors[l.id] == id {
			l.parts |= h.partsIn(id)
		}
	}
}

func (h *history) decide(d decision, act func() (undo func())) (undo func()) {
	h.do(func() {
		if d.undo = act(); d.undo != nil {
			h.decisions = append(h.decisions, &d)
		}
	})
	if d.undo == nil {
		h.note("which is refused")
		return func() {}
	}
	return func() { h.undo(&d) }
}

func (h *history) undo(d *decision) {
	h.note("undo")
	h.do(func() {
		d.undo()
		h.decisions = slices.DeleteFunc(h.decisions, func(other *decision) bool { return other == d })
	})
}

func (h *history) toggle(which int) {
	h.note("%v in force: %t", rules[which].Rule, !h.isRuled[which])
	h.do(func() {
		h.isRuled[which] = !h.isRuled[which]
		var table []normalize.Rule
		for i, r := range rules {
			if h.isRuled[i] {
				table = append(table, r.Rule)
			}
		}
		h.shop.SetRules(table)
	})
}

// interveneAndUndo makes so many interventions, and undoes them, the last first.
func (h *history) interveneAndUndo(depth int) {
	before := h.state
	undo := h.intervene()
	if depth > 1 {
		h.interveneAndUndo(depth - 1)
	}
	undo()
	if !maps.Equal(before.Offers, h.state.Offers) {
		h.fail("the undo does not bring back the products\n%v", before.Offers)
	}
	if !maps.Equal(before.Quantities, h.state.Quantities) {
		h.fail("the undo gives the quantities %v for %v", h.state.Quantities, before.Quantities)
	}
	for id, successor := range before.Successors {
		if h.state.Successors[id] != successor {
			h.fail("after the undo, %s leads to %q and not to %q", id, h.state.Successors[id], successor)
		}
	}
}
