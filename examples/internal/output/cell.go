// Package output writes results as CSV that is safe to open in a spreadsheet, and as JSON.
package output

import (
	"bufio"
	"io"

	"github.com/partmatch/partmatch/feed"
)

func appendCell(dst []byte, s string) []byte { return feed.AppendCell(dst, s) }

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
