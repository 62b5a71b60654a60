package guard

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"

	"github.com/partmatch/partmatch/examples/aggregator/internal/store"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/postgres"
)

// ImportOptions are for ImportListings.
type ImportOptions struct {
	// Replace removes the channel's other listings, each of which then gets a last zero.
	Replace bool
	// Repin has each listing take what its SKU names now for its part. Without it, one that is stored already keeps the part that it has.
	Repin bool
}

// ImportListings adds and changes a channel's listings. It returns what has become of each one's part.
func ImportListings(ctx context.Context, db *store.Store, channel string, listings []Listing, opts ImportOptions) (standings []match.Standing, err error) {
	if err := CheckName(channel); err != nil {
		return nil, err
	}
	err = changeListings(ctx, db, channel, func(tx pgx.Tx) error {
		standings, err = importListings(ctx, db, tx, channel, listings, opts)
		return err
	})
	return standings, err
}

// changeListings lets no match run meanwhile, and has the channel swept afterwards, unless that is blank.
func changeListings(ctx context.Context, db *store.Store, channel string, change func(pgx.Tx) error) error {
	return pgx.BeginFunc(ctx, db.Pool, func(tx pgx.Tx) error {
		if err := db.Catalog.On(tx).HoldStill(ctx); err != nil {
			return err
		}
		if err := change(tx); err != nil || channel == "" {
			return err
		}
		return store.RequestSweep(ctx, tx, channel)
	})
}

func importListings(ctx context.Context, db *store.Store, tx pgx.Tx, channel string, listings []Listing, opts ImportOptions) ([]match.Standing, error) {
	references, err := pin(ctx, db, tx, channel, listings, opts.Repin)
	if err != nil {
		return nil, err
	}
	var skus, suppliers, offerSKUs, products []string
	var parts []match.Part
	var packs []int
	stored := make([]store.FollowedListing, len(listings))
	for i, l := range references {
		stored[i].Listing = store.Listing{Channel: channel, SKU: listings[i].SKU, Listing: l}
		skus, suppliers, offerSKUs = append(skus, listings[i].SKU), append(suppliers, l.Offer.Supplier), append(offerSKUs, l.Offer.SKU)
		products, packs, parts = append(products, l.Product), append(packs, l.Pack), append(parts, l.Part)
	}
	b := &pgx.Batch{}
	b.Queue(`DELETE FROM listings l WHERE $2 AND channel = $1 AND NOT EXISTS (SELECT FROM unnest($3::text[]) kept WHERE kept = l.sku)`, channel, opts.Replace, skus)
	b.Queue(`INSERT INTO listings (channel, sku, supplier, offer_sku, product, pack, part)
		SELECT $1, * FROM unnest($2::text[], $3::text[], $4::text[], $5::text[], $6::int[], $7::json[]) ON CONFLICT (channel, sku)
		DO UPDATE SET (supplier, offer_sku, product, pack, part, follows, lapsed_to) = (excluded.supplier, excluded.offer_sku, excluded.product, excluded.pack, excluded.part, '', NULL)`,
		channel, skus, suppliers, offerSKUs, products, packs, parts)
	b.Queue(`ANALYZE listings`)
	if err := tx.SendBatch(ctx, b).Close(); err != nil {
		return nil, err
	}
	return db.Follow(ctx, tx, stored)
}

// pin gives each listing its part. One that maps its SKU as before keeps the part from then, so that importing a file every night cannot turn it to a recycled SKU.
func pin(ctx context.Context, db *store.Store, tx pgx.Tx, channel string, listings []Listing, repin bool) ([]match.Listing, error) {
	references := make([]match.Listing, len(listings))
	for i, l := range listings {
		references[i] = l.Listing
	}
	if err := db.Catalog.On(tx).Pin(ctx, references); err != nil || repin {
		return references, err
	}
	stored, err := store.ListingsWhere(ctx, tx, `channel = $1`, channel)
	bySKU := make(map[string]match.Listing, len(stored))
	for _, l := range stored {
		bySKU[l.SKU] = l.Listing.Listing
	}
	for i, l := range listings {
		if old, isStored := bySKU[l.SKU]; isStored && old.Product == l.Product && (l.Product != "" || old.Offer == references[i].Offer) {
			references[i].Offer, references[i].Part = old.Offer, old.Part
		}
	}
	return references, err
}

