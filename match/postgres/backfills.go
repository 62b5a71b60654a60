package postgres

import (
	"context"
	"iter"
	"maps"
	"slices"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/backfill"
)

// WithoutBarcode returns up to limit of a supplier's offers whose product page is worth reading.
// A page that gave no barcode is tried again after 30 days.
func (c *Catalog) WithoutBarcode(ctx context.Context, supplier string, limit int) (found []feed.Row, err error) {
	tried, err := c.backfillsWhere(ctx, `supplier = $1 AND (gtin IS NOT NULL OR tried_at > now() - interval '30 days')`, supplier)
	if err != nil {
		return nil, err
	}
	for row, err := range c.rows(ctx, rowColumns, `catalog.offers o WHERE supplier = $1 AND listed`, supplier) {
		if err != nil || len(found) == limit {
			return found, err
		}
		if row.NeedsBarcode() && !tried.Has(&row) {
			found = append(found, row)
		}
	}
	return found, nil
}

// SaveBackfills stores what product pages gave, a zero barcode meaning none.
func (c *Catalog) SaveBackfills(ctx context.Context, tried backfill.Saved) error {
	return c.inTx(ctx, func(c *Catalog) error {
		if err := c.saveBackfills(ctx, tried, false); err != nil {
			return err
		}
		found := slices.DeleteFunc(slices.Collect(maps.Keys(tried)), func(ref match.Ref) bool { return tried[ref].GTIN.IsZero() })
		found, err := c.storedNames(ctx, found...)
		if err != nil || len(found) == 0 {
			return err
		}
		suppliers, skus := columnsOf(found)
		return c.noteBackfills(ctx, `SELECT supplier, array_agg(sku) FROM unnest($1::text[], $2::text[]) AS b (supplier, sku) GROUP BY supplier`, suppliers, skus)
	})
}

// SetFileBackfills replaces the backfills that came from a file. One that the file gives no part keeps that which it has gained.
func (c *Catalog) SetFileBackfills(ctx context.Context, saved backfill.Saved) error {
	return c.inTx(ctx, func(c *Catalog) error {
		earlier, err := c.backfillsWhere(ctx, `from_file`)
		if err != nil {
			return err
		}
		saved = maps.Clone(saved)
		for ref, e := range saved {
			if earlier[ref].GTIN == e.GTIN {
				e.Part = keptPart(e.Part, earlier[ref].Part)
				saved[ref] = e
			}
		}
		if maps.Equal(saved, earlier) {
			return nil
		}
		if err := c.exec(ctx, `DELETE FROM catalog.backfills WHERE from_file`); err != nil {
			return err
		}
		if err := c.saveBackfills(ctx, saved, true); err != nil {
			return err
		}
		// Any of these suppliers' offers may have one of their parts, under a new SKU.
		suppliers, _ := columnsOf(slices.AppendSeq(slices.Collect(maps.Keys(saved)), maps.Keys(earlier)))
		return c.noteBackfills(ctx, `SELECT DISTINCT unnest($1::text[]), NULL::text[]`, suppliers)
	})
}

func (c *Catalog) saveBackfills(ctx context.Context, saved backfill.Saved, areFromFile bool) error {
	offers := slices.SortedFunc(maps.Keys(saved), match.Ref.Compare)
	var parts []match.Part
	var barcodes, urls []string
	for _, ref := range offers {
		e := saved[ref]
		parts, barcodes, urls = append(parts, storablePart(e.Part)), append(barcodes, e.GTIN.String()), append(urls, storable(e.URL))
	}
	suppliers, skus := columnsOf(offers)
	return c.exec(ctx, `INSERT INTO catalog.backfills (supplier, sku, part, gtin, url, from_file)
		SELECT supplier, sku, part, nullif(gtin, ''), url, $6 FROM unnest($1::text[], $2::text[], $3::json[], $4::text[], $5::text[]) AS b (supplier, sku, part, gtin, url)
		ON CONFLICT (supplier, sku) DO UPDATE SET (part, gtin, url, from_file, tried_at, may_have_lapsed) =
		(excluded.part, excluded.gtin, excluded.url, $6, excluded.tried_at, false)`, suppliers, skus, parts, barcodes, urls, areFromFile)
}

// noteBackfills has the offers matched again that a query names, as the table unmatched does.
func (c *Catalog) noteBackfills(ctx context.Context, query string, args ...any) error {
	if err := c.exec(ctx, `INSERT INTO catalog.unmatched (supplier, skus) `+query, args...); err != nil {
		return err
	}
	return c.announce(ctx, Change{MatchIsDue: true})
}

// matchedRows streams what matching reads of the rows in a table o of offers, with their backfilled barcodes. onLapse may be nil.
func (c *Catalog) matchedRows(ctx context.Context, onLapse func(match.Reference, *feed.Row), from string, args ...any) iter.Seq2[feed.Row, error] {
	return func(yield func(feed.Row, error) bool) {
		backfills, err := c.backfillsWhere(ctx, `gtin IS NOT NULL AND EXISTS (SELECT FROM catalog.backfills) AND (
			(supplier, sku) IN (SELECT supplier, unnest(ARRAY[sku, other_sku, terms ->> 'OlderSKU']) FROM `+from+`) OR
			(supplier, part ->> 'mpn') IN (SELECT supplier, mpn FROM `+from+`))`, args...)
		if err != nil {
			yield(feed.Row{}, err)
			return
		}
		backfills.Apply(c.rows(ctx, matchedColumns, from, args...), onLapse)(yield)
	}
}

func (c *Catalog) backfillsWhere(ctx context.Context, condition string, args ...any) (backfill.Saved, error) {
	all := backfill.Saved{}
	var ref match.Ref
	var e backfill.Entry
	err := c.each(ctx, []any{&ref.Supplier, &ref.SKU, &e.Part, &e.GTIN, &e.URL}, func() error {
		all[ref], e = e, backfill.Entry{}
		return nil
	}, `SELECT supplier, sku, part, gtin, url FROM catalog.backfills WHERE `+condition, args...)
	return all, err
}
