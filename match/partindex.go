package match

import (
	"slices"

	"github.com/partmatch/partmatch/gtin"
	"github.com/partmatch/partmatch/match/internal/group"
	"github.com/partmatch/partmatch/match/internal/rules"
)

// A partKey is equal for the offers that have one brand and number or, for a part with no number, one barcode.
// The zero value is for a part that has neither, and so cannot be looked for.
type partKey struct {
	rules.Part
	barcode gtin.GTIN
}

func keyOfPart(r *rules.Rules, ref Reference) partKey {
	if ref.Part.MPN != "" {
		if read := r.PartAsWritten(ref.Supplier, ref.Part.Brand, ref.Part.MPN); read.Number != "" {
			return partKey{Part: read}
		}
	}
	return partKey{barcode: ref.Part.Barcode}
}

// keyAt returns a row's.
func (c *Catalog) keyAt(i uint32) partKey {
	row := c.batch.Matched(i)
	if read := rules.PartOf(row.Identity(), row.Cell().Number); read.Number != "" {
		return partKey{Part: read}
	}
	if code := partOf(&row).Barcode; !c.batch.IsDiscredited(code) {
		return partKey{barcode: code}
	}
	return partKey{}
}

// A partIndex has the rows of some parts.
type partIndex map[partKey][]uint32

func (x partIndex) want(key partKey) {
	if key != (partKey{}) {
		x[key] = nil
	}
}

// fillIndex finds the wanted parts among the rows that pass a test.
func (c *Catalog) fillIndex(x partIndex, isEligible func(row uint32) bool) {
	for row := uint32(0); len(x) > 0 && int(row) < c.batch.Len(); row++ {
		if !isEligible(row) {
			continue
		}
		key := c.keyAt(row)
		if rows, isWanted := x[key]; isWanted {
			x[key] = append(rows, row)
		}
	}
}

func (c *Catalog) partAt(row uint32) Part { return partOf(new(c.batch.Matched(row))) }

func (c *Catalog) isStill(part Part, row uint32) bool {
	return part.isStillAt(new(c.batch.Matched(row)))
}

// newNamesOf returns those of some rows with a reference's key that may be its offer under a new SKU.
// If any is written just as it was, it returns only such.
func (c *Catalog) newNamesOf(ref Reference, rows []uint32) []uint32 {
	rows = slices.DeleteFunc(slices.Clone(rows), func(row uint32) bool {
		isTitledOtherwise := ref.Part.MPN == "" && ref.Part.Title != c.batch.Row(row).Title() // a barcode alone may be junk
		return c.batch.Row(row).Supplier != ref.Supplier || isTitledOtherwise || !c.isStill(ref.Part, row)
	})
	if exact := group.Where(rows, func(row uint32) bool { return c.partAt(row) == ref.Part }); len(exact) > 0 {
		return exact
	}
	return rows
}

// wouldJoin reports whether a row would be in one product with a part, if that were listed.
func (c *Catalog) wouldJoin(ref Reference, row uint32) bool {
	now := c.partAt(row)
	if ref.Part == now && (now.Brand != "" && now.MPN != "" || c.batch.Row(row).Supplier == ref.Supplier) { // as most are
		return true
	}
	if junk := now.Barcode; c.batch.IsDiscredited(junk) {
		if now.Barcode = (gtin.GTIN{}); ref.Part.Barcode == junk {
			ref.Part.Barcode = gtin.GTIN{}
		}
	}
	return c.partsWouldJoin(ref, Reference{c.refOf(row), now})
}

func (c *Catalog) partsWouldJoin(a, b Reference) bool {
	x, y := a.Part.row(a.Supplier), b.Part.row(b.Supplier)
	x.Title, y.Title = "", "" // a number that was found in one is in the Part
	return c.rules.WouldJoin(&x, &y)
}
