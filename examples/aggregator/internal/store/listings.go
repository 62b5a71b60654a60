package store

import (
	"context"
	"errors"
	"reflect"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/postgres"
)

// A Listing is what one of a channel's SKUs sells.
type Listing struct {
	Channel, SKU string
	match.Listing
}

// A FollowedListing is one with what was last worked out from it.
type FollowedListing struct {
	Listing
	Follows string
	// LapsedTo is nil unless its SKU names another part.
	LapsedTo *match.Part
}

// ListingsWhere returns those that meet an SQL condition.
func ListingsWhere(ctx context.Context, q Querier, condition string, args ...any) ([]FollowedListing, error) {
	rows, _ := q.Query(ctx, `SELECT channel, sku, product, supplier, offer_sku, part, pack, follows, lapsed_to FROM listings WHERE `+condition, args...)
	return pgx.CollectRows(rows, func(row pgx.CollectableRow) (l FollowedListing, err error) {
		err = row.Scan(&l.Channel, &l.SKU, &l.Product, &l.Offer.Supplier, &l.Offer.SKU, &l.Part, &l.Pack, &l.Follows, &l.LapsedTo)
		return l, err
	})
}

// followMatch sees to the listings that a match may bear on. After a bulk match that waits for the commit, since readers do meanwhile.
func (s *Store) followMatch(ctx context.Context, tx pgx.Tx, c postgres.Change) ([]change, error) {
	var hasListings bool
	if err := tx.QueryRow(ctx, `SELECT EXISTS (SELECT FROM listings)`).Scan(&hasListings); err != nil || !hasListings {
		return nil, err
	}
	if c.IsBulk {
		_, err := tx.Exec(ctx, `INSERT INTO unfollowed DEFAULT VALUES`)
		return nil, errors.Join(err, s.Enqueue(ctx, tx, MatchJob{}))
	}
	var suppliers, skus []string
	for _, offer := range c.Placed {
		suppliers, skus = append(suppliers, offer.Supplier), append(skus, offer.SKU)
	}
	listings, err := ListingsWhere(ctx, tx, `(channel, sku) IN (
		SELECT channel, sku FROM listings JOIN unnest($1::text[]) AS written ON follows = written UNION ALL
		SELECT channel, sku FROM listings JOIN unnest($1::text[]) AS written ON product = written UNION ALL
		SELECT channel, sku FROM listings JOIN unnest($2::text[], $3::text[]) AS placed (supplier, offer_sku) USING (supplier, offer_sku) UNION ALL
		SELECT channel, sku FROM listings WHERE lapsed_to IS NOT NULL OR follows = '')`, c.Written, suppliers, skus)
	if err != nil {
		return nil, err
	}
	_, changes, err := s.follow(ctx, tx, listings)
	return changes, err
}

// Match brings the products up to date, and then the listings.
func (s *Store) Match(ctx context.Context) (*postgres.Summary, error) {
	summary, err := s.Catalog.Match(ctx)
	if err != nil {
		return nil, err
	}
	var isDue bool
	if err := s.Pool.QueryRow(ctx, `SELECT EXISTS (SELECT FROM unfollowed)`).Scan(&isDue); err != nil || !isDue {
		return summary, err
	}
	return summary, pgx.BeginFunc(ctx, s.Pool, func(tx pgx.Tx) error {
		if err := s.Catalog.On(tx).HoldStill(ctx); err != nil {
			return err
		}
		if taken, err := tx.Exec(ctx, `DELETE FROM unfollowed`); err != nil || taken.RowsAffected() == 0 {
			return err
		}
		listings, err := ListingsWhere(ctx, tx, `true`)
		if err != nil {
			return err
		}
		_, changes, err := s.follow(ctx, tx, listings)
		if err != nil {
			return err
		}
		return s.announce(ctx, tx, changes, false)
	})
}

// Follow is for listings that have just been stored. It is for a transaction in which the catalog holds still.
func (s *Store) Follow(ctx context.Context, tx pgx.Tx, listings []FollowedListing) ([]match.Standing, error) {
	standings, _, err := s.follow(ctx, tx, listings)
	return standings, err
}

// follow stores where each listing's part is, and pins those whose offers have come. It returns a change for each that has moved.
func (s *Store) follow(ctx context.Context, tx pgx.Tx, listings []FollowedListing) (standings []match.Standing, changes []change, err error) {
	const lotSize = 10_000
	for lot := range slices.Chunk(listings, lotSize) {
		references, err := s.pinned(ctx, tx, lot)
		if err != nil {
			return nil, nil, err
		}
		found, err := s.Catalog.On(tx).Follow(ctx, references...)
		if err != nil {
			return nil, nil, err
		}
		var moved []FollowedListing
		for i, before := range lot {
			after := FollowedListing{Listing{before.Channel, before.SKU, references[i]}, found[i].Product.ID, nil}
			if standings = append(standings, found[i].Standing); found[i].Standing == "lapsed" {
				after.LapsedTo = &found[i].Now
			}
			if !reflect.DeepEqual(before, after) {
				moved, changes = append(moved, after), append(changes, change{channel: after.Channel, item: after.SKU, priority: Zero})
			}
		}
		if err := saveFollowed(ctx, tx, moved); err != nil {
			return nil, nil, err
		}
	}
	return standings, changes, nil
}

// pinned leaves listings of products alone. They are pinned when they are made, or never.
func (s *Store) pinned(ctx context.Context, tx pgx.Tx, listings []FollowedListing) (references []match.Listing, err error) {
	var waiting []match.Listing
	for _, l := range listings {
		if references = append(references, l.Listing.Listing); l.NeedsPinning() {
			waiting = append(waiting, l.Listing.Listing)
		}
	}
	if len(waiting) == 0 {
		return references, nil
	}
	err = s.Catalog.On(tx).Pin(ctx, waiting)
	for i := range references {
		if references[i].NeedsPinning() {
			references[i], waiting = waiting[0], waiting[1:]
		}
	}
	return references, err
}

func saveFollowed(ctx context.Context, tx pgx.Tx, listings []FollowedListing) error {
	if len(listings) == 0 {
		return nil
	}
	var channels, skus, offerSKUs, follows []string
	var parts []match.Part
	var lapses []*match.Part
	for _, l := range listings {
		channels, skus, offerSKUs = append(channels, l.Channel), append(skus, l.SKU), append(offerSKUs, l.Offer.SKU)
		follows, parts, lapses = append(follows, l.Follows), append(parts, l.Part), append(lapses, l.LapsedTo)
	}
	_, err := tx.Exec(ctx, `UPDATE listings l SET (offer_sku, follows, part, lapsed_to) = (n.offer_sku, n.follows, n.part, n.lapsed_to)
		FROM unnest($1::text[], $2::text[], $3::text[], $4::text[], $5::json[], $6::json[]) AS n (channel, sku, offer_sku, follows, part, lapsed_to)
		WHERE (l.channel, l.sku) = (n.channel, n.sku)`, channels, skus, offerSKUs, follows, parts, lapses)
	return err
}

// An Item is a product at a sales channel. Shown is nil until the channel has confirmed a quantity.
type Item struct {
	Channel, SKU string
	Wanted       int
	Shown        *int
}

// Items returns where a product is sold.
func (s *Store) Items(ctx context.Context, id string) ([]Item, error) {
	return Query[Item](ctx, s.Pool, `SELECT channel, sku, wanted, acked FROM listings l JOIN items USING (channel, sku)
		WHERE follows = $1 ORDER BY channel, sku`, id)
}
