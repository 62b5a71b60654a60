package feed

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/partmatch/partmatch/feed/internal/columns"
)

// foldName keeps only letters and digits, in lower case.
func foldName(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, s)
}

// findColumn returns the column with a header, as written if possible, or -1.
func findColumn(names []string, header string) int {
	folded := foldName(header)
	if i := slices.Index(names, header); i >= 0 || position(header) > 0 || folded == "" {
		return i
	}
	return slices.IndexFunc(names, func(name string) bool { return foldName(name) == folded })
}

// position reads "#3" or "3". It returns 0 for anything else.
func position(s string) int {
	n, _ := strconv.Atoi(strings.TrimPrefix(s, "#"))
	return max(n, 0)
}

// A mapping is the columns that the settings name.
type mapping struct {
	columns    [fieldCount][]int
	settled    [fieldCount]bool // with a column, or with none
	warehouses []int
	breaks     []columns.PriceBreak
	named      int   // columns found by their header
	err        error // the first column that is missing
}

func newMapping(names []string, cfg *Config) *mapping {
	m := &mapping{}
	locate := func(want string, purpose Field, required bool) int {
		if i := findColumn(names, want); i >= 0 {
			m.named++
			return i
		}
		if p := position(want); p > 0 && p <= len(names) {
			return p - 1
		}
		if required {
			m.err = cmp.Or(m.err, fmt.Errorf("%w: %q, for %s, is not among %.300q", ErrColumn, want, purpose, strings.Join(names, ", ")))
		}
		return -1
	}
	for f, field := range fields {
		want, required := cfg.Columns[field]
		given := required
		if !given {
			want, given = cfg.Names[field]
		}
		switch {
		case !given:
		case want == "-" || want == "":
			m.settled[f] = true
		default:
			if i := locate(want, field, required); i >= 0 {
				m.columns[f], m.settled[f] = []int{i}, true
			}
		}
	}
	for _, want := range cfg.Warehouses {
		m.warehouses = append(m.warehouses, locate(want, FieldWarehouse, true))
	}
	for _, b := range cfg.Breaks {
		found := columns.PriceBreak{Column: locate(b.Price, FieldBreak, true), From: b.From}
		if b.From == 0 {
			found.FromColumn = locate(b.FromColumn, FieldBreak, true)
		}
		m.breaks = append(m.breaks, found)
	}
	return m
}

// A headerJudge tells the header from the rows around it.
type headerJudge struct {
	cfg   *Config
	words *columns.Vocabulary
}

// score prefers the record that names most fields, and failing that the widest.
func (j headerJudge) score(cells []string) int {
	if named := j.named(cells); named > 0 {
		return maxColumns + named
	}
	return len(cells)
}

func (j headerJudge) named(cells []string) int {
	names := make([]string, len(cells))
	hasPrice := false
	for i, cell := range cells {
		names[i] = trim(cell)
		hasPrice = hasPrice || isBarePrice(names[i])
	}
	m := newMapping(names, j.cfg)
	if hasPrice && m.named == 0 {
		return 0
	}
	usual := 0
	for f, found := range usualColumns(names, m) {
		if len(found) > 0 && !m.settled[f] {
			usual++
		}
	}
	return m.named + max(usual, j.words.Roles(names))
}

// isBarePrice is true of 12.50 and 12,50, which no header is.
func isBarePrice(s string) bool {
	at := len(s) - len(".00")
	if at < 1 || s[at] != '.' && s[at] != ',' {
		return false
	}
	_, whole := plainCount(s[:at])
	_, cents := plainCount(s[at+1:])
	return whole && cents
}

// find returns the index of the header among a table's first records.
func (j headerJudge) find(sample []Record) (best int) {
	bestScore := 0
	for i, rec := range sample[:min(len(sample), headerRows)] {
		if score := j.score(rec.Cells); score > bestScore {
			best, bestScore = i, score
		}
	}
	return best
}

// join reads a header of two rows, in which a cell of the upper spans several of the lower:
// "Price" over "net" and "gross". It returns nil if the two rows are not such a header.
func (j headerJudge) join(upper, lower []string) []string {
	names := make([]string, max(len(upper), len(lower)))
	spanning, spans, alone := "", 0, 0
	for i := range names {
		above, below := cellAt(upper, i), cellAt(lower, i)
		switch {
		case below == "":
			names[i], spanning = above, ""
			alone += min(len(above), 1)
		case isDigit(below[0]) || isDashes(below):
			return nil
		case above != "":
			names[i], spanning = above+" "+below, above
		default:
			names[i] = strings.TrimSpace(spanning + " " + below)
			spans += min(len(spanning), 1)
		}
	}
	if spans == 0 || alone == 0 || j.named(names) < max(j.named(upper), j.named(lower)) {
		return nil
	}
	return names
}
