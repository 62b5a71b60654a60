// Package text turns a file's bytes into records: it unpacks, tells the format, decodes, and cuts
// lines, delimited text and JSON into cells. It knows nothing of what a cell means.
package text

import (
	"errors"
	"io"
)

// Errors that end a file. Package feed gives them out under the same names.
var (
	ErrConfig  = errors.New("bad feed setting")
	ErrHeader  = errors.New("no header row found")
	ErrFormat  = errors.New("another format")
	ErrWebPage = errors.New("a web page, not a feed")
)

// Causes of a record that cannot be read.
var (
	ErrQuote    = errors.New("a quote is left open or has text after it")
	ErrEncoding = errors.New("the text is not in the expected encoding (declare the file's own in the encoding setting, such as latin1)")
	ErrJSON     = errors.New("not one JSON object")
)

// A Dialect is what the settings say of a text file. The zero value leaves all to be found.
type Dialect struct {
	// Kind is Table or JSON, to override what the first bytes say.
	Kind      Kind
	Encoding  string
	Delimiter rune
	Widths    []int
	NoHeader  bool
}

// A Judge counts the fields that some cells would name, were they a header.
// The delimiter, and the place of a JSON document's offers, are those that give the best header.
type Judge func(cells []string) int

// An Emit takes a record, which is then reused. Reading ends when it returns false.
type Emit func(*Record) bool

// Read unpacks a file of text and emits its records. A file of another kind is an error that names the kind.
func Read(r io.Reader, d Dialect, judge Judge, emit Emit) error {
	content, err := Unpack(r, "", d.Encoding)
	if err != nil {
		return err
	}
	defer content.Close()
	if content.NotText != nil {
		return content.NotText
	}
	switch {
	case d.Kind == JSON, d.Kind == "" && content.Kind == JSON:
		return readJSON(content, d.Encoding, judge, emit)
	case len(d.Widths) > 0:
		return readFixedWidth(content, d, emit)
	}
	return readDelimited(content, d, judge, emit)
}
