package store

import (
	"context"
	"slices"
	"strconv"

	"github.com/jackc/pgx/v5"

	"github.com/partmatch/partmatch/match"
)

// A catalogWriter stores the part of a catalog that differs from the stored one.
type catalogWriter struct {
	tx      pgx.Tx
	catalog *match.Catalog
	moves   []match.Change
	summary *Summary

	digests  []int64  // by product
	changed  []int    // products that are not stored as they are now
	outdated []string // ids of stored products that changed or ended
	changes  []change
	indexes  []string // the definitions of those that were dropped
}

func (w *catalogWriter) isBulk() bool { return len(w.changed)+len(w.outdated) > bulk }

// load fills p with its offers by supplier and SKU, which no change of price can reorder.
func (w *catalogWriter) load(i int, p *match.Product) {
	w.catalog.Load(i, p)
	slices.SortFunc(p.Offers, func(a, b match.Offer) int { return refOf(&a).Compare(refOf(&b)) })
}

func refOf(o *match.Offer) match.Ref { return match.Ref{Supplier: o.Supplier, SKU: o.SKU} }

func (w *catalogWriter) compare(ctx context.Context) error {
	var h hasher
	var p match.Product
	w.digests = make([]int64, w.catalog.Len())
	isStored := make(map[int64]bool, len(w.digests))
	for i := range w.digests {
		w.load(i, &p)
		h.text(p.ID, p.Tier.String(), string(p.Condition), p.Brand, p.MPN, p.Title).text(w.catalog.SearchKeys(i)...)
		for j := range p.Offers {
			o := &p.Offers[j]
			h.text(o.Supplier, o.SKU, o.Link.String(), string(o.Reason), strconv.FormatBool(o.UnsizedCase), o.Backfill.GTIN.String(), o.Backfill.URL)
		}
		w.digests[i] = h.sum()
		isStored[w.digests[i]] = false
	}
	var id string
	var digest int64
	rows, _ := w.tx.Query(ctx, `SELECT id, digest FROM products`)
	_, err := pgx.ForEachRow(rows, []any{&id, &digest}, func() error {
		if _, current := isStored[digest]; current {
			isStored[digest] = true
		} else {
			w.outdated = append(w.outdated, id)
		}
		return nil
	})
	for i, digest := range w.digests {
		if !isStored[digest] {
			w.changed = append(w.changed, i)
		}
	}
	slices.Sort(w.outdated) // so that the index is read in order
	if len(w.outdated) <= bulk {
		for _, id := range w.outdated {
			w.changes = append(w.changes, change{product: id, zero: true})
		}
	}
	if !w.isBulk() {
		for _, i := range w.changed {
			w.catalog.Load(i, &p)
			w.changes = append(w.changes, change{product: p.ID})
		}
	}
	return err
}

func (w *catalogWriter) writeProducts(ctx context.Context) error {
	if _, err := w.tx.Exec(ctx, `DELETE FROM products WHERE id IN (SELECT unnest($1::text[]))`, w.outdated); err != nil {
		return err
	}
	// The key index takes new entries far faster in large lots.
	if _, err := w.tx.Exec(ctx, `SET LOCAL gin_pending_list_limit = '64MB'; SET LOCAL work_mem = '128MB'`); err != nil {
		return err
	}
	return copyInto(ctx, w.tx, `products (digest, id, tier, condition, brand, mpn, title, first_supplier, first_sku, keys)`, func(c *copier) error {
		var p match.Product
		for _, i := range w.changed {
			w.load(i, &p)
			c.row(10)
			c.bigint(w.digests[i])
			c.text(p.ID, p.Tier.String(), string(p.Condition), p.Brand, p.MPN, p.Title, p.Offers[0].Supplier, p.Offers[0].SKU)
			c.texts(slices.DeleteFunc(w.catalog.SearchKeys(i), func(key string) bool { return len(key) > maxKeyBytes }))
		}
		return c.err
	})
}

// maxKeyBytes keeps a key within what an index entry can hold.
const maxKeyBytes = 2000

func (w *catalogWriter) writeAssignments(ctx context.Context) error {
	const values = `product, tier, link, reason, backfill_url, backfill_gtin, unsized_case`
	staging, err := createStaging(ctx, w.tx, "assignments", `SELECT supplier, sku, `+values+` FROM assignments`)
	if err != nil {
		return err
	}
	err = copyInto(ctx, w.tx, staging, func(c *copier) error {
		var p match.Product
		for _, i := range w.changed {
			w.catalog.Load(i, &p)
			for j := range p.Offers {
				o := &p.Offers[j]
				c.row(9)
				c.text(o.Supplier, o.SKU, p.ID, p.Tier.String(), o.Link.String(), string(o.Reason), o.Backfill.URL)
				c.textOrNull(o.Backfill.GTIN.String())
				c.boolean(o.UnsizedCase)
			}
		}
		return c.err
	})
	if err != nil {
		return err
	}
	insert := `INSERT INTO assignments AS a (supplier, sku, ` + values + `) SELECT * FROM ` + staging
	if w.indexes == nil { // or else the table is empty
		insert += ` ORDER BY supplier, sku ON CONFLICT (supplier, sku) DO UPDATE SET (` + values + `) = (` + qualified("excluded", values) + `)
			WHERE (` + qualified("a", values) + `) IS DISTINCT FROM (` + qualified("excluded", values) + `)`
	}
	written, err := w.tx.Exec(ctx, insert)
	if err != nil {
		return err
	}
	w.summary.Written = int(written.RowsAffected())
	_, err = w.tx.Exec(ctx, `UPDATE listings l SET product = s.product FROM `+staging+` s
		WHERE (l.supplier, l.offer_sku) = (s.supplier, s.sku) AND l.product <> s.product; DROP TABLE `+staging)
	return err
}

// followMerges points listings and delisted offers at the product that took their own in.
func (w *catalogWriter) followMerges(ctx context.Context) error {
	var ended, surviving []string
	for _, move := range w.moves {
		if move.Split {
			w.summary.Splits++
			continue
		}
		w.summary.Merges++
		for _, id := range move.Others {
			ended, surviving = append(ended, id), append(surviving, move.ID)
		}
	}
	// An id whose offers went to several products has no one heir.
	_, err := w.tx.Exec(ctx, `WITH merges AS (
			SELECT ended, min(surviving) AS surviving FROM unnest($1::text[], $2::text[]) AS m(ended, surviving)
			WHERE NOT EXISTS (SELECT FROM products WHERE id = ended) AND ended <> ALL ($3) GROUP BY ended),
		delisted AS (UPDATE assignments SET product = surviving FROM merges WHERE product = ended)
		UPDATE listings SET product = surviving FROM merges WHERE product = ended`, ended, surviving, w.splitIDs())
	return err
}

func (w *catalogWriter) splitIDs() []string {
	ids := []string{}
	for _, move := range w.moves {
		if move.Split {
			ids = append(ids, move.ID)
		}
	}
	return ids
}
