package store

import (
	"context"
	"slices"

	"github.com/cespare/xxhash/v2"
	"github.com/jackc/pgx/v5"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match"
)

// batchSize is about how many offers one transaction matches.
const batchSize = 10_000

// A planner follows the offers that changed through their old and new link keys.
type planner struct {
	match.Plan
	tx      pgx.Tx
	linker  *match.Linker
	changed map[match.LinkKey]bool // by the offers' own keys
	junk    []match.LinkKey
	// products are those whose other offers have still to be added.
	products []string
}

// plan turns all that is due into batches. tx sees one snapshot, so a change that commits later stays for the next plan.
func (s *Store) plan(ctx context.Context, tx pgx.Tx) error {
	if needed, err := s.needsMatch(ctx, tx); err != nil || !needed {
		return err
	}
	opts, err := s.matchOptionsWithDecisions(ctx, tx)
	if err != nil {
		return err
	}
	p := &planner{tx: tx, linker: match.NewLinker(opts), changed: map[match.LinkKey]bool{}}
	offers, areAll, err := takeDue(ctx, tx, opts)
	if err != nil {
		return err
	}
	if _, err := tx.Exec(ctx, byIndex); err != nil {
		return err
	}
	for lot := range slices.Chunk(offers, batchSize) {
		if err := p.addChanged(ctx, lot); err != nil {
			return err
		}
	}
	if !areAll {
		if err := p.follow(ctx); err != nil {
			return err
		}
	}
	return s.storeBatches(ctx, p, opts)
}

// takeDue returns the offers to match, and forgets that they are due.
func takeDue(ctx context.Context, tx pgx.Tx, opts match.Options) (offers []match.Ref, areAll bool, err error) {
	outdated, err := isOutdated(ctx, tx, opts)
	if err != nil {
		return nil, false, err
	}
	requests, err := tx.Exec(ctx, `DELETE FROM requests WHERE task = 'match'`)
	if err != nil {
		return nil, false, err
	}
	offers, err = Query[match.Ref](ctx, tx, `WITH taken AS (DELETE FROM unmatched RETURNING *) SELECT unnest(suppliers), unnest(skus) FROM taken`)
	if areAll = outdated || requests.RowsAffected() > 0; err != nil || !areAll {
		return offers, false, err
	}
	offers, err = Query[match.Ref](ctx, tx, `SELECT supplier, sku FROM offers WHERE listed UNION SELECT supplier, sku FROM assignments ORDER BY 1, 2`)
	return offers, true, err
}

func (p *planner) addChanged(ctx context.Context, offers []match.Ref) error {
	for _, offer := range offers {
		p.changed[offer.LinkKey()] = true
		p.Add(offer)
	}
	rows, err := listedRows(ctx, p.tx, refsOf(offers))
	if err != nil {
		return err
	}
	for i := range rows {
		p.Add(match.RefOf(&rows[i]), p.linker.Keys(rows[i])...)
	}
	before, err := lastMatchesOf(ctx, p.tx, refsOf(offers))
	for _, m := range before {
		p.addAsMatched(m)
		p.products = append(p.products, m.Product)
	}
	return err
}

// addAsMatched also ties an offer to the others of its product, since one batch must say who keeps the id.
// A delisted offer may have no key left in common with them.
func (p *planner) addAsMatched(m lastMatch) (isNew bool) {
	product := match.LinkKey(xxhash.Sum64String(m.Product))
	return p.Add(m.Ref, append(convertKeys[match.LinkKey](m.keys), m.LinkKey(), product)...)
}

func (p *planner) follow(ctx context.Context) error {
	for {
		keys, products := p.Unfollowed(), p.products
		p.products = nil
		if len(keys)+len(products) == 0 {
			return nil
		}
		slices.Sort(keys)
		for lot := range slices.Chunk(keys, batchSize) {
			if err := p.addHolders(ctx, lot); err != nil {
				return err
			}
		}
		slices.Sort(products)
		for lot := range slices.Chunk(slices.Compact(products), batchSize) {
			found, err := lastMatches(ctx, p.tx, `WHERE product = ANY($1)`, lot)
			if err != nil {
				return err
			}
			for _, m := range found {
				p.addAsMatched(m)
			}
		}
	}
}

// crowded is how many holders a key may have before it is worth asking whether it is junk.
const crowded = 64

func (p *planner) addHolders(ctx context.Context, keys []match.LinkKey) error {
	held, err := Query[struct {
		Key             int64
		Suppliers, SKUs []string
	}](ctx, p.tx, `SELECT wanted, array_agg(supplier), array_agg(sku) FROM unnest($1::bigint[]) wanted,
		LATERAL (SELECT supplier, sku FROM link_keys WHERE key = wanted LIMIT $2) holder GROUP BY wanted`, convertKeys[int64](keys), crowded)
	if err != nil {
		return err
	}
	var few refs
	for _, h := range held {
		if len(h.SKUs) < crowded {
			few.suppliers = append(few.suppliers, h.Suppliers...)
			few.skus = append(few.skus, h.SKUs...)
		} else if err := p.addCrowd(ctx, match.LinkKey(h.Key), refs{h.Suppliers, h.SKUs}); err != nil {
			return err
		}
	}
	return p.addReached(lastMatchesOf(ctx, p.tx, few))
}

func (p *planner) addCrowd(ctx context.Context, key match.LinkKey, sample refs) error {
	rows, err := listedRows(ctx, p.tx, sample)
	if err != nil {
		return err
	}
	unchanged := slices.DeleteFunc(rows, func(row feed.Row) bool { return p.changed[match.RefOf(&row).LinkKey()] })
	if p.linker.IsJunk(key, unchanged) {
		p.Cut(key)
		p.junk = append(p.junk, key)
		return nil
	}
	return p.addReached(lastMatches(ctx, p.tx, `JOIN link_keys USING (supplier, sku) WHERE key = $1`, int64(key)))
}

func (p *planner) addReached(found []lastMatch, err error) error {
	for _, m := range found {
		if p.addAsMatched(m) {
			p.products = append(p.products, m.Product)
		}
	}
	return err
}

func (s *Store) storeBatches(ctx context.Context, p *planner, opts match.Options) error {
	batches := slices.Collect(p.Batches(batchSize))
	isBulk := len(batches) > bulk/batchSize
	for _, batch := range batches {
		r := refsOf(batch)
		_, err := p.tx.Exec(ctx, `INSERT INTO batches (suppliers, skus, junk, is_bulk) VALUES ($1, $2, $3, $4)`,
			r.suppliers, r.skus, convertKeys[int64](p.junk), isBulk)
		if err == nil && len(batches) > 1 {
			err = s.Enqueue(ctx, p.tx, BatchJob{})
		}
		if err != nil {
			return err
		}
	}
	_, err := p.tx.Exec(ctx, `UPDATE matching SET fingerprint = $1, link_fingerprint = $2, batches_left = $3, matched_at = coalesce(matched_at, now()),
		summary = summary || jsonb_build_object('offers', (SELECT coalesce(sum(offers), 0) FROM suppliers), 'merges', 0, 'splits', 0, 'written', 0)`,
		opts.Normalizer.Fingerprint(), p.linker.Fingerprint(), len(batches))
	return err
}
