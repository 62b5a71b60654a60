package xlsx_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"log"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/feed/xlsx"
)

// workbook has a cover sheet, and the same price list on each named sheet.
func workbook(sheets ...string) *bytes.Buffer {
	must := func(err error) {
		if err != nil {
			log.Fatal(err)
		}
	}
	book := excelize.NewFile()
	must(book.SetCellStr("Sheet1", "A1", "Our terms"))
	for _, sheet := range sheets {
		_, err := book.NewSheet(sheet)
		must(err)
		must(book.SetSheetRow(sheet, "A3", &[]any{"SKU", "MPN", "EAN", "Price", "Qty"}))
		must(book.SetSheetRow(sheet, "A4", &[]any{"A1", 123, 4009026037935, 1355.904, 1200}))
		must(book.SetSheetRow(sheet, "A5", &[]any{"A2", 1234567890123, 36000291452, 1.299, true}))
		must(book.SetSheetRow(sheet, "A6", &[]any{"A3", "571002E100", nil, "1.299"}))
		for cell, format := range map[string]string{"B4": "000000", "C4": "0.00E+00", "D4": `#,##0 "€"`, "E4": "#,##0", "C5": "000000000000"} {
			style, err := book.NewStyle(&excelize.Style{CustomNumFmt: &format})
			must(err)
			must(book.SetCellStyle(sheet, cell, cell, style))
		}
	}
	b, err := book.WriteToBuffer()
	must(err)
	return b
}

func ExampleNewReader() {
	cfg := feed.Config{OnProblem: func(p feed.Problem) { fmt.Println("line", p.Line, "has an ambiguous", p.Field) }}
	for row, err := range xlsx.NewReader(workbook("Prices"), cfg, xlsx.Options{}).Rows() {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%s %v %q %q\n", row.MPN, row.GTINs, row.Cost, row.Stock)
	}
	// Output:
	// 000123 [04009026037935] "1355.904 EUR" "1200"
	// 1234567890123 [00036000291452] "1.299" "yes"
	// line 6 has an ambiguous cost
	// 571002E100 [] "" ""
}

func failure(r io.Reader, sheet string) (last error) {
	for _, err := range xlsx.NewReader(r, feed.Config{}, xlsx.Options{Sheets: []string{sheet}}).Rows() {
		last = err
	}
	return last
}

func TestSheetChoice(t *testing.T) {
	twins := xlsx.NewReader(workbook("May", "June"), feed.Config{}, xlsx.Options{})
	for _, err := range twins.Rows() {
		require.NoError(t, err)
	}
	assert.Equal(t, 3, twins.Stats().Accepted)
	assert.Contains(t, twins.Warnings()[0].Text, `"June" was not read: it lists the same SKUs as "May"`)
	require.NoError(t, failure(workbook("May", "June"), "June"))
	require.ErrorIs(t, failure(workbook("May"), "July"), feed.ErrConfig)
}

func TestBrokenWorkbooks(t *testing.T) {
	require.ErrorContains(t, failure(strings.NewReader("sku,mpn\n"), ""), "not a readable .xlsx")

	whole := workbook("Prices").Bytes()
	archive, err := zip.NewReader(bytes.NewReader(whole), int64(len(whole)))
	require.NoError(t, err)
	var cut bytes.Buffer
	w := zip.NewWriter(&cut)
	for _, f := range archive.File {
		r, _ := f.Open()
		data, _ := io.ReadAll(r)
		data, _, _ = bytes.Cut(data, []byte(`<row r="6"`))
		entry, _ := w.Create(f.Name)
		_, _ = entry.Write(data)
	}
	require.NoError(t, w.Close())
	assert.ErrorContains(t, failure(&cut, ""), "unexpected EOF")
}
