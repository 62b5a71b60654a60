package guard

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"github.com/partmatch/partmatch/match"

	"github.com/jackc/pgx/v5"

	"github.com/partmatch/partmatch/examples/aggregator/internal/store"
)

// planPage is how many changes are planned between two pushes.
const planPage = 2000

// nextVersion rises even if an item's row is deleted and made again.
const nextVersion = `greatest(i.version + 1, (extract(epoch FROM clock_timestamp()) * 1e6)::bigint)`

type cause struct {
	priority store.Priority
	at       time.Time
}

// plan takes the most pressing changes, and records what their SKUs should show. Quantities come
// from the present state and never from the change, so the order of changes cannot matter.
// It returns the priority of the changes that may be left, or nil if none are.
func (s *sender) plan(ctx context.Context, conn *pgx.Conn) (left *store.Priority, err error) {
	err = pgx.BeginFunc(ctx, conn, func(tx pgx.Tx) error {
		everyProduct, err := s.reportsEveryProduct(ctx, tx)
		if err != nil {
			return err
		}
		var causes map[string]cause
		if causes, left, err = s.takeChanges(ctx, tx, everyProduct); err != nil || len(causes) == 0 {
			return err
		}
		var skus, products []string
		var quantities []int
		var priorities []store.Priority
		var times []time.Time
		err = s.eachTarget(ctx, tx, everyProduct, slices.Sorted(maps.Keys(causes)), func(t *target) {
			if c := causes[t.SKU]; t.differs() {
				skus, products, quantities = append(skus, t.SKU), append(products, t.Product), append(quantities, t.quantity)
				priorities, times = append(priorities, priorityOf(t.quantity, c.priority == store.SweptZero || c.priority == store.SweptRestock)), append(times, c.at)
			}
		})
		if err != nil || len(skus) == 0 {
			return err
		}
		// An item that only moved to another product is sent again too, since a webhook names the product.
		_, err = tx.Exec(ctx, `INSERT INTO items AS i (channel, sku, product, wanted, priority, changed_at, version)
			SELECT $1, *, (extract(epoch FROM clock_timestamp()) * 1e6)::bigint FROM unnest($2::text[], $3::text[], $4::int[], $5::smallint[], $6::timestamptz[])
			ON CONFLICT (channel, sku) DO UPDATE SET product = excluded.product, wanted = excluded.wanted, priority = excluded.priority,
				changed_at = excluded.changed_at, version = `+nextVersion+`, attempts = 0, retry_at = 'epoch',
				acked = CASE WHEN i.product = excluded.product THEN i.acked END`, s.name, skus, products, quantities, priorities, times)
		return err
	})
	return left, err
}

func priorityOf(quantity int, swept bool) store.Priority {
	switch {
	case quantity == 0 && swept:
		return store.SweptZero
	case quantity == 0:
		return store.Zero
	case swept:
		return store.SweptRestock
	}
	return store.Restock
}

// A change is a row of the table changes. It names an item, a product or an offer.
type change struct {
	Priority                     store.Priority
	At                           time.Time
	Item, Product, Supplier, SKU string
}

// takeChanges deletes a page of changes, and returns the SKUs that they bear on, each with its most pressing cause.
func (s *sender) takeChanges(ctx context.Context, tx pgx.Tx, everyProduct bool) (causes map[string]cause, left *store.Priority, err error) {
	taken, err := store.Query[change](ctx, tx, `WITH taken AS (
			DELETE FROM changes WHERE ctid = ANY (ARRAY (SELECT ctid FROM changes WHERE channel = $1 ORDER BY priority, id LIMIT $2)) RETURNING *)
		SELECT priority, changed_at, coalesce(item, ''), coalesce(product, ''), coalesce(supplier, ''), coalesce(sku, '')
		FROM taken ORDER BY priority DESC, changed_at DESC`, s.name, planPage)
	if err != nil || len(taken) == 0 {
		return nil, nil, err
	}
	if len(taken) == planPage {
		left = &taken[0].Priority
	}
	listings, err := s.listingsOf(ctx, tx, taken)
	causes = map[string]cause{}
	for _, c := range taken {
		skus := listings[c.Product]
		if c.Item != "" {
			skus = []string{c.Item}
		} else if everyProduct && c.Product != "" {
			skus = []string{c.Product}
		}
		for _, sku := range skus {
			causes[sku] = cause{c.Priority, c.At}
		}
	}
	return causes, left, err
}

// listingsOf gives each change of an offer its product, and returns the channel's SKUs for each product.
func (s *sender) listingsOf(ctx context.Context, tx pgx.Tx, changes []change) (map[string][]string, error) {
	var offers []match.Ref
	for _, c := range changes {
		if c.SKU != "" {
			offers = append(offers, match.Ref{Supplier: c.Supplier, SKU: c.SKU})
		}
	}
	located, err := s.db.Catalog.On(tx).Locate(ctx, offers...)
	if err != nil {
		return nil, err
	}
	var products []string
	for i := range changes {
		c := &changes[i]
		if c.Product = cmp.Or(c.Product, located[match.Ref{Supplier: c.Supplier, SKU: c.SKU}].Product); c.Product != "" {
			products = append(products, c.Product)
		}
	}
	found, err := store.Query[struct{ Product, SKU string }](ctx, tx, `SELECT follows, sku FROM (SELECT DISTINCT unnest($2::text[])) p (changed),
		LATERAL (SELECT * FROM listings WHERE follows = changed OFFSET 0) l WHERE channel = $1`, s.name, products)
	listings := map[string][]string{}
	for _, l := range found {
		listings[l.Product] = append(listings[l.Product], l.SKU)
	}
	return listings, err
}
