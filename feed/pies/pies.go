// Package pies reads Auto Care PIES XML (6.5 to 8.0) as a feed, one item at a time.
//
// A row's SKU is the brand and part number, its barcodes are the item's and its packages',
// and its stock is unknown unless the item is discontinued or unavailable: PIES has no quantity.
// Items marked as deleted are left out. Interchange and superseding numbers are never read.
package pies

import (
	"bufio"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/partmatch/partmatch/feed"
)

const maxItem, maxDepth = 16 << 20, 64

// Options choose among an item's prices.
type Options struct {
	// CostTypes are the price types that may be your cost, the preferred first. The default is
	// QOT, USR, CWD, WD1, WDP, DLR, JBR.
	CostTypes []string
}

// NewReader reads a PIES document. One item may be 16 MiB long.
func NewReader(r io.Reader, cfg feed.Config, opts Options) *feed.Reader {
	if len(opts.CostTypes) == 0 {
		opts.CostTypes = []string{"QOT", "USR", "CWD", "WD1", "WDP", "DLR", "JBR"}
	}
	cfg.DecimalMark = '.'
	return feed.FromRecords(func(yield func(feed.Record, error) bool) {
		in := &boundedInput{r: transform.NewReader(r, unicode.BOMOverride(transform.Nop))}
		text := xml.NewDecoder(bufio.NewReaderSize(in, 64<<10))
		text.CharsetReader = decode
		if err := read(text, in, opts, yield); err != nil {
			line, _ := text.InputPos()
			yield(feed.Record{}, fmt.Errorf("line %d: %w", line, err))
		}
	}, cfg)
}

func decode(name string, r io.Reader) (io.Reader, error) {
	if strings.HasPrefix(strings.ToLower(name), "utf-16") { // its byte-order mark has done the work
		return r, nil
	}
	enc, err := htmlindex.Get(name)
	if err != nil {
		return nil, err
	}
	return enc.NewDecoder().Reader(r), nil
}

func read(text *xml.Decoder, in *boundedInput, opts Options, yield func(feed.Record, error) bool) error {
	tokens := &boundedTokens{text: text}
	dec := xml.NewTokenDecoder(tokens)
	var header struct{ CurrencyCode string }
	var trailer struct{ ItemCount int }
	items, rooted := 0, false
	for {
		in.used = 0
		token, err := dec.Token()
		if errors.Is(err, io.EOF) && rooted {
			if trailer.ItemCount > items {
				return fmt.Errorf("the trailer counts %d items, and the file has %d", trailer.ItemCount, items)
			}
			return nil
		} else if err != nil {
			return fmt.Errorf("not whole PIES XML: %w", err)
		}
		start, ok := token.(xml.StartElement)
		switch name := start.Name.Local; {
		case !ok:
		case tokens.depth == 1:
			if rooted = name == "PIES"; !rooted {
				return fmt.Errorf("not PIES XML: the root element is %s", name)
			}
		case name == "Header":
			err = dec.DecodeElement(&header, &start)
		case name == "Trailer":
			err = dec.DecodeElement(&trailer, &start)
		case name == "Item":
			items++
			var it item
			line, _ := text.InputPos()
			if err = dec.DecodeElement(&it, &start); err == nil && it.MaintenanceType != "D" {
				if !yield(feed.Record{Line: line, Names: columns, Cells: it.cells(header.CurrencyCode, opts)}, nil) {
					return nil
				}
			}
		}
		if err != nil {
			return fmt.Errorf("not whole PIES XML: %w", err)
		}
	}
}

// boundedInput stops an element that would fill memory.
type boundedInput struct {
	r    io.Reader
	used int
}

func (b *boundedInput) Read(p []byte) (int, error) {
	if b.used > maxItem {
		return 0, fmt.Errorf("%w: an item is over 16 MiB long", feed.ErrLimit)
	}
	n, err := b.r.Read(p)
	b.used += n
	return n, err
}

type boundedTokens struct {
	text  *xml.Decoder
	depth int
}

func (b *boundedTokens) Token() (xml.Token, error) {
	token, err := b.text.Token()
	switch token.(type) {
	case xml.StartElement:
		if b.depth++; b.depth > maxDepth {
			return nil, fmt.Errorf("%w: XML is nested over %d deep", feed.ErrLimit, maxDepth)
		}
	case xml.EndElement:
		b.depth--
	}
	return token, err
}
