package text

import (
	"math/bits"
	"slices"
	"strconv"
	"strings"
)

// A Record is one row of cells. The fields that feed.Record has too are described there.
type Record struct {
	Line                  int
	Cells, Names, Numbers []string
	FormerCells           []string
	Group, Currency       string
	Text                  string
	Err                   error

	// Width is how many cells it must have, or 0 for any number.
	Width int
	// Delimiter is what parted its cells, or 0.
	Delimiter byte
	// Clean says that it is known to be UTF-8 without a NUL.
	Clean bool
}

// Clone returns a record that outlasts the reuse of this one.
func (r *Record) Clone() Record {
	kept := *r
	kept.Cells, kept.Numbers, kept.FormerCells = slices.Clone(r.Cells), slices.Clone(r.Numbers), slices.Clone(r.FormerCells)
	return kept
}

// Formerly returns the record with its FormerCells in place of its cells.
func (r *Record) Formerly() *Record {
	if r.FormerCells == nil {
		return r
	}
	former := *r
	former.Cells, former.FormerCells = r.FormerCells, nil
	return &former
}

// Cell returns a cell without its padding. It is blank for a column that the record lacks, such as -1.
func (r *Record) Cell(column int) string {
	if uint(column) >= uint(len(r.Cells)) {
		return ""
	}
	return Trim(r.Cells[column])
}

// FirstOf returns the first of some cells that is filled.
func (r *Record) FirstOf(columns []int) string {
	for _, c := range columns {
		if cell := r.Cell(c); cell != "" {
			return cell
		}
	}
	return ""
}

// Filled counts the cells that are not blank.
func (r *Record) Filled() (n int) {
	for _, cell := range r.Cells {
		if Trim(cell) != "" {
			n++
		}
	}
	return n
}

// Number returns what a workbook or JSON stored as a number, without an exponent, or "".
func (r *Record) Number(column int) string {
	if uint(column) >= uint(len(r.Numbers)) {
		return ""
	}
	number := r.Numbers[column]
	if strings.ContainsAny(number, "eE") {
		if f, err := strconv.ParseFloat(number, 64); err == nil {
			return strconv.FormatFloat(f, 'f', -1, 64)
		}
	}
	return number
}

// Written returns the record as text that any database takes, for reports.
func (r *Record) Written() string {
	if r.Text == "" {
		return Storable(strings.Join(r.Cells, ","))
	}
	return Storable(r.Text)
}

// Storable returns text that any database takes.
func Storable(text string) string {
	return strings.ToValidUTF8(strings.ReplaceAll(text, "\x00", ""), "?")
}

// AllBlank reports whether no cell has more than padding.
func AllBlank(cells []string) bool {
	for _, c := range cells {
		if Trim(c) != "" {
			return false
		}
	}
	return true
}

// Trim is strings.TrimSpace, quick on the long runs of spaces in padded files.
func Trim(s string) string {
	const spaces = 0x2020202020202020
	n := len(s)
	for n >= 8 && s[n-1] == ' ' {
		padding := bits.LeadingZeros64(load64(s[n-8:n])^spaces) >> 3
		if n -= padding; padding < 8 {
			break
		}
	}
	for n > 0 && s[n-1] == ' ' {
		n--
	}
	if s = s[:n]; n == 0 || s[0]-'!' < 0x5f && s[n-1]-'!' < 0x5f {
		return s
	}
	return strings.TrimSpace(s)
}
