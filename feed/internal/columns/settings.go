package columns

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/partmatch/partmatch/feed/internal/cells"
)

// ErrColumn is feed.ErrColumn.
var ErrColumn = errors.New("missing column")

// Find returns the column with a header, as written if possible, or -1.
func Find(names []string, header string) int {
	folded := cells.Fold(header)
	if i := slices.Index(names, header); i >= 0 || positionIn(header) > 0 || folded == "" {
		return i
	}
	return slices.IndexFunc(names, func(name string) bool { return cells.Fold(name) == folded })
}

// positionIn reads "#3" or "3". It returns 0 for anything else.
func positionIn(s string) int {
	n, _ := strconv.Atoi(strings.TrimPrefix(s, "#"))
	return max(n, 0)
}

// A mapping is the columns that the settings name.
type mapping struct {
	names      []string
	fields     [AllFields][]int
	given      [AllFields]bool // with a column, or with none
	warehouses []int
	breaks     []PriceBreak
	only       map[int]string
	named      int   // columns found by their header
	err        error // the first column that is missing
}

func (s *Settings) mapping(names []string) *mapping {
	m := &mapping{names: names}
	for f := range AllFields {
		want, required := s.Columns[f]
		isGiven := required
		if !isGiven {
			want, isGiven = s.Names[f]
		}
		switch {
		case !isGiven:
		case want == "-" || want == "":
			m.given[f] = true
		case required || m.locate(want) >= 0:
			m.fields[f], m.given[f] = []int{m.require(want, f.String())}, true
		}
	}
	for _, want := range s.Warehouses {
		m.warehouses = append(m.warehouses, m.require(want, "warehouse"))
	}
	for _, b := range s.Breaks {
		found := PriceBreak{Column: m.require(b.Price, "break"), From: b.From}
		if b.From == 0 {
			found.FromColumn = m.require(b.FromColumn, "break")
		}
		m.breaks = append(m.breaks, found)
	}
	for _, want := range slices.Sorted(maps.Keys(s.Only)) {
		if m.only == nil {
			m.only = map[int]string{}
		}
		m.only[m.require(want, "the only setting")] = s.Only[want]
	}
	return m
}

func (m *mapping) locate(want string) int {
	if i := Find(m.names, want); i >= 0 {
		return i
	}
	if p := positionIn(want); p <= len(m.names) {
		return p - 1
	}
	return -1
}

func (m *mapping) require(want, purpose string) int {
	column := m.locate(want)
	if column < 0 {
		m.err = cmp.Or(m.err, fmt.Errorf("%w: %q, for %s, is not among %.300q", ErrColumn, want, purpose, strings.Join(m.names, ", ")))
	} else if Find(m.names, want) >= 0 {
		m.named++
	}
	return column
}
