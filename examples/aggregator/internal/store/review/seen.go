package review

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/partmatch/partmatch/examples/aggregator/internal/store"
	"github.com/partmatch/partmatch/match/postgres"

	"github.com/partmatch/partmatch/match"
)

// A page sends back a digest of the products that it showed, so that nobody decides on what they have not seen.

// A Sight knows the decisions on some products. It counts those that still wait for a match too.
type Sight struct{ decisions []sighted }

type sighted struct {
	Step                             int64
	SupplierA, SKUA, SupplierB, SKUB string
	MovesOffers                      bool
}

// namedOffers is the table of the offers in the first two arguments, which come from columnsOf.
const namedOffers = `unnest($1::text[], $2::text[]) AS named (supplier, sku)`

func columnsOf(offers []match.Ref) (suppliers, skus []string) {
	for _, offer := range offers {
		suppliers, skus = append(suppliers, offer.Supplier), append(skus, offer.SKU)
	}
	return suppliers, skus
}

// onNamedOffers is the table of the decisions on any of namedOffers.
const onNamedOffers = `(SELECT d.* FROM ` + namedOffers + ` JOIN decisions d ON (d.supplier_a, d.sku_a) = (named.supplier, named.sku)
	UNION SELECT d.* FROM ` + namedOffers + ` JOIN decisions d ON (d.supplier_b, d.sku_b) = (named.supplier, named.sku)) touching`

// OffersOf names the offers of some products.
func OffersOf(products ...match.Product) (offers []match.Ref) {
	for _, p := range products {
		for i := range p.Offers {
			offers = append(offers, match.RefOf(&p.Offers[i].Row))
		}
	}
	return offers
}

// SightOf reads the decisions on products that are about to be shown.
func SightOf(ctx context.Context, q store.Querier, products ...match.Product) (Sight, error) {
	suppliers, skus := columnsOf(OffersOf(products...))
	decisions, err := store.Query[sighted](ctx, q, `SELECT step, supplier_a, sku_a, supplier_b, sku_b, same OR taken_out FROM `+onNamedOffers+`
		ORDER BY step`, suppliers, skus)
	return Sight{decisions}, err
}

// Seen digests what some of those products are. Their order, prices and stock do not count, and
// nor does a decision that only keeps one of them apart from a third.
func (s Sight) Seen(products ...match.Product) string {
	offers := map[match.Ref]string{}
	for _, p := range products {
		first := slices.MinFunc(OffersOf(p), match.Ref.Compare)
		for _, o := range p.Offers {
			offers[match.RefOf(&o.Row)] = store.Digest(first.Supplier, first.SKU, o.Supplier, o.SKU, o.Brand, o.MPN, o.Title)
		}
	}
	facts := slices.Sorted(maps.Values(offers))
	for _, d := range s.decisions {
		_, hasA := offers[match.Ref{Supplier: d.SupplierA, SKU: d.SKUA}]
		_, hasB := offers[match.Ref{Supplier: d.SupplierB, SKU: d.SKUB}]
		if hasA && hasB || d.MovesOffers && (hasA || hasB) {
			facts = append(facts, fmt.Sprint(d.Step))
		}
	}
	return store.Digest(facts...)
}

var errUnseen = fmt.Errorf("%w, because these offers were changed or decided after the page showed them", ErrChanged)

// productsAsSeen returns products in the order of their ids. A blank seen is not checked.
func (d Desk) productsAsSeen(ctx context.Context, q store.Querier, ids []string, seen string) (products []match.Product, err error) {
	for _, id := range ids {
		p, err := d.Catalog.On(q).Product(ctx, id)
		if errors.Is(err, postgres.ErrNotFound) && seen != "" {
			return nil, errUnseen
		} else if err != nil {
			return nil, err
		}
		products = append(products, p.Product)
	}
	if seen == "" {
		return products, nil
	}
	sight, err := SightOf(ctx, q, products...)
	if err == nil && sight.Seen(products...) != seen {
		return nil, errUnseen
	}
	return products, err
}
