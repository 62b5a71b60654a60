package report

import (
	"archive/zip"
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"strings"
)

// A sheet is a table for a workbook. write gives it as CSV, so that each report has its columns in one place.
type sheet struct {
	name  string
	write func(w io.Writer) error
}

// maxRows is Excel's limit, with the header.
const maxRows = 1 << 20

type workbook struct {
	archive *zip.Writer
	maxRows int
	names   []string
}

// writeWorkbook streams, so its memory does not grow with the rows. A table of more than so many goes on in another sheet.
func writeWorkbook(w io.Writer, rows int, sheets ...sheet) error {
	book := &workbook{archive: zip.NewWriter(w), maxRows: rows}
	for _, sheet := range sheets {
		r, pipe := io.Pipe()
		written := make(chan struct{})
		go func() {
			defer close(written)
			pipe.CloseWithError(sheet.write(pipe))
		}()
		err := book.addTable(sheet.name, csv.NewReader(r))
		r.CloseWithError(err)
		if <-written; err != nil {
			return err
		}
	}
	return cmp.Or(book.addIndex(), book.archive.Close())
}

func (b *workbook) addTable(name string, table *csv.Reader) error {
	header, err := table.Read()
	if err != nil {
		return err
	}
	table.ReuseRecord = true
	next, err := table.Read()
	for part := 1; part == 1 || err == nil; part++ {
		b.names = append(b.names, strings.TrimSuffix(fmt.Sprint(name, " ", part), " 1"))
		file, errFile := b.archive.Create(fmt.Sprintf("xl/worksheets/sheet%d.xml", len(b.names)))
		if errFile != nil {
			return errFile
		}
		sheet := newSheetWriter(file, header)
		for ; err == nil && sheet.rows < b.maxRows; next, err = table.Read() {
			sheet.addRow(next)
		}
		if err := sheet.close(); err != nil {
			return err
		}
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}
