package postgres

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"github.com/partmatch/partmatch/match"
)

// A Listing is what a shop sells under one SKU: a supplier's offer, or else a product. You store it.
// [Catalog.Place] finds its product, and each [Change] says where that goes.
type Listing struct {
	Offer   match.Ref
	Product string
	// Pack is how many units one sale takes. Zero means the offer's pack, or one for a product.
	Pack int
}

// Place gives each listing of an offer that offer's stored name and its product, and says which
// listings name anything in the catalog. Call [Catalog.HoldStill] first, in the transaction that stores them.
func (c *Catalog) Place(ctx context.Context, listings []Listing) (isKnown []bool, err error) {
	offers := make([]match.Ref, len(listings))
	for i, l := range listings {
		offers[i] = l.Offer
	}
	if offers, err = c.storedNames(ctx, offers...); err != nil {
		return nil, err
	}
	located, err := c.Locate(ctx, offers...)
	if err != nil {
		return nil, err
	}
	products, err := c.productsOf(ctx, listings)
	isKnown = make([]bool, len(listings))
	for i := 0; i < len(listings) && err == nil; i++ {
		l, at := &listings[i], located[offers[i]]
		isKnown[i] = at.Product != "" || products[l.Product] != nil
		l.Offer, l.Product = offers[i], cmp.Or(at.Product, l.Product)
		if at.Product != "" && !at.IsListed {
			l.Product, err = c.Successor(ctx, at.Product)
		}
	}
	return isKnown, err
}

func (c *Catalog) productsOf(ctx context.Context, listings []Listing) (map[string]*Product, error) {
	ids := make([]string, len(listings))
	for i, l := range listings {
		ids[i] = l.Product
	}
	products, err := c.Products(ctx, ids...)
	byID := make(map[string]*Product, len(products))
	for _, p := range products {
		byID[p.ID] = p
	}
	return byID, err
}

// A Sellable is how many sales a listing can make now.
type Sellable struct {
	Quantity int
	// HasProduct is false if no product has the listing's id.
	HasProduct bool
}

// Sellable applies a policy to the stock that is on sale, for each of some listings that have been placed.
func (c *Catalog) Sellable(ctx context.Context, policy match.SellPolicy, listings ...Listing) ([]Sellable, error) {
	s, err := c.readStock(ctx, listings)
	if err != nil {
		return nil, err
	}
	sellable := make([]Sellable, len(listings))
	for i, l := range listings {
		if p := s.products[l.Product]; p != nil {
			sellable[i] = Sellable{Quantity: s.quantity(l, p, policy), HasProduct: true}
		}
	}
	return sellable, nil
}

// A stockroom is what the catalog has for some listings.
type stockroom struct {
	products map[string]*Product
	// These are of the listed offers that their listings' products lack.
	lastPlaces map[match.Ref]match.Location
	lastRows   map[match.Ref]Offer
}

func (c *Catalog) readStock(ctx context.Context, listings []Listing) (s stockroom, err error) {
	s.products, err = c.productsOf(ctx, listings)
	missing := map[match.Ref]bool{}
	for _, l := range listings {
		if p := s.products[l.Product]; p != nil && p.lacksOfferOf(l) {
			missing[l.Offer] = true
		}
	}
	if err != nil || len(missing) == 0 {
		return s, err
	}
	offers := slices.Collect(maps.Keys(missing))
	if s.lastPlaces, err = c.Locate(ctx, offers...); err == nil {
		s.lastRows, err = c.Offers(ctx, offers...)
	}
	return s, err
}

func (p *Product) lacksOfferOf(l Listing) bool {
	return l.Offer.Supplier != "" && !p.Stock[l.Offer].Listed
}

func (s *stockroom) quantity(l Listing, p *Product, policy match.SellPolicy) int {
	var supplies []match.Supply
	for i := range p.Offers {
		o := &p.Offers[i]
		ref := match.RefOf(&o.Row)
		supplies = append(supplies, match.Supply{Supplier: o.Supplier, Stock: p.Stock[ref].OnSale, Pack: o.Units(), Unit: o.Unit, Listed: ref == l.Offer})
	}
	weakest := p.Tier
	if p.lacksOfferOf(l) {
		last := s.lastPlaces[l.Offer]
		if last.IsListed && last.Product != l.Product { // a match has just moved it, and its change is on the way
			return 0
		}
		// A delisted offer counts only as the one that was listed, with the tier it had then.
		o := match.Offer{Row: s.lastRows[l.Offer].Row, Inferred: match.Inferred{Pack: last.Pack}}
		supplies = append(supplies, match.Supply{Supplier: l.Offer.Supplier, Pack: o.Units(), Unit: o.Unit, Listed: true})
		if last.Tier != match.None && (weakest == match.None || last.Tier < weakest) {
			weakest = last.Tier
		}
	}
	pack := l.Pack
	if at := slices.IndexFunc(supplies, func(s match.Supply) bool { return s.Listed }); at >= 0 && pack == 0 {
		pack = supplies[at].Pack
	}
	return policy.Quantity(weakest, supplies, time.Now()) / max(pack, 1)
}
