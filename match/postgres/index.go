package postgres

import (
	"context"
	"slices"

	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/normalize"
)

// An Index is the catalog as a match.Index, for one request and one goroutine. It remembers what it
// has read. Its products have only the stock that is on sale.
type Index struct {
	catalog *Catalog
	engine  *match.Engine
	loaded  map[string]*Product
	offers  int // of the loaded products
}

// mostRemembered bounds the offers that a long order leaves in memory.
const mostRemembered = 50_000

// Index returns one for packages search, relate and quote.
func (c *Catalog) Index(ctx context.Context) (*Index, error) {
	engine, err := c.engine(ctx)
	return &Index{catalog: c, engine: engine, loaded: map[string]*Product{}}, err
}

// Normalizer is part of match.Index.
func (x *Index) Normalizer() *normalize.Normalizer { return x.engine.Index().Normalizer() }

// Lookup is part of match.Index.
func (x *Index) Lookup(ctx context.Context, lookups ...match.Lookup) ([][]match.Entry, error) {
	return x.engine.Index().Lookup(ctx, lookups...)
}

// ProductsOf is part of match.Index.
func (x *Index) ProductsOf(ctx context.Context, entries ...match.Entry) (products []match.Product, err error) {
	ids := make([]string, len(entries))
	for i, e := range entries {
		ids[i] = e.ID
	}
	stored, err := x.Stored(ctx, ids...)
	for _, p := range stored {
		products = append(products, p.OnSale())
	}
	return products, err
}

// Stored returns all that is known of some products, in their order. Those that ProductsOf has just given are not read again.
func (x *Index) Stored(ctx context.Context, ids ...string) (products []*Product, err error) {
	if x.offers > mostRemembered {
		x.loaded, x.offers = map[string]*Product{}, 0
	}
	missing := slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return x.loaded[id] != nil })
	found, err := x.catalog.Products(ctx, missing...)
	for _, p := range found {
		x.loaded[p.ID] = p
		x.offers += len(p.Offers)
	}
	for _, id := range ids {
		if p := x.loaded[id]; p != nil {
			products = append(products, p)
		}
	}
	return products, err
}
