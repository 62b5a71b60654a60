package rules

import (
	"github.com/partmatch/partmatch/gtin"
	"github.com/partmatch/partmatch/match/internal/rowplace"
	"github.com/partmatch/partmatch/normalize"
)

// This file only saves time. Most offers are plain: a new part, with a stated brand, a stated number that has
// nothing about it, and at most a unit's barcode. Read would find nothing else in them, so this finds just their keys.
// TestPlainRowsAreReadAsAnyOther holds it to Read and AppendKeys.

// A PlainRow is an offer of one piece, which states no condition but new, and has at most one barcode, its own.
type PlainRow struct {
	Seller     int
	Scope      normalize.Scope
	MPN, Title string
	Barcode    gtin.GTIN
	Cost       int64 // in millionths, or 0
	// Link is set by [PlainComponent.Settle].
	Link Link

	form []byte
}

// AppendPlainKeys is AppendKeys, or false unless the row is plain. It takes a barcode that is junk from a plain row,
// and counts it. Alone, such a row's Outcome says only whether it is Barcoded.
func (rules *Rules) AppendPlainKeys(keys []Key, row *PlainRow, junk *Junk) (_ []Key, isPlain bool) {
	if !row.hasPlainScope() || !row.hasPlainNumber() || row.Scope.SaysReman(row.Title) {
		return keys, false
	}
	switch code := row.Barcode; {
	case code.IsZero():
	case code.IsCase() || len(rules.Reused) > 0:
		return keys, false
	case junk.take(code):
		row.Barcode = gtin.GTIN{}
	default:
		keys = append(keys, BarcodeKey(code))
	}
	return append(keys, numberKey(rules, row.Scope, row.form)), true
}

func (r *PlainRow) hasPlainScope() bool {
	habits := r.Scope.Habits()
	looksElsewhere := rowplace.Any(habits.AlsoIn) || habits.BarcodeIn.SKU
	return r.Scope.Brand() != "" && !looksElsewhere && habits.PriceLevel == 0
}

// hasPlainNumber leaves the number at its coarsest in form.
func (r *PlainRow) hasPlainNumber() bool {
	withoutCode, _ := r.Scope.CutCode(normalize.Prefix, r.MPN)
	if len(withoutCode) < len(r.MPN) || len(r.Scope.ReadCell(r.MPN).Number) < len(r.MPN) {
		return false
	}
	var marker normalize.Marker
	r.form, marker = r.Scope.AppendForm(r.form[:0], r.MPN, normalize.IgnoreMarks)
	_, hasFloatTail := CutFloatTail(r.MPN)
	return len(r.form) > 0 && marker == normalize.Marker{} && !hasFloatTail && !numberSaysReman(r.Scope, r.MPN)
}
