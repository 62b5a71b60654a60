// Package xmlscan reads XML within the limits, an element at a time.
package xmlscan

import (
	"bufio"
	"encoding/xml"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/partmatch/partmatch/feed/internal/limits"
	"github.com/partmatch/partmatch/feed/internal/text"
)

// An item is whatever is read between two calls of Reset. These bound it, and so the memory in use.
const (
	maxItemBytes    = 16 << 20
	maxItemElements = 50_000
)

// A Scanner is an xml.TokenReader that keeps to the limits.
type Scanner struct {
	text     *xml.Decoder
	input    *boundedInput
	depth    int
	elements int
}

// New reads text in the encoding of its byte-order mark, else the given one, else the one that it declares.
func New(r io.Reader, encoding string) *Scanner {
	fallback := transform.Transformer(transform.Nop)
	if enc, err := text.Charset(encoding); err == nil && enc != unicode.UTF8 {
		fallback = enc.NewDecoder()
	}
	raw := bufio.NewReaderSize(r, 64<<10)
	start, _ := raw.Peek(1) // an error comes again with the first token
	isDecoded := encoding != "" || len(start) == 1 && start[0] >= 0xef
	s := &Scanner{input: &boundedInput{r: transform.NewReader(raw, unicode.BOMOverride(fallback))}}
	s.text = xml.NewDecoder(bufio.NewReaderSize(s.input, 64<<10))
	s.text.Entity = xml.HTMLEntity // shops write &nbsp; and declare nothing
	s.text.CharsetReader = func(name string, r io.Reader) (io.Reader, error) {
		// Text in which "utf-16" could be read is not in that encoding any more.
		if isDecoded || strings.HasPrefix(strings.ToLower(name), "utf-16") {
			return r, nil
		}
		enc, err := text.Charset(name)
		if err != nil {
			return nil, err
		}
		return enc.NewDecoder().Reader(r), nil
	}
	return s
}

// Reset starts a new item.
func (s *Scanner) Reset() { s.input.used, s.elements = 0, 0 }

// Depth is the number of open elements.
func (s *Scanner) Depth() int { return s.depth }

// Line is where the scanner stands.
func (s *Scanner) Line() int {
	line, _ := s.text.InputPos()
	return line
}

// Token returns the next token, which holds until the next call.
func (s *Scanner) Token() (xml.Token, error) {
	token, err := s.text.Token()
	switch token.(type) {
	case xml.StartElement:
		s.depth++
		s.elements++
		if s.depth > limits.Depth {
			return nil, fmt.Errorf("%w: XML is nested over %d deep", limits.Err, limits.Depth)
		}
		if s.elements > maxItemElements {
			return nil, fmt.Errorf("%w: an item has over %d elements", limits.Err, maxItemElements)
		}
	case xml.EndElement:
		s.depth--
	}
	if err != nil && strings.Contains(err.Error(), "invalid UTF-8") {
		err = fmt.Errorf("%w (declare the file's own in the encoding setting, such as latin1)", err)
	}
	return token, err
}

// Next returns the next element that opens, or io.EOF at the end of a whole document. It starts a new item.
func (s *Scanner) Next() (xml.StartElement, error) {
	for {
		s.Reset()
		token, err := s.Token()
		if start, ok := token.(xml.StartElement); ok || err != nil {
			return start, err
		}
	}
}

// Decode reads the rest of the element that Next returned into a struct.
func Decode[T any](s *Scanner, start xml.StartElement, into *T) error {
	return xml.NewTokenDecoder(&resumed{start, s}).Decode(into)
}

// resumed gives a decoder the opening tag that has been read already.
type resumed struct {
	start xml.Token
	rest  *Scanner
}

func (r *resumed) Token() (xml.Token, error) {
	if start := r.start; start != nil {
		r.start = nil
		return start, nil
	}
	return r.rest.Token()
}

// Attribute returns the value of an attribute, in whatever namespace.
func Attribute(start xml.StartElement, name string) string {
	for _, a := range start.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

type boundedInput struct {
	r    io.Reader
	used int
}

func (b *boundedInput) Read(p []byte) (int, error) {
	if b.used > maxItemBytes {
		return 0, fmt.Errorf("%w: an item is over 16 MiB long", limits.Err)
	}
	n, err := b.r.Read(p)
	b.used += n
	return n, err
}
