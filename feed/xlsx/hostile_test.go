package xlsx_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/feed/internal/feedtest"
	"github.com/partmatch/partmatch/feed/xlsx"
)

const header = `<row><c t="inlineStr"><is><t>sku</t></is></c><c t="inlineStr"><is><t>cost</t></is></c></row>`

// assemble makes a workbook of one sheet from the insides of its parts.
func assemble(t testing.TB, rows, texts, styles string) *bytes.Reader {
	var b bytes.Buffer
	w := zip.NewWriter(&b)
	for name, content := range map[string]string{
		"xl/workbook.xml": `<workbook><sheets><sheet name="A" id="1"/></sheets></workbook>`,
		"xl/_rels/workbook.xml.rels": `<R><r Id="1" Type="x/worksheet" Target="s.xml"/><r Id="2" Type="x/sharedStrings" Target="/xl/t.xml"/>` +
			`<r Id="3" Type="x/styles" Target="f.xml"/></R>`,
		"xl/s.xml": "<worksheet><sheetData>" + header + rows + "</sheetData></worksheet>",
		"xl/t.xml": "<sst>" + texts + "</sst>",
		"xl/f.xml": "<styleSheet><cellXfs>" + styles + "</cellXfs></styleSheet>",
	} {
		part, err := w.Create(name)
		require.NoError(t, err)
		_, err = io.WriteString(part, content)
		require.NoError(t, err)
	}
	require.NoError(t, w.Close())
	return bytes.NewReader(b.Bytes())
}

const sharedRow = `<row><c t="s"><v>0</v></c></row>`

func TestHostileWorkbooksAreRefused(t *testing.T) {
	text := func(length int) string { return "<si><t>" + strings.Repeat("x", length) + "</t></si>" }
	for name, book := range map[string]io.Reader{
		"a far column": assemble(t, `<row><c r="XFD2"><v>1</v></c></row>`, "", ""),
		"a long text":  assemble(t, sharedRow, text(4<<20), ""),
		"a text often": assemble(t, strings.Repeat(sharedRow, 1000), text(100_000), ""),
		"many styles":  assemble(t, "", "", strings.Repeat("<xf/>", 200_000)),
	} {
		assert.ErrorIs(t, failure(book, ""), feed.ErrLimit, name)
	}
}

func TestADamagedWorkbookNeverGivesBlankCells(t *testing.T) {
	require.ErrorContains(t, failure(assemble(t, sharedRow, "<si><t>A & B</t></si>", ""), ""), "not a readable .xlsx")
	require.ErrorContains(t, failure(assemble(t, sharedRow, "", ""), ""), "row 2: a cell refers to text")

	r := xlsx.NewReader(assemble(t, `<row><c><v>1</v></c><c><f>A2*2</f></c></row>`, "", ""), feed.Config{}, xlsx.Options{})
	for _, err := range r.Rows() {
		require.NoError(t, err)
	}
	assert.Contains(t, r.Warnings()[0].Text, "never calculated")
}

// FuzzCells holds the reader to excelize, which writes a text and a number that are merged down over a second row.
func FuzzCells(f *testing.F) {
	f.Add("a & b", 1355.904)
	f.Fuzz(func(t *testing.T, title string, cost float64) {
		if _, ok := feedtest.Escaped(title); !ok || !(cost >= 0.01 && cost < 1e6) || strings.Contains(title, "_x") {
			return
		}
		book := excelize.NewFile()
		require.NoError(t, errors.Join(
			book.SetSheetRow("Sheet1", "A1", &[]string{"sku", "title", "cost"}), book.SetSheetRow("Sheet1", "A2", &[]any{"A1", title, cost}),
			book.SetCellStr("Sheet1", "A3", "A2"), book.MergeCell("Sheet1", "B2", "B3"), book.MergeCell("Sheet1", "C2", "C3"),
		))
		file, err := book.WriteToBuffer()
		require.NoError(t, err)
		rows := 0
		for row, err := range xlsx.NewReader(file, feed.Config{}, xlsx.Options{}).Rows() {
			require.NoError(t, err)
			require.Equal(t, strings.TrimSpace(title), row.Title)
			require.InDelta(t, cost*1e6, row.Cost.Micros, 1)
			rows++
		}
		require.Equal(t, 2, rows)
	})
}

// FuzzParts wants any sheet that can be read to give the same rows when it has merged cells that lie beyond them.
func FuzzParts(f *testing.F) {
	f.Add(sharedRow+`<row r="9"><c r="A9" s="1"><v>1e3</v></c><c t="b"><v>1</v></c></row>`, `<si><r><t>a_x000D_</t></r><rPh><t>b</t></rPh></si>`, `<xf/><xf numFmtId="14"/>`)
	f.Fuzz(func(t *testing.T, rows, texts, styles string) {
		read := func(rows string) (all []feed.Row, last error) {
			for row, err := range xlsx.NewReader(assemble(t, rows, texts, styles), feed.Config{}, xlsx.Options{}).Rows() {
				all, last = append(all, row), err
			}
			return all, last
		}
		if plain, err := read(rows); err == nil {
			merged, _ := read(rows + `<mergeCell ref="ZZZZ1:ZZZZ9"/>`)
			require.Equal(t, plain, merged)
		}
	})
}
