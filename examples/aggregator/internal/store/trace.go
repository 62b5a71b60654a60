package store

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/partmatch/partmatch/match"
)

// An Origin is the run that gave an offer its present quantity.
type Origin struct {
	Supplier, SKU string
	Run           int64
	Kind          Kind
	File          string
	At            time.Time
	// OtherStock is what the supplier's other file says, if that differs.
	OtherStock string
}

// Origins traces the quantities of a product's offers. It lacks those that schema 2 stored.
func (s *Store) Origins(ctx context.Context, p match.Product) (map[match.Ref]*Origin, error) {
	named := refsOf(OffersOf(p))
	found, err := Query[Origin](ctx, s.Pool, `SELECT o.supplier, o.sku, r.id, r.kind, r.file, r.started_at,
			CASE WHEN o.dispute <> 0 THEN coalesce(o.other_stock, '') ELSE '' END
		FROM offers o JOIN `+namedOffers+` USING (supplier, sku) JOIN runs r ON r.id = o.stock_run`, named.suppliers, named.skus)
	origins := map[match.Ref]*Origin{}
	for _, o := range found {
		origins[match.Ref{Supplier: o.Supplier, SKU: o.SKU}] = &o
	}
	return origins, err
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

// An Ended is a product that no supplier lists any more.
type Ended struct {
	Brand, MPN string
	At         *time.Time
	// Offers are those that were in it last, and have not moved to another.
	Offers []struct{ Supplier, SKU, Brand, MPN, Title string }
}

// Ended says what is known of an id that no product has.
func (s *Store) Ended(ctx context.Context, id string) (e Ended, err error) {
	e.Offers, err = Query[struct{ Supplier, SKU, Brand, MPN, Title string }](ctx, s.Pool, `SELECT supplier, sku, brand, mpn, title
		FROM assignments JOIN offers USING (supplier, sku) WHERE product = $1 ORDER BY supplier, sku`, Text(id))
	if err != nil {
		return e, err
	}
	err = s.Pool.QueryRow(ctx, `SELECT brand, mpn, ended_at FROM ids WHERE id = $1`, Text(id)).Scan(&e.Brand, &e.MPN, &e.At)
	switch {
	case !errors.Is(err, pgx.ErrNoRows):
		return e, err
	case len(e.Offers) == 0:
		return e, fmt.Errorf("product %.40q: %w", id, ErrNotFound)
	}
	e.Brand, e.MPN = e.Offers[0].Brand, e.Offers[0].MPN
	return e, nil
}
