// Package report writes the results of matching, and reads them back.
//
// CSV has one record for each offer, and is safe to open in a spreadsheet. JSON Lines has one line
// for each product. docs/command.md in the repository lists the columns.
package report

import (
	"bufio"
	"errors"
	"fmt"
	"io"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/internal/parallel"
)

// A Format is a kind of file.
type Format string

// The formats. A blank one means CSV.
const (
	CSV       Format = "csv"
	JSONLines Format = "jsonl"
	// XLSX is an Excel workbook with the columns of CSV. Money and counts are numbers, and all else is text.
	XLSX Format = "xlsx"
)

var errFormat = errors.New("unknown format")

// Options say how to write. The zero value writes CSV.
type Options struct {
	Format Format
	// Extra names the values of feed.Row.Extra that get a column in CSV. JSON Lines has them all.
	Extra []string
}

// header returns what a file starts with.
func (o Options) header(columns layout) ([]byte, error) {
	switch o.Format {
	case CSV, "":
		return appendRecord(nil, Table{columns: columns.columns()}.Header()), nil
	case JSONLines:
		return nil, nil
	}
	return nil, fmt.Errorf("%w: %q", errFormat, o.Format)
}

// productFormat returns a function for one goroutine.
func (o Options) productFormat(columns layout) func([]byte, *match.Product) []byte {
	if o.Format == JSONLines {
		return func(dst []byte, p *match.Product) []byte { return appendJSON(dst, ProductOf(p)) }
	}
	return (&lineWriter{layout: columns}).appendOffers
}

func (o Options) rowFormat(columns layout) func([]byte, *feed.Row) []byte {
	if o.Format == JSONLines {
		return func(dst []byte, r *feed.Row) []byte { return appendJSON(dst, RowOf(r)) }
	}
	return (&lineWriter{layout: columns}).appendRow
}

// WriteCatalog writes every product in order, and formats them on every core.
func WriteCatalog(w io.Writer, c *match.Catalog, opts Options) error {
	columns := offerLayout(opts.Extra)
	if opts.Format == XLSX {
		return writeWorkbook(w, maxRows, offersTable(c, columns))
	}
	header, err := opts.header(columns)
	if err != nil {
		return err
	}
	if _, err := w.Write(header); err != nil {
		return err
	}
	quick := newPlainWriter(c, columns)
	return parallel.Write(w, c.Len(), func(text []byte, from, to int) []byte {
		var p match.Product
		appendProduct, quick := opts.productFormat(columns), quick
		for i := from; i < to; i++ {
			isWritten := false
			if opts.Format != JSONLines {
				text, isWritten = quick.appendProduct(text, i)
			}
			if !isWritten {
				c.Load(i, &p)
				text = appendProduct(text, &p)
			}
		}
		return text
	})
}

func offersTable(c *match.Catalog, columns layout) Table {
	return Table{Name: "offers", columns: columns.columns(), Rows: func(add func(...string)) error {
		lines := lineWriter{layout: columns}
		for p := range c.Products() {
			for i := range p.Offers {
				add(lines.cellsOf(&p, &p.Offers[i])...)
			}
		}
		return nil
	}}
}

// A Writer writes products, rows or records one at a time. Its first error is kept for Flush.
type Writer[T match.Product | feed.Row | []string] struct {
	out    *bufio.Writer
	format func([]byte, *T) []byte
	err    error
}

// NewProductWriter starts a file such as WriteCatalog writes.
func NewProductWriter(w io.Writer, opts Options) *Writer[match.Product] {
	columns := offerLayout(opts.Extra)
	return newWriter(w, opts, columns, opts.productFormat(columns))
}

// NewRowWriter starts a file of rows as they were understood, before any matching.
func NewRowWriter(w io.Writer, opts Options) *Writer[feed.Row] {
	columns := rowLayout(opts.Extra)
	return newWriter(w, opts, columns, opts.rowFormat(columns))
}

// NewRecordWriter starts a CSV file of your own columns, which is safe to open in a spreadsheet.
func NewRecordWriter(w io.Writer, header ...string) *Writer[[]string] {
	writer := &Writer[[]string]{out: bufio.NewWriter(w), format: func(dst []byte, cells *[]string) []byte { return appendRecord(dst, *cells) }}
	writer.err = writer.Write(&header)
	return writer
}

func newWriter[T match.Product | feed.Row | []string](w io.Writer, opts Options, columns layout, format func([]byte, *T) []byte) *Writer[T] {
	const bufferSize = 64 << 10
	writer := &Writer[T]{out: bufio.NewWriterSize(w, bufferSize), format: format}
	var header []byte
	if header, writer.err = opts.header(columns); writer.err == nil {
		_, writer.err = writer.out.Write(header)
	}
	return writer
}

// Write adds one product, row or record.
func (w *Writer[T]) Write(item *T) error {
	if w.err == nil {
		_, w.err = w.out.Write(w.format(w.out.AvailableBuffer(), item))
	}
	return w.err
}

// Flush ends the file.
func (w *Writer[T]) Flush() error {
	if w.err != nil {
		return w.err
	}
	return w.out.Flush()
}
