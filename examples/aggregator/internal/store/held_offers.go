package store

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/partmatch/partmatch/feed"
)

// The order in which a hold lists its offers.
const (
	rankLost int16 = iota // delisted, out of stock, or another part
	rankMoved
	rankOther
)

// keepHeldOffers stores what applying a held file would make of each offer. Their nextStock must still say that.
func (d *diff) keepHeldOffers(ctx context.Context, tx pgx.Tx, t *tally) error {
	var isKept bool
	err := tx.QueryRow(ctx, `SELECT EXISTS (SELECT FROM holds WHERE (supplier, kind, digest) = ($1, $2, $3))`, d.Supplier, d.Kind, d.digest).Scan(&isKept)
	if err != nil || isKept {
		return err
	}
	var named []string // a file of changes adds to those that are held, and any other takes their place
	for sku, o := range d.offers {
		if t.ChangesOnly && (o.word.Named || o.word.Withdrawn || o.isAffected()) {
			named = append(named, sku)
		}
	}
	_, err = tx.Exec(ctx, `DELETE FROM held_offers WHERE (supplier, kind) = ($1, $2) AND (NOT $3 OR sku IN (SELECT unnest($4::text[])))`,
		d.Supplier, d.Kind, t.ChangesOnly, named)
	if err != nil {
		return err
	}
	otherParts := map[*offerState]string{}
	for _, o := range t.otherParts {
		otherParts[o] = partOf(o.row)
	}
	return copyInto(ctx, tx, "held_offers", `supplier, kind, rank, sku, listed, stock, cost_micros, currency, other_part`, func(add copier) error {
		for sku, o := range d.offers {
			if !o.isAffected() {
				continue
			}
			err := add(d.Supplier, string(d.Kind), o.heldRank(otherParts[o] != ""), sku,
				o.nextStock.Listed, o.nextStock.Stock.String(), o.nextCost.Micros, o.nextCost.Currency, otherParts[o])
			if err != nil {
				return err
			}
		}
		return nil
	})
}

func (o *offerState) heldRank(isOtherPart bool) int16 {
	runsOut := o.stock.Stock.InStock() && !o.nextStock.Stock.InStock()
	switch {
	case isOtherPart || runsOut || !o.nextStock.Listed:
		return rankLost
	case o.stock.Listed && (o.cost != o.nextCost || o.stock.Stock != o.nextStock.Stock):
		return rankMoved
	}
	return rankOther
}

// A HeldOffer is an offer as it is, and as a held file would make it.
type HeldOffer struct {
	SKU, Brand, MPN, Product string
	Before, After            OfferState
	// OtherPart is what the file has under the SKU, if that is another part.
	OtherPart string
	Sale      Sale
}

// An OfferState is the part of an offer that a hold is about.
type OfferState struct {
	Listed bool
	Stock  string
	Cost   feed.Money
}

// HeldOffers returns some of the offers that a held file would change, the gravest changes first.
func (s *Store) HeldOffers(ctx context.Context, h Hold, skip, limit int) (offers []HeldOffer, err error) {
	var o HeldOffer
	var sale SaleScanner
	targets := append([]any{
		&o.SKU, &o.Brand, &o.MPN, &o.Product, &o.Before.Stock, &o.Before.Cost.Micros, &o.Before.Cost.Currency,
		&o.After.Listed, &o.After.Stock, &o.After.Cost.Micros, &o.After.Cost.Currency, &o.OtherPart,
	}, sale.Targets()...)
	rows, _ := s.Pool.Query(ctx, `SELECT sku, coalesce(o.brand, ''), coalesce(o.mpn, ''), coalesce(a.product, ''),
			coalesce(o.stock, ''), coalesce(o.cost_micros, 0), coalesce(o.cost_currency, ''),
			held.listed, held.stock, held.cost_micros, held.currency, held.other_part, `+SaleColumns+`
		FROM (SELECT * FROM held_offers WHERE (supplier, kind) = ($1, $2) ORDER BY rank, sku OFFSET $3 LIMIT $4) held
		LEFT JOIN offers o USING (supplier, sku) LEFT JOIN assignments a USING (supplier, sku) JOIN suppliers u ON u.name = $1
		ORDER BY rank, sku`, h.Supplier, h.Kind, skip, limit)
	var errSale error
	_, err = pgx.ForEachRow(rows, targets, func() error {
		o.Sale, errSale = sale.Result()
		o.Before.Listed = o.Sale.Listed
		offers = append(offers, o)
		return errSale
	})
	return offers, err
}
