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
	guard := startsFormula[s[0]] || s[0] == '\'' && len(s) > 1 && (startsFormula[s[1]] || s[1] == '\'')
	if !guard && !needsQuotes(s) {
		return append(append(dst, s...), ',')
	}
	if guard {
		s = "'" + s
	}
	if needsQuotes(s) {
		s = `"` + strings.ReplaceAll(s, `"`, `""`) + `"`
	}
	return append(append(dst, s...), ',')
}

// isQuoted has the semicolon and tab because some spreadsheets split at them too.
var isQuoted = [256]uint8{',': 1, '"': 1, '\n': 1, '\r': 1, ';': 1, '\t': 1}

func needsQuotes(s string) bool {
	var found uint8
	n := len(s)
	if n < 4 {
		return n > 0 && isQuoted[s[0]]|isQuoted[s[n/2]]|isQuoted[s[n-1]] != 0
	}
	for i := 0; i < n-4; i += 4 {
		found |= isQuoted[s[i]] | isQuoted[s[i+1]] | isQuoted[s[i+2]] | isQuoted[s[i+3]]
	}
	return found|isQuoted[s[n-4]]|isQuoted[s[n-3]]|isQuoted[s[n-2]]|isQuoted[s[n-1]] != 0
}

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
