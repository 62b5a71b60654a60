package guard

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/postgres"

	"github.com/jackc/pgx/v5"

	"github.com/partmatch/partmatch/examples/aggregator/internal/store"
	"github.com/partmatch/partmatch/feed"
)

// A Listing maps one of a channel's SKUs to a supplier's offer or to a product.
type Listing struct {
	Line               int
	SKU                string
	Supplier, OfferSKU string
	Product            string
	// Pack is how many units one sale takes. Zero means the offer's pack, or one for a product.
	Pack int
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
		l := Listing{SKU: rec.Cells[0], Supplier: rec.Cells[1], OfferSKU: rec.Cells[2], Product: rec.Cells[3]}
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
	all := l.SKU + l.Supplier + l.OfferSKU + l.Product
	switch {
	case l.SKU == "":
		return errors.New("no sku")
	case len(all) > 1000 || all != store.Text(all):
		return errors.New("the row is over 1,000 bytes long, or is not text")
	case (l.Supplier == "") != (l.OfferSKU == "") || l.OfferSKU+l.Product == "":
		return errors.New("give supplier and supplier_sku, or product")
	case l.OfferSKU != "": // an offer is the more exact of the two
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
		listings = slices.Clone(listings)
		if unknown, err = findProducts(ctx, db.Catalog.On(tx), listings); err != nil {
			return err
		}
		for _, l := range listings {
			skus, suppliers, offerSKUs = append(skus, l.SKU), append(suppliers, l.Supplier), append(offerSKUs, l.OfferSKU)
			products, packs = append(products, l.Product), append(packs, l.Pack)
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

// findProducts gives each listing of an offer that offer's stored SKU and its product. It returns the listings that name nothing.
func findProducts(ctx context.Context, catalog *postgres.Catalog, listings []Listing) (unknown []Listing, err error) {
	var offers []match.Ref
	var ids []string
	for _, l := range listings {
		offers, ids = append(offers, match.Ref{Supplier: l.Supplier, SKU: l.OfferSKU}), append(ids, l.Product)
	}
	if offers, err = catalog.StoredNames(ctx, offers...); err != nil {
		return nil, err
	}
	located, errOffers := catalog.Locate(ctx, offers...)
	products, err := catalog.Products(ctx, ids...)
	isKnown := map[string]bool{}
	for _, p := range products {
		isKnown[p.ID] = true
	}
	for i := range listings {
		l, at := &listings[i], located[offers[i]]
		if l.OfferSKU, l.Product = offers[i].SKU, cmp.Or(at.Product, l.Product); at.Product == "" && !isKnown[l.Product] {
			unknown = append(unknown, *l)
		} else if at.Product != "" && !at.IsListed && err == nil {
			l.Product, err = catalog.Successor(ctx, at.Product)
		}
	}
	return unknown, errors.Join(errOffers, err)
}
