package guard

import (
	"context"
	"maps"
	"slices"
	"time"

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
		err = s.eachTarget(ctx, tx, everyProduct, func(t *target) {
			if c := causes[t.sku]; t.differs() {
				skus, products, quantities = append(skus, t.sku), append(products, t.product), append(quantities, t.quantity)
				priorities, times = append(priorities, priorityOf(t.quantity, c.priority == store.SweptZero || c.priority == store.SweptRestock)), append(times, c.at)
			}
		}, `SELECT unnest($3::text[]) COLLATE "C"`, slices.Collect(maps.Keys(causes)))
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

// takeChanges deletes a page of changes, and returns the SKUs that they bear on.
func (s *sender) takeChanges(ctx context.Context, tx pgx.Tx, everyProduct bool) (causes map[string]cause, left *store.Priority, err error) {
	causes = map[string]cause{}
	var sku string
	var c cause
	rows, _ := tx.Query(ctx, `WITH taken AS (
			DELETE FROM changes WHERE ctid = ANY (ARRAY (SELECT ctid FROM changes WHERE channel = $1 ORDER BY priority, id LIMIT $3)) RETURNING *),
		found AS (SELECT priority, changed_at, item, coalesce(product, (SELECT product FROM assignments a WHERE (a.supplier, a.sku) = (t.supplier, t.sku))) AS product
			FROM taken t)
		SELECT coalesce(item, l.sku, CASE WHEN $2 THEN f.product END, ''), priority, changed_at
		FROM found f LEFT JOIN listings l ON l.channel = $1 AND l.product = f.product ORDER BY priority DESC, changed_at DESC`, s.name, everyProduct, planPage)
	taken, err := pgx.ForEachRow(rows, []any{&sku, &c.priority, &c.at}, func() error {
		if left == nil {
			left = new(c.priority)
		}
		causes[sku] = c
		return nil
	})
	if delete(causes, ""); taken.RowsAffected() < planPage {
		left = nil
	}
	return causes, left, err
}
