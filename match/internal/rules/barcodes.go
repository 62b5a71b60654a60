package rules

import (
	"cmp"
	"iter"
	"slices"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/gtin"
	"github.com/partmatch/partmatch/match/internal/group"
	"github.com/partmatch/partmatch/normalize"
)

// A barcode counts unless it is a placeholder, a restricted or coupon code, or one that any
// supplier puts on different parts. Then it links nothing, for anyone.

// maxBarcodes is how many of one row's barcodes are looked at.
const maxBarcodes = 64

// A barcode is a code with the link that it can give at best.
type barcode struct {
	code   gtin.GTIN
	origin Link
}

// Junk counts valid barcodes that identify nothing, by cause.
type Junk struct{ Placeholder, Restricted, Coupon int }

// take counts a barcode if it is junk.
func (j *Junk) take(code gtin.GTIN) (isJunk bool) {
	switch {
	case code.IsPlaceholder():
		j.Placeholder++
	case code.IsRestricted():
		j.Restricted++
	case code.IsCoupon():
		j.Coupon++
	default:
		return false
	}
	return true
}

// Barcodes yields the barcodes that matching reads of an offer.
func Barcodes(offer *feed.Row) iter.Seq[gtin.GTIN] {
	return func(yield func(gtin.GTIN) bool) {
		var room [2]barcode
		for _, b := range appendBarcodes(room[:0], offer) {
			if !yield(b.code) {
				return
			}
		}
	}
}

func appendBarcodes(all []barcode, offer *feed.Row) []barcode {
	add := func(code gtin.GTIN, origin Link) {
		if code.IsZero() || len(all) == maxBarcodes {
			return
		}
		if !slices.ContainsFunc(all, func(b barcode) bool { return b.code == code }) {
			all = append(all, barcode{code, origin})
		}
	}
	for _, code := range offer.GTINs {
		add(code, ByOwnBarcode)
	}
	add(offer.Backfill.GTIN, ByBackfilledBarcode)
	for _, code := range offer.Repaired {
		add(code, ByRepairedBarcode)
	}
	return all
}

func (r *Row) readBarcodes(offer *feed.Row, reused map[Key]bool) {
	all := appendBarcodes(r.barcodes, offer)
	if len(all) == 0 && r.Scope.Habits().BarcodeIn.SKU {
		if code, ok := BarcodeInSKU(offer.SKU); ok {
			all = append(all, barcode{code, ByBarcodeInSKU})
		}
	}
	for _, b := range all {
		if !r.Junk.take(b.code) && !reused[BarcodeKey(b.code)] {
			r.barcodes = append(r.barcodes, b)
		}
	}
	r.Barcoded = len(r.barcodes) > 0
}

// BarcodeInSKU leaves out codes of eight digits, since many sellers' own SKUs have that many, and one in ten passes the check.
func BarcodeInSKU(sku string) (gtin.GTIN, bool) {
	const shortest = 12
	if len(sku) < shortest || !isDigit(sku[0]) || !isAllDigits(sku) {
		return gtin.GTIN{}, false
	}
	code, err := gtin.Parse(sku)
	return code, err == nil
}

// A carrier is a row with one of its barcodes.
type carrier struct {
	*Row
	barcode
}

func (r *Row) hasBarcode() bool { return r.Barcoded }

// sharedBarcodes returns the carriers of each barcode that several rows have.
func sharedBarcodes(rows []*Row) (shared [][]carrier) {
	if first := slices.IndexFunc(rows, (*Row).hasBarcode); first < 0 || !slices.ContainsFunc(rows[first+1:], (*Row).hasBarcode) {
		return nil
	}
	all := make([]carrier, 0, len(rows))
	for _, row := range rows {
		for _, b := range row.barcodes {
			all = append(all, carrier{row, b})
		}
	}
	for carriers := range group.By(all, func(c carrier) gtin.GTIN { return c.code }) {
		if len(carriers) > 1 {
			shared = append(shared, carriers)
		}
	}
	return shared
}

// discreditBarcodes takes each reused barcode from all its rows, and returns the others.
func (c *component) discreditBarcodes(shared [][]carrier) (good [][]carrier) {
	good = shared[:0]
	for _, carriers := range shared {
		if !isReused(carriers) {
			good = append(good, carriers)
			continue
		}
		for _, each := range carriers {
			each.barcodes = slices.DeleteFunc(each.barcodes, func(b barcode) bool { return b.code == each.code })
			each.Barcoded = len(each.barcodes) > 0
		}
		c.ReusedBarcodes += len(carriers)
		c.Discredited = append(c.Discredited, BarcodeKey(carriers[0].code))
	}
	return good
}

func isReused(carriers []carrier) bool {
	for i := 1; i < len(carriers); i++ {
		a, b := carriers[i-1].Row, carriers[i].Row
		if a.Seller == b.Seller && areDifferentParts(a, b) {
			return true
		}
	}
	return false
}

// areDifferentParts is for two rows of one supplier.
func areDifferentParts(a, b *Row) bool { return a.BrandKey() != b.BrandKey() || a.part() != b.part() }

// Discredit reports whether some rows from Read discredit the barcode with a key, whatever other
// rows there are. Only those count whose brand no other row can change.
func Discredit(key Key, rows []*Row) bool {
	bySupplier := map[string]*Row{}
	for _, row := range rows {
		carriesIt := slices.ContainsFunc(row.barcodes, func(b barcode) bool { return BarcodeKey(b.code) == key })
		if !carriesIt || row.seeksBrandByNumber() || row.seeksBrandInTitle() || len(row.codeBrands())+len(row.brandsInCell()) > 0 {
			continue
		}
		if other := bySupplier[row.supplier]; other != nil && areDifferentParts(row, other) {
			return true
		}
		bySupplier[row.supplier] = row
	}
	return false
}

// A part is what tells one supplier's parts apart: the number, else the title, else the SKU.
type part struct{ number, name string }

func (r *Row) part() part {
	if !r.isNumbered() {
		return part{name: cmp.Or(r.title, r.sku)}
	}
	number, _ := r.number(bare, normalize.IgnorePrefix)
	return part{number: number}
}
