package feed

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/partmatch/partmatch/feed/internal/cells"
	"github.com/partmatch/partmatch/normalize"
)

// ErrRow is wrapped by the error for a row that cannot be an offer, such as one with no SKU.
var ErrRow = errors.New("bad row")

// Tidy gives a row that you built yourself the form that a Reader gives: currencies in capitals, a
// condition such as "NEW" or "Rebuilt" as its constant, and breaks by rising quantity. It changes
// no slice in place. Packages match and intake call it on every row that they are given.
func (r *Row) Tidy() error {
	const longestName = 1 << 10
	if r.SKU == "" || max(len(r.SKU), len(r.MPN), len(r.SecondMPN)) > longestName {
		return r.refusal(fmt.Sprintf("it needs a SKU, and a SKU and part number of at most %d bytes", longestName))
	}
	if c := r.Condition; c != "" && c != New && c != Reman && c != Used {
		known, err := cells.Condition(string(c), normalize.Scope{})
		if err != nil {
			return r.refusal(fmt.Sprintf("condition %q is not one of [new reman used]", c))
		}
		r.Condition = Condition(known)
	}
	r.Cost.tidy()
	r.List.tidy()
	r.Core.tidy()
	if len(r.Breaks) > 0 {
		r.tidyBreaks()
	}
	return nil
}

func (r *Row) refusal(cause string) error {
	place := fmt.Sprintf("line %d", r.Line)
	if r.Line == 0 { // a caller's own row, which is from no file
		place = fmt.Sprintf("part number %.40q", r.MPN)
	}
	return fmt.Errorf("%w: supplier %q, %s, SKU %.40q: %s", ErrRow, r.Supplier, place, r.SKU, cause)
}

func (r *Row) tidyBreaks() {
	byQuantity := func(a, b Break) int { return cmp.Compare(a.From, b.From) }
	isUntidy := func(b Break) bool { return !isCapitals(b.Cost.Currency) }
	if slices.IsSortedFunc(r.Breaks, byQuantity) && !slices.ContainsFunc(r.Breaks, isUntidy) {
		return
	}
	r.Breaks = slices.SortedStableFunc(slices.Values(r.Breaks), byQuantity)
	for i := range r.Breaks {
		r.Breaks[i].Cost.tidy()
	}
}

func (m *Money) tidy() {
	if !isCapitals(m.Currency) {
		m.Currency = strings.ToUpper(strings.TrimSpace(m.Currency))
	}
}

func isCapitals(code string) bool {
	for i := range len(code) {
		if code[i] < 'A' || code[i] > 'Z' {
			return false
		}
	}
	return true
}