var errMended = fmt.Errorf("that lapsed listing is %w: it has been mended, or its SKU has changed again", postgres.ErrNotFound)

// Repin has a lapsed listing sell what its SKU names now, if that is still the part which a person has seen.
func Repin(ctx context.Context, db *store.Store, channel, sku, seen string) error {
	return changeListings(ctx, db, channel, func(tx pgx.Tx) error {
		found, err := store.ListingsWhere(ctx, tx, `(channel, sku) = ($1, $2) AND lapsed_to IS NOT NULL AND supplier <> ''`, store.Text(channel), store.Text(sku))
		if err != nil {
			return err
		} else if len(found) == 0 || found[0].LapsedTo.String() != seen {
			return errMended
		}
		l := Listing{SKU: sku, Listing: match.Listing{Offer: found[0].Offer, Pack: found[0].Pack}}
		_, err = importListings(ctx, db, tx, channel, []Listing{l}, ImportOptions{Repin: true})
		return err
	})
}

// RemoveListing removes a lapsed one. Its channel has had its zero.
func RemoveListing(ctx context.Context, db *store.Store, channel, sku string) error {
	return changeListings(ctx, db, store.Text(channel), func(tx pgx.Tx) error {
		removed, err := tx.Exec(ctx, `DELETE FROM listings WHERE (channel, sku) = ($1, $2) AND lapsed_to IS NOT NULL`, store.Text(channel), store.Text(sku))
		if err == nil && removed.RowsAffected() == 0 {
			return errMended
		}
		return err
	})
}

// Retire forgets a channel that no instance serves. Its listings move to another, with their parts, or are deleted if to is blank.
func Retire(ctx context.Context, db *store.Store, channel, to string) error {
	if err := CheckName(cmp.Or(to, channel)); err != nil {
		return err
	}
	if channel = store.Text(channel); to == channel {
		return fmt.Errorf("%w: it cannot take its own listings", ErrServed)
	}
	return changeListings(ctx, db, to, func(tx pgx.Tx) error {
		var isKnown, isServed bool
		err := tx.QueryRow(ctx, `SELECT EXISTS (SELECT FROM channels WHERE name = $1 UNION ALL SELECT FROM listings WHERE channel = $1),
			EXISTS (SELECT FROM channels WHERE name = $1 AND `+store.ChannelIsServed+`)`, channel).Scan(&isKnown, &isServed)
		switch {
		case err != nil:
			return err
		case !isKnown:
			return fmt.Errorf("the channel %.50q is %w", channel, postgres.ErrNotFound)
		case isServed:
			return fmt.Errorf("%w: take it out of the config, restart, and wait half a minute", ErrServed)
		}
		b := &pgx.Batch{}
		b.Queue(`UPDATE listings SET channel = $2 WHERE channel = $1 AND $2 <> '' AND sku NOT IN (SELECT sku FROM listings WHERE channel = $2)`, channel, to)
		for _, table := range []string{"listings", "items", "changes", "sweeps"} {
			b.Queue(`DELETE FROM `+table+` WHERE channel = $1`, channel)
		}
		b.Queue(`DELETE FROM channels WHERE name = $1`, channel)
		b.Queue(`DELETE FROM river_job WHERE kind = 'push' AND args ->> 'channel' = $1`, channel)
		return tx.SendBatch(ctx, b).Close()
	})
}

// ErrServed is for retiring a channel that is in use.
var ErrServed = errors.New("an instance still serves that channel")
