// Package heldfor has the causes of a stock.Objection. Programs compare with these words, so they must not change.
package heldfor

// The causes.
const (
	Empty      = "empty"
	Cut        = "cut"
	LostColumn = "lost column"
	OtherParts = "other parts"
	Shrinks    = "shrinks"
	Zeroes     = "zeroes"
	Reprices   = "reprices"
)
