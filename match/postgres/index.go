package postgres

import (
	"context"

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
func (x *Index) Normalizer() *normalize.Normalizer { return x.engine.Normalizer() }

// Lookup is part of match.Index.
func (x *Index) Lookup(ctx context.Context, lookups ...match.Lookup) ([][]match.Entry, error) {
	return x.engine.Lookup(ctx, lookups...)
}

// ProductsOf is part of match.Index.
func (x *Index) ProductsOf(ctx context.Context, entries ...match.Entry) (products []match.Product, err error) {
	if x.offers > mostRemembered {
		x.loaded, x.offers = map[string]*Product{}, 0
	}
	var missing []string
	for _, e := range entries {
		if x.loaded[e.ID] == nil {
			missing = append(missing, e.ID)
		}
	}
	found, err := x.catalog.Products(ctx, missing...)
	for _, p := range found {
		x.loaded[p.ID] = p
		x.offers += len(p.Offers)
	}
	for _, e := range entries {
		if p := x.loaded[e.ID]; p != nil {
			products = append(products, p.OnSale())
		}
	}
	return products, err
}

// Stored returns all that is known of a product that ProductsOf gave. After 50,000 offers it forgets the earlier ones, and returns nil.
func (x *Index) Stored(id string) *Product { return x.loaded[id] }
