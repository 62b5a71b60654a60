package xlsx

import (
	"encoding/xml"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/partmatch/partmatch/feed/internal/workbook"
	"github.com/partmatch/partmatch/feed/internal/xmlscan"
)

var errEnough = errors.New("enough rows")

func (b *book) readSheet(part string, add func(*workbook.Row) bool) error {
	row, hasData := &workbook.Row{Room: b.room}, false
	merges, err := b.mergesOf(part)
	if err != nil {
		return err
	}
	fill := merges.Filler()
	err = b.scan(part, b.room, func(s *xmlscan.Scanner, e xml.StartElement) error {
		if hasData = hasData || e.Name.Local == "sheetData"; e.Name.Local != "row" || !hasData {
			return nil
		}
		line, err := strconv.Atoi(xmlscan.Attribute(e, "r"))
		if err != nil {
			line = row.Line + 1
		}
		row.Start(line)
		if err := b.readRow(s, row); err != nil || len(row.Cells) == 0 {
			return err
		}
		if err := fill(row); err != nil {
			return err
		}
		if !add(row) {
			return errEnough
		}
		return nil
	})
	switch {
	case errors.Is(err, errEnough):
		return nil
	case err == nil && !hasData:
		return fmt.Errorf("%s is not a whole sheet", part)
	}
	return err
}

func (b *book) readRow(s *xmlscan.Scanner, row *workbook.Row) error {
	column := -1
	for depth := s.Depth(); s.Depth() >= depth; {
		token, err := s.Token()
		if err != nil {
			return err
		}
		cell, ok := token.(xml.StartElement)
		if !ok || cell.Name.Local != "c" {
			continue
		}
		if column++; xmlscan.Attribute(cell, "r") != "" {
			column = columnOf(xmlscan.Attribute(cell, "r"))
		}
		c, err := readContent(s)
		if err == nil {
			err = b.setCell(row, column, cell, c)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// columnOf reads the letters of a reference such as AB12.
func columnOf(reference string) int {
	const letters, longest = 26, 4
	column := 0
	for i, r := range strings.ToUpper(reference) {
		if r < 'A' || r > 'Z' || i == longest {
			break
		}
		column = column*letters + int(r-'A') + 1
	}
	return column - 1
}

func (b *book) setCell(row *workbook.Row, column int, cell xml.StartElement, c content) error {
	var format *workbook.Format
	if style, _ := strconv.Atoi(xmlscan.Attribute(cell, "s")); style >= 0 && style < len(b.styles) {
		format = b.formats.Get(b.styles[style])
	}
	switch kind := xmlscan.Attribute(cell, "t"); {
	case kind == "inlineStr":
		return row.SetFormatted(column, c.text, format)
	case c.hasFormula && kind != "str" && (c.value == "" || c.value == "0" && b.awaitsCalculation):
		return row.SetUncalculated(column)
	case c.value == "":
		return nil
	case kind == "s":
		text, err := b.texts.get(c.value)
		if err != nil {
			return fmt.Errorf("row %d: %w", row.Line, err)
		}
		return row.SetFormatted(column, text, format)
	case kind == "b":
		return row.SetBool(column, c.value != "0" && c.value != "false")
	case kind != "" && kind != "n":
		return row.SetText(column, unescape(c.value))
	}
	n, err := strconv.ParseFloat(strings.TrimSpace(c.value), 64)
	const exactDigits = 15
	// Some programs write text, or more digits than a number holds, and give no type.
	if err != nil || len(c.value) > exactDigits && strings.Trim(c.value, "0123456789") == "" {
		return row.SetText(column, c.value)
	}
	return row.SetNumber(column, n, format)
}
