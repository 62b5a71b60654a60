package guard

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"

	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/postgres"

	"github.com/jackc/pgx/v5"

	"github.com/partmatch/partmatch/examples/aggregator/internal/store"
	"github.com/partmatch/partmatch/feed"
)

// A Listing maps one of a channel's SKUs to a supplier's offer or to a product.
type Listing struct {
	Line int
	SKU  string
	postgres.Listing
}

// ReadListings reads a CSV file with the columns sku, then supplier and supplier_sku or else product,
// and optionally pack.
func ReadListings(r io.Reader) ([]Listing, error) {
	var listings []Listing
	seen := map[string]Listing{}
	for rec, err := range feed.ReadTable(r, []string{"sku"}, []string{"supplier", "supplier_sku", "product", "pack"}) {
		if err != nil {
			return nil, err
		}
		l := Listing{SKU: rec.Cells[0]}
		l.Offer, l.Product = match.Ref{Supplier: rec.Cells[1], SKU: rec.Cells[2]}, rec.Cells[3]
		if err := l.check(rec.Cells[4]); err != nil {
			return nil, fmt.Errorf("line %d: %w", rec.Line, err)
		}
		first, repeated := seen[l.SKU]
		if l.Line = first.Line; repeated && l != first {
			return nil, fmt.Errorf("line %d: the sku %q is mapped otherwise on line %d", rec.Line, l.SKU, first.Line)
		} else if !repeated {
			l.Line = rec.Line
			listings, seen[l.SKU] = append(listings, l), l
		}
	}
	return listings, nil
}

func (l *Listing) check(pack string) error {
	all := l.SKU + l.Offer.Supplier + l.Offer.SKU + l.Product
	switch {
	case l.SKU == "":
		return errors.New("no sku")
	case len(all) > 1000 || all != store.Text(all):
		return errors.New("the row is over 1,000 bytes long, or is not text")
	case (l.Offer.Supplier == "") != (l.Offer.SKU == "") || l.Offer.SKU+l.Product == "":
		return errors.New("give supplier and supplier_sku, or product")
	case l.Offer.SKU != "": // an offer is the more exact of the two
		l.Product = ""
	}
	if pack == "" {
		return nil
	}
	n, err := strconv.ParseFloat(pack, 64)
	if l.Pack = int(n); err != nil || n < 1 || n > maxQuantity || n != float64(l.Pack) {
		return fmt.Errorf("the pack %q is not a count of one or more", pack)
	}
	return nil
}

// ImportListings adds and changes a channel's listings. With replace it removes the others, each
// of which then gets a last zero. It returns those that name nothing in the catalog, and sell none.
func ImportListings(ctx context.Context, db *store.Store, channel string, listings []Listing, replace bool) (unknown []Listing, err error) {
	if err := CheckName(channel); err != nil {
		return nil, err
	}
	err = pgx.BeginFunc(ctx, db.Pool, func(tx pgx.Tx) error {
		if err := db.Catalog.On(tx).HoldStill(ctx); err != nil {
			return err
		}
		var skus, suppliers, offerSKUs, products []string
		var packs []int
		placed := make([]postgres.Listing, len(listings))
		for i, l := range listings {
			placed[i] = l.Listing
		}
		isKnown, err := db.Catalog.On(tx).Place(ctx, placed)
		if err != nil {
			return err
		}
		for i, l := range placed {
			skus, suppliers, offerSKUs = append(skus, listings[i].SKU), append(suppliers, l.Offer.Supplier), append(offerSKUs, l.Offer.SKU)
			products, packs = append(products, l.Product), append(packs, l.Pack)
			if !isKnown[i] {
				unknown = append(unknown, listings[i])
			}
		}
		b := &pgx.Batch{}
		b.Queue(`DELETE FROM listings l WHERE $2 AND channel = $1 AND NOT EXISTS (SELECT FROM unnest($3::text[]) kept WHERE kept = l.sku)`, channel, replace, skus)
		b.Queue(`INSERT INTO listings SELECT $1, * FROM unnest($2::text[], $3::text[], $4::text[], $5::text[], $6::int[]) ON CONFLICT (channel, sku)
			DO UPDATE SET (supplier, offer_sku, product, pack) = (excluded.supplier, excluded.offer_sku, excluded.product, excluded.pack)`,
			channel, skus, suppliers, offerSKUs, products, packs)
		b.Queue(`ANALYZE listings`)
		return errors.Join(tx.SendBatch(ctx, b).Close(), store.RequestSweep(ctx, tx, channel))
	})
	return unknown, err
}
