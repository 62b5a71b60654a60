package source

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/feed/scrape"
)

// A BackfillTally counts the pages that [BackfillSite.Fetch] tried.
type BackfillTally struct{ Found, Without, Failed int }

// Fetch looks up each row that needs a barcode, and gives report the result.
// An error that wraps [scrape.ErrNoBarcode] is not worth another try. It gives up on a site that fails ten times running.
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
		case errors.Is(err, scrape.ErrNoBarcode):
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
