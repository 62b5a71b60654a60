package xlsx_test

import (
	"archive/zip"
	"bytes"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/feed"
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

func FuzzParts(f *testing.F) {
	f.Add(sharedRow+`<row r="9"><c r="A9" s="1"><v>1e3</v></c><c t="b"><v>1</v></c></row>`, `<si><r><t>a_x000D_</t></r><rPh><t>b</t></rPh></si>`, `<xf/><xf numFmtId="14"/>`)
	f.Fuzz(func(t *testing.T, rows, texts, styles string) {
		for row, err := range xlsx.NewReader(assemble(t, rows, texts, styles), feed.Config{}, xlsx.Options{}).Rows() {
			require.True(t, err != nil || row.SKU != "")
		}
	})
}
