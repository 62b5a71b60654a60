package feed

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/partmatch/partmatch/feed/internal/archive"
)

// A foreignError says what a file is instead of a table of text.
type foreignError struct {
	kind error
	text string
}

func (e foreignError) Error() string   { return ErrHeader.Error() + ": " + e.text }
func (e foreignError) Unwrap() []error { return []error{e.kind, ErrHeader} }

var (
	webPage    = regexp.MustCompile(`(?is)^\s*(<\?xml[^>]*>\s*|<!--.*?-->\s*)*<(!doctype\s+html|html|head|body|script|meta|title|table|div|form|h1|p|br)[\s>/]`)
	pageInside = regexp.MustCompile(`(?i)^[^\n,;|\t]*\s*<(!doctype\s+html|html|script)[\s>]`) // after a server's warning
	xmlStart   = regexp.MustCompile(`^\s*<(\?xml|!DOCTYPE|!--|[\w:.-]+(\s[^<>]*)?>\s*<)`)
	x12        = regexp.MustCompile(`^\s*ISA[^\w\s,;]\d\d[^\w\s]`)
	edifact    = regexp.MustCompile(`^\s*(UNA:\+|UNB\+UNO)`)
	// Version 4 has a date in its first line, and version 5 its number.
	datanorm = regexp.MustCompile(`^(V \d{6}|V;0[45]0?;)`)
)

// checkIsText names the formats that a text reader would make nonsense of.
func checkIsText(head string) error {
	const enough = 4 << 10
	head = head[:min(len(head), enough)]
	foreign := func(what string) error { return foreignError{ErrFormat, "this is " + what} }
	switch {
	case strings.HasPrefix(head, archive.ZipMagic) && (strings.Contains(head, "xl/") || strings.Contains(head, "[Content_Types]")):
		return foreign("an .xlsx workbook, not text; package feed/source or feed/xlsx reads it")
	case strings.HasPrefix(head, archive.CompoundMagic):
		return foreign("an .xls workbook, not text; package feed/source or feed/xls reads it")
	case strings.HasPrefix(head, archive.ZipMagic), strings.HasPrefix(head, archive.GzipMagic):
		return foreign("an archive, not text; package feed/source unpacks it")
	case strings.HasPrefix(head, "%PDF-"):
		return foreign("a PDF document; ask the supplier for a spreadsheet or a CSV file")
	case strings.Count(head[:min(len(head), 16)], "\x00") >= 4:
		return fmt.Errorf("line 1: %w: it looks like utf-16le or utf-16be", ErrEncoding)
	case webPage.MatchString(head), pageInside.MatchString(head):
		return foreignError{ErrWebPage, "this is a web page, not a feed (HTML); check the address and the login, or save its table as CSV"}
	case xmlStart.MatchString(head):
		return foreign("XML, not a table of text; package feed/source reads it")
	case x12.MatchString(head):
		return foreign("an X12 EDI document, which is not read; have your EDI software export it as CSV")
	case edifact.MatchString(head):
		return foreign("an EDIFACT message, which is not read; have your EDI software export it as CSV")
	case datanorm.MatchString(head):
		return foreign("a Datanorm file, which is not read; ask the supplier for BMEcat or CSV")
	}
	return nil
}
