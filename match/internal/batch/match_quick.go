package batch

import (
	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/gtin"
	"github.com/partmatch/partmatch/match/internal/rows"
	"github.com/partmatch/partmatch/match/internal/rules"
)

// This file only saves time; see [rules.PlainRow] and [rules.PlainComponent].

func (b *Batch) appendPlainKeys(keys []rules.Key, packed rows.Row, row *rules.PlainRow, junk *rules.Junk) (_ []rules.Key, isPlain bool) {
	_, pack := packed.Cost()
	if !packed.IsOrdinary() || pack > 1 || packed.Condition != "" && packed.Condition != feed.New {
		return keys, false
	}
	unpackPlain(packed, row)
	return b.rules.AppendPlainKeys(keys, row, junk)
}

func unpackPlain(packed rows.Row, row *rules.PlainRow) {
	row.Scope, row.MPN, row.Title = packed.Scope, packed.MPN(), packed.Title()
	row.Barcode = packed.FirstBarcode()
	row.Cost, _ = packed.Cost()
}

// IsPlain is true only of a product whose prices have no [rules.PriceGap].
func (b *Batch) IsPlain(product int) bool {
	return b.resultOf[b.Products.Members(uint32(product))[0]].isPlain()
}

// settlePlain is false, and changes nothing, unless the rows are plainly one product.
func (w *worker) settlePlain(members []uint32) bool {
	if len(members) > rules.MostPlainRows {
		return false
	}
	c := &w.plain
	c.Rows = w.plainRows[:len(members)]
	for place, member := range members {
		kept, packed, row := w.batch.resultOf[member], w.batch.Row(member), &c.Rows[place]
		if !kept.isPlain() {
			return false
		}
		unpackPlain(packed, row)
		row.Seller = packed.Seller
		if !plainList[kept].Barcoded {
			row.Barcode = gtin.GTIN{}
		}
	}
	if !c.Settle() {
		return false
	}
	for place, member := range members {
		row := &c.Rows[place]
		w.batch.resultOf[member] = plainResult(row.Link, c.Tier, !row.Barcode.IsZero())
		w.products[member] = members[0]
	}
	if c.IsRespelled {
		w.respelled++
	}
	return true
}
