package rules

import (
	"github.com/partmatch/partmatch/match/internal/rowplace"
	"github.com/partmatch/partmatch/normalize"
)

// Settled is what the rules made of an offer, beside what the offer itself says.
type Settled struct {
	Outcome
	// Stated is the scope of its supplier and its stated brand.
	Stated *normalize.Scope
	// Given is nil if it was read under that brand.
	Given *Identity
}

// Settled is for a row that has been matched.
func (r *Row) Settled() Settled {
	return Settled{Outcome: r.Outcome, Stated: &r.Scope, Given: &r.Identity}
}

// Identity takes the brand that the offer states, and returns that under which it was read.
func (s Settled) Identity(statedBrand string) Identity {
	if s.Given != nil {
		return *s.Given
	}
	return Identity{Brand: statedBrand, Scope: *s.Stated}
}

// IsAsStated is true if the offer has the very number and brand that its supplier stated.
func (s Settled) IsAsStated() bool {
	return s.Given == nil && !s.IsReadOut() && IsNamed(s.Stated.Brand())
}

// IsReadOut is false if the row's number is just what its supplier stated.
func (o Outcome) IsReadOut() bool { return o.InCell || o.NumberFrom != rowplace.InNumber }

// Texts are the places of an offer that may have its number.
type Texts struct{ SKU, MPN, SecondMPN, Title string }

// Cell returns the offer's number, wherever the supplier wrote it, and any pack size that counts.
func (s Settled) Cell(offer Texts) normalize.Cell {
	cell := normalize.Cell{Number: offer.MPN}
	if s.IsReadOut() {
		scope := s.Identity("").Scope
		cell = scope.ReadCell(s.numberText(scope, offer))
	}
	if s.PackInTitle {
		cell.Pack = PackInTitle(offer.Title)
	}
	return cell
}

func (s Settled) numberText(scope normalize.Scope, offer Texts) string {
	switch s.NumberFrom {
	case rowplace.InSecondMPN:
		return offer.SecondMPN
	case rowplace.InSKU:
		return NumberInSKU(scope, offer.SKU, offer.MPN)
	case rowplace.InTitle:
		return s.InTitle.Of(offer.Title)
	}
	return offer.MPN
}
