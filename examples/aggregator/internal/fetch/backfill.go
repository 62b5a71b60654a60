package fetch

import (
	"context"
	"errors"

	"github.com/partmatch/partmatch/feed/source"

	"github.com/partmatch/partmatch/examples/aggregator/internal/store"
	"github.com/partmatch/partmatch/feed"
)

// backfill reads the product pages of up to limit offers that lack a barcode.
func backfill(ctx context.Context, db *store.Store, name string, s Supplier, limit int) (source.BackfillTally, error) {
	rows, err := db.Catalog.WithoutBarcode(ctx, name, limit)
	if err != nil || len(rows) == 0 {
		return source.BackfillTally{}, err
	}
	tried := source.Backfills{}
	tally, err := s.Backfill.Fetch(ctx, feed.Rows(rows...), func(ref source.Ref, saved source.SavedBackfill, err error) {
		if err == nil || source.IsFinal(err) {
			tried[ref] = saved
		}
	})
	ctx, cancel := store.Afterwards(ctx) // they were slowly gathered, so they are kept even at shutdown
	defer cancel()
	return tally, errors.Join(err, db.Catalog.SaveBackfills(ctx, tried))
}
