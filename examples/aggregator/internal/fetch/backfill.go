package fetch

import (
	"context"
	"errors"

	"github.com/partmatch/partmatch/examples/aggregator/internal/store"
	"github.com/partmatch/partmatch/examples/internal/feeds"
	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match"
)

// backfill reads the product pages of up to limit offers that lack a barcode.
func backfill(ctx context.Context, db *store.Store, name string, s Supplier, limit int) (feeds.Tally, error) {
	rows, err := db.WithoutBarcode(ctx, name, limit)
	if err != nil || len(rows) == 0 {
		return feeds.Tally{}, err
	}
	tried := feeds.Backfills{}
	tally, err := feeds.Backfill(ctx, *s.Backfill, feed.Rows(rows...), func(ref match.Ref, saved feeds.SavedBackfill, err error) {
		if err == nil || feeds.IsFinal(err) {
			tried[ref] = saved
		}
	})
	return tally, errors.Join(err, db.SaveBackfills(ctx, tried))
}
