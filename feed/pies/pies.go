// Package pies reads Auto Care PIES XML (6.5 to 8.0) as a feed, one item at a time.
//
// A row's SKU is its brand's id and its part number, which every version gives. Its barcodes are
// the item's own and its cases'. Its stock is unknown unless the item is discontinued or
// unavailable: PIES has no quantity. Items and segments marked as deleted are left out.
// A price that does not hold at Config.Date is used only where the item has no other, and has a caveat.
// A file of the submission type UPDATE is an update: see feed.Reader.Update. One of the type TEST is refused.
package pies

import (
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/feed/internal/xmlscan"
)

// Options choose among an item's prices.
type Options struct {
	// CostTypes are the price types that may be your cost, the preferred first. The default is
	// QOT, CWD, WD1, WDP, WLS, DLR, JBR and USR, the end user's price, last.
	CostTypes []string
}

// NewReader reads a PIES document. One item may be 16 MiB long, and have 50,000 elements.
func NewReader(in io.Reader, cfg feed.Config, opts Options) *feed.Reader {
	if len(opts.CostTypes) == 0 {
		opts.CostTypes = []string{"QOT", "CWD", "WD1", "WDP", "WLS", "DLR", "JBR", "USR"}
	}
	cfg.DecimalMark = '.'
	return feed.FromSource(func(to *feed.Sink) error {
		r := &reader{Options: opts, Scanner: xmlscan.New(in, cfg.Encoding), to: to, currency: cfg.Currency, sheets: map[string]priceSheet{}}
		r.today = cmp.Or(cfg.Date, time.Now())
		if err := r.read(); err != nil {
			return fmt.Errorf("line %d: %w", r.Line(), err)
		}
		return nil
	}, cfg)
}

type reader struct {
	Options
	*xmlscan.Scanner
	to       *feed.Sink
	currency string
	sheets   map[string]priceSheet // by number
	today    time.Time
	// blanketDate is when the prices begin that do not say.
	blanketDate string

	items, itemsInTrailer int
	stopped               bool
}

func (r *reader) read() error {
	root, err := r.Next()
	if err == nil && root.Name.Local != "PIES" {
		return fmt.Errorf("not PIES XML: the root element is %s", root.Name.Local)
	}
	for err == nil && !r.stopped {
		var start xml.StartElement
		if start, err = r.Next(); err == nil {
			err = r.readElement(start)
		} else if errors.Is(err, io.EOF) && r.itemsInTrailer > r.items {
			return fmt.Errorf("the trailer counts %d items, and the file has %d", r.itemsInTrailer, r.items)
		} else if errors.Is(err, io.EOF) {
			return nil
		}
	}
	if err != nil && !errors.Is(err, errTest) {
		return fmt.Errorf("not whole PIES XML: %w", err)
	}
	return err
}

func (r *reader) readElement(start xml.StartElement) (err error) {
	const maxSheets = 10_000
	switch start.Name.Local {
	case "Header":
		return r.readHeader(start)
	case "PriceSheet":
		var sheet priceSheet
		err = xmlscan.Decode(r.Scanner, start, &sheet)
		if r.sheets[sheet.PriceSheetNumber] = sheet; len(r.sheets) > maxSheets {
			return fmt.Errorf("%w: there are over %d price sheets", feed.ErrLimit, maxSheets)
		}
	case "Trailer":
		var trailer struct{ ItemCount int }
		err = xmlscan.Decode(r.Scanner, start, &trailer)
		r.itemsInTrailer = trailer.ItemCount
	case "Item":
		r.items++
		var it item
		line := r.Line()
		if err = xmlscan.Decode(r.Scanner, start, &it); err != nil {
			return err
		}
		if sku, former := it.skus(); it.isDeleted() {
			r.to.Delete(sku)
			r.to.Delete(former)
		} else {
			rec := r.record(&it, line)
			r.stopped = !r.to.Add(&rec)
		}
	}
	return err
}

// errTest refuses a file that its sender marked as a trial, whose items and prices need not be real.
var errTest = errors.New("the submission type is TEST, so it is not for use; ask the supplier for a FULL file")

func (r *reader) readHeader(start xml.StartElement) error {
	var header struct{ CurrencyCode, SubmissionType, BlanketEffectiveDate string }
	err := xmlscan.Decode(r.Scanner, start, &header)
	r.currency, r.blanketDate = cmp.Or(strings.TrimSpace(header.CurrencyCode), r.currency), header.BlanketEffectiveDate
	switch strings.ToUpper(strings.TrimSpace(header.SubmissionType)) {
	case "UPDATE":
		r.to.MarkUpdate()
	case "TEST":
		return errTest
	}
	return err
}
