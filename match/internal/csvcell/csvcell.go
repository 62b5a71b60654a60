// Package csvcell writes CSV that is safe to open in a spreadsheet, and that feed.ReadTable reads back.
package csvcell

import (
	"bufio"
	"io"
	"strings"
)

// startsFormula marks the characters that make a spreadsheet run a cell.
var startsFormula = [256]bool{'=': true, '+': true, '-': true, '@': true, '\t': true, '\r': true}

// Append appends text as a cell of CSV, and a comma. An apostrophe keeps a spreadsheet from
// taking it for a formula; feed.ReadTable takes that off again.
func Append(dst []byte, s string) []byte {
	if s == "" {
		return append(dst, ',')
	}
	if longer, isPlain := appendPlain(dst, s); isPlain {
		return longer
	}
	guard := startsFormula[s[0]] || s[0] == '\'' && len(s) > 1 && (startsFormula[s[1]] || s[1] == '\'')
	if guard {
		s = "'" + s
	}
	if strings.ContainsAny(s, quoted) {
		s = `"` + strings.ReplaceAll(s, `"`, `""`) + `"`
	}
	return append(append(dst, s...), ',')
}

// quoted has the semicolon and tab because some spreadsheets split at them too.
const quoted = ",\"\n\r;\t"

// A Writer writes a file record by record.
type Writer struct{ w *bufio.Writer }

// NewWriter starts a file with a header.
func NewWriter(w io.Writer, header ...string) *Writer {
	t := &Writer{bufio.NewWriterSize(w, 64<<10)}
	t.Write(header...)
	return t
}

// Write adds one record. The first error is kept for Flush.
func (t *Writer) Write(cells ...string) {
	line := t.w.AvailableBuffer()
	for _, cell := range cells {
		line = Append(line, cell)
	}
	_, _ = t.w.Write(append(line[:max(len(line)-1, 0)], '\n'))
}

// Flush ends the file.
func (t *Writer) Flush() error { return t.w.Flush() }
