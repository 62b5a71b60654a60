// Package output writes results as CSV that is safe to open in a spreadsheet, and as JSON.
package output

import (
	"bufio"
	"io"
	"strings"
)

// startsFormula marks the characters that make a spreadsheet run a cell.
var startsFormula = [256]bool{'=': true, '+': true, '-': true, '@': true, '\t': true, '\r': true}

// appendCell appends text and a comma. An apostrophe keeps a formula as text;
// feed.ReadTable takes it off again.
func appendCell(dst []byte, s string) []byte {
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

// quoted has the semicolon and tab because some spreadsheets split at them too.
var quoted = [256]uint8{',': 1, '"': 1, '\n': 1, '\r': 1, ';': 1, '\t': 1}

func needsQuotes(s string) bool {
	var found uint8
	n := len(s)
	if n < 4 {
		return n > 0 && quoted[s[0]]|quoted[s[n/2]]|quoted[s[n-1]] != 0
	}
	for i := 0; i < n-4; i += 4 {
		found |= quoted[s[i]] | quoted[s[i+1]] | quoted[s[i+2]] | quoted[s[i+3]]
	}
	return found|quoted[s[n-4]]|quoted[s[n-3]]|quoted[s[n-2]]|quoted[s[n-1]] != 0
}

func endRecord(dst []byte) []byte {
	dst[len(dst)-1] = '\n'
	return dst
}

// A CSV writes records. The first error is kept for Flush.
type CSV struct{ w *bufio.Writer }

// NewCSV starts a file with a header.
func NewCSV(w io.Writer, header ...string) *CSV {
	c := &CSV{bufio.NewWriterSize(w, 64<<10)}
	c.Write(header...)
	return c
}

// Write adds one record of text.
func (c *CSV) Write(cells ...string) {
	line := c.w.AvailableBuffer()
	for _, cell := range cells {
		line = appendCell(line, cell)
	}
	c.write(endRecord(line))
}

func (c *CSV) write(records []byte) { _, _ = c.w.Write(records) }

// Flush ends the file.
func (c *CSV) Flush() error { return c.w.Flush() }
