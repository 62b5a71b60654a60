// Package storetest holds a [match.Store] to [match.Run]. Call [Run] from a test of your own Store.
package storetest

import (
	"fmt"
	"iter"
	"maps"
	"reflect"
	"slices"
	"testing"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match"
)

// Run plays seeded histories of edits through a [match.Engine] on Stores that open returns empty.
// After each edit, the Store must give the products of a fresh run, under the ids that
// [match.Catalog.KeepIDs] keeps, and must answer lookups as that run does. Most edits take the
// engine's small path, and some its bulk one.
func Run(t *testing.T, open func(t *testing.T) match.Store) {
	const histories, edits = 4, 30
	for seed := range uint64(histories) {
		t.Run(fmt.Sprint("small edits ", seed), func(t *testing.T) {
			h := newHistory(t, open(t), seed)
			for range edits {
				h.play(h.smallEdit())
			}
		})
	}
	t.Run("bulk edits", func(t *testing.T) {
		h := newHistory(t, open(t), histories)
		for _, next := range []func() match.Edit{h.smallEdit, h.largeEdit, h.smallEdit, h.newOptions, h.smallEdit, h.clearOut, h.smallEdit} {
			h.play(next())
		}
	})
}

// play makes an edit, which the history's own offers and decisions show already.
func (h *history) play(edit match.Edit) {
	h.Helper()
	h.step++
	update, err := h.engine.Apply(h.Context(), edit)
	h.check(err)

	opts := h.opts
	opts.Decisions = h.decisions()
	want, err := match.Run(h.Context(), opts, feed.Rows(h.rows()...))
	h.check(err)
	changes, err := want.KeepIDs(h.Context(), match.Assignments(h.ledger...))
	h.check(err)
	h.ledger = slices.Collect(want.Ledger())

	before := h.products
	h.products = byID(want.Products())
	h.checkProducts(byID(h.stored()))
	h.equal("merges and splits", inOrder(changes), inOrder(update.Changes))
	h.checkUpdate(update, before)
	h.checkLookups(want)
	h.checkLedger()
	h.checkOffers()
}

func (h *history) check(err error) {
	h.Helper()
	if err != nil {
		h.Fatalf("edit %d: %v", h.step, err)
	}
}

func (h *history) equal(what string, want, got any) {
	h.Helper()
	if !reflect.DeepEqual(want, got) {
		h.Fatalf("edit %d: %s differ\nwant %.3000s\ngot  %.3000s", h.step, what, fmt.Sprint(want), fmt.Sprint(got))
	}
}

// stored yields the products of all the Store's records.
func (h *history) stored() iter.Seq[match.Product] {
	return func(yield func(match.Product) bool) {
		for record, err := range h.store.All(h.Context()) {
			h.check(err)
			known, err := h.engine.Read(record)
			h.check(err)
			if len(known.Offers) > 0 && !yield(known.Product) {
				return
			}
		}
	}
}

func byID(products iter.Seq[match.Product]) map[string]match.Product {
	all := map[string]match.Product{}
	for p := range products {
		all[p.ID] = p
	}
	return all
}

func (h *history) checkProducts(got map[string]match.Product) {
	h.Helper()
	for _, id := range slices.Sorted(maps.Keys(h.products)) {
		h.equal("the offers of "+id, h.products[id], got[id])
	}
	h.equal("the counts of products", len(h.products), len(got))
}

func (h *history) checkUpdate(got match.Update, before map[string]match.Product) {
	h.Helper()
	var want match.Update
	for _, id := range slices.Sorted(maps.Keys(h.products)) {
		if old, existed := before[id]; !existed {
			want.Added = append(want.Added, id)
		} else if _, isTold := slices.BinarySearch(got.Changed, id); !isTold && !reflect.DeepEqual(old, h.products[id]) {
			h.Fatalf("edit %d: the update does not say that %s has changed", h.step, id)
		}
	}
	for _, id := range slices.Sorted(maps.Keys(before)) {
		if _, remains := h.products[id]; !remains {
			want.Removed = append(want.Removed, id)
		}
	}
	h.equal("added ids", want.Added, got.Added)
	h.equal("removed ids", want.Removed, got.Removed)
}

// checkLookups asks for some products' keys, and for those that were asked for before, which may be gone.
func (h *history) checkLookups(want *match.Catalog) {
	h.Helper()
	const products, limit = 3, 5
	lookups := h.lastLookups
	h.lastLookups = nil
	for range min(products, want.Len()) {
		keys := want.IndexKeys(h.IntN(want.Len()))
		h.Shuffle(len(keys), func(i, j int) { keys[i], keys[j] = keys[j], keys[i] })
		h.lastLookups = append(h.lastLookups, match.Lookup{Keys: keys[:2], All: true, Limit: limit}, match.Lookup{Keys: keys[:3], Limit: limit})
		for _, key := range keys {
			h.lastLookups = append(h.lastLookups, match.Lookup{Keys: []string{key}, Limit: limit})
		}
	}
	lookups = append(lookups, h.lastLookups...)
	wanted, err := want.Lookup(h.Context(), lookups...)
	h.check(err)
	got, err := h.engine.Index().Lookup(h.Context(), lookups...)
	h.check(err)
	for i, l := range lookups {
		h.equal(fmt.Sprint("the entries for ", l), plain(wanted[i]), plain(got[i]))
	}
}

func plain(entries []match.Entry) (all []match.Entry) {
	for _, e := range entries {
		all = append(all, match.Entry{ID: e.ID, Condition: e.Condition, Keys: e.Keys})
	}
	return all
}

// checkLedger holds the Store to all that is known of ids, and of offers that are gone.
func (h *history) checkLedger() {
	h.Helper()
	surplus := map[match.Assignment]int{}
	for a, err := range h.engine.Ledger(h.Context()) {
		h.check(err)
		a.Tier = match.None // which only a Store has
		surplus[a]++
	}
	for _, a := range h.ledger {
		surplus[a]--
	}
	maps.DeleteFunc(surplus, func(_ match.Assignment, count int) bool { return count == 0 })
	h.equal("the ledgers", map[match.Assignment]int{}, surplus)
}

// checkOffers locates some listed offers.
func (h *history) checkOffers() {
	h.Helper()
	const most = 200
	want := map[match.Ref]string{}
	for id, p := range h.products {
		if len(want) < most {
			want[p.Refs()[0]] = id
		}
	}
	located, err := h.engine.Locate(h.Context(), slices.Collect(maps.Keys(want))...)
	h.check(err)
	got := map[match.Ref]string{}
	for ref, a := range located {
		got[ref] = a.Product
	}
	h.equal("the offers' products", want, got)
}

func inOrder(changes []match.Change) (all []string) {
	for _, c := range changes {
		all = append(all, fmt.Sprint(c.Split, c.ID, slices.Sorted(slices.Values(c.Others))))
	}
	slices.Sort(all)
	return all
}
