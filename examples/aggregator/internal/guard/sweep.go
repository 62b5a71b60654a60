package guard

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/partmatch/partmatch/examples/aggregator/internal/store"
)

// sweepIfDue sweeps on request, on schedule, and as soon as a supplier's stock expires.
// It does so once more a second later, for a plan that was under way at that moment.
func (s *sender) sweepIfDue(ctx context.Context) error {
	var due bool
	err := s.db.Pool.QueryRow(ctx, `SELECT swept_at + $2 <= now() OR EXISTS (SELECT FROM requests WHERE task = $3)
			OR EXISTS (SELECT FROM suppliers WHERE stock_as_of + max_stock_age BETWEEN swept_at - interval '1 second' AND now())
		FROM channels WHERE name = $1`, s.name, s.cfg.SweepEvery.Duration, store.SweepTask(s.name)).Scan(&due)
	if err != nil || !due {
		return err
	}
	return s.db.IfUnlocked(ctx, store.SweepTask(s.name), func(conn *pgx.Conn) error { return s.sweep(ctx, conn) })
}

// sweep queues every SKU whose recorded quantity is not what can be sold. It runs beside the
// sender, which works each one out again, so a long sweep delays no zero and lands nothing stale.
// What a channel has not acknowledged needs no sweep: it stays in the sender's backlog.
func (s *sender) sweep(ctx context.Context, conn *pgx.Conn) error {
	var started time.Time
	var requests []int64
	if err := conn.QueryRow(ctx, `SELECT now(), ARRAY (SELECT id FROM requests WHERE task = $1)`, store.SweepTask(s.name)).Scan(&started, &requests); err != nil {
		return err
	}
	everyProduct, err := s.reportsEveryProduct(ctx, conn)
	if err != nil {
		return err
	}
	var skus, ended []string
	var priorities []store.Priority
	err = s.eachTarget(ctx, conn, everyProduct, func(t *target) {
		if !t.exists && t.settled && !t.differs() {
			ended = append(ended, t.sku)
		} else if t.differs() {
			// A zero that takes something off sale is as pressing as any, unlike a first report.
			skus, priorities = append(skus, t.sku), append(priorities, priorityOf(t.quantity, t.quantity > 0 || t.wanted == nil))
		}
	}, `SELECT sku FROM listings WHERE channel = $1 UNION SELECT id FROM products WHERE $2 UNION SELECT sku FROM items WHERE channel = $1`)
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
			_, err = tx.Exec(ctx, `WITH done AS (DELETE FROM requests WHERE id = ANY($3)) UPDATE channels SET swept_at = $2 WHERE name = $1`, s.name, started, requests)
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
