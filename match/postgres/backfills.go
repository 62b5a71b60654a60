package postgres

import (
	"context"
	"iter"
	"maps"
	"slices"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/feed/source"
	"github.com/partmatch/partmatch/match"
)

// WithoutBarcode returns up to limit of a supplier's offers whose product page is worth reading.
// A page that gave no barcode is tried again after 30 days.
func (c *Catalog) WithoutBarcode(ctx context.Context, supplier string, limit int) (found []feed.Row, err error) {
	for row, err := range c.rows(ctx, rowColumns, `catalog.offers o WHERE supplier = $1 AND listed AND NOT EXISTS (
		SELECT FROM catalog.backfills b WHERE (b.supplier, b.sku) = (o.supplier, o.sku) AND b.mpn IN ('', o.mpn)
		AND (b.gtin IS NOT NULL OR b.tried_at > now() - interval '30 days'))`, supplier) {
		if err != nil || len(found) == limit {
			return found, err
		}
		if source.NeedsBarcode(&row) {
			found = append(found, row)
		}
	}
	return found, nil
}

// SaveBackfills stores what product pages gave, a zero barcode meaning none.
func (c *Catalog) SaveBackfills(ctx context.Context, tried source.Backfills) error {
	return c.inTx(ctx, func(c *Catalog) error { return c.saveBackfills(ctx, tried, false, nil) })
}

// SetFileBackfills replaces the backfills that came from a file.
func (c *Catalog) SetFileBackfills(ctx context.Context, saved source.Backfills) error {
	return c.inTx(ctx, func(c *Catalog) error {
		dropped, err := structs[match.Ref](ctx, c, `DELETE FROM catalog.backfills WHERE from_file RETURNING supplier, sku`)
		if err != nil {
			return err
		}
		return c.saveBackfills(ctx, saved, true, dropped)
	})
}

// saveBackfills has the offers matched again that get a barcode, and some others.
func (c *Catalog) saveBackfills(ctx context.Context, saved source.Backfills, areFromFile bool, changed []match.Ref) error {
	var offers []match.Ref
	var numbers, barcodes, urls []string
	for _, ref := range slices.SortedFunc(maps.Keys(saved), func(a, b source.Ref) int { return match.Ref(a).Compare(match.Ref(b)) }) {
		b := saved[ref]
		offers, numbers = append(offers, match.Ref(ref)), append(numbers, storable(b.MPN))
		barcodes, urls = append(barcodes, b.GTIN.String()), append(urls, storable(b.URL))
		if !b.GTIN.IsZero() {
			changed = append(changed, match.Ref(ref))
		}
	}
	suppliers, skus := columnsOf(offers)
	err := c.exec(ctx, `INSERT INTO catalog.backfills (supplier, sku, mpn, gtin, url, from_file)
		SELECT supplier, sku, mpn, nullif(gtin, ''), url, $6 FROM unnest($1::text[], $2::text[], $3::text[], $4::text[], $5::text[]) AS b (supplier, sku, mpn, gtin, url)
		ON CONFLICT (supplier, sku) DO UPDATE SET (mpn, gtin, url, from_file, tried_at) = (excluded.mpn, excluded.gtin, excluded.url, $6, excluded.tried_at)`,
		suppliers, skus, numbers, barcodes, urls, areFromFile)
	if err != nil || len(changed) == 0 {
		return err
	}
	if changed, err = c.storedNames(ctx, changed...); err != nil {
		return err
	}
	suppliers, skus = columnsOf(changed)
	err = c.exec(ctx, `INSERT INTO catalog.unmatched (supplier, skus)
		SELECT supplier, array_agg(sku) FROM unnest($1::text[], $2::text[]) AS b (supplier, sku) GROUP BY supplier`, suppliers, skus)
	if err != nil {
		return err
	}
	return c.announce(ctx, Change{MatchIsDue: true})
}

// matchedRows streams what matching reads of the rows in a table o of offers, with their backfilled barcodes.
func (c *Catalog) matchedRows(ctx context.Context, from string, args ...any) iter.Seq2[feed.Row, error] {
	return func(yield func(feed.Row, error) bool) {
		backfills, err := c.backfillsOf(ctx, from, args...)
		if err != nil {
			yield(feed.Row{}, err)
			return
		}
		backfills.Apply(c.rows(ctx, matchedColumns, from, args...))(yield)
	}
}

func (c *Catalog) backfillsOf(ctx context.Context, from string, args ...any) (source.Backfills, error) {
	all := source.Backfills{}
	var ref source.Ref
	var saved source.SavedBackfill
	err := c.each(ctx, []any{&ref.Supplier, &ref.SKU, &saved.MPN, &saved.GTIN, &saved.URL}, func() error {
		all[ref] = saved
		return nil
	}, `SELECT supplier, sku, mpn, gtin, url FROM catalog.backfills WHERE gtin IS NOT NULL AND EXISTS (SELECT FROM catalog.backfills)
		AND (supplier, sku) IN (SELECT supplier, unnest(ARRAY[sku, other_sku, terms ->> 'OlderSKU']) FROM `+from+`)`, args...)
	return all, err
}
