package feed

import (
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/partmatch/partmatch/feed/internal/cells"
	"github.com/partmatch/partmatch/feed/internal/columns"
	"github.com/partmatch/partmatch/feed/internal/text"
)

// ReadTable reads named columns from a delimited UTF-8 file that is not a feed, such as a list
// of decisions that has been through a spreadsheet. Each record has the required cells, then the
// optional ones, trimmed and without the apostrophe that guards a formula. Of two columns with one
// name, the one filled in counts. Blank rows and rows above the header are skipped. A malformed
// row is an error.
func ReadTable(r io.Reader, required, optional []string) iter.Seq2[Record, error] {
	names := slices.Concat(required, optional)
	locate := func(header []string) (places []int, found int) {
		for i, name := range names {
			places = append(places, columns.Find(header, name))
			if places[i] >= 0 {
				found++
			} else if i < len(required) {
				return nil, 0
			}
		}
		return places, found
	}
	return func(yield func(Record, error) bool) {
		var places []int
		var header []string
		var failure error
		seen, stopped := 0, false
		judge := func(row []string) int { _, found := locate(row); return found }
		err := text.Read(r, text.Dialect{Kind: text.Table}, judge, func(rec *text.Record) bool {
			switch {
			case places == nil:
				places, _ = locate(rec.Cells)
				header, seen = slices.Clone(rec.Cells), seen+1
				return places != nil || seen < text.HeaderRows
			case rec.Err != nil:
				failure = fmt.Errorf("line %d: %w", rec.Line, rec.Err)
			case len(rec.Cells) > rec.Width && !text.AllBlank(rec.Cells[rec.Width:]):
				failure = fmt.Errorf("line %d: %w", rec.Line, errCellCount)
			case !text.AllBlank(rec.Cells):
				out := Record{Line: rec.Line, Cells: make([]string, len(places))}
				for i, c := range places {
					for twin := c; c >= 0 && twin < len(header) && out.Cells[i] == ""; twin++ {
						if header[twin] == header[c] {
							out.Cells[i] = unguardCell(cells.Unwrap(rec.Cell(twin)))
						}
					}
				}
				stopped = !yield(out, nil)
			}
			return failure == nil && !stopped
		})
		switch {
		case err != nil:
			yield(Record{}, err)
		case failure != nil:
			yield(Record{}, failure)
		case places == nil:
			yield(Record{}, fmt.Errorf("%w: expected the columns %s", ErrHeader, strings.Join(required, ", ")))
		}
	}
}

// unguardCell takes off the apostrophe that [AppendCell] puts before text that a spreadsheet would run.
func unguardCell(s string) string {
	if len(s) > 1 && s[0] == '\'' && strings.IndexByte("=+-@\t\r'", s[1]) >= 0 {
		return s[1:]
	}
	return s
}
