// Package rulekind has the kinds of rule that say how one supplier fills its rows, as a rule file has them.
// Package normalize describes each.
package rulekind

import "github.com/partmatch/partmatch/normalize"

// The kinds.
const (
	NumberIn  normalize.Kind = "number"
	AlsoIn    normalize.Kind = "also"
	BrandIn   normalize.Kind = "brand"
	BarcodeIn normalize.Kind = "barcode"
	SKUCode   normalize.Kind = "sku_code"
	Suffix    normalize.Kind = "suffix"
	Prices    normalize.Kind = "prices"
	Spelling  normalize.Kind = "spelling"
)
