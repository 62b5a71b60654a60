package store

import (
	"context"
	"iter"
	"maps"
	"slices"
	"strconv"

	"github.com/jackc/pgx/v5"

	"github.com/partmatch/partmatch/match"
)

// A storedProduct has its offers by supplier and SKU, which no change of price can reorder.
type storedProduct struct {
	match.Product
	searchKeys []string
	digest     int64
}

// maxKeyBytes keeps a search key within what an index entry can hold.
const maxKeyBytes = 2000

func (b *batch) product(i int, h *hasher) (p storedProduct) {
	b.catalog.Load(i, &p.Product)
	slices.SortFunc(p.Offers, func(x, y match.Offer) int { return match.RefOf(&x.Row).Compare(match.RefOf(&y.Row)) })
	p.searchKeys = slices.DeleteFunc(b.catalog.IndexKeys(i), func(key string) bool { return len(key) > maxKeyBytes })
	h.text(p.ID, p.Tier.String(), string(p.Condition), p.Brand, p.MPN, p.Title).text(p.searchKeys...)
	for j := range p.Offers {
		o := &p.Offers[j]
		h.text(o.Supplier, o.SKU, o.Link.String(), string(o.Reason), strconv.FormatBool(o.UnsizedCase), o.Backfill.GTIN.String(), o.Backfill.URL)
		h.text(o.Brand, o.MPN, o.Inferred.Brand, o.Inferred.MPN).numbers(b.keys[match.RefOf(&o.Row)]...)
		h.numbers(int64(o.Inferred.Pack))
	}
	p.digest = h.sum()
	return p
}

func (b *batch) compare(ctx context.Context) error {
	var ids []string
	for _, m := range b.before {
		ids = append(ids, m.Product)
	}
	stored := map[string]int64{}
	var id string
	var digest int64
	rows, _ := b.tx.Query(ctx, `SELECT id, digest FROM products WHERE id = ANY($1)`, ids)
	_, err := pgx.ForEachRow(rows, []any{&id, &digest}, func() error {
		stored[id] = digest
		return nil
	})
	var h hasher
	for i := range b.catalog.Len() {
		if p := b.product(i, &h); stored[p.ID] == p.digest {
			delete(stored, p.ID)
		} else {
			b.changed = append(b.changed, p)
		}
	}
	b.outdated = slices.Sorted(maps.Keys(stored))
	return err
}

func (b *batch) writeProducts(ctx context.Context) error {
	tiers, err := Column[string](ctx, b.tx, `DELETE FROM products WHERE id = ANY($1) RETURNING tier`, b.outdated)
	if err != nil {
		return err
	}
	for _, tier := range tiers {
		b.summary.ByTier[tier]--
	}
	// The key index takes new entries far faster in large lots.
	if _, err := b.tx.Exec(ctx, `SET LOCAL gin_pending_list_limit = '16MB'; SET LOCAL work_mem = '128MB'`); err != nil {
		return err
	}
	return copyInto(ctx, b.tx, "products", `digest, id, tier, condition, brand, mpn, title, first_supplier, first_sku, keys`, func(add copier) (err error) {
		for i := 0; i < len(b.changed) && err == nil; i++ {
			p := &b.changed[i]
			b.summary.ByTier[p.Tier.String()]++
			err = add(p.digest, p.ID, p.Tier.String(), string(p.Condition), p.Brand, p.MPN, p.Title,
				p.Offers[0].Supplier, p.Offers[0].SKU, append([]string{}, p.searchKeys...))
		}
		return err
	})
}

// changedOffers yields the offers of the changed products, each with its product.
func (b *batch) changedOffers() iter.Seq2[*storedProduct, *match.Offer] {
	return func(yield func(*storedProduct, *match.Offer) bool) {
		for i := range b.changed {
			p := &b.changed[i]
			for j := range p.Offers {
				if !yield(p, &p.Offers[j]) {
					return
				}
			}
		}
	}
}

