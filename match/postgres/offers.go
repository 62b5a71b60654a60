package postgres

import (
	"context"
	"errors"
	"iter"
	"slices"
	"time"

	"github.com/jackc/pgx/v5/pgtype"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/feed/intake"
	"github.com/partmatch/partmatch/feed/stock"
	"github.com/partmatch/partmatch/match"
)

// An Offer is a supplier's row as it is stored. Its Stock is what the applied files come to.
type Offer struct {
	feed.Row
	Sale
}

// A Sale is an offer's stock as it counts now.
type Sale struct {
	Listed bool `json:"-"`
	// AsOf is how recent its supplier's stock is.
	AsOf   *time.Time `json:"stock_as_of"`
	OnSale feed.Stock `json:"on_sale"`
	// Stale stock is older than its supplier's limit.
	Stale bool `json:"stale,omitzero"`
	// Paused stock is that which a held file says is gone, or less.
	Paused bool `json:"paused,omitzero"`

	// Run is that of the load which set the stock, and Disputed is what the supplier's other file says, if that differs.
	Run      int64      `json:"-"`
	Disputed feed.Stock `json:"-"`

	whenFresh feed.Stock // of stale stock, what would be on sale were it not
}

// wholeOfferColumns are what an offerScanner reads, from the offers o with their suppliers.
const wholeOfferColumns = `supplier, coalesce(stock_run, 0), supplier_as_of, max_stock_age, now(), ` + stateColumns + `, ` + rowColumns

const withSuppliers = `JOIN (SELECT name, stock_as_of AS supplier_as_of, max_stock_age FROM catalog.suppliers) u ON name = supplier`

type offerScanner struct {
	rule  stock.Rule
	run   int64
	asOf  pgtype.Timestamptz
	now   time.Time
	state stateScanner
	row   rowScanner
}

func (s *offerScanner) targets() []any {
	return slices.Concat([]any{&s.row.row.Supplier, &s.run, &s.asOf, &s.rule.MaxAge, &s.now}, s.state.targets(), s.row.targets())
}

// result returns the offer that was last scanned.
func (s *offerScanner) result() (o Offer, err error) {
	var state intake.Offer
	o.Row, err = s.row.result()
	err = errors.Join(err, s.state.result(&state))
	o.SKU, o.FormerSKU, o.Stock, o.Warehouses = state.SKU, state.OtherSKU, state.Stock.Stock, state.Warehouses

	o.Sale = Sale{Listed: state.Stock.Listed, OnSale: s.rule.OnSale(state.Stock, s.asOf.Time, s.now), Run: s.run}
	if s.asOf.Valid {
		o.AsOf, o.Stale = new(s.asOf.Time), s.rule.IsExpired(s.asOf.Time, s.now)
	}
	if o.Stale {
		o.whenFresh = s.rule.OnSale(state.Stock, s.asOf.Time, s.asOf.Time)
	}
	o.Paused = o.Listed && !o.Stale && s.rule.IsLess(o.OnSale, o.Stock)
	if state.Stock.Dispute != 0 {
		o.Disputed = state.Stock.Other
	}
	return o, err
}

// Offers returns those of some offers that are stored, listed or not.
func (c *Catalog) Offers(ctx context.Context, offers ...match.Ref) (map[match.Ref]Offer, error) {
	found := make(map[match.Ref]Offer, len(offers))
	s := offerScanner{rule: c.rule()}
	suppliers, skus := columnsOf(offers)
	return found, c.each(ctx, s.targets(), func() error {
		o, err := s.result()
		found[match.RefOf(&o.Row)] = o
		return err
	}, `SELECT `+wholeOfferColumns+` FROM `+namedOffers+` `+withSuppliers, suppliers, skus)
}

// storedNames returns the name under which each of some offers is stored. That is another where a
// later version of a feed's reader has given an offer a new SKU.
func (c *Catalog) storedNames(ctx context.Context, offers ...match.Ref) ([]match.Ref, error) {
	suppliers, skus := columnsOf(offers)
	return structs[match.Ref](ctx, c, `SELECT given_supplier, coalesce(
			(SELECT sku FROM catalog.offers WHERE (supplier, sku) = (given_supplier, given_sku)),
			(SELECT min(sku) FROM (SELECT sku FROM catalog.offers WHERE (supplier, other_sku) = (given_supplier, given_sku) OFFSET 0) renamed),
			given_sku)
		FROM unnest($1::text[], $2::text[]) WITH ORDINALITY AS given (given_supplier, given_sku, n) ORDER BY n`, suppliers, skus)
}

// Rows yields all that matching reads of every listed offer, with any backfilled barcode. That leaves out stock, and prices but the cost.
func (c *Catalog) Rows(ctx context.Context) iter.Seq2[feed.Row, error] {
	return c.matchedRows(ctx, nil, `catalog.offers o WHERE listed`)
}

// ExtraColumns returns, sorted, the names that listed offers have in their Extra.
func (c *Catalog) ExtraColumns(ctx context.Context) ([]string, error) {
	names, err := value[[]string](ctx, c, `SELECT ARRAY (SELECT DISTINCT json_object_keys(extra) FROM catalog.offers WHERE listed AND extra IS NOT NULL)`)
	slices.Sort(names)
	return names, err
}
