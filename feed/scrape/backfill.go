package scrape

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/gtin"
	"github.com/partmatch/partmatch/normalize"
)

// ErrNoBarcode is wrapped by the error for a lookup that would fail again, as where the page is gone
// or is of another part. Any other error may pass.
var ErrNoBarcode = errors.New("no barcode")

var (
	errNoURL     = errors.New("the offer has no product page")
	errOtherPart = errors.New("the page's SKU and part number differ from the offer's")
	errNotOne    = errors.New("the page gives no single usable barcode")
)

func isFinal(err error) bool {
	final := []error{errOtherPart, errNotOne, errGone, errNoProduct, errRobots, errHost}
	return slices.ContainsFunc(final, func(cause error) bool { return errors.Is(err, cause) })
}

// A Backfiller takes barcodes from a supplier's product pages. It is for one goroutine.
type Backfiller struct {
	fetcher  *fetcher
	template string
}

// NewBackfiller finds pages by a URL template with {sku}, {mpn} or {brand} in it. With no
// template it uses each row's URL, which must be on one of opts.Hosts: a feed cannot choose
// where requests go.
func NewBackfiller(template string, opts Options) (*Backfiller, error) {
	if template != "" {
		opts.URLs = []string{template}
	} else if len(opts.Hosts) == 0 {
		return nil, fmt.Errorf("%w: backfill needs a URL template, or the hosts that the feed's URLs are on", feed.ErrConfig)
	}
	f, err := newFetcher(opts)
	if err != nil {
		return nil, err
	}
	return &Backfiller{f, template}, nil
}

// Lookup fetches a row's page and returns its barcode, if the page's own SKU or part number
// agrees with the row's. Put the result in Row.Backfill.
func (b *Backfiller) Lookup(ctx context.Context, row feed.Row) (feed.Backfill, error) {
	escape := func(s string) string { return strings.ReplaceAll(url.QueryEscape(s), "+", "%20") }
	page := cmp.Or(strings.NewReplacer("{sku}", escape(row.SKU), "{mpn}", escape(row.MPN), "{brand}", escape(row.Brand)).Replace(b.template), row.URL)
	if page == "" {
		return feed.Backfill{}, fmt.Errorf("%w: %w", ErrNoBarcode, errNoURL)
	}
	code, err := b.barcodeOn(ctx, page, row)
	if isFinal(err) {
		err = fmt.Errorf("%w: %w", ErrNoBarcode, err)
	}
	if err != nil {
		return feed.Backfill{}, fmt.Errorf("%s: %w", redact(page), err)
	}
	u, _ := url.Parse(page) // it has been fetched
	u.User = nil
	return feed.Backfill{GTIN: code, URL: u.String()}, nil
}

func (b *Backfiller) barcodeOn(ctx context.Context, page string, row feed.Row) (gtin.GTIN, error) {
	doc, err := b.fetcher.page(ctx, page)
	if err != nil {
		return gtin.GTIN{}, err
	}
	records, err := extract(doc, b.fetcher.opts.Selectors, time.Now())
	if err != nil {
		return gtin.GTIN{}, err
	}
	var bySKU, byNumber []feed.Row
	for shown, err := range readerOf(records, feed.Config{}).Rows() {
		switch {
		case err != nil:
			return gtin.GTIN{}, err
		case shown.SKU == row.SKU:
			bySKU = append(bySKU, shown)
		case sameNumber(shown, row):
			byNumber = append(byNumber, shown)
		}
	}
	if bySKU == nil {
		bySKU = byNumber
	}
	if bySKU == nil {
		return gtin.GTIN{}, errOtherPart
	}
	var codes []gtin.GTIN
	for _, shown := range bySKU {
		codes = append(codes, shown.GTINs...)
	}
	codes = slices.Compact(slices.DeleteFunc(codes, func(g gtin.GTIN) bool { return !g.Identifies() }))
	if len(codes) != 1 {
		return gtin.GTIN{}, errNotOne
	}
	return codes[0], nil
}

func readerOf(records []feed.Record, cfg feed.Config) *feed.Reader {
	return feed.FromSource(func(to *feed.Sink) error {
		for i := range records {
			if !to.Add(&records[i]) {
				break
			}
		}
		return nil
	}, cfg)
}

func sameNumber(a, b feed.Row) bool {
	x, y := normalize.Explain(a.MPN), normalize.Explain(b.MPN)
	brandA, brandB := normalize.Brand(a.Brand), normalize.Brand(b.Brand)
	return !x.Key.IsZero() && x.Key == y.Key && x.Marker.Letter == y.Marker.Letter &&
		(brandA == brandB || brandA == "" || brandB == "") &&
		(a.Condition == b.Condition || a.Condition == "" || b.Condition == "")
}