func (b *batch) writeAssignments(ctx context.Context) error {
	const columns = `supplier, sku, product, tier, link, reason, backfill_url, backfill_gtin, unsized_case, keys,
		inferred_brand, inferred_mpn, inferred_pack, part_brand, part_mpn, part_condition`
	var written refs
	var products []string
	for p, o := range b.changedOffers() {
		written.suppliers, written.skus = append(written.suppliers, o.Supplier), append(written.skus, o.SKU)
		products = append(products, p.ID)
	}
	b.summary.Written = len(products)
	if len(b.before) > 0 {
		_, err := b.tx.Exec(ctx, `DELETE FROM assignments a USING `+namedOffers+` WHERE (a.supplier, a.sku) = (named.supplier, named.sku)`,
			written.suppliers, written.skus)
		if err != nil {
			return err
		}
	}
	err := copyInto(ctx, b.tx, "assignments", columns, func(add copier) error {
		for p, o := range b.changedOffers() {
			part := p.PartOf(o)
			err := add(o.Supplier, o.SKU, p.ID, p.Tier.String(), o.Link.String(), string(o.Reason),
				o.Backfill.URL, textOrNull(o.Backfill.GTIN.String()), o.UnsizedCase, b.keys[match.RefOf(&o.Row)],
				o.Inferred.Brand, o.Inferred.MPN, o.Inferred.Pack, part.Brand, part.MPN, string(part.Condition))
			if err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	_, err = b.tx.Exec(ctx, `UPDATE listings l SET product = w.product FROM unnest($1::text[], $2::text[], $3::text[]) AS w(supplier, sku, product)
		WHERE (l.supplier, l.offer_sku) = (w.supplier, w.sku) AND l.product <> w.product`, written.suppliers, written.skus, products)
	return err
}

// keyRows are rows of link_keys, as SQL takes them.
type keyRows struct {
	refs
	keys []int64
}

// addMissing adds those of an offer's keys that others lacks.
func (r *keyRows) addMissing(o *match.Offer, keys, others []int64) {
	for _, key := range keys {
		if !slices.Contains(others, key) {
			r.suppliers, r.skus, r.keys = append(r.suppliers, o.Supplier), append(r.skus, o.SKU), append(r.keys, key)
		}
	}
}

func (b *batch) writeKeys(ctx context.Context) error {
	before := map[match.Ref][]int64{}
	for _, m := range b.before {
		before[m.Ref] = m.keys
	}
	var lost, gained keyRows
	for _, o := range b.changedOffers() {
		ref := match.RefOf(&o.Row)
		lost.addMissing(o, before[ref], b.keys[ref])
		gained.addMissing(o, b.keys[ref], before[ref])
	}
	const given = `unnest($1::text[], $2::text[], $3::bigint[]) AS given(supplier, sku, key)`
	statements := &pgx.Batch{}
	statements.Queue(`DELETE FROM link_keys l USING `+given+` WHERE (l.key, l.supplier, l.sku) = (given.key, given.supplier, given.sku)`,
		lost.suppliers, lost.skus, lost.keys)
	statements.Queue(`INSERT INTO link_keys (supplier, sku, key) SELECT * FROM `+given+` ORDER BY key`, gained.suppliers, gained.skus, gained.keys)
	return b.tx.SendBatch(ctx, statements).Close()
}

// followMerges points listings and delisted offers at the product that took their own in.
func (b *batch) followMerges(ctx context.Context) error {
	var ended, surviving []string
	split := []string{}
	for _, move := range b.moves {
		if move.Split {
			b.summary.Splits++
			split = append(split, move.ID)
			continue
		}
		b.summary.Merges++
		for _, id := range move.Others {
			ended, surviving = append(ended, id), append(surviving, move.ID)
		}
	}
	// An id whose offers went to several products has no one heir.
	_, err := b.tx.Exec(ctx, `WITH merges AS (
			SELECT ended, min(surviving) AS surviving FROM unnest($1::text[], $2::text[]) AS m(ended, surviving)
			WHERE NOT EXISTS (SELECT FROM products WHERE id = ended) AND ended <> ALL ($3) GROUP BY ended),
		delisted AS (UPDATE assignments SET product = surviving FROM merges WHERE product = ended)
		UPDATE listings SET product = surviving FROM merges WHERE product = ended`, ended, surviving, split)
	return err
}
