package store

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/feed/stock"
)

// A tally is what a file would change.
type tally struct {
	stock.Tally
	counts     Counts
	rematch    []string // SKUs
	repriced   []string // those that need a match only if they share a key
	refused    int      // words that the rule did not take
	otherParts []*offerState
	examples   []Example
}

// An Example is one offer's change, in words.
type Example struct {
	SKU    string `json:"sku"`
	Change string `json:"change"`
}

const maxExamples = 20

// tally tries the file on every offer.
func (d *diff) tally(ctx context.Context, tx pgx.Tx, opts LoadOptions, e *stock.Event) (*tally, error) {
	before := d.supplier.shapes[d.Kind]
	t := &tally{Tally: stock.Tally{ChangesOnly: e.File.ChangesOnly, Before: before.Shape, After: d.counter.Shape(d.reading.Columns)}}
	t.Currency = d.Currency
	t.MayBeCut = d.Unmeasured && !d.EndsLine && (before.EndsLine || d.ChangesOnly)
	formerParts, err := d.compareParts(ctx, tx, t)
	for sku, o := range d.offers {
		o.nextStock = opts.Rule.Next(o.stock, e, o.word)
		t.Add(opts.Limits, &stock.Change{Before: o.stock, After: o.nextStock, CostBefore: o.cost, CostAfter: o.nextCost, Named: o.word.Named})
		t.count(sku, o, formerParts[sku])
	}
	c := &t.counts
	c.Read, c.Rejected = d.reading.Read, d.reading.Rejected
	c.Delisted, c.Zeroed, c.Repriced = t.Delisted, t.Zeroed, t.Repriced
	for _, n := range d.reading.BadCells {
		c.BadCells += n
	}
	if !d.reading.IsUpdate {
		c.Repeated = len(d.late)
	}
	return t, err
}

// compareParts returns what each SKU named before, where it now names another part.
func (d *diff) compareParts(ctx context.Context, tx pgx.Tx, t *tally) (formerParts map[string]string, err error) {
	var changed []string
	for sku, o := range d.offers {
		if o.row != nil {
			changed = append(changed, sku)
		}
	}
	if changed == nil {
		return nil, nil
	}
	formerParts = map[string]string{}
	for stored, err := range offerRows(ctx, tx, `WHERE supplier = $1 AND sku IN (SELECT unnest($2::text[]))`, d.Supplier, changed) {
		if err != nil {
			return nil, err
		}
		if o := d.offers[stored.SKU]; t.AddParts(&stored, o.row) {
			formerParts[stored.SKU], t.otherParts = partName(&stored), append(t.otherParts, o)
		}
	}
	return formerParts, nil
}

func partOf(r *feed.Row) string { return cmp.Or(strings.TrimSpace(r.Brand+" "+r.MPN), r.Title) }

func partName(r *feed.Row) string { return fmt.Sprintf("%.60q", partOf(r)) }

// isAffected reports whether applying the file adds, changes or delists the offer.
func (o *offerState) isAffected() bool {
	was, is := o.stock.Listed, o.nextStock.Listed
	return was != is || is && (o.staged || o.nextStock.Stock != o.stock.Stock)
}

func (t *tally) count(sku string, o *offerState, formerPart string) {
	add := func(count *int, when bool) {
		if when {
			*count++
		}
	}
	was, is := o.stock.Listed, o.nextStock.Listed
	add(&t.counts.Unknown, o.word.Named && !is)
	add(&t.counts.Added, is && !was)
	add(&t.refused, o.word.Stock.InStock() && o.nextStock.Stock != o.word.Stock)
	add(&t.counts.Changed, was && is && o.isAffected())
	if o.rematch || is != was {
		t.rematch = append(t.rematch, sku)
	} else if o.repriced {
		t.repriced = append(t.repriced, sku)
	}
	// The changes of the first few SKUs are kept.
	if o.isAffected() && (len(t.examples) < maxExamples || sku < t.examples[maxExamples-1].SKU) {
		at, _ := slices.BinarySearchFunc(t.examples, sku, func(e Example, sku string) int { return strings.Compare(e.SKU, sku) })
		t.examples = slices.Insert(t.examples, at, Example{sku, o.describeChange(formerPart)})
		t.examples = t.examples[:min(len(t.examples), maxExamples)]
	}
}

func (o *offerState) describeChange(formerPart string) string {
	switch {
	case !o.nextStock.Listed:
		return "delisted"
	case !o.stock.Listed:
		return "added"
	}
	var words []string
	change := func(what, from, to string) {
		if from != to {
			words = append(words, fmt.Sprintf("%s %s -> %s", what, cmp.Or(from, "unknown"), cmp.Or(to, "unknown")))
		}
	}
	if formerPart != "" {
		change("part", formerPart, partName(o.row))
	}
	change("cost", o.cost.Amount(), o.nextCost.Amount())
	change("stock", o.stock.Stock.String(), o.nextStock.Stock.String())
	if o.rematch && formerPart == "" || len(words) == 0 {
		words = append(words, "details changed")
	}
	return strings.Join(words, ", ")
}
