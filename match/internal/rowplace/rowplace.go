// Package rowplace names the parts of a row in which a supplier may keep the maker's number, or its brand.
package rowplace

import "github.com/partmatch/partmatch/normalize"

// A Place is a part of a row. Stored records have these numbers.
type Place uint8

// The places.
const (
	InNumber    Place = iota // the number column
	InSecondMPN              // a second number column
	InSKU
	InTitle
)

// String returns the place as a rule's text has it.
func (p Place) String() string {
	return [...]string{InNumber: "number", InSecondMPN: "second_mpn", InSKU: "sku", InTitle: "title"}[p]
}

// IsAmong reports whether a supplier's habit names the place.
func (p Place) IsAmong(places normalize.Places) bool {
	return [...]bool{InNumber: places.Number, InSecondMPN: places.SecondMPN, InSKU: places.SKU, InTitle: places.Title}[p]
}

// Any reports whether a habit names any place.
func Any(places normalize.Places) bool { return places != normalize.Places{} }

// Either returns the places that one of two habits names.
func Either(a, b normalize.Places) normalize.Places {
	return normalize.Places{Number: a.Number || b.Number, SecondMPN: a.SecondMPN || b.SecondMPN, SKU: a.SKU || b.SKU, Title: a.Title || b.Title}
}
