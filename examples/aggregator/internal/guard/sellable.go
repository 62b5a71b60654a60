package guard

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/partmatch/partmatch/examples/aggregator/internal/store"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/postgres"
)

// maxQuantity is within what every channel takes.
const maxQuantity = 1_000_000

// A target is one of a channel's SKUs, with what can be sold of it now. Its exported fields are read in their order.
type target struct {
	SKU, Product string
	// IsListing is false for a product that is reported by its id. Pack and the offer are a listing's.
	IsListing          bool
	Pack               int
	Supplier, OfferSKU string
	// Wanted and ItemProduct are from its row in items, if it has one.
	Wanted      *int
	ItemProduct string
	IsSettled   bool // the channel has that quantity, or never had any

	quantity int
	// exists is false once its listing or product is gone. It then gets a last zero.
	exists bool
}

func (t *target) offer() match.Ref { return match.Ref{Supplier: t.Supplier, SKU: t.OfferSKU} }

func (t *target) differs() bool {
	if t.Wanted == nil {
		return t.exists
	}
	return *t.Wanted != t.quantity || t.ItemProduct != t.Product
}

// reportsEveryProduct is true for a webhook that has no listings.
func (s *sender) reportsEveryProduct(ctx context.Context, q store.Querier) (every bool, err error) {
	err = q.QueryRow(ctx, `SELECT $2 AND (SELECT min(sku) FROM listings WHERE channel = $1) IS NULL`, s.name, s.everyProduct).Scan(&every)
	return every, err
}

// eachTarget works out the quantities of some of the channel's SKUs.
func (s *sender) eachTarget(ctx context.Context, q store.Querier, everyProduct bool, skus []string, each func(*target)) error {
	for lot := range slices.Chunk(skus, planPage) {
		// The LIMITs keep these look-ups by key. As plain joins, a new channel's items would all be read each time.
		targets, err := store.Query[target](ctx, q, `SELECT k.sku, coalesce(l.product, CASE WHEN $2 THEN k.sku END, ''), l.sku IS NOT NULL,
				coalesce(l.pack, 1), coalesce(l.supplier, ''), coalesce(l.offer_sku, ''),
				i.wanted, coalesce(i.product, ''), coalesce(i.acked = i.wanted OR i.sent IS NULL, false)
			FROM unnest($3::text[]) k (sku)
			LEFT JOIN LATERAL (SELECT * FROM listings WHERE channel = $1 AND sku = k.sku LIMIT 1) l ON true
			LEFT JOIN LATERAL (SELECT * FROM items WHERE channel = $1 AND sku = k.sku LIMIT 1) i ON true`, s.name, everyProduct, lot)
		if err != nil {
			return err
		}
		stock, err := readStock(ctx, s.db.Catalog.On(q), targets)
		if err != nil {
			return err
		}
		for i := range targets {
			t := &targets[i]
			if t.exists = t.IsListing || stock.products[t.Product] != nil; t.exists {
				t.quantity = stock.quantity(t, s.cfg.Policy())
			} else {
				t.Product = t.ItemProduct
			}
			each(t)
		}
	}
	return nil
}

// A stockroom is what the catalog has for some targets.
type stockroom struct {
	products map[string]*postgres.Product
	// These are of the listed offers that their listings' products lack.
	lastPlaces map[match.Ref]match.Location
	lastRows   map[match.Ref]postgres.Offer
}

func readStock(ctx context.Context, catalog *postgres.Catalog, targets []target) (s stockroom, err error) {
	var ids []string
	for i := range targets {
		ids = append(ids, targets[i].Product)
	}
	products, err := catalog.Products(ctx, ids...)
	s.products = make(map[string]*postgres.Product, len(products))
	for _, p := range products {
		s.products[p.ID] = p
	}
	missing := map[match.Ref]bool{}
	for i := range targets {
		if t := &targets[i]; s.lacksOfferOf(t) {
			missing[t.offer()] = true
		}
	}
	if err != nil || len(missing) == 0 {
		return s, err
	}
	offers := slices.Collect(maps.Keys(missing))
	if s.lastPlaces, err = catalog.Locate(ctx, offers...); err == nil {
		s.lastRows, err = catalog.Offers(ctx, offers...)
	}
	return s, err
}

func (s *stockroom) lacksOfferOf(t *target) bool {
	p := s.products[t.Product]
	return t.Supplier != "" && (p == nil || !p.Stock[t.offer()].Listed)
}

func (s *stockroom) quantity(t *target, policy match.SellPolicy) int {
	p := s.products[t.Product]
	if p == nil {
		return 0
	}
	var supplies []match.Supply
	for i := range p.Offers {
		o := &p.Offers[i]
		ref := match.RefOf(&o.Row)
		supplies = append(supplies, match.Supply{Supplier: o.Supplier, Stock: p.Stock[ref].OnSale, Pack: o.Units(), Unit: o.Unit, Listed: ref == t.offer()})
	}
	weakest := p.Tier
	if s.lacksOfferOf(t) {
		last := s.lastPlaces[t.offer()]
		if last.IsListed && last.Product != t.Product { // a match has just moved it, and its change is on the way
			return 0
		}
		// A delisted offer counts only as the one that was listed, with the tier it had then.
		o := match.Offer{Row: s.lastRows[t.offer()].Row, Inferred: match.Inferred{Pack: last.Pack}}
		supplies = append(supplies, match.Supply{Supplier: t.Supplier, Pack: o.Units(), Unit: o.Unit, Listed: true})
		if last.Tier != match.None && (weakest == match.None || last.Tier < weakest) {
			weakest = last.Tier
		}
	}
	pack := t.Pack
	if at := slices.IndexFunc(supplies, func(s match.Supply) bool { return s.Listed }); at >= 0 && pack == 0 {
		pack = supplies[at].Pack
	}
	return min(policy.Quantity(weakest, supplies, time.Now())/max(pack, 1), maxQuantity)
}
