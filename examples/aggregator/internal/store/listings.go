package store

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/postgres"
)

// followProducts keeps each listing on the product that its offer is in, or that took its own product in.
func (s *Store) followProducts(ctx context.Context, tx pgx.Tx, change postgres.Change) (err error) {
	var hasListings bool
	if err := tx.QueryRow(ctx, `SELECT EXISTS (SELECT FROM listings)`).Scan(&hasListings); err != nil || !hasListings {
		return err
	}
	placed := change.Placed
	if change.IsBulk {
		if placed, err = s.placesOfListings(ctx, tx); err != nil {
			return err
		}
	}
	var suppliers, skus, products []string
	for _, p := range placed {
		suppliers, skus, products = append(suppliers, p.Supplier), append(skus, p.SKU), append(products, p.Product)
	}
	_, err = tx.Exec(ctx, `UPDATE listings l SET product = p.product FROM unnest($1::text[], $2::text[], $3::text[]) AS p (supplier, sku, product)
		WHERE (l.supplier, l.offer_sku) = (p.supplier, p.sku) AND l.product <> p.product`, suppliers, skus, products)
	if err != nil {
		return err
	}
	var ended, heirs []string
	for id, heir := range change.Successors() {
		ended, heirs = append(ended, id), append(heirs, heir)
	}
	_, err = tx.Exec(ctx, `UPDATE listings SET product = heir FROM unnest($1::text[], $2::text[]) AS m (ended, heir) WHERE product = ended`, ended, heirs)
	return err
}

func (s *Store) placesOfListings(ctx context.Context, tx pgx.Tx) (placed []postgres.Placement, err error) {
	offers, err := Query[match.Ref](ctx, tx, `SELECT DISTINCT supplier, offer_sku FROM listings WHERE supplier <> ''`)
	if err != nil {
		return nil, err
	}
	located, err := s.Catalog.On(tx).Locate(ctx, offers...)
	for ref, at := range located {
		if at.IsListed {
			placed = append(placed, postgres.Placement{Ref: ref, Product: at.Product})
		}
	}
	return placed, err
}

// A Listing is a product at a sales channel. Shown is nil until the channel has confirmed a quantity.
type Listing struct {
	Channel, SKU string
	Wanted       int
	Shown        *int
}

// Listings returns where a product is sold.
func (s *Store) Listings(ctx context.Context, id string) ([]Listing, error) {
	return Query[Listing](ctx, s.Pool, `SELECT channel, sku, wanted, acked FROM listings l JOIN items USING (channel, sku)
		WHERE l.product = $1 ORDER BY channel, sku`, id)
}
