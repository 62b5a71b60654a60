package guard

import (
	"context"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/partmatch/partmatch/examples/aggregator/internal/store"
)

// sweepIfDue sweeps on request, on schedule, and as soon as a supplier's stock expires.
// It does so once more a second later, for a plan that was under way at that moment.
func (s *sender) sweepIfDue(ctx context.Context) error {
	var due bool
	var sweptAt time.Time
	err := s.db.Pool.QueryRow(ctx, `SELECT swept_at + $2 <= now() OR EXISTS (SELECT FROM sweeps WHERE channel = $1), swept_at
		FROM channels WHERE name = $1`, s.name, s.cfg.SweepEvery.Duration).Scan(&due, &sweptAt)
	if err == nil && !due {
		due, err = s.db.Catalog.HasStockExpiredSince(ctx, sweptAt.Add(-time.Second))
	}
	if err != nil || !due {
		return err
	}
	return s.db.IfUnlocked(ctx, "sweep "+s.name, func(conn *pgx.Conn) error { return s.sweep(ctx, conn) })
}

// sweep queues every SKU whose recorded quantity is not what can be sold. It runs beside the
// sender, which works each one out again, so a long sweep delays no zero and lands nothing stale.
// What a channel has not acknowledged needs no sweep: it stays in the sender's backlog.
func (s *sender) sweep(ctx context.Context, conn *pgx.Conn) error {
	var started time.Time
	var requests []int64
	if err := conn.QueryRow(ctx, `SELECT now(), ARRAY (SELECT id FROM sweeps WHERE channel = $1)`, s.name).Scan(&started, &requests); err != nil {
		return err
	}
	everyProduct, err := s.reportsEveryProduct(ctx, conn)
	if err != nil {
		return err
	}
	all, err := s.allSKUs(ctx, conn, everyProduct)
	if err != nil {
		return err
	}
	var skus, ended []string
	var priorities []store.Priority
	err = s.eachTarget(ctx, conn, everyProduct, all, func(t *target) {
		if !t.exists && t.IsSettled && !t.differs() {
			ended = append(ended, t.SKU)
		} else if t.differs() {
			// A zero that takes something off sale is as pressing as any, unlike a first report.
			skus, priorities = append(skus, t.SKU), append(priorities, priorityOf(t.quantity, t.quantity > 0 || t.Wanted == nil))
		}
	})
	if err != nil {
		return err
	}
	err = pgx.BeginFunc(ctx, conn, func(tx pgx.Tx) error {
		_, err := tx.CopyFrom(ctx, pgx.Identifier{"changes"}, []string{"channel", "priority", "item"},
			pgx.CopyFromSlice(len(skus), func(i int) ([]any, error) { return []any{s.name, priorities[i], skus[i]}, nil }))
		if err == nil && len(skus) > 0 {
			err = s.db.Enqueue(ctx, tx, store.PushJob{Channel: s.name})
		}
		if err == nil {
			_, err = tx.Exec(ctx, `WITH done AS (DELETE FROM sweeps WHERE id = ANY($3)) UPDATE channels SET swept_at = $2 WHERE name = $1`, s.name, started, requests)
		}
		return err
	})
	if err != nil {
		return err
	}
	_, err = conn.Exec(ctx, `DELETE FROM items WHERE ctid = ANY (ARRAY (SELECT ctid FROM items WHERE channel = $1 AND sku IN (SELECT unnest($2::text[]))
		AND wanted = 0 AND (acked = 0 OR sent IS NULL) AND recheck_at IS NULL FOR UPDATE SKIP LOCKED))`, s.name, ended)
	return err
}

// allSKUs returns those that the channel has or should have.
func (s *sender) allSKUs(ctx context.Context, conn *pgx.Conn, everyProduct bool) ([]string, error) {
	skus, err := store.Column[string](ctx, conn, `SELECT sku FROM listings WHERE channel = $1 UNION ALL SELECT sku FROM items WHERE channel = $1`, s.name)
	if err == nil && everyProduct {
		var ids []string
		ids, err = s.db.Catalog.On(conn).IDs(ctx, "", 0)
		skus = append(skus, ids...)
	}
	slices.Sort(skus)
	return slices.Compact(skus), err
}
