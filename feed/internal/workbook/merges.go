package workbook

import (
	"fmt"

	"github.com/partmatch/partmatch/feed/internal/limits"
)

// Merges are a sheet's merged cells. One that spans rows gives its value to each, in its first column.
// The zero value has none.
type Merges struct {
	lastRows map[cell]int // by the top cell
}

type cell struct{ row, column int }

// Add takes a range. Rows count from 1, and columns from 0.
func (m *Merges) Add(firstRow, lastRow, column int) error {
	const most = 1 << 20
	if lastRow <= firstRow {
		return nil
	}
	if m.lastRows == nil {
		m.lastRows = map[cell]int{}
	}
	if m.lastRows[cell{firstRow, column}] = lastRow; len(m.lastRows) > most {
		return fmt.Errorf("%w: a sheet has over %d cells that are merged across rows", limits.Err, most)
	}
	return nil
}

// Filler returns a function that completes each row of one pass through the sheet.
func (m *Merges) Filler() func(*Row) error {
	type value struct {
		text, number string
		lastRow      int
	}
	open := map[int]value{} // by column
	return func(row *Row) error {
		if len(m.lastRows) == 0 {
			return nil
		}
		for column, v := range open {
			if v.lastRow < row.Line {
				delete(open, column)
			} else if column >= len(row.Cells) || row.Cells[column] == "" {
				if err := row.set(column, v.text, v.number); err != nil {
					return err
				}
				row.noteFormer(column, "")
			}
		}
		for column, text := range row.Cells {
			if lastRow := m.lastRows[cell{row.Line, column}]; lastRow > 0 && text+row.Numbers[column] != "" {
				open[column] = value{text, row.Numbers[column], lastRow}
			}
		}
		return nil
	}
}
