package text

import (
	"bytes"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/partmatch/partmatch/feed/internal/formatname"
)

// A Kind is a format, as the format setting names it.
type Kind string

// The kinds. A file that no reader takes is a Table whose Content says why it is not.
const (
	Table  Kind = formatname.Delimited
	JSON   Kind = formatname.JSONLines
	XML    Kind = formatname.XML
	PIES   Kind = formatname.PIES
	BMEcat Kind = formatname.BMEcat
	XLSX   Kind = formatname.XLSX
	XLS    Kind = formatname.XLS
)

// The first bytes of binary formats.
const (
	gzipMagic = "\x1f\x8b"
	zipMagic  = "PK\x03\x04"
	// CompoundMagic starts a workbook of Excel 97, and any with a password.
	CompoundMagic = "\xd0\xcf\x11\xe0"
)

var (
	webPage = regexp.MustCompile(`(?is)^\s*(<\?xml[^>]*>\s*|<!--.*?-->\s*)*` +
		`<(!doctype\s+html|html|head|body|script|meta|title|table|div|form|h1|p|br)[\s>/]`)
	// A server may print a warning before its page.
	pageInside = regexp.MustCompile(`(?i)^[^\n,;|\t]*\s*<(!doctype\s+html|html|script)[\s>]`)
	xmlRoot    = regexp.MustCompile(`(?s)^\s*(?:<\?.*?\?>\s*|<!--.*?-->\s*|<!DOCTYPE[^>\[]*(?:\[.*?\]\s*)?>\s*)*` +
		`<(?:[\w.-]+:)?([^\s<>/:!?,;"]+)(?:\s[^<>]*)?/?>\s*(?:<|$)`)
	xmlProlog = regexp.MustCompile(`^\s*<(\?xml|!DOCTYPE|!--)`)
	jsonStart = regexp.MustCompile(`^\s*(\[\s*(\{|\]\s*$)|\{\s*")`)
	x12       = regexp.MustCompile(`^\s*ISA[^\w\s,;]\d\d[^\w\s]`)
	edifact   = regexp.MustCompile(`^\s*(UNA:\+|UNB\+UNO)`)
	// Version 4 has a date in its first line, and version 5 its number.
	datanorm = regexp.MustCompile(`^(V \d{6}|V;0[45]0?;)`)
	// Before version 5, a workbook was a bare run of records. The first gives the version and its own length.
	earlyExcel = regexp.MustCompile(`^\x09[\x00\x02\x04\x08][\x04\x06\x08\x10]\x00`)
)

// A foreignError says what a file is instead of a table of text.
type foreignError struct {
	kind error
	text string
}

func (e foreignError) Error() string   { return ErrHeader.Error() + ": " + e.text }
func (e foreignError) Unwrap() []error { return []error{e.kind, ErrHeader} }

func foreign(what string) error { return foreignError{ErrFormat, "this is " + what} }

// sniff tells a file's kind from its first bytes, and from its name only where those leave it open.
// notText says why the readers of this package would make nonsense of it.
func sniff(head []byte, name, encoding string) (kind Kind, notText error) {
	switch {
	case bytes.HasPrefix(head, []byte(CompoundMagic)):
		return XLS, foreign("an .xls workbook, not text; package feed/source or feed/xls reads it")
	case earlyExcel.Match(head):
		return Table, foreign("a workbook older than Excel 97, which is not read; save it as .xlsx")
	case bytes.HasPrefix(head, []byte("%PDF-")):
		return Table, foreign("a PDF document; ask the supplier for a spreadsheet or a CSV file")
	}
	dec, err := Decoder(encoding)
	if err != nil {
		return Table, err
	}
	head, _, _ = transform.Bytes(unicode.BOMOverride(dec), head) // the head may end inside a character
	return sniffText(string(head), strings.ToLower(filepath.Ext(name)))
}

func sniffText(head, extension string) (kind Kind, notText error) {
	const start, fewestNULs = 16, 4
	root := xmlRoot.FindStringSubmatch(head)
	switch {
	case strings.Count(head[:min(len(head), start)], "\x00") >= fewestNULs:
		return Table, fmt.Errorf("line 1: %w: it looks like utf-16le or utf-16be", ErrEncoding)
	case jsonStart.MatchString(head):
		return JSON, nil
	case webPage.MatchString(head), pageInside.MatchString(head):
		return Table, foreignError{ErrWebPage, "this is a web page, not a feed (HTML); check the address and the login, or save its table as CSV"}
	case root != nil:
		return kindOfXML(root[1])
	case xmlProlog.MatchString(head), extension == ".xml" && strings.HasPrefix(strings.TrimSpace(head), "<"):
		return kindOfXML("")
	case x12.MatchString(head):
		return Table, foreign("an X12 EDI document, which is not read; have your EDI software export it as CSV")
	case edifact.MatchString(head):
		return Table, foreign("an EDIFACT message, which is not read; have your EDI software export it as CSV")
	case datanorm.MatchString(head):
		return Table, foreign("a Datanorm file, which is not read; ask the supplier for BMEcat or CSV")
	case strings.Contains(head, "{") && slices.Contains([]string{".json", ".jsonl", ".ndjson"}, extension):
		return JSON, nil
	}
	return Table, nil
}

func kindOfXML(root string) (kind Kind, notText error) {
	notText = foreign("XML, not a table of text; package feed/source reads it")
	switch root {
	case "PIES":
		return PIES, notText
	case "BMECAT":
		return BMEcat, notText
	case "Workbook":
		return Table, foreign("an Excel 2003 XML spreadsheet, which is not read; save it as .xlsx")
	}
	return XML, notText
}
