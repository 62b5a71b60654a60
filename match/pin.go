package match

import (
	"context"
	"slices"

	"github.com/partmatch/partmatch/feed"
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
	var keys []LinkKey
	for _, d := range decisions {
		own, _ := d.offerKeys()
		keys = append(keys, own[:]...)
	}
	holders, err := newWalk(f, l, 0).holders(ctx, keys, 0)
	if err != nil {
		return err
	}
	for i := range decisions {
		d := &decisions[i]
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
	var offer feed.Row
	for _, v := range holders {
		for i := range v.rows {
			v.rows[i].Unpack(&offer)
			switch at := slices.Index(appendOfferKeys(nil, &offer), key); {
			case at == 0:
				return &v.rows[i]
			case at > 0:
				found = &v.rows[i]
			}
		}
	}
	return found
}
