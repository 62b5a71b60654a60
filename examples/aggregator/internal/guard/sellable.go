package guard

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"

	"github.com/partmatch/partmatch/examples/aggregator/internal/store"
	"github.com/partmatch/partmatch/match"
)

// maxQuantity is within what every channel takes.
const maxQuantity = 1_000_000

// A target is one of a channel's SKUs, with what can be sold of it now.
type target struct {
	sku, product string
	quantity     int
	// exists is false once its listing or product is gone. It then gets a last zero.
	exists bool
	// wanted and itemProduct are from its row in items, if it has one.
	wanted      *int
	itemProduct string
	settled     bool // the channel has that quantity, or never had any
}

func (t *target) differs() bool {
	if t.wanted == nil {
		return t.exists
	}
	return *t.wanted != t.quantity || t.itemProduct != t.product
}

// reportsEveryProduct is true for a webhook that has no listings.
func (s *sender) reportsEveryProduct(ctx context.Context, q store.Querier) (every bool, err error) {
	err = q.QueryRow(ctx, `SELECT $2 AND (SELECT min(sku) FROM listings WHERE channel = $1) IS NULL`, s.name, s.everyProduct).Scan(&every)
	return every, err
}

// eachTarget works out the quantities of the SKUs that a query selects, from one snapshot.
// In that query, $1 is the channel and $2 is everyProduct.
func (s *sender) eachTarget(ctx context.Context, q store.Querier, everyProduct bool, each func(*target), skus string, args ...any) error {
	var t, next target
	var supply match.Supply
	var supplies []match.Supply
	var packed match.Offer
	var tier, weakest match.Tier
	var tierText string
	sale := store.SaleScanner{Rule: s.cfg.Rule()}
	var listingPack, pack int
	flush := func() {
		t.quantity = min(s.cfg.Policy().Quantity(weakest, supplies, sale.Now)/max(pack, 1), maxQuantity)
		each(&t)
	}
	// The LIMIT keeps items a look-up by key. As a plain join, a new channel's would all be read each time.
	rows, _ := q.Query(ctx, `SELECT k.sku, coalesce(l.product, p.id, i.product, ''), l.sku IS NOT NULL OR p.id IS NOT NULL,
			i.wanted, coalesce(i.product, ''), coalesce(i.acked = i.wanted OR i.sent IS NULL, false), coalesce(l.pack, 1),
			coalesce((o.supplier, o.sku) = (l.supplier, l.offer_sku), false), coalesce(a.tier, 'none'), coalesce(o.supplier, ''), coalesce(o.pack, 0),
			coalesce(a.inferred_pack, 0), coalesce(o.terms ->> 'Unit', ''),
			`+store.SaleColumns+`
		FROM (`+skus+`) k(sku)
		LEFT JOIN listings l ON l.channel = $1 AND l.sku = k.sku
		LEFT JOIN products p ON $2 AND p.id = k.sku
		LEFT JOIN LATERAL (SELECT * FROM items WHERE channel = $1 AND sku = k.sku LIMIT 1) i ON true
		LEFT JOIN assignments a ON a.product = coalesce(l.product, p.id)
		LEFT JOIN offers o ON (o.supplier, o.sku) = (a.supplier, a.sku)
		LEFT JOIN suppliers u ON u.name = o.supplier
		ORDER BY k.sku`, append([]any{s.name, everyProduct}, args...)...)
	read, err := pgx.ForEachRow(rows, append([]any{
		&next.sku, &next.product, &next.exists, &next.wanted, &next.itemProduct, &next.settled, &listingPack,
		&supply.Listed, &tierText, &supply.Supplier, &packed.Pack, &packed.Inferred.Pack, &supply.Unit,
	}, sale.Targets()...), func() error {
		if next.sku != t.sku {
			if t.sku != "" {
				flush()
			}
			t, supplies, weakest, pack = next, supplies[:0], match.None, listingPack
		}
		// A delisted offer counts only as the one that was listed, with the tier it had then.
		state, err := sale.Result()
		if !state.Listed && !supply.Listed {
			return err
		}
		supply.Stock, supply.Pack = state.OnSale, packed.Units()
		err = errors.Join(err, tier.UnmarshalText([]byte(tierText)))
		if supplies = append(supplies, supply); tier != match.None && (weakest == match.None || tier < weakest) {
			weakest = tier
		}
		if supply.Listed && pack == 0 {
			pack = supply.Pack
		}
		return err
	})
	if err == nil && read.RowsAffected() > 0 {
		flush()
	}
	return err
}
