package report

import (
	"encoding/xml"
	"fmt"
	"html"
	"io"
	"strings"
)

const (
	sheetSpace    = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
	relationSpace = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
	packageSpace  = "http://schemas.openxmlformats.org/package/2006/"
	typeStart     = "application/vnd.openxmlformats-officedocument.spreadsheetml."
)

// styles has the formats asGeneral, asText, asHeader and asMoney, in that order.
const styles = `<styleSheet xmlns="` + sheetSpace + `"><numFmts count="1"><numFmt numFmtId="164" formatCode="#,##0.00##"/></numFmts>` +
	`<fonts count="2"><font><sz val="11"/><name val="Calibri"/></font><font><b/><sz val="11"/><name val="Calibri"/></font></fonts>` +
	`<fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>` +
	`<borders count="1"><border/></borders><cellStyleXfs count="1"><xf/></cellStyleXfs>` +
	`<cellXfs count="4"><xf/><xf numFmtId="49" applyNumberFormat="1"/><xf numFmtId="49" fontId="1" applyFont="1"/>` +
	`<xf numFmtId="164" applyNumberFormat="1"/></cellXfs>` +
	`<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>`

// addIndex adds the parts that name the sheets.
func (b *workbook) addIndex() error {
	var types, sheets, relations strings.Builder
	for i, name := range b.names {
		fmt.Fprintf(&types, `<Override PartName="/xl/worksheets/sheet%d.xml" ContentType="%sworksheet+xml"/>`, i+1, typeStart)
		fmt.Fprintf(&sheets, `<sheet name="%s" sheetId="%d" r:id="sheet%[2]d"/>`, html.EscapeString(name), i+1)
		fmt.Fprintf(&relations, `<Relationship Id="sheet%d" Type="%s/worksheet" Target="worksheets/sheet%[1]d.xml"/>`, i+1, relationSpace)
	}
	const relationships = `<Relationships xmlns="` + packageSpace + `relationships">`
	for _, part := range [][2]string{
		{"[Content_Types].xml", `<Types xmlns="` + packageSpace + `content-types">` +
			`<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>` +
			`<Default Extension="xml" ContentType="application/xml"/>` +
			`<Override PartName="/xl/workbook.xml" ContentType="` + typeStart + `sheet.main+xml"/>` +
			`<Override PartName="/xl/styles.xml" ContentType="` + typeStart + `styles+xml"/>` + types.String() + `</Types>`},
		{"_rels/.rels", relationships + `<Relationship Id="book" Type="` + relationSpace + `/officeDocument" Target="xl/workbook.xml"/></Relationships>`},
		{"xl/workbook.xml", `<workbook xmlns="` + sheetSpace + `" xmlns:r="` + relationSpace + `"><bookViews><workbookView/></bookViews>` +
			`<sheets>` + sheets.String() + `</sheets></workbook>`},
		{"xl/_rels/workbook.xml.rels", relationships + relations.String() +
			`<Relationship Id="styles" Type="` + relationSpace + `/styles" Target="styles.xml"/></Relationships>`},
		{"xl/styles.xml", styles},
	} {
		file, err := b.archive.Create(part[0])
		if err == nil {
			_, err = io.WriteString(file, xml.Header+part[1])
		}
		if err != nil {
			return err
		}
	}
	return nil
}
