package guard

import (
	"errors"
	"fmt"
	"io"
	"strconv"

	"github.com/partmatch/partmatch/match"

	"github.com/partmatch/partmatch/examples/aggregator/internal/store"
	"github.com/partmatch/partmatch/feed"
)

// A Listing maps one of a channel's SKUs to a supplier's offer or to a product.
type Listing struct {
	Line int
	SKU  string
	match.Listing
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
