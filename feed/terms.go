package feed

import (
	"fmt"
	"slices"
	"strings"

	"github.com/partmatch/partmatch/feed/internal/cells"
)

// A Unit is what goods are sold by, if not by the piece: "m", "cm", "mm", "ft", "yd", "in", "m2", "ft2", "m3",
// "kg", "g", "lb", "oz", "l", "ml", "gal", "qt", or [Package]. A row's prices, stock and quantities are then all in that unit.
type Unit string

// Package is the Unit of a box or a bag whose contents the supplier does not count.
const Package Unit = cells.Package

// Measure returns the unit if it is a length, an area, a weight or a volume, and else "".
// Prices and stock can be compared only within one measure.
func (u Unit) Measure() Unit {
	if u == Package {
		return ""
	}
	return u
}

// Caveats say why a cost is not the net price of today. A cost with none always ranks before one with any.
type Caveats uint8

// The caveats.
const (
	WithTax Caveats = 1 << iota
	Expired
	NotYetValid
)

var caveatNames = []string{"includes tax", "expired", "not yet valid"}

// String returns such text as "includes tax, expired".
func (c Caveats) String() string {
	var names []string
	for i, name := range caveatNames {
		if c&(1<<i) != 0 {
			names = append(names, name)
		}
	}
	return strings.Join(names, ", ")
}

// MarshalText returns what String returns.
func (c Caveats) MarshalText() ([]byte, error) { return []byte(c.String()), nil }

// UnmarshalText reads what String returns.
func (c *Caveats) UnmarshalText(text []byte) error {
	*c = 0
	for name := range strings.FieldsFuncSeq(string(text), func(r rune) bool { return r == ',' }) {
		i := slices.Index(caveatNames, strings.TrimSpace(name))
		if i < 0 {
			return fmt.Errorf("%.40q is not one of %q", name, caveatNames)
		}
		*c |= 1 << i
	}
	return nil
}

// OrderTerms are what a supplier asks of a whole order. An amount with no currency is in that of its prices.
type OrderTerms struct {
	// Freight is charged on an order whose goods come to less than FreeFreightFrom, or on every order if that is zero.
	Freight, FreeFreightFrom Money
	MinOrderValue            Money
}

// A Break is what one pack costs in an order of From packs or more.
type Break struct {
	From int
	Cost Money
}

// Orderable returns the fewest packs that can be ordered to have as many as are wanted.
func (r *Row) Orderable(wanted int) int {
	start := 0
	if r.StepsFromMinimum {
		start = r.MinOrder
	}
	step := max(r.Multiple, 1)
	return start + ceilDiv(max(wanted, r.MinOrder)-start, step)*step
}

func ceilDiv(a, b int) int { return (a + b - 1) / b }
