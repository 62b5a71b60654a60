package storetest

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/gtin"
	"github.com/partmatch/partmatch/match"
)

// A history makes up edits, and keeps plainly what they come to.
type history struct {
	*testing.T
	*rand.Rand
	store  match.Store
	engine *match.Engine
	step   int

	opts    match.Options
	offers  map[match.Ref]feed.Row
	decided map[string]match.Decision

	// These are from the last fresh run.
	ledger      []match.Assignment
	products    map[string]match.Product
	lastLookups []match.Lookup
}

func newHistory(t *testing.T, store match.Store, seed uint64) *history {
	h := &history{T: t, Rand: rand.New(rand.NewPCG(seed, 1)), store: store, offers: map[match.Ref]feed.Row{}, decided: map[string]match.Decision{}}
	h.opts = match.Options{Brandless: seed%2 == 1, Titles: seed%4 >= 2}
	h.engine = match.NewEngine(store, h.opts)
	const firstOffers = 120
	h.play(h.put(firstOffers, h.smallOffer))
	return h
}

func (h *history) rows() []feed.Row {
	return slices.SortedFunc(maps.Values(h.offers), func(a, b feed.Row) int { return match.RefOf(&a).Compare(match.RefOf(&b)) })
}

func (h *history) decisions() (all []match.Decision) {
	for _, pair := range slices.Sorted(maps.Keys(h.decided)) {
		all = append(all, h.decided[pair])
	}
	return all
}

func (h *history) pick(choices ...string) string { return choices[h.IntN(len(choices))] }

func barcode(n int) []gtin.GTIN {
	body := fmt.Sprintf("400%09d", 902600000+n)
	check, _ := gtin.CheckDigit(body) // it is all digits
	return []gtin.GTIN{gtin.MustParse(fmt.Sprint(body, check))}
}

// offerAmong draws from so few SKUs and parts that products merge and split all the time.
func (h *history) offerAmong(skus, parts int) feed.Row {
	part := h.IntN(parts)
	row := feed.Row{
		Supplier: h.pick("north", "south", "east", "wést"), SKU: fmt.Sprint("S-", h.IntN(skus)), Brand: h.pick("Acme", "Acme", "ACME Inc", "Nordic", ""),
		MPN:   fmt.Sprint(h.pick("", "", "0", "WK"), 500+part, h.pick("", "-"), "B20", h.pick("", "", "", "X", "-REMAN")),
		Title: h.pick("Brake pads", "Brake pads, front", "Bremsbeläge", ""),
		Cost:  feed.Money{Micros: int64(10+h.IntN(3)) * 1e6, Currency: "EUR"}, Stock: feed.StockOf(h.IntN(3)),
	}
	const junk = 999_999
	switch h.IntN(8) {
	case 0:
		row.Title, row.MPN = fmt.Sprint(row.Brand, " pump ", row.MPN), ""
	case 1, 2:
		row.GTINs = barcode(part + h.IntN(2))
	case 3, 4, 5:
		row.GTINs = barcode(junk)
	}
	return row
}

func (h *history) smallOffer() feed.Row { return h.offerAmong(50, 60) }

func (h *history) put(count int, draw func() feed.Row) match.Edit {
	drawn := map[match.Ref]feed.Row{}
	for range count {
		row := draw()
		drawn[match.RefOf(&row)] = row
	}
	maps.Copy(h.offers, drawn)
	return match.Edit{Put: feed.Rows(slices.Collect(maps.Values(drawn))...)}
}

func (h *history) listedOffers() func() feed.Row {
	rows := h.rows()
	return func() feed.Row { return rows[h.IntN(len(rows))] }
}

func (h *history) smallEdit() (edit match.Edit) {
	listed := h.listedOffers()
	switch h.IntN(7) {
	case 0:
		for range 1 + h.IntN(6) {
			row := listed()
			edit.Remove = append(edit.Remove, match.RefOf(&row))
			delete(h.offers, match.RefOf(&row))
		}
	case 1, 2:
		a, b := listed(), listed()
		d := match.Decision{A: match.RefOf(&a), B: match.RefOf(&b), Same: h.IntN(3) > 0}
		d.PartA, d.PartB = match.Part{Brand: a.Brand, MPN: a.MPN}, match.Part{Brand: b.Brand, MPN: b.MPN}
		h.decided[d.PairID()], edit.Decide = d, []match.Decision{d}
	case 3:
		edit.Undo = h.decisions()[:min(len(h.decided), 1)]
		for _, d := range edit.Undo {
			delete(h.decided, d.PairID())
		}
	case 4:
		return h.put(10, func() feed.Row {
			row := listed()
			row.Cost.Micros += []int64{0, 1, row.Cost.Micros * 30}[h.IntN(3)]
			row.Stock = feed.StockOf(h.IntN(3))
			return row
		})
	default:
		return h.put(1+h.IntN(12), h.smallOffer)
	}
	return edit
}

// largeEdit is enough for the engine to take its bulk path by itself.
func (h *history) largeEdit() match.Edit {
	return h.put(7000, func() feed.Row { return h.offerAmong(6000, 4000) })
}

func (h *history) clearOut() (edit match.Edit) {
	for _, row := range h.rows()[100:] {
		edit.Remove = append(edit.Remove, match.RefOf(&row))
		delete(h.offers, match.RefOf(&row))
	}
	return edit
}

func (h *history) newOptions() match.Edit {
	h.opts.Brandless = !h.opts.Brandless
	opts := h.opts
	opts.Decisions = h.decisions()
	h.engine = match.NewEngine(h.store, opts)
	return match.Edit{All: true}
}
