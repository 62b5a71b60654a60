package match

import (
	"context"
	"iter"
	"slices"
	"strings"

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
	// Delisted are the offers of its part that are gone.
	Delisted []Assignment
}

// Read decodes one of the Store's records.
func (e *Engine) Read(stored Record) (History, error) {
	r, err := e.linker.decode(stored)
	if err != nil {
		return History{}, err
	}
	h := History{Product: Product{ID: r.id()}, Part: r.entry.Part, Successor: r.entry.Successor}
	h.Delisted = slices.DeleteFunc(r.delisted, func(a Assignment) bool { return a.Trail.isAdrift })
	if len(r.rows) > 0 {
		h.Product = e.linker.productOf(&r)
	}
	return h, nil
}

func (e *Engine) recordsByID(ctx context.Context, ids []string) (map[string]*record, error) {
	stored, err := e.store.Get(ctx, ids)
	byID := make(map[string]*record, len(stored))
	for i := 0; i < len(stored) && err == nil; i++ {
		r := new(record)
		*r, err = e.linker.decode(stored[i])
		byID[stored[i].ID] = r
	}
	if err != nil {
		return nil, err
	}
	return byID, nil
}

// A Location says which product an offer is in or, if it is delisted, was in last.
type Location struct {
	Assignment
	IsListed bool
}

// Locate finds some offers. It leaves out those that it never knew.
func (e *Engine) Locate(ctx context.Context, offers ...Ref) (map[Ref]Location, error) {
	names := make([]LinkKey, len(offers))
	wanted := make(map[Ref]bool, len(offers))
	for i, ref := range offers {
		names[i], wanted[ref] = ref.linkKey(), true
	}
	w := newWalk(e.store, e.linker, 0)
	if _, err := w.holders(ctx, names, 0); err != nil {
		return nil, err
	}
	found := make(map[Ref]Location, len(offers))
	for _, v := range w.loaded {
		for a := range v.assignments {
			if a.SKU == "" || !wanted[a.Ref] {
				continue
			}
			// A SKU that has named several parts is kept once for each.
			if known, isKnown := found[a.Ref]; !isKnown || !a.Trail.isDelisted || !known.IsListed && compareAssignments(a, known.Assignment) < 0 {
				found[a.Ref] = Location{a, !a.Trail.isDelisted}
			}
		}
	}
	return found, nil
}

// Successor is [Live.Successor] on the Store.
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

func (e engineIndex) Normalizer() *normalize.Normalizer { return e.linker.opts.Normalizer }

func (e engineIndex) ProductsOf(ctx context.Context, entries ...Entry) (products []Product, err error) {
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

// Index returns one for search and quotes, which reads the Store.
func (e *Engine) Index() Index { return engineIndex{e} }

type engineIndex struct{ *Engine }

func (e engineIndex) Lookup(ctx context.Context, lookups ...Lookup) ([][]Entry, error) {
	queries := make([]Query, len(lookups))
	for i, l := range lookups {
		queries[i] = Query{All: l.All, Limit: l.Limit}
		for _, key := range l.Keys {
			queries[i].Spans = append(queries[i].Spans, spanOf([]byte(key)))
		}
	}
	candidates, err := e.store.Search(ctx, queries)
	s := sifter{engine: e.Engine, maker: newKeyMaker(e.Normalizer()), entries: map[string]Entry{}}
	found := make([][]Entry, len(lookups))
	for i := 0; i < len(lookups) && err == nil; i++ {
		found[i], err = s.sift(ctx, lookups[i], queries[i], candidates[i])
	}
	return found, err
}

// A sifter checks a Store's answers, which go by the codes of keys, against the keys themselves.
type sifter struct {
	engine  *Engine
	maker   *keyMaker
	entries map[string]Entry
}

func (s *sifter) sift(ctx context.Context, l Lookup, q Query, candidates []Record) (found []Entry, err error) {
	for _, stored := range candidates {
		e, err := s.entryOf(stored)
		if err != nil {
			return nil, err
		}
		if !l.isMetBy(e.Keys) {
			continue
		}
		if found = append(found, e); len(found) == l.Limit {
			return found, nil
		}
	}
	if q.Limit <= 0 || len(candidates) < q.Limit {
		return found, nil
	}
	q.Limit *= 2 // the candidates that did not meet it may have kept out some that do
	more, err := s.engine.store.Search(ctx, []Query{q})
	if err != nil {
		return nil, err
	}
	return s.sift(ctx, l, q, more[0])
}

// entryOf gives no keys for an id that has ended.
func (s *sifter) entryOf(stored Record) (Entry, error) {
	if e, isKnown := s.entries[stored.ID]; isKnown {
		return e, nil
	}
	r, err := s.engine.linker.decode(stored)
	if err != nil || len(r.rows) == 0 {
		return Entry{}, err
	}
	s.entries[stored.ID] = Entry{ID: strings.Clone(stored.ID), Condition: r.rows[0].Condition.Name(), Keys: s.maker.all(r.rows)}
	return s.entries[stored.ID], nil
}
