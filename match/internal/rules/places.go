package rules

import (
	"slices"

	"github.com/partmatch/partmatch/match/internal/rowplace"
	"github.com/partmatch/partmatch/match/internal/rulekind"
	"github.com/partmatch/partmatch/normalize"
)

// A supplier's rules say where else it keeps the maker's number. A row that states none takes its
// second number or its SKU as its number, and all the rules for numbers then apply to it. Any
// further number, and any in a title, is only a mention: see link_mentions.go.

// A mention is a number that may be the row's own.
type mention struct {
	key   string // at the coarsest step, with any final letter
	place rowplace.Place
	word  Span // in a title
	// isWeak marks a word that comes after the title has named another part, or is the start of a longer
	// one. It needs a partner that is not weak.
	isWeak bool
}

var wholeCells = [...]rowplace.Place{rowplace.InSecondMPN, rowplace.InSKU}

func (rules *Rules) placesToRead(row *Row) normalize.Places {
	habits := row.Scope.Habits()
	switch {
	case row.isNumbered():
		return habits.AlsoIn
	case rules.Titles:
		return rowplace.Either(rowplace.Either(habits.AlsoIn, habits.NumberIn), normalize.Places{Title: true})
	}
	return rowplace.Either(habits.AlsoIn, habits.NumberIn)
}

// textIn is for one of wholeCells. A SKU that is a barcode is no number.
func (r *Row) textIn(place rowplace.Place) string {
	switch {
	case place == rowplace.InSecondMPN:
		return r.second
	case r.hasBarcodeInSKU():
		return ""
	}
	return NumberInSKU(r.Scope, r.sku, r.statedMPN)
}

// NumberInSKU takes the supplier's code off a SKU that stands beside a stated number. With none,
// the SKU is the number, and its code is a line code.
func NumberInSKU(scope normalize.Scope, sku, statedMPN string) string {
	if statedMPN != "" {
		sku, _ = scope.CutCode(rulekind.SKUCode, sku)
	}
	return sku
}

func (r *Row) hasBarcodeInSKU() bool {
	return len(r.barcodes) > 0 && r.barcodes[0].origin == ByBarcodeInSKU
}

func (r *Row) findNumberIn(places normalize.Places) {
	for _, place := range wholeCells {
		if text := r.textIn(place); place.IsAmong(places) && numberIn(r.Scope, text) != "" {
			r.mpn, r.NumberFrom = text, place
			r.readCell()
			return
		}
	}
}

func (r *Row) readMentions(places normalize.Places) {
	for _, place := range wholeCells {
		if !place.IsAmong(places) || place == r.NumberFrom || place == rowplace.InSKU && r.sku == r.statedMPN {
			continue
		}
		if key := numberIn(r.Scope, r.textIn(place)); Distinctiveness(key) >= distinctiveInCell {
			r.addMention(mention{key: key, place: place})
		}
	}
	if places.Title {
		r.readTitle()
	}
}

// addMention passes over a number that the row has already.
func (r *Row) addMention(m mention) {
	isKnown := slices.ContainsFunc(r.mentions, func(known mention) bool { return known.key == m.key })
	if !isKnown && m.key != r.ownMention().key {
		r.mentions = append(r.mentions, m)
	}
}

// ownMention is the row's number, in the form of a mention.
func (r *Row) ownMention() mention {
	if !r.isNumbered() {
		return mention{}
	}
	key := r.core
	if r.lettered {
		key += string(rune(r.marker.Letter))
	}
	return mention{key: key, place: r.NumberFrom}
}

// isWorkedOut is true if the row's number or brand is from a place that may hold something else.
func (r *Row) isWorkedOut() bool {
	byRule := r.Scope.Habits().BrandIn.Number || r.Scope.Habits().CarriedBrands != nil
	return r.NumberFrom != rowplace.InNumber || r.BrandFrom != rowplace.InNumber || r.brandless && byRule
}
