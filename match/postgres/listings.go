package postgres

import (
	"context"

	"github.com/partmatch/partmatch/match"
)

// Pin is [match.Engine.Pin], as of the last match. Call [Catalog.HoldStill] first, in the transaction that stores the listings.
func (c *Catalog) Pin(ctx context.Context, listings []match.Listing) error {
	engine, err := c.engine(ctx)
	if err != nil {
		return err
	}
	return engine.Pin(ctx, listings)
}

// Follow is [match.Engine.Follow], with the offers as they are stored now and the stock that is on sale.
// Give its results to [match.SellPolicy.Sell]. They can change only with a [Change] that names their
// product, one of its offers, or the listing's own offer or product.
func (c *Catalog) Follow(ctx context.Context, listings ...match.Listing) ([]match.ListingState, error) {
	engine, err := c.engine(ctx)
	if err != nil {
		return nil, err
	}
	found, err := engine.Follow(ctx, listings...)
	var refs []match.Ref
	for _, at := range found {
		refs = append(refs, at.Product.Refs()...)
	}
	if err != nil || len(refs) == 0 {
		return found, err
	}
	offers, err := c.Offers(ctx, refs...)
	for i := 0; i < len(found) && err == nil; i++ {
		p := startProduct(engine, found[i].Product)
		for _, ref := range found[i].Product.Refs() {
			p.add(offers[ref])
		}
		found[i].Product = p.OnSale()
	}
	return found, err
}
