// Package foundby has the words of every search.Reason. Results hold them, so they must not change.
package foundby

// The reasons, in the order in which hits come. The first four are exact.
const (
	Number         = "part number"
	BrandAndNumber = "brand and part number"
	Barcode        = "barcode"
	SKU            = "supplier's SKU"
	OtherLayout    = "typed on a Cyrillic keyboard layout"
	OtherCondition = "that number, but not new" // only from search.Identify
	NearSpelling   = "near spelling, which may be another part"
	Doubtful       = "a code that may be another part's"
	ReplacesIt     = "replaces that number"
	ReplacedByIt   = "is replaced by that number"
	OENumber       = "vehicle maker's number"
	Equivalent     = "another maker's equivalent"
	Start          = "start of the part number"
	Words          = "words of the title"
	OtherBrand     = "that number, but not that brand"
	Near           = "near number, not what was asked for"
)

// Settled is how a line of an order is found that a person has chosen a product for.
const Settled = "chosen by a person"
