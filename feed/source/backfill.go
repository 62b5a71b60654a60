package source

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/feed/scrape"
)

// A BackfillTally counts the pages that [BackfillSite.Fetch] tried.
type BackfillTally struct{ Found, Without, Failed int }

// Fetch looks up each row that needs a barcode, and gives report the result.
// It gives up on a site that fails ten times running.
func (site BackfillSite) Fetch(ctx context.Context, rows iter.Seq2[feed.Row, error], report func(*feed.Row, feed.Backfill, error)) (BackfillTally, error) {
	var tally BackfillTally
	pages, err := scrape.NewBackfiller(site.URL, site.options())
	if err != nil {
		return tally, err
	}
	running := 0
	for row, err := range rows {
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return tally, err
		}
		if !row.NeedsBarcode() {
			continue
		}
		found, err := pages.Lookup(ctx, row)
		switch {
		case err == nil:
			tally.Found, running = tally.Found+1, 0
		case IsFinal(err):
			tally.Without, running = tally.Without+1, 0
		default:
			tally.Failed, running = tally.Failed+1, running+1
		}
		report(&row, found, err)
		if running == 10 {
			return tally, fmt.Errorf("ten pages in a row failed: %w", err)
		}
	}
	return tally, nil
}

// IsFinal reports whether a failed lookup would fail again.
func IsFinal(err error) bool {
	final := []error{scrape.ErrNoURL, scrape.ErrOtherPart, scrape.ErrNoBarcode, scrape.ErrGone, scrape.ErrNoProduct, scrape.ErrRobots, scrape.ErrHost}
	return slices.ContainsFunc(final, func(cause error) bool { return errors.Is(err, cause) })
}
