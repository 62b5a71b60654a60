// Package scrape reads a supplier's product pages as a feed, and backfills barcodes from them.
//
// It reads schema.org products, in JSON-LD, microdata or RDFa, and Open Graph tags, or else configured
// CSS selectors. An offer with no SKU is named by its brand and number, product id, barcode or URL.
// It identifies itself, obeys robots.txt and Retry-After, fetches one page at a time, and stays
// on the configured hosts. It makes no attempt to get around a block.
package scrape

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/partmatch/partmatch/feed"
)

// ErrIncomplete ends a crawl in which pages failed: rows missing from it are not delisted.
var ErrIncomplete = errors.New("the crawl is incomplete")

var (
	errRobots    = errors.New("robots.txt forbids it")
	errHost      = errors.New("not on a configured host")
	errGone      = errors.New("the page does not exist")
	errNoProduct = errors.New("the page describes no product")
)

// Options say where a supplier's pages are and how to fetch them.
type Options struct {
	// Sitemaps, URLs and Listings are the starting points; use any of them.
	Sitemaps []string
	URLs     []string
	Listings []string
	// Contains keeps only the sitemap entries whose URL has this text, such as "/products/".
	Contains string
	// ProductLinks selects a listing's links to product pages. Without it, the products are
	// read from the listing itself.
	ProductLinks string
	// NextLink selects a listing's link to its next page. The default is "[rel~=next]".
	NextLink string
	// Selectors replace schema.org data. Each is a CSS selector, whose text is read, or one
	// followed by "@attribute". They describe one product to a page.
	Selectors map[feed.Field]string

	// Hosts may be fetched from, beside those of the starting points. Each is a name, with
	// ":port" if the URLs have one.
	Hosts []string
	// UserAgent should say who you are. Its first word is looked up in robots.txt.
	UserAgent string
	// Client makes the requests; its CheckRedirect is not used. The default gives up after 30 s.
	Client *http.Client
	// Delay is the least time between requests. The default is one second, and a longer
	// Crawl-delay in robots.txt wins.
	Delay time.Duration
	// MaxPageBytes limits a product or listing page. The default is 5 MiB.
	MaxPageBytes int64
	// MaxPages limits the pages in a crawl. The default is 1,000,000.
	MaxPages int
}

// NewReader crawls as its rows are read. A row's Line is its page's place in the crawl.
// If pages failed, the rows of the others come first, and then [ErrIncomplete].
// A product page that answers 404 or 410 is no failure: that product is gone.
func NewReader(ctx context.Context, cfg feed.Config, opts Options) *feed.Reader {
	return feed.FromSource(func(to *feed.Sink) error {
		f, err := newFetcher(opts)
		if err != nil {
			return err
		}
		if len(opts.Sitemaps)+len(opts.URLs)+len(opts.Listings) == 0 {
			return fmt.Errorf("%w: give a sitemap, URLs or a listing to start from", feed.ErrConfig)
		}
		c := crawl{fetcher: f, to: to, seen: map[string]bool{}, maxPages: cmp.Or(opts.MaxPages, 1_000_000), today: cmp.Or(cfg.Date, time.Now())}
		return c.run(ctx)
	}, cfg)
}
