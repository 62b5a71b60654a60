package match

import (
	"context"
	"slices"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match/internal/batch"
	"github.com/partmatch/partmatch/match/internal/ids"
	"github.com/partmatch/partmatch/match/internal/parallel"
	"github.com/partmatch/partmatch/match/internal/partition"
	"github.com/partmatch/partmatch/normalize"
)

// An Index finds products by the keys of [Catalog.IndexKeys]. Packages search, relate and quote
// ask it nothing else, so a database that has those keys gives their very answers.
//
// Every kind of catalog has an Index method. A [Catalog] is also an Index by itself, which suits a few
// queries: it reads all its rows for each, where [Catalog.Index] first builds a table.
type Index interface {
	// Lookup answers each of some lookups with products in the order of their first supplier and SKU.
	Lookup(ctx context.Context, lookups ...Lookup) ([][]Entry, error)
	// ProductsOf returns the products of entries that Lookup gave, in their order.
	// It may leave out one that has ended since.
	ProductsOf(ctx context.Context, entries ...Entry) ([]Product, error)
	// Normalizer returns the rule table under which the keys were made.
	Normalizer() *normalize.Normalizer
}

// A Lookup asks for the products that have any of some keys or, with All, every one.
type Lookup struct {
	Keys  []string
	All   bool
	Limit int // 0 for none
}

func (l Lookup) isMetBy(sortedKeys []string) bool {
	has := func(key string) bool {
		_, found := slices.BinarySearch(sortedKeys, key)
		return found
	}
	if l.All {
		return len(l.Keys) > 0 && !slices.ContainsFunc(l.Keys, func(key string) bool { return !has(key) })
	}
	return slices.ContainsFunc(l.Keys, has)
}

// An Entry is a product as an Index has it.
type Entry struct {
	ID        string
	Condition feed.Condition
	Keys      []string

	place int // where a Catalog looks first
}

// IndexKeys returns, sorted, the keys under which product i is found: those of its numbers and their
// starts, its barcodes, SKUs, brands and title words, and the numbers in its relations.
func (c *Catalog) IndexKeys(i int) []string {
	var room [usualOffers]batch.Matched
	return newKeyMaker(c.opts.Normalizer).all(c.appendRows(room[:0], i))
}

// Normalizer returns the rule table that the catalog was matched under.
func (c *Catalog) Normalizer() *normalize.Normalizer { return c.opts.Normalizer }

// ProductsOf is part of [Index].
func (c *Catalog) ProductsOf(_ context.Context, entries ...Entry) ([]Product, error) {
	products := make([]Product, 0, len(entries))
	for _, e := range entries {
		place, found := e.place, e.place < c.Len() && c.idOf(e.place) == e.ID
		if !found {
			place, found = c.placeOf(e.ID)
		}
		if found {
			products = append(products, Product{})
			c.Load(place, &products[len(products)-1])
		}
	}
	return products, nil
}

func (c *Catalog) placeOf(id string) (place int, found bool) {
	place, found = c.places.get(func() map[string]int {
		places := make(map[string]int, c.Len())
		for product := range c.Len() {
			places[c.idOf(product)] = product
		}
		return places
	})[id]
	return place, found
}

func (c *Catalog) indexEntry(product int) Entry {
	condition := c.batch.Outcome(c.rowsOf(product)[0]).Condition.Name()
	return Entry{ID: c.idOf(product), Condition: condition, Keys: c.IndexKeys(product), place: product}
}

// Index returns an index in memory, which it builds at the first call.
func (c *Catalog) Index() Index { return builtIndex{c, c.fullIndex.get(c.buildFullIndex)} }

type builtIndex struct {
	*Catalog
	products partition.Index
}

func searchHash(key string) uint32 { return uint32(ids.Hash(key, 0)) }

func (c *Catalog) buildFullIndex() partition.Index {
	return partition.NewIndex(parallel.Stretches(c.Len(), func(from, to int) (entries []partition.Entry) {
		for product := from; product < to; product++ {
			for _, key := range c.IndexKeys(product) {
				entries = append(entries, partition.Entry{Key: searchHash(key), Row: uint32(product)})
			}
		}
		return entries
	}))
}

func (x builtIndex) Lookup(ctx context.Context, lookups ...Lookup) ([][]Entry, error) {
	found := make([][]Entry, len(lookups))
	for i, l := range lookups {
		for _, product := range x.candidates(l) {
			if len(found[i]) == l.Limit && l.Limit > 0 {
				break
			}
			if e := x.indexEntry(int(product)); l.isMetBy(e.Keys) {
				found[i] = append(found[i], e)
			}
		}
	}
	return found, ctx.Err()
}

// candidates may have a few too many, since the index has only hashes.
func (x builtIndex) candidates(l Lookup) []uint32 {
	var holders [][]uint32
	for _, key := range l.Keys {
		holders = append(holders, x.products.Find(searchHash(key)))
	}
	if !l.All || len(holders) == 0 {
		products := slices.Concat(holders...)
		slices.Sort(products)
		return slices.Compact(products)
	}
	slices.SortFunc(holders, func(a, b []uint32) int { return len(a) - len(b) })
	var products []uint32
	for _, product := range holders[0] {
		lacksIt := func(others []uint32) bool {
			_, found := slices.BinarySearch(others, product)
			return !found
		}
		if !slices.ContainsFunc(holders[1:], lacksIt) {
			products = append(products, product)
		}
	}
	return slices.Compact(products)
}
