package intake

import (
	"iter"
	"slices"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/feed/internal/heldfor"
	"github.com/partmatch/partmatch/feed/stock"
)

// An Outcome is what a file does. A store writes its Supplier and its Changes, all at once or not at all.
type Outcome struct {
	Report
	Supplier Supplier
	// IsNewHold says that the file is held, and that this content was not held before.
	IsNewHold bool
	// ContinuesHold says that an operator who has seen the file that was held before has seen this one, but for stock that has moved.
	ContinuesHold bool

	c     *comparison
	event stock.Event
}

// Against weighs the file against what is stored of its supplier. It changes neither.
func (f *File) Against(stored Stored, opts Options) (*Outcome, error) {
	c, err := f.compare(stored, opts)
	if err == nil && c.repeatsUnknownContent() {
		stored.Stock.Sources[f.Source].Digest = f.digest
		c, err = f.compare(stored, opts)
	}
	if err != nil {
		return nil, err
	}
	out := &Outcome{Report: c.report(), Supplier: stored.Supplier, c: c}
	out.Action = c.action(out.Report)
	out.event = stock.Event{Action: out.Action, File: c.applied.File}
	out.Supplier.Stock = out.event.Supplier()
	if out.IsHeld() {
		out.hold()
	} else {
		out.Supplier.Listed = c.tally.Listed + out.Counts.Added - out.Counts.Delisted
		if !f.ChangesOnly && !out.event.File.Outdated {
			out.Supplier.Shapes[f.Source] = c.tally.After
			out.Supplier.Shapes[f.Source].EndsLine = f.EndsLine
		}
	}
	out.settleHolds()
	return out, nil
}

// repeatsUnknownContent is for a store that knows of earlier files, but not their digest. A file
// that says nothing new is then the last one again, and must be no fresher for having been fetched.
func (c *comparison) repeatsUnknownContent() bool {
	history, counts := c.stored.Stock.Sources[c.file.Source], c.tally.counts
	return history.Digest == 0 && !history.FirstSeen.IsZero() && counts.Added+counts.Changed+c.tally.Delisted == 0
}

// A Change is an offer to write.
type Change struct {
	Offer
	// IsNew says that nothing is stored under its SKU. Before is then zero.
	IsNew  bool
	Before stock.Offer
	// Row is nil where the stored row stands. Its stock and warehouses are those of the Offer.
	// With Stored.Renames, its SKU may be a new one.
	Row *feed.Row
	// NeedsMatch says that it has come or gone, or that its row is not Alike the stored one.
	NeedsMatch bool
}

// Changes yields each offer that is to be written, new ones last and in the order of their SKUs.
// It can be run several times, and reuses the Change and its Row.
func (out *Outcome) Changes() iter.Seq[*Change] {
	return func(yield func(*Change) bool) {
		var change Change
		var row feed.Row
		for o := range out.c.offers() {
			change = Change{Offer: o.Offer, IsNew: !o.isStored, Before: o.Stock}
			change.Stock = out.next(o)
			if out.isApplied() {
				out.apply(o, &change, &row)
			}
			isSame := change.Row == nil && sameStock(change.Stock, o.Stock) && slices.Equal(change.Warehouses, o.Warehouses)
			if !isSame && !yield(&change) {
				return
			}
		}
	}
}

func (out *Outcome) isApplied() bool { return out.Action == stock.Apply || out.Action == stock.Force }

func (out *Outcome) next(o *offer) stock.Offer {
	word := o.word
	if o.formerPart != "" && out.IsHeld() && slices.ContainsFunc(out.Objections, isOtherParts) {
		word.Withdrawn = true
	}
	return o.after(out.c.opts.Rule, &out.event, word)
}

func isOtherParts(o stock.Objection) bool { return o.Cause == heldfor.OtherParts }

func (out *Outcome) apply(o *offer, change *Change, row *feed.Row) {
	change.Warehouses = out.c.nextWarehouses(o, &change.Stock)
	change.NeedsMatch = o.needsMatch || change.Stock.Listed != o.Stock.Listed
	if !o.hasOtherDigest {
		return
	}
	*row = out.c.rowOf(o)
	if change.Digest = out.c.file.entries[o.entry].digest; o.row != nil || row.PricesOnly {
		row.PricesOnly = false
		change.Digest = Digest(row)
	}
	row.Stock, row.Warehouses = change.Stock.Stock, change.Warehouses
	change.Row, change.OtherSKU = row, row.FormerSKU
}

// sameStock allows for times that are equal, but in different zones.
func sameStock(a, b stock.Offer) bool {
	sameTimes := a.At.Equal(b.At) && a.OtherAt.Equal(b.OtherAt)
	a.At, a.OtherAt = b.At, b.OtherAt
	return sameTimes && a == b
}
