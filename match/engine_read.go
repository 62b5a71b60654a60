package match

import (
	"context"
	"iter"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/normalize"
)

// A History is all that is known of a product id.
type History struct {
	// Product has no offers once the id has ended.
	Product
	// Part is what the id names.
	Part Part
	// Successor is, for an id that was merged away, the id that took its offers in.
	Successor string
	// Delisted are the offers that were in the product when they were last listed.
	Delisted []Assignment
}

// Read decodes one of the Store's records.
func (e *Engine) Read(stored Record) (History, error) {
	r, err := e.linker.decode(stored)
	if err != nil {
		return History{}, err
	}
	h := History{Product: Product{ID: r.id()}, Part: r.entry.Part, Successor: r.entry.Successor, Delisted: r.delisted}
	if len(r.rows) > 0 {
		h.Product = e.linker.productOf(r)
	}
	return h, nil
}

func (e *Engine) recordsByID(ctx context.Context, ids []string) (map[string]*record, error) {
	stored, err := e.store.Get(ctx, ids)
	if err != nil {
		return nil, err
	}
	records, err := e.linker.decodeAll(stored)
	byID := make(map[string]*record, len(records))
	for _, r := range records {
		byID[r.id()] = r
	}
	return byID, err
}

// Locate says which product each of some offers is in or, if it is delisted, was in last. It leaves out those that it never knew.
func (e *Engine) Locate(ctx context.Context, offers ...Ref) (map[Ref]Assignment, error) {
	names := make([]LinkKey, len(offers))
	wanted := make(map[Ref]bool, len(offers))
	for i, ref := range offers {
		names[i], wanted[ref] = ref.LinkKey(), true
	}
	w := newWalk(e.store, e.linker, nil)
	if _, err := w.holders(ctx, names, 0); err != nil {
		return nil, err
	}
	found := make(map[Ref]Assignment, len(offers))
	for _, v := range w.loaded {
		if v == nil {
			continue
		}
		for a := range v.assignments {
			if a.SKU != "" && wanted[a.Ref] {
				found[a.Ref] = a
			}
		}
	}
	return found, nil
}

// Successor is [Catalog.Successor] on the Store.
func (e *Engine) Successor(ctx context.Context, id string) (string, error) {
	seen := map[string]bool{} // a ledger that was edited may have a loop
	for !seen[id] {
		seen[id] = true
		records, err := e.recordsByID(ctx, []string{id})
		if err != nil || records[id] == nil || records[id].entry.Successor == "" {
			return id, err
		}
		id = records[id].entry.Successor
	}
	return id, nil
}

// Ledger is [Catalog.Ledger] on the Store, in no particular order.
func (e *Engine) Ledger(ctx context.Context) iter.Seq2[Assignment, error] {
	return e.linker.ledgerIn(e.store.All(ctx))
}

// Resolve is [Catalog.Resolve] on the Store.
func (e *Engine) Resolve(ctx context.Context, row feed.Row) (Resolution, error) {
	return resolve(ctx, e.store, e.linker, row)
}

// Normalizer is part of [Index].
func (e *Engine) Normalizer() *normalize.Normalizer { return e.linker.opts.Normalizer }

// ProductsOf is part of [Index].
func (e *Engine) ProductsOf(ctx context.Context, entries ...Entry) (products []Product, err error) {
	ids := make([]string, len(entries))
	for i, entry := range entries {
		ids[i] = entry.ID
	}
	records, err := e.recordsByID(ctx, ids)
	for _, id := range ids {
		if r := records[id]; r != nil && len(r.rows) > 0 {
			products = append(products, e.linker.productOf(r))
		}
	}
	return products, err
}

// Lookup is part of [Index].
func (e *Engine) Lookup(ctx context.Context, lookups ...Lookup) ([][]Entry, error) {
	queries := make([]Query, len(lookups))
	for i, l := range lookups {
		queries[i] = Query{All: l.All, Limit: l.Limit}
		for _, key := range l.Keys {
			queries[i].Spans = append(queries[i].Spans, spanOf([]byte(key)))
		}
	}
	candidates, entries, err := e.search(ctx, queries)
	found := make([][]Entry, len(lookups))
	for i := 0; i < len(lookups) && err == nil; i++ {
		found[i] = lookups[i].among(candidates[i], entries)
		// Candidates that did not meet the lookup may have kept out some that do.
		q, ids := queries[i], candidates[i]
		for err == nil && q.Limit > 0 && len(ids) >= q.Limit && len(found[i]) < lookups[i].Limit {
			q.Limit *= 2
			var more [][]string
			var moreEntries map[string]Entry
			if more, moreEntries, err = e.search(ctx, []Query{q}); err == nil {
				ids, found[i] = more[0], lookups[i].among(more[0], moreEntries)
			}
		}
	}
	return found, err
}

// search returns the ids that the Store gives for each query, and the entries of those that have products.
func (e *Engine) search(ctx context.Context, queries []Query) (candidates [][]string, entries map[string]Entry, err error) {
	if candidates, err = e.store.Search(ctx, queries); err != nil {
		return nil, nil, err
	}
	var ids []string
	isListed := map[string]bool{}
	for _, some := range candidates {
		for _, id := range some {
			if !isListed[id] {
				ids, isListed[id] = append(ids, id), true
			}
		}
	}
	records, err := e.recordsByID(ctx, ids)
	entries = make(map[string]Entry, len(records))
	maker := newKeyMaker(e.Normalizer())
	for id, r := range records {
		if len(r.rows) > 0 {
			entries[id] = Entry{ID: id, Condition: r.rows[0].Condition.Name(), Keys: maker.all(r.rows)}
		}
	}
	return candidates, entries, err
}

func (l Lookup) among(candidates []string, entries map[string]Entry) (found []Entry) {
	for _, id := range candidates {
		if e, hasProduct := entries[id]; hasProduct && (l.Limit == 0 || len(found) < l.Limit) && l.isMetBy(e.Keys) {
			found = append(found, e)
		}
	}
	return found
}
