package guard

import (
	"context"
	"slices"

	"github.com/partmatch/partmatch/examples/aggregator/internal/store"
	"github.com/partmatch/partmatch/match"
)

// maxQuantity is within what every channel takes.
const maxQuantity = 1_000_000

// A target is one of a channel's SKUs, with what can be sold of it now. Its exported fields are read in their order.
type target struct {
	SKU, Product string
	// IsListing is false for a product that is reported by its id. Pack, the offer and Part are a listing's.
	IsListing          bool
	Pack               int
	Supplier, OfferSKU string
	Part               match.Part
	// Wanted and ItemProduct are from its row in items, if it has one.
	Wanted      *int
	ItemProduct string
	IsSettled   bool // the channel has that quantity, or never had any

	quantity int
	// exists is false once its listing or product is gone. It then gets a last zero.
	exists bool
}

func (t *target) listing() match.Listing {
	return match.Listing{Offer: match.Ref{Supplier: t.Supplier, SKU: t.OfferSKU}, Product: t.Product, Part: t.Part, Pack: t.Pack}
}

func (t *target) differs() bool {
	if t.Wanted == nil {
		return t.exists
	}
	return *t.Wanted != t.quantity || t.ItemProduct != t.Product
}

// reportsEveryProduct is true for a webhook that has no listings.
func (s *sender) reportsEveryProduct(ctx context.Context, q store.Querier) (every bool, err error) {
	err = q.QueryRow(ctx, `SELECT $2 AND (SELECT min(sku) FROM listings WHERE channel = $1) IS NULL`, s.name, s.everyProduct).Scan(&every)
	return every, err
}

// eachTarget works out the quantities of some of the channel's SKUs.
func (s *sender) eachTarget(ctx context.Context, q store.Querier, everyProduct bool, skus []string, each func(*target)) error {
	for lot := range slices.Chunk(skus, planPage) {
		// The LIMITs keep these look-ups by key. As plain joins, a new channel's items would all be read each time.
		targets, err := store.Query[target](ctx, q, `SELECT k.sku, coalesce(l.product, CASE WHEN $2 THEN k.sku END, ''), l.sku IS NOT NULL,
				coalesce(l.pack, 1), coalesce(l.supplier, ''), coalesce(l.offer_sku, ''), coalesce(l.part, '{}'),
				i.wanted, coalesce(i.product, ''), coalesce(i.acked = i.wanted OR i.sent IS NULL, false)
			FROM unnest($3::text[]) k (sku)
			LEFT JOIN LATERAL (SELECT * FROM listings WHERE channel = $1 AND sku = k.sku LIMIT 1) l ON true
			LEFT JOIN LATERAL (SELECT * FROM items WHERE channel = $1 AND sku = k.sku LIMIT 1) i ON true`, s.name, everyProduct, lot)
		if err != nil {
			return err
		}
		listings := make([]match.Listing, len(targets))
		for i := range targets {
			listings[i] = targets[i].listing()
		}
		found, err := s.db.Catalog.On(q).Follow(ctx, listings...)
		if err != nil {
			return err
		}
		for i := range targets {
			t := &targets[i]
			isOwnProduct := found[i].Product.ID == t.SKU && len(found[i].Product.Offers) > 0 // and not one that it was merged into
			if t.exists = t.IsListing || isOwnProduct; t.exists {
				t.Product, t.quantity = found[i].Product.ID, min(s.cfg.Policy().Sell(listings[i], found[i]), maxQuantity)
			} else {
				t.Product = t.ItemProduct
			}
			each(t)
		}
	}
	return nil
}
