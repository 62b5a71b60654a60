// Package xmlfeed reads any XML that has one element for each offer, such as a Google Merchant
// RSS or Atom feed or a Yandex YML file, one offer at a time.
//
// An offer's attributes and the elements inside it are its columns. Their names leave out the
// namespace and join nested names by dots: "id", "price", "shipping.price". An element's name or
// type attribute is part of its column's name, as in "price net". An element that is repeated
// fills one cell, parted by semicolons.
package xmlfeed

import (
	"bufio"
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/feed/internal/cells"
	"github.com/partmatch/partmatch/feed/internal/text"
	"github.com/partmatch/partmatch/feed/internal/xmlscan"
)

// Options say where in a document the offers are.
type Options struct {
	// Record is the element that holds one offer: its name, or the end of its path, such as
	// "offers/offer". By default, offers are the elements that seem so in the first 4 MiB, and all that are like them.
	Record string
}

const headSize = 4 << 20

// NewReader reads a document. One offer may be 16 MiB long.
func NewReader(r io.Reader, cfg feed.Config, opts Options) *feed.Reader {
	return feed.FromSource(func(to *feed.Sink) error {
		holdsOffer := endsIn(opts.Record)
		if opts.Record == "" {
			var head bytes.Buffer
			found, err := findOffers(io.TeeReader(r, &head), cfg)
			if err != nil {
				return err
			}
			holdsOffer, r = found.holdsOffer, io.MultiReader(&head, r)
		}
		s := xmlscan.New(bufio.NewReader(r), cfg.Encoding)
		if err := read(s, holdsOffer, to); errors.Is(err, errNoOffers) {
			return fmt.Errorf("%w: no element is called %q; name the one that holds an offer in the record setting", feed.ErrConfig, opts.Record)
		} else if err != nil {
			return fmt.Errorf("line %d: not whole XML: %w", s.Line(), err)
		}
		return nil
	}, cfg)
}

func endsIn(record string) func(path string) bool {
	record = "/" + strings.Trim(record, "/")
	return func(path string) bool { return strings.HasSuffix("/"+path, record) }
}

var errNoOffers = errors.New("no offers")

func read(s *xmlscan.Scanner, holdsOffer func(path string) bool, to *feed.Sink) error {
	t := table{index: map[string]int{}, Record: feed.Record{Names: []string{}}}
	var path []string
	for {
		start, err := s.Next()
		if errors.Is(err, io.EOF) && t.Line == 0 {
			return errNoOffers
		} else if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		path = append(path[:s.Depth()-1], start.Name.Local)
		if !holdsOffer(strings.Join(path, "/")) {
			if err := t.noteCurrency(s, start); err != nil {
				return err
			}
			continue
		}
		clear(t.Cells)
		t.Line, t.Group = s.Line(), path[max(len(path)-2, 0)]
		if err := t.readElement(s, start, ""); err != nil {
			return err
		}
		if !to.Add(&t.Record) {
			return nil
		}
	}
}

// noteCurrency heeds an element or an attribute, above the offers, that gives their currency.
func (t *table) noteCurrency(s *xmlscan.Scanner, start xml.StartElement) error {
	note := func(name, value string) {
		if value = strings.TrimSpace(value); text.NamesCurrency(name) && cells.IsCurrency(value) {
			t.Currency = value
		}
	}
	for _, a := range start.Attr {
		note(a.Name.Local, a.Value)
	}
	if !text.NamesCurrency(start.Name.Local) || xmlscan.Attribute(start, "rate") != "" { // one of a list of exchange rates
		return nil
	}
	var value string
	err := xmlscan.Decode(s, start, &value)
	note(start.Name.Local, value)
	return err
}

// A table gains a column for each new name.
type table struct {
	feed.Record
	index map[string]int
}

// readElement reads the rest of an open element, whose own text goes into the named column.
func (t *table) readElement(s *xmlscan.Scanner, start xml.StartElement, name string) error {
	if kind := xmlscan.Attribute(start, "type"); start.Name.Local == "condition" && kind != "" { // as YML has it
		if err := t.set("condition", kind); err != nil {
			return err
		}
		name = "details"
	}
	for _, a := range start.Attr {
		if isValue(a) && (name == "" || !isQualifier(a)) {
			if err := t.set(join(name, a.Name.Local), a.Value); err != nil {
				return err
			}
		}
	}
	var inside []byte
	isLeaf := true
	for depth := s.Depth(); s.Depth() >= depth; {
		token, err := s.Token()
		switch token := token.(type) {
		case xml.StartElement:
			isLeaf = false
			err = t.readElement(s, token, join(name, columnName(token)))
		case xml.CharData:
			inside = append(inside, token...)
		}
		if err != nil {
			return err
		}
	}
	if inside = bytes.TrimSpace(inside); len(inside) == 0 && (!isLeaf || len(start.Attr) > 0 || name == "") {
		return nil
	}
	if name == "" {
		name = start.Name.Local
	}
	return t.set(name, string(inside))
}

func join(outer, inner string) string { return strings.TrimPrefix(outer+"."+inner, ".") }

func isValue(a xml.Attr) bool { return a.Name.Space != "xmlns" && a.Name.Local != "xmlns" }

// isQualifier is true of an attribute that tells elements of one name apart.
func isQualifier(a xml.Attr) bool {
	return slices.Contains([]string{"name", "type", "warehouse"}, strings.ToLower(a.Name.Local))
}

func columnName(e xml.StartElement) string {
	name := e.Name.Local
	for _, a := range e.Attr {
		// Atom's types say how text is marked up.
		if isQualifier(a) && !slices.Contains([]string{"text", "html", "xhtml", "text/html"}, a.Value) {
			name += " " + a.Value
		}
	}
	return name
}

func (t *table) set(name, value string) error {
	const maxColumns, longestName, longestList = 4096, 1 << 10, 64 << 10
	i, known := t.index[name]
	switch {
	case known:
	case strings.HasPrefix(name, "param ") && len(t.Names) >= maxColumns/8:
		return nil // a large shop has thousands of properties, and none that a feed needs comes so late
	case len(t.Names) == maxColumns || len(name) > longestName:
		return fmt.Errorf("%w: the offers have over %d different elements, or one with a name over 1 KiB", feed.ErrLimit, maxColumns)
	default:
		i = len(t.Names)
		t.index[name] = i
		t.Names, t.Cells = append(t.Names, name), append(t.Cells, "")
	}
	switch old := t.Cells[i]; {
	case old == "":
		t.Cells[i] = value
	case value != "" && value != old && len(old) < longestList:
		t.Cells[i] = old + "; " + value
	}
	return nil
}
