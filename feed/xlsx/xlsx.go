// Package xlsx reads an Excel workbook as a feed.
//
// Identifiers and text are read as their cells show them, so a part number keeps the zeros of
// its format. Prices, counts and barcodes are read as stored, so none is rounded by a format.
// The format needs the compressed file in memory; rows are streamed from it.
package xlsx

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/partmatch/partmatch/feed"
)

const maxFile, maxDepth = 512 << 20, 64

// Options say where in a workbook the feed is.
type Options struct {
	// Sheet is the sheet's name. It is needed only if several visible sheets hold data.
	Sheet string
}

// NewReader reads a workbook of up to 512 MiB. A row's Line is its row number.
func NewReader(r io.Reader, cfg feed.Config, opts Options) *feed.Reader {
	return feed.FromRecords(func(yield func(feed.Record, error) bool) {
		if err := read(r, cfg, opts, yield); err != nil {
			yield(feed.Record{}, err)
		}
	}, cfg)
}

func read(r io.Reader, cfg feed.Config, opts Options, yield func(feed.Record, error) bool) error {
	data, err := io.ReadAll(io.LimitReader(r, maxFile+1))
	if err != nil {
		return err
	}
	if len(data) > maxFile {
		return fmt.Errorf("%w: the workbook is over 512 MiB", feed.ErrLimit)
	}
	if err := checkWhole(data); err != nil {
		return fmt.Errorf("not a readable .xlsx workbook: %w", err)
	}
	book, err := excelize.OpenReader(bytes.NewReader(data))
	if err != nil {
		return fmt.Errorf("not a readable .xlsx workbook: %w", err)
	}
	defer book.Close()
	sheet, err := pickSheet(book, cfg, opts.Sheet)
	if err != nil {
		return err
	}
	return readSheet(book, sheet, yield)
}

// checkWhole applies the limits, and finds broken XML, which excelize reads as a shorter sheet.
func checkWhole(data []byte) error {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return err
	}
	left := uint64(feed.UnpackLimit(int64(len(data))))
	for _, f := range archive.File {
		if f.UncompressedSize64 > left {
			return fmt.Errorf("%w: it unpacks to over 8 GiB, or over 500 times its size", feed.ErrLimit)
		}
		left -= f.UncompressedSize64
		if strings.HasPrefix(f.Name, "xl/worksheets/") && strings.HasSuffix(f.Name, ".xml") {
			if err := checkXML(f); err != nil {
				return fmt.Errorf("%s: %w", f.Name, err)
			}
		}
	}
	return nil
}

func checkXML(f *zip.File) error {
	r, err := f.Open()
	if err != nil {
		return err
	}
	defer r.Close()
	dec := xml.NewDecoder(r)
	for depth := 0; depth <= maxDepth; {
		token, err := dec.Token()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		switch token.(type) {
		case xml.StartElement:
			depth++
		case xml.EndElement:
			depth--
		}
	}
	return fmt.Errorf("%w: XML is nested over %d deep", feed.ErrLimit, maxDepth)
}

// pickSheet takes the one visible sheet that reads as a feed, so a cover sheet needs no setting.
func pickSheet(book *excelize.File, cfg feed.Config, name string) (string, error) {
	sheets := book.GetSheetList()
	if name != "" {
		if !slices.ContainsFunc(sheets, func(s string) bool { return strings.EqualFold(s, name) }) {
			return "", fmt.Errorf("%w: no sheet is called %q; there are %q", feed.ErrConfig, name, sheets)
		}
		return name, nil
	}
	if len(sheets) == 0 {
		return "", fmt.Errorf("%w: the workbook has no sheet", feed.ErrHeader)
	}
	var feeds []string
	cfg.OnProblem = nil
	for _, sheet := range sheets {
		if visible, _ := book.GetSheetVisible(sheet); visible && len(sheets) > 1 && hasRows(book, sheet, cfg) {
			feeds = append(feeds, sheet)
		}
	}
	if len(feeds) > 1 {
		return "", fmt.Errorf("%w: the sheets %q all hold rows; name one in the sheet setting", feed.ErrConfig, feeds)
	}
	return append(feeds, sheets[0])[0], nil
}

func hasRows(book *excelize.File, sheet string, cfg feed.Config) bool {
	records := func(yield func(feed.Record, error) bool) { _ = readSheet(book, sheet, yield) } // a failure is "no rows"
	for _, err := range feed.FromRecords(records, cfg).Rows() {
		return err == nil
	}
	return false
}

var (
	storedNumber = regexp.MustCompile(`^-?\d+(\.\d+)?([eE][-+]?\d+)?$`)
	mayBeGrouped = regexp.MustCompile(`^[1-9]\d{0,2}\.\d{3}$`)
)

// readSheet walks the sheet twice in step: excelize gives a row either as shown or as stored.
func readSheet(book *excelize.File, sheet string, yield func(feed.Record, error) bool) error {
	shown, err := book.Rows(sheet)
	if err != nil {
		return err
	}
	defer shown.Close()
	stored, err := book.Rows(sheet)
	if err != nil {
		return err
	}
	defer stored.Close()
	for line := 1; shown.Next() && stored.Next(); line++ {
		cells, errShown := shown.Columns()
		raw, errStored := stored.Columns(excelize.Options{RawCellValue: true})
		if err := errors.Join(errShown, errStored); err != nil {
			return fmt.Errorf("row %d: %w", line, err)
		}
		for i := range raw {
			if i >= len(cells) || !storedNumber.MatchString(raw[i]) || isTextOrBool(book, sheet, i+1, line, cells[i], raw[i]) {
				raw[i] = ""
			} else if cells[i] != raw[i] && strings.Contains(cells[i], "E+") {
				n, _ := strconv.ParseFloat(raw[i], 64) // matched above
				cells[i] = strconv.FormatFloat(n, 'f', -1, 64)
			}
		}
		if !yield(feed.Record{Line: line, Cells: cells, Numbers: raw}, nil) {
			return nil
		}
	}
	return errors.Join(shown.Error(), stored.Error())
}

// isTextOrBool asks for a cell's type only where it changes the value, as asking loads the sheet.
func isTextOrBool(book *excelize.File, sheet string, column, row int, shown, raw string) bool {
	if shown != raw {
		return shown == "TRUE" || shown == "FALSE"
	}
	if !mayBeGrouped.MatchString(raw) {
		return !strings.Contains(raw, ".") || strings.ContainsAny(raw, "eE")
	}
	name, _ := excelize.CoordinatesToCellName(column, row)
	kind, err := book.GetCellType(sheet, name)
	return err != nil || kind == excelize.CellTypeSharedString || kind == excelize.CellTypeInlineString
}
