package rules

import (
	"slices"
	"strings"
	"unicode"

	"github.com/partmatch/partmatch/match/internal/rulekind"
)

// A seller may write more than the number in its cell. Scope.ReadCell takes off the row's own
// brand, a label and a pack size, and the row is then read both ways, as one with a line code is.
//
// In a row that states no brand, the first words may be one. They are taken so where another row
// states that brand and has the number.

// brandsInCell returns the runs of first words that may be the brand of a row that has none.
func (r *Row) brandsInCell() (names []string) {
	const mostWords = 3
	if r.Scope.Brand() != "" || !strings.Contains(r.cell, " ") || r.hasLineCode() {
		return nil
	}
	for end, char := range r.cell {
		if char != ' ' || end == 0 || r.cell[end-1] == ' ' {
			continue
		}
		isName := strings.ContainsFunc(r.cell[:end], unicode.IsLetter)
		if !isName || len(names) == mostWords || !strings.ContainsFunc(r.cell[end:], unicode.IsDigit) {
			break
		}
		names = append(names, r.cell[:end])
	}
	return names
}

func (c *component) resolveBrandsInCells(rows []*Row) {
	holders := holdersOfNumbers(c.rows)
	for _, row := range rows {
		for _, name := range slices.Backward(row.brandsInCell()) {
			branded := *row
			c.giveBrand(&branded, name)
			hasBrand := func(holder *Row) bool { return holder.Scope.Brand() == branded.Scope.Brand() }
			if branded.InCell && slices.ContainsFunc(holders[branded.core], hasBrand) {
				c.giveBrand(row, name)
				row.brandless = false
				row.BrandInCell = true
				break
			}
		}
	}
}

// Units returns how many units a price is for. A seller who writes 5Pack in the number sells one such pack, or more.
func Units(statedPack, packInCell int) int {
	if statedPack > 1 {
		return statedPack
	}
	return max(packInCell, 1)
}

// hasJoinedLead reports whether something came off the start of the number with no space after it.
func (r *Row) hasJoinedLead() bool {
	lead, _, _ := strings.Cut(r.mpn, r.cell)
	return lead != "" && !strings.ContainsAny(lead, " #:")
}

func (r *Row) hasSuffix() bool {
	rest, _ := r.Scope.CutCode(rulekind.Suffix, r.mpn)
	return len(rest) < len(r.mpn)
}
