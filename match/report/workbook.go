package report

import (
	"archive/zip"
	"cmp"
	"fmt"
	"io"
	"strings"
)

// maxRows is Excel's limit, with the header.
const maxRows = 1 << 20

type workbook struct {
	archive *zip.Writer
	maxRows int
	names   []string
}

// writeWorkbook streams, so its memory does not grow with the rows. A table of more than so many goes on in another sheet.
func writeWorkbook(w io.Writer, rows int, tables ...Table) error {
	book := &workbook{archive: zip.NewWriter(w), maxRows: rows}
	for _, t := range tables {
		if err := book.addTable(t); err != nil {
			return err
		}
	}
	return cmp.Or(book.addIndex(), book.archive.Close())
}

func (b *workbook) addTable(t Table) error {
	part := 1
	sheet, err := b.addSheet(t, part)
	errRows := t.Rows(func(cells ...string) {
		if err == nil && sheet.rows == b.maxRows {
			if part, err = part+1, sheet.close(); err == nil {
				sheet, err = b.addSheet(t, part)
			}
		}
		if err == nil {
			sheet.addRow(cells)
		}
	})
	if err := cmp.Or(errRows, err); err != nil {
		return err
	}
	return sheet.close()
}

func (b *workbook) addSheet(t Table, part int) (*sheetWriter, error) {
	b.names = append(b.names, strings.TrimSuffix(fmt.Sprint(t.Name, " ", part), " 1"))
	file, err := b.archive.Create(fmt.Sprintf("xl/worksheets/sheet%d.xml", len(b.names)))
	if err != nil {
		return nil, err
	}
	return newSheetWriter(file, t), nil
}
