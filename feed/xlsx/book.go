package xlsx

import (
	"archive/zip"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"path"
	"strconv"
	"strings"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/feed/internal/text"
	"github.com/partmatch/partmatch/feed/internal/workbook"
	"github.com/partmatch/partmatch/feed/internal/xmlscan"
)

const (
	maxSmallPart = 32 << 20 // bytes of any part but the sheets and their texts
	maxStyles    = 1 << 17  // twice what Excel allows
)

// A book is what the cells of a workbook refer to.
type book struct {
	parts   map[string]*zip.File
	room    int64
	sheets  []workbook.Sheet
	texts   texts
	formats workbook.Formats
	styles  []int                       // each one's number format
	merges  map[string]*workbook.Merges // by part
	// awaitsCalculation is set by programs that write formulas, cannot work them out, and put 0 for each result.
	awaitsCalculation bool
}

// partName resolves a target in the folder of the part that names it.
func partName(folder, target string) string {
	target = strings.ToLower(strings.ReplaceAll(target, `\`, "/"))
	if strings.HasPrefix(target, "/") {
		folder = ""
	}
	return strings.TrimPrefix(path.Join(folder, target), "/")
}

// scan calls visit with each element of a part. A visit may read its element to the end.
func (b *book) scan(name string, limit int64, visit func(*xmlscan.Scanner, xml.StartElement) error) error {
	part := b.parts[name]
	if part == nil {
		return fmt.Errorf("it has no part %s", name)
	}
	if part.UncompressedSize64 > uint64(limit) {
		return fmt.Errorf("%w: the part %s is over %d MiB", feed.ErrLimit, name, limit>>20)
	}
	content, err := part.Open()
	if err != nil {
		return err
	}
	defer content.Close()
	scanner := xmlscan.New(content, "")
	for {
		start, err := scanner.Next()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err == nil {
			err = visit(scanner, start)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
}

// A relation leads from one part to another.
type relation struct{ kind, target string }

func (b *book) relations(of string) (byID map[string]relation, err error) {
	folder, name := path.Split(of)
	byID = map[string]relation{}
	return byID, b.scan(path.Join(folder, "_rels", name+".rels"), maxSmallPart, func(_ *xmlscan.Scanner, e xml.StartElement) error {
		byID[xmlscan.Attribute(e, "Id")] = relation{path.Base(xmlscan.Attribute(e, "Type")), partName(folder, xmlscan.Attribute(e, "Target"))}
		return nil
	})
}

func (b *book) readParts() error {
	main := "xl/workbook.xml"
	roots, _ := b.relations("") // a workbook without them has the usual name, or fails below
	for _, r := range roots {
		if r.kind == "officeDocument" {
			main = r.target
		}
	}
	if strings.HasSuffix(main, ".bin") || b.parts["content.xml"] != nil {
		return fmt.Errorf("%w: this is an .xlsb or .ods workbook, which is not read; save it as .xlsx", text.ErrFormat)
	}
	relations, err := b.relations(main)
	if err != nil {
		return err
	}
	for _, r := range relations {
		switch r.kind {
		case "sharedStrings":
			err = errors.Join(err, b.readTexts(r.target))
		case "styles":
			err = errors.Join(err, b.readStyles(r.target))
		}
	}
	return errors.Join(err, b.readSheetList(main, relations))
}

func (b *book) readSheetList(main string, relations map[string]relation) error {
	return b.scan(main, maxSmallPart, func(_ *xmlscan.Scanner, e xml.StartElement) error {
		switch e.Name.Local {
		case "workbookPr":
			b.formats.Uses1904, _ = strconv.ParseBool(xmlscan.Attribute(e, "date1904"))
		case "calcPr":
			b.awaitsCalculation, _ = strconv.ParseBool(xmlscan.Attribute(e, "fullCalcOnLoad"))
		case "sheet":
			name, state, r := xmlscan.Attribute(e, "name"), xmlscan.Attribute(e, "state"), relations[xmlscan.Attribute(e, "id")]
			if r.target == "" {
				return fmt.Errorf("the sheet %q has no part", name)
			}
			if r.kind == "worksheet" {
				read := func(add func(*workbook.Row) bool) error { return b.readSheet(r.target, add) }
				b.sheets = append(b.sheets, workbook.Sheet{Name: name, Hidden: state != "" && state != "visible", Read: read})
			}
		}
		return nil
	})
}

func (b *book) readStyles(name string) error {
	b.formats.Custom, b.styles = map[int]string{}, nil
	list, elements := "", 0
	return b.scan(name, maxSmallPart, func(s *xmlscan.Scanner, e xml.StartElement) error {
		id, _ := strconv.Atoi(xmlscan.Attribute(e, "numFmtId"))
		switch {
		case s.Depth() == 2:
			list, elements = e.Name.Local, 0
		case s.Depth() > 3:
		case elements == maxStyles:
			return fmt.Errorf("%w: the workbook has over %d styles", feed.ErrLimit, maxStyles)
		case list == "numFmts":
			b.formats.Custom[id] = xmlscan.Attribute(e, "formatCode")
		case list == "cellXfs":
			b.styles = append(b.styles, id)
		}
		if s.Depth() == 3 {
			elements++
		}
		return nil
	})
}
