package rules

import (
	"slices"

	"github.com/partmatch/partmatch/gtin"
	"github.com/partmatch/partmatch/match/internal/rowplace"
	"github.com/partmatch/partmatch/normalize"
)

// With no index to narrow them down, a query is set beside rows that have been read. These find the few that are worth comparing.

// ReadAsked returns the family of an asked number, for [Row.MayHaveNumber], and what [Row.Coarsest] would give for it.
func ReadAsked(scope normalize.Scope, number string) (family, coarsest string) {
	row := Row{Identity: Identity{Scope: scope}, cell: number}
	row.core, row.marker = row.makeForm(bare, normalize.IgnoreMarks)
	return familyOf(row.core), row.Coarsest()
}

// MayHaveNumber is false if no reading of the row's number is of a family.
func (r *Row) MayHaveNumber(family string) bool {
	if family == "" || familyOf(r.core) == family {
		return family != ""
	}
	isInTitle := r.NumberFrom == rowplace.InTitle && familyOf(numberIn(r.Scope, r.InTitle.Of(r.title))) == family
	return isInTitle || slices.ContainsFunc(r.readings()[1:], func(way reading) bool {
		core, _ := r.form(way, normalize.IgnoreMarks)
		return familyOf(core) == family
	})
}

// Coarsest returns the row's number at the coarsest step, with a final letter that is no marker.
func (r *Row) Coarsest() string {
	number, _ := r.number(bare, normalize.IgnoreMarks)
	return number
}

// TitleHas reports whether a word of the row's title is a number, given at the coarsest step.
func (r *Row) TitleHas(number string) bool {
	isIt := func(word Span) bool { return numberIn(r.Scope, word.Of(r.title)) == number }
	return number != "" && slices.ContainsFunc(ownWords(r.title), isIt)
}

// HasBarcode is for a row that has been matched. It is false of a barcode that turned out not to count.
func (r *Row) HasBarcode(code gtin.GTIN) bool {
	return slices.ContainsFunc(r.barcodes, func(b barcode) bool { return b.code == code })
}

// HasNumberOf reports whether two rows have one text for their numbers, and read it alike.
func (r *Row) HasNumberOf(other *Row) bool {
	return r.statedMPN == other.statedMPN && r.core == other.core && r.coded == other.coded
}
