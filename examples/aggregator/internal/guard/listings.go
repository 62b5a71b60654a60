package guard

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"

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
	err = db.InMatchLock(ctx, func(tx pgx.Tx) error {
		if _, err := tx.Exec(ctx, `CREATE TEMP TABLE imported (line int, sku text COLLATE "C", supplier text COLLATE "C",
			offer_sku text COLLATE "C", product text COLLATE "C", pack int) ON COMMIT DROP`); err != nil {
			return err
		}
		_, err := tx.CopyFrom(ctx, pgx.Identifier{"imported"}, []string{"line", "sku", "supplier", "offer_sku", "product", "pack"},
			pgx.CopyFromSlice(len(listings), func(i int) ([]any, error) {
				l := listings[i]
				return []any{l.Line, l.SKU, l.Supplier, l.OfferSKU, l.Product, l.Pack}, nil
			}))
		if err != nil {
			return err
		}
		b := &pgx.Batch{}
		b.Queue(`ANALYZE imported`)
		b.Queue(`UPDATE imported n SET offer_sku = o.sku FROM offers o WHERE (o.supplier, o.other_sku) = (n.supplier, n.offer_sku)
			AND NOT EXISTS (SELECT FROM offers WHERE (supplier, sku) = (n.supplier, n.offer_sku))`)
		b.Queue(`UPDATE imported n SET product = a.product FROM assignments a WHERE (a.supplier, a.sku) = (n.supplier, n.offer_sku)`)
		b.Queue(`DELETE FROM listings l WHERE $2 AND channel = $1 AND NOT EXISTS (SELECT FROM imported WHERE sku = l.sku)`, channel, replace)
		b.Queue(`INSERT INTO listings SELECT $1, sku, supplier, offer_sku, product, pack FROM imported ON CONFLICT (channel, sku)
			DO UPDATE SET (supplier, offer_sku, product, pack) = (excluded.supplier, excluded.offer_sku, excluded.product, excluded.pack)`, channel)
		b.Queue(`ANALYZE listings`)
		if err := errors.Join(tx.SendBatch(ctx, b).Close(), store.RequestSweep(ctx, tx, channel)); err != nil {
			return err
		}
		unknown, err = store.Query[Listing](ctx, tx, `SELECT * FROM imported n WHERE NOT EXISTS (SELECT FROM assignments WHERE product = n.product) ORDER BY line`)
		return err
	})
	return unknown, err
}
