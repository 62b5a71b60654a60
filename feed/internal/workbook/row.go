package workbook

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/feed/internal/limits"
)

// MaxCell is the length of Excel's longest text, 32,767 characters, at four bytes each.
const MaxCell = 128 << 10

// A Row is a record that is filled cell by cell. Columns count from 0.
type Row struct {
	feed.Record
	// Room is how much text the sheet may still give: one shared string can fill any number of cells.
	Room         int64
	size         int
	uncalculated int
	former       map[int]string // by column, what earlier releases read in place of a cell
}

// Start empties the row.
func (r *Row) Start(line int) {
	r.Line, r.Cells, r.Numbers = line, r.Cells[:0], r.Numbers[:0]
	r.size, r.uncalculated, r.FormerCells = 0, 0, nil
	clear(r.former)
}

func (r *Row) noteFormer(column int, text string) {
	if r.former == nil {
		r.former = map[int]string{}
	}
	r.former[column] = text
}

// finish returns the record.
func (r *Row) finish() *feed.Record {
	if len(r.former) > 0 {
		r.FormerCells = slices.Clone(r.Cells)
	}
	for column, text := range r.former {
		r.FormerCells[column] = text
	}
	return &r.Record
}

// SetText fills a cell.
func (r *Row) SetText(column int, text string) error {
	if text == "" {
		return nil
	}
	return r.set(column, text, "")
}

// SetFormatted fills a cell with text, as its format shows it.
func (r *Row) SetFormatted(column int, text string, format *Format) error {
	shown := format.ShowText(text)
	if text == "" || shown == text {
		return r.SetText(column, text)
	}
	err := r.set(column, shown, "")
	if err == nil {
		r.noteFormer(column, text)
	}
	return err
}

func (r *Row) set(column int, text, number string) error {
	grown := max(column+1-len(r.Cells), 0)
	r.size += len(text)
	r.Room -= int64(len(text) + grown)
	switch {
	case column >= limits.Columns || column < 0:
		return fmt.Errorf("row %d: %w: a cell is beyond column %d", r.Line, limits.Err, limits.Columns)
	case r.size > limits.Record:
		return fmt.Errorf("row %d: %w: a record is over 1 MiB long", r.Line, limits.Err)
	case r.Room < 0:
		return fmt.Errorf("row %d: %w: the cells come to over 500 times the size of the file", r.Line, limits.Err)
	}
	for range grown {
		r.Cells, r.Numbers = append(r.Cells, ""), append(r.Numbers, "")
	}
	r.Cells[column], r.Numbers[column] = text, number
	return nil
}

// SetNumber fills a cell both as it shows and as it is stored. A date is only shown, and a hidden zero only stored.
func (r *Row) SetNumber(column int, n float64, format *Format) error {
	if math.IsNaN(n) || math.IsInf(n, 0) {
		return r.SetText(column, "#NUM!")
	}
	shown, isDate := format.Show(n)
	stored := plain(n)
	if isDate {
		stored = ""
	}
	err := r.set(column, shown, stored)
	if err == nil && format.wasPlain() && !isDate && shown != stored {
		r.noteFormer(column, stored)
	}
	return err
}

// SetUncalculated marks a formula whose program saved no result, or a zero in place of one.
func (r *Row) SetUncalculated(column int) error {
	r.uncalculated++
	return r.SetText(column, "#N/A")
}

// SetBool fills a cell with a truth value.
func (r *Row) SetBool(column int, value bool) error {
	if value {
		return r.SetText(column, "TRUE")
	}
	return r.SetText(column, "FALSE")
}

// plain writes a number as Excel keeps it, to 15 digits, and never with an exponent.
func plain(n float64) string {
	const exact = 1e15
	if n != math.Trunc(n) || math.Abs(n) >= exact {
		n, _ = strconv.ParseFloat(strconv.FormatFloat(n, 'e', 14, 64), 64)
	}
	return strconv.FormatFloat(n, 'f', -1, 64)
}
