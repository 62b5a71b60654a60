package fetch

import (
	"context"
	"errors"

	"github.com/partmatch/partmatch/feed/scrape"
	"github.com/partmatch/partmatch/feed/source"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/backfill"

	"github.com/partmatch/partmatch/examples/aggregator/internal/store"
	"github.com/partmatch/partmatch/feed"
)

// findBarcodes reads the product pages of up to limit offers that lack a barcode.
func findBarcodes(ctx context.Context, db *store.Store, name string, s Supplier, limit int) (source.BackfillTally, error) {
	rows, err := db.Catalog.WithoutBarcode(ctx, name, limit)
	if err != nil || len(rows) == 0 {
		return source.BackfillTally{}, err
	}
	tried := backfill.Saved{}
	tally, err := s.Backfill.Fetch(ctx, feed.Rows(rows...), func(row *feed.Row, found feed.Backfill, err error) {
		if err == nil || errors.Is(err, scrape.ErrNoBarcode) {
			tried[match.RefOf(row)] = backfill.EntryFor(row, found)
		}
	})
	ctx, cancel := store.Afterwards(ctx) // they were slowly gathered, so they are kept even at shutdown
	defer cancel()
	return tally, errors.Join(err, db.Catalog.SaveBackfills(ctx, tried))
}
