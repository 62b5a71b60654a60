package match

import (
	"context"
	"slices"

	"github.com/partmatch/partmatch/match/internal/batch"
)

// IsPinned reports whether the decision has the parts of both its offers, so that it can tell when a SKU is recycled.
func (d Decision) IsPinned() bool { return d.PartA.isPinned() && d.PartB.isPinned() }

// PinDecisions gives decisions the parts that their offers have now, where they have none yet.
// It leaves the side of an offer that is not listed, or that is not the brand and number which the decision names.
func (e *Engine) PinDecisions(ctx context.Context, decisions []Decision) error {
	return pinDecisions(ctx, e.store, e.linker, decisions)
}

// PinDecisions is [Engine.PinDecisions].
func (c *Catalog) PinDecisions(ctx context.Context, decisions []Decision) error {
	return pinDecisions(ctx, catalogFinder{c}, c.getLinker(), decisions)
}

func pinDecisions(ctx context.Context, f finder, l *Linker, decisions []Decision) error {
	var waiting []*Decision
	var keys []LinkKey
	for i, d := range decisions {
		if own, isNamed := d.offerKeys(); isNamed && !d.IsPinned() {
			waiting, keys = append(waiting, &decisions[i]), append(keys, own[:]...)
		}
	}
	holders, err := newWalk(f, l, 0).holders(ctx, keys, 0)
	if err != nil {
		return err
	}
	for i, d := range waiting {
		rows := [2]*batch.Matched{rowNamed(keys[2*i], holders[2*i]), rowNamed(keys[2*i+1], holders[2*i+1])}
		if d.hasReversed(rows) {
			slices.Reverse(rows[:])
		}
		d.pinSide(&d.A, &d.PartA, rows[0])
		d.pinSide(&d.B, &d.PartB, rows[1])
	}
	return nil
}

func (d *Decision) pinSide(offer *Ref, part *Part, row *batch.Matched) {
	if row == nil || part.isPinned() || !part.isStillAt(row) {
		return
	}
	*part = partOf(row)
	if d.Pair != "" { // which names the offers, so these may be blank or altered
		*offer = refOfRow(row)
	}
}

// rowNamed returns the row with a key for its SKU or, failing that, for a former SKU.
func rowNamed(key LinkKey, holders []*visit) (found *batch.Matched) {
	for _, v := range holders {
		for i := range v.rows {
			row := &v.rows[i]
			if LinkKey(row.Hash()) == key {
				return row
			}
			if slices.ContainsFunc(row.FormerSKUs(), func(sku string) bool { return (Ref{row.Supplier, sku}).linkKey() == key }) {
				found = row
			}
		}
	}
	return found
}
