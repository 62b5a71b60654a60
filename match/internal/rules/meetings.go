package rules

import (
	"github.com/partmatch/partmatch/gtin"
	"github.com/partmatch/partmatch/match/internal/rowplace"
)

// Learning asks what would come of a supplier's rule before there is one. It reads rows under
// every rule that there could be, and this file says which of them two rows would need.

// Number returns the number as it is compared.
func (h Holder) Number() string { return h.key }

// Where returns the place in which the row has the number.
func (h Holder) Where() rowplace.Place { return h.place }

// Text returns the number as it is written there.
func (h Holder) Text() string {
	switch h.place {
	case rowplace.InNumber:
		return h.mpn
	case rowplace.InSecondMPN:
		return h.second
	case rowplace.InSKU:
		return h.sku
	}
	return h.word.Of(h.title)
}

// StatesNumber reports whether the row has a number in its number column.
func (r *Row) StatesNumber() bool { return r.isNumbered() && r.NumberFrom == rowplace.InNumber }

// SKUAsBarcode returns the row's SKU, if that was read as a barcode that counts.
func (r *Row) SKUAsBarcode() gtin.GTIN {
	if !r.hasBarcodeInSKU() {
		return gtin.GTIN{}
	}
	return r.barcodes[0].code
}

// ReadAll works out what is otherwise left until it is needed, so that goroutines can share the row.
func (r *Row) ReadAll() { r.says(otherGoods) }

// A Meeting is what two holders of one number need for their brands to agree.
type Meeting struct {
	// NeedsBrandRule says that each of the two which has no brand needs a rule that finds it in BrandIn.
	NeedsBrandRule bool
	BrandIn        rowplace.Place
}

// Meet is false if the two would not be taken for one part, whatever their prices.
func (rules *Rules) Meet(a, b Holder) (Meeting, bool) {
	agreement := rules.brandsAgree(a, b)
	if agreement == brandsDisagree || !areSameGoods(a, b) {
		return Meeting{}, false
	}
	byNumber := Meeting{NeedsBrandRule: true, BrandIn: rowplace.InNumber}
	switch {
	case agreement == brandsByNumber:
		return byNumber, true
	case agreement == brandsStated, !a.isOwn, !b.isOwn: // a mention needs no rule for its title to be read
		return Meeting{}, true
	case a.HasName() && TitleNames(b.title, a.Brand), b.HasName() && TitleNames(a.title, b.Brand):
		return Meeting{NeedsBrandRule: true, BrandIn: rowplace.InTitle}, true
	}
	return byNumber, Distinctiveness(a.key) >= distinctiveAlone
}
