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
	"github.com/partmatch/partmatch/feed/internal/xmlscan"
)

// Options say where in a document the offers are.
type Options struct {
	// Record is the element that holds one offer: its name, or the end of its path, such as
	// "offers/offer". By default it is what [FindRecord] finds in the first 4 MiB.
	Record string
}

const headSize = 4 << 20

// NewReader reads a document. One offer may be 16 MiB long.
func NewReader(r io.Reader, cfg feed.Config, opts Options) *feed.Reader {
	return feed.FromSource(func(to *feed.Sink) error {
		if opts.Record == "" {
			var head bytes.Buffer
			record, err := FindRecord(io.TeeReader(r, &head), cfg)
			if err != nil {
				return err
			}
			opts.Record, r = record, io.MultiReader(&head, r)
		}
		s := xmlscan.New(bufio.NewReader(r), cfg.Encoding)
		if err := read(s, "/"+strings.Trim(opts.Record, "/"), to); errors.Is(err, feed.ErrConfig) {
			return err
		} else if err != nil {
			return fmt.Errorf("line %d: not whole XML: %w", s.Line(), err)
		}
		return nil
	}, cfg)
}

func read(s *xmlscan.Scanner, record string, to *feed.Sink) error {
	t := table{index: map[string]int{}, Record: feed.Record{Names: []string{}}}
	var path []string
	for {
		start, err := s.Next()
		if errors.Is(err, io.EOF) && t.Line == 0 {
			return fmt.Errorf("%w: no element is called %q; name the one that holds an offer in the record setting", feed.ErrConfig, record[1:])
		} else if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		path = append(path[:s.Depth()-1], start.Name.Local)
		if !strings.HasSuffix("/"+strings.Join(path, "/"), record) {
			continue
		}
		clear(t.Cells)
		t.Line = s.Line()
		if err := t.readElement(s, start, ""); err != nil {
			return err
		}
		if !to.Add(&t.Record) {
			return nil
		}
	}
}

// A table gains a column for each new name.
type table struct {
	feed.Record
	index map[string]int
}

// readElement reads the rest of an open element, whose own text goes into the named column.
func (t *table) readElement(s *xmlscan.Scanner, start xml.StartElement, name string) error {
	for _, a := range start.Attr {
		if isValue(a) && (name == "" || !isQualifier(a)) {
			if err := t.set(join(name, a.Name.Local), a.Value); err != nil {
				return err
			}
		}
	}
	var text []byte
	isLeaf := true
	for depth := s.Depth(); s.Depth() >= depth; {
		token, err := s.Token()
		switch token := token.(type) {
		case xml.StartElement:
			isLeaf = false
			err = t.readElement(s, token, join(name, columnName(token)))
		case xml.CharData:
			text = append(text, token...)
		}
		if err != nil {
			return err
		}
	}
	if text = bytes.TrimSpace(text); len(text) == 0 && (!isLeaf || len(start.Attr) > 0 || name == "") {
		return nil
	}
	if name == "" {
		name = start.Name.Local
	}
	return t.set(name, string(text))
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

func (t *table) set(name, text string) error {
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
		t.Cells[i] = text
	case text != "" && text != old && len(old) < longestList:
		t.Cells[i] = old + "; " + text
	}
	return nil
}
