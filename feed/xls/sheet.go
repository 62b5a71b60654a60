package xls

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/feed/internal/workbook"
)

// A cell is a number unless it has text.
type cell struct {
	row, column, style uint16
	isText             bool
	text               string
	number             float64
}

// maxCells bounds a sheet's memory at 160 MB.
const maxCells = 4 << 20

func (b *book) readSheet(offset uint32, add func(*workbook.Row) bool) error {
	s := sheetReader{book: b}
	if err := b.eachRecord(offset, s.read); err != nil {
		return err
	}
	slices.SortStableFunc(s.cells, func(a, b cell) int { return cmp.Compare(a.row, b.row) })
	row, fill := &workbook.Row{Room: b.room}, s.merges.Filler()
	for rest := s.cells; len(rest) > 0; {
		row.Start(int(rest[0].row) + 1)
		for ; len(rest) > 0 && int(rest[0].row)+1 == row.Line; rest = rest[1:] {
			if err := b.setCell(row, rest[0]); err != nil {
				return err
			}
		}
		if len(row.Cells) == 0 {
			continue
		}
		if err := fill(row); err != nil || !add(row) {
			return err
		}
	}
	return nil
}

func (b *book) setCell(row *workbook.Row, c cell) error {
	var format *workbook.Format
	if int(c.style) < len(b.styles) {
		format = b.formats.Get(b.styles[c.style])
	}
	if c.isText {
		return row.SetFormatted(int(c.column), c.text, format)
	}
	return row.SetNumber(int(c.column), c.number, format)
}

type sheetReader struct {
	*book
	cells       []cell
	merges      workbook.Merges
	awaitsValue bool // the last cell is a formula whose text is in a later record
}

func (s *sheetReader) read(r *record) error {
	if len(s.cells) > maxCells {
		return fmt.Errorf("%w: a sheet has over %d cells", feed.ErrLimit, maxCells)
	}
	switch r.kind {
	case recordNumbers:
		const pairSize = 6
		row, column := r.uint16(), r.uint16()
		for ; len(r.data) >= pairSize; column++ {
			s.cells = append(s.cells, cell{row: row, column: column, style: r.uint16(), number: r.shortNumber()})
		}
	case recordMerges:
		for n := r.uint16(); n > 0 && r.err == nil; n-- {
			firstRow, lastRow, firstColumn, _ := r.uint16(), r.uint16(), r.uint16(), r.uint16()
			if err := s.merges.Add(int(firstRow)+1, int(lastRow)+1, int(firstColumn)); err != nil {
				return err
			}
		}
	case recordResult:
		if s.awaitsValue {
			s.cells[len(s.cells)-1].text = r.text(int(r.uint16()))
			s.awaitsValue = false
		}
	case recordNumber, recordShort, recordShared, recordLabel, recordRichText, recordBoolErr, recordFormula:
		if s.awaitsValue {
			return errors.New("a formula's result is missing")
		}
		c := cell{row: r.uint16(), column: r.uint16(), style: r.uint16()}
		err := s.readValue(r, &c)
		s.cells = append(s.cells, c)
		return err
	}
	return nil
}

func (s *sheetReader) readValue(r *record, c *cell) error {
	switch r.kind {
	case recordNumber:
		c.number = math.Float64frombits(r.uint64())
	case recordShort:
		c.number = r.shortNumber()
	case recordShared:
		i := r.uint32()
		if int64(i) >= int64(len(s.texts)) {
			return fmt.Errorf("row %d: a cell refers to text %d, of which the workbook has %d", c.row+1, i, len(s.texts))
		}
		c.isText, c.text = true, s.texts[i]
	case recordLabel, recordRichText:
		c.isText, c.text = true, r.text(int(r.uint16()))
	case recordBoolErr:
		value := r.uint8()
		c.isText, c.text = true, truthOrError(value, r.uint8() != 0)
	case recordFormula:
		s.readResult(r.uint64(), c)
	}
	return nil
}

// readResult reads what a formula gave: a number or, marked by a pattern that no number has, something else.
func (s *sheetReader) readResult(bits uint64, c *cell) {
	const notANumber = 0xffff
	const text, truth, failure = 0, 1, 2
	if c.isText = bits>>48 == notANumber; !c.isText {
		c.number = math.Float64frombits(bits)
		return
	}
	switch kind, value := uint8(bits), uint8(bits>>16); kind {
	case text:
		s.awaitsValue = true
	case truth, failure:
		c.text = truthOrError(value, kind == failure)
	}
}

func truthOrError(value uint8, isError bool) string {
	switch {
	case isError:
		return cmp.Or(map[uint8]string{0x00: "#NULL!", 0x07: "#DIV/0!", 0x0f: "#VALUE!", 0x17: "#REF!", 0x1d: "#NAME?", 0x24: "#NUM!"}[value], "#N/A")
	case value != 0:
		return "TRUE"
	}
	return "FALSE"
}
