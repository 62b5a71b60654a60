package store

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/partmatch/partmatch/feed"
)

// A tally is what a file would change.
type tally struct {
	Counts
	listed, inStock, priced int // offers before the file
	accepted                int // SKUs in the file

	updates  []stockUpdate // beside the staged rows
	changes  []change
	gone     []string // SKUs that could be sold and no longer can
	rematch  bool
	examples []Example
}

type stockUpdate struct {
	sku    string
	stock  feed.Stock
	listed bool
}

// An Example is one offer's change, in words.
type Example struct{ SKU, Change string }

const maxExamples = 20

// tally settles the offers that the file left out, and counts.
func (d *diff) tally() *tally {
	t := &tally{}
	t.Repeated = len(d.repeats)
	d.statesStock = d.statesStock || d.Kind == StockOnly
	for sku, o := range d.offers {
		staged, listed := o.nextStock, o.listed
		if d.Kind == Full {
			listed = o.seen
		}
		switch {
		case !d.statesStock || !d.isNewest(o):
		case o.blankStock:
			o.nextStock = feed.Stock{}
		case !o.seen && !d.ChangesOnly:
			o.nextStock = feed.StockOf(0)
		}
		// A changes-only file dates each row that it names, so that no older file overwrites it.
		dated := d.ChangesOnly && o.seen && d.isNewest(o) && d.AsOf.UnixMicro() > o.stockAsOf
		if o.staged && o.nextStock != staged || !o.staged && (listed != o.listed || o.nextStock != o.stock || dated) {
			t.updates = append(t.updates, stockUpdate{sku, o.nextStock, listed})
		}
		t.count(d, sku, o, listed)
	}
	slices.SortFunc(t.updates, func(a, b stockUpdate) int { return strings.Compare(a.sku, b.sku) })
	return t
}

func (t *tally) count(d *diff, sku string, o *offerState, listed bool) {
	add := func(count *int, when bool) {
		if when {
			*count++
		}
	}
	sold, restocked := o.listed && o.stock.InStock(), o.nextStock != o.stock
	gone := sold && (!listed || !o.nextStock.InStock())
	add(&t.listed, o.listed)
	add(&t.inStock, sold)
	add(&t.priced, o.listed && o.seen && o.cost > 0)
	add(&t.accepted, o.seen)
	add(&t.Unknown, o.seen && !listed)
	add(&t.Added, listed && !o.listed)
	add(&t.Delisted, !listed && o.listed)
	add(&t.Changed, listed && o.listed && (o.staged || restocked))
	add(&t.Zeroed, listed && gone)
	add(&t.Repriced, o.repriced)
	t.rematch = t.rematch || o.rematch || listed != o.listed
	if gone {
		t.gone = append(t.gone, sku)
	}
	if o.stored && (listed != o.listed || listed && (restocked || o.rematch)) {
		t.changes = append(t.changes, change{supplier: d.Supplier, sku: sku, zero: gone})
	}
	if listed != o.listed || listed && (o.staged || restocked) {
		t.offerExample(sku, o, listed)
	}
}

// offerExample keeps the changes of the first few SKUs.
func (t *tally) offerExample(sku string, o *offerState, listed bool) {
	if len(t.examples) == maxExamples && sku > t.examples[maxExamples-1].SKU {
		return
	}
	var words []string
	switch {
	case !listed:
		words = append(words, "delisted")
	case !o.listed:
		words = append(words, "added")
	default:
		if o.nextCost != o.cost {
			amount := func(micros int64) string { return feed.Money{Micros: micros, Currency: "any"}.Amount() }
			words = append(words, fmt.Sprintf("cost %s -> %s", amount(o.cost), amount(o.nextCost)))
		}
		if o.nextStock != o.stock {
			words = append(words, fmt.Sprintf("stock %s -> %s", cmp.Or(o.stock.String(), "unknown"), cmp.Or(o.nextStock.String(), "unknown")))
		}
		if o.rematch || len(words) == 0 {
			words = append(words, "details changed")
		}
	}
	at, _ := slices.BinarySearchFunc(t.examples, sku, func(e Example, sku string) int { return strings.Compare(e.SKU, sku) })
	t.examples = slices.Insert(t.examples, at, Example{sku, strings.Join(words, ", ")})
	t.examples = t.examples[:min(len(t.examples), maxExamples)]
}
