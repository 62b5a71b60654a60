package report

import (
	"bufio"
	"encoding/xml"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"
)

// plainNumber matches those that a spreadsheet holds exactly.
var plainNumber = regexp.MustCompile(`^-?(0|[1-9]\d{0,11})(\.\d+)?$`)

// The cell formats of styles.xml.
const (
	asGeneral = iota
	asText
	asHeader
	asMoney
)

type sheetWriter struct {
	out     *bufio.Writer
	columns []column
	rows    int
}

func newSheetWriter(w io.Writer, t Table) *sheetWriter {
	const narrowest, wide = 14, 44
	s := &sheetWriter{out: bufio.NewWriter(w), columns: t.columns}
	fmt.Fprint(s.out, xml.Header, `<worksheet xmlns="`, sheetSpace, `"><sheetViews><sheetView workbookViewId="0">`,
		`<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews><cols>`)
	for i, column := range t.columns {
		width := max(len(column.Name)+4, narrowest)
		if column.Kind == proseKind {
			width = wide
		}
		fmt.Fprintf(s.out, `<col min="%d" max="%[1]d" width="%d" customWidth="1"/>`, i+1, width)
	}
	fmt.Fprint(s.out, `</cols><sheetData>`)
	s.addRow(t.Header())
	return s
}

func (s *sheetWriter) addRow(cells []string) {
	s.rows++
	row := strconv.Itoa(s.rows)
	s.write(`<row r="`, row, `">`)
	for i, cell := range cells {
		if cell == "" {
			continue
		}
		s.write(`<c r="`, columnName(i), row, `" s="`)
		switch isNumber := s.rows > 1 && s.columns[i].Kind == numberKind && plainNumber.MatchString(cell); {
		case isNumber && strings.Contains(cell, "."):
			s.write(strconv.Itoa(asMoney), `"><v>`, cell, `</v></c>`)
		case isNumber:
			s.write(strconv.Itoa(asGeneral), `"><v>`, cell, `</v></c>`)
		case s.rows == 1:
			s.addText(asHeader, cell)
		default:
			s.addText(asText, cell)
		}
	}
	s.write(`</row>`)
}

// write leaves its errors to the Flush in close.
func (s *sheetWriter) write(texts ...string) {
	for _, text := range texts {
		_, _ = s.out.WriteString(text)
	}
}

// addText needs no guard, since a cell of text is never run as a formula.
func (s *sheetWriter) addText(style int, text string) {
	const longestCell = 32_767
	text = strings.ToValidUTF8(text[:min(len(text), longestCell)], "")
	s.write(strconv.Itoa(style), `" t="inlineStr"><is><t xml:space="preserve">`)
	_ = xml.EscapeText(s.out, []byte(excelEscape.ReplaceAllString(text, "_x005F$0")))
	s.write(`</t></is></c>`)
}

// excelEscape is what Excel would read as the code of a character.
var excelEscape = regexp.MustCompile(`_x[0-9A-Fa-f]{4}_`)

func columnName(i int) string {
	const letters = 26
	name := string(rune('A' + i%letters))
	if i >= letters {
		return columnName(i/letters-1) + name
	}
	return name
}

func (s *sheetWriter) close() error {
	fmt.Fprintf(s.out, `</sheetData><autoFilter ref="A1:%s%d"/></worksheet>`, columnName(len(s.columns)-1), s.rows)
	return s.out.Flush()
}
