package scrape

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/PuerkitoBio/goquery"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/feed/internal/warn"
)

// giveUpAfter failures in a row, the site is down or does not want us.
const giveUpAfter = 20

type crawl struct {
	*fetcher
	to       *feed.Sink
	seen     map[string]bool
	maxPages int
	today    time.Time

	failed, inARow int
	forbidden      int // pages of a sitemap, by robots.txt
	firstFailure   error
	halt           error // why the crawl ended early
	stopped        bool  // by the reader of the rows
}

func (c *crawl) run(ctx context.Context) error {
	for _, u := range c.opts.Sitemaps {
		c.sitemap(ctx, u, 0)
	}
	for _, u := range c.opts.URLs {
		c.product(ctx, u, true)
	}
	for _, u := range c.opts.Listings {
		c.listing(ctx, u)
	}
	if c.forbidden > 0 {
		c.to.Warn(feed.Warning{Kind: warn.UnreadPages, Text: fmt.Sprintf("robots.txt forbids %d pages of the sitemap, which were not read", c.forbidden)})
	}
	switch {
	case c.stopped:
		return nil
	case c.halt != nil:
		return fmt.Errorf("%w: %w", ErrIncomplete, c.halt)
	case c.failed > 0:
		return fmt.Errorf("%w: %d of %d pages failed, first %w", ErrIncomplete, c.failed, len(c.seen), c.firstFailure)
	}
	return nil
}

// enter reports whether a page is new and the crawl may go on.
func (c *crawl) enter(ctx context.Context, u string) bool {
	if c.seen[u] || c.stopped || c.halt != nil {
		return false
	}
	if c.halt = ctx.Err(); len(c.seen) >= c.maxPages {
		c.halt = fmt.Errorf("%w: there are over %d pages", feed.ErrLimit, c.maxPages)
	}
	c.seen[u] = true
	return c.halt == nil
}

func (c *crawl) fail(u string, err error) {
	err = fmt.Errorf("%s: %w", redact(u), err)
	c.failed, c.firstFailure = c.failed+1, cmp.Or(c.firstFailure, err)
	if errors.Is(err, errRobots) || errors.Is(err, errHost) {
		return // nothing was asked of the site
	}
	if c.inARow++; c.inARow >= giveUpAfter || errors.Is(err, errComeBackLater) {
		c.halt = fmt.Errorf("gave up at %w", err)
	}
}

func readAtMost(r io.Reader, limit int64) ([]byte, error) {
	body, err := io.ReadAll(io.LimitReader(r, limit+1))
	if int64(len(body)) > limit {
		return body[:limit], fmt.Errorf("%w: the page is over %d bytes", feed.ErrLimit, limit)
	}
	return body, err
}

func (c *crawl) listing(ctx context.Context, u string) {
	for u != "" && c.enter(ctx, u) {
		doc, err := c.page(ctx, u)
		if err != nil {
			c.fail(u, err)
			return
		}
		if c.opts.ProductLinks == "" {
			c.emit(u, doc, true)
		} else if found := links(doc, c.opts.ProductLinks); len(found) == 0 {
			c.fail(u, fmt.Errorf("no link matches %q", c.opts.ProductLinks))
		} else {
			for _, link := range found {
				c.product(ctx, link, true)
			}
		}
		u = append(links(doc, cmp.Or(c.opts.NextLink, "[rel~=next]")), "")[0]
	}
}

func links(doc *goquery.Document, selector string) (found []string) {
	for _, a := range doc.Find(selector).EachIter() {
		if href, ok := a.Attr("href"); ok {
			if u, err := doc.Url.Parse(strings.TrimSpace(href)); err == nil {
				u.Fragment = ""
				found = append(found, u.String())
			}
		}
	}
	return found
}

// product reads one page. A sitemap lists other pages too, so there a product is not expected.
func (c *crawl) product(ctx context.Context, u string, expected bool) {
	if !c.enter(ctx, u) {
		return
	}
	switch doc, err := c.page(ctx, u); {
	case err == nil:
		c.emit(u, doc, expected)
	case errors.Is(err, errRobots) && !errors.Is(err, errRobotsUnread) && !expected:
		c.forbidden++
	case !errors.Is(err, errGone):
		c.fail(u, err)
	}
}

func (c *crawl) emit(u string, doc *goquery.Document, expected bool) {
	records, err := extract(doc, c.opts.Selectors, c.today)
	if err != nil && (expected || !errors.Is(err, errNoProduct)) {
		c.fail(u, err)
		return
	}
	c.inARow = 0
	for _, rec := range records {
		rec.Line = len(c.seen)
		if c.stopped = !c.to.Add(&rec); c.stopped {
			return
		}
	}
}
