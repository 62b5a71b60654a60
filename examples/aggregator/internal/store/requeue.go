package store

import (
	"context"
	"strconv"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river"

	"github.com/partmatch/partmatch/match"
)

// Look-alikes lie in other components, so the review queue needs all offers at once. It follows
// each match in the background.

// A ReviewJob has the review queue made again, if it needs to be.
type ReviewJob struct{}

// Kind names the job in River's tables.
func (ReviewJob) Kind() string { return "review" }

// InsertOpts leaves retries to the next periodic job.
func (ReviewJob) InsertOpts() river.InsertOpts {
	return river.InsertOpts{Queue: "review", MaxAttempts: 1}
}

func (s *Store) requestReview(ctx context.Context, tx pgx.Tx) error {
	_, err := tx.Exec(ctx, `INSERT INTO requests (task) VALUES ('review')`)
	return err
}

// Requeue makes the review queue again if a match has outdated it. On a large catalog it rests
// between runs, so that it takes only a small share of the server's time.
func (s *Store) Requeue(ctx context.Context) error {
	return s.requeueIf(ctx, s.IfUnlocked, `next_at <= now()`)
}

// requeueIfSmall is for a reader, who need not see an old queue where a new one takes a moment.
func (s *Store) requeueIfSmall(ctx context.Context) error {
	return s.requeueIf(ctx, s.Locked, `(SELECT sum(offers) FROM suppliers) <= `+strconv.Itoa(bulk))
}

func (s *Store) requeueIf(ctx context.Context, lock func(context.Context, string, func(*pgx.Conn) error) error, condition string) error {
	var due bool
	err := s.Pool.QueryRow(ctx, `SELECT coalesce(`+condition+`, false) AND EXISTS (SELECT FROM requests WHERE task = 'review') FROM review_pace`).Scan(&due)
	if err != nil || !due {
		return err
	}
	return lock(ctx, "review", func(conn *pgx.Conn) error {
		const restPerWork = 10
		start := time.Now()
		if err := pgx.BeginFunc(ctx, conn, func(tx pgx.Tx) error { return s.requeue(ctx, tx) }); err != nil {
			return err
		}
		_, err := conn.Exec(ctx, `UPDATE review_pace SET next_at = now() + $1`, restPerWork*time.Since(start))
		return err
	})
}

func (s *Store) requeue(ctx context.Context, tx pgx.Tx) error {
	// The requests go before anything is read: one that commits later stays, for the next time.
	if taken, err := tx.Exec(ctx, `DELETE FROM requests WHERE task = 'review'`); err != nil || taken.RowsAffected() == 0 {
		return err
	}
	opts, err := s.matchOptionsWithDecisions(ctx, tx)
	if err != nil {
		return err
	}
	backfills, err := storedBackfills(ctx, tx, ``)
	if err != nil {
		return err
	}
	catalog, err := match.Run(ctx, opts, backfills.Apply(offerRows(ctx, tx, `WHERE listed`)))
	if err != nil {
		return err
	}
	return writeReview(ctx, tx, catalog)
}

func writeReview(ctx context.Context, tx pgx.Tx, catalog *match.Catalog) error {
	queue, err := catalog.Review(ctx)
	if err != nil {
		return err
	}
	b := &pgx.Batch{}
	b.Queue(`DELETE FROM review`)
	b.Queue(`UPDATE decisions SET problem = '' WHERE problem <> ''`)
	for _, p := range catalog.DecisionProblems() {
		b.Queue(`UPDATE decisions SET problem = $3 WHERE pair = $1 AND file_line = $2`, p.Decision.Pair, p.Decision.Line, p.Err.Error())
	}
	if err := tx.SendBatch(ctx, b).Close(); err != nil {
		return err
	}
	_, err = tx.CopyFrom(ctx, pgx.Identifier{"review"}, []string{"rank", "pair", "supplier_a", "sku_a", "supplier_b", "sku_b", "reason", "score"},
		pgx.CopyFromSlice(len(queue), func(i int) ([]any, error) {
			c := queue[i]
			return []any{i, c.ID, c.A.Supplier, c.A.SKU, c.B.Supplier, c.B.SKU, string(c.Reason), c.Score}, nil
		}))
	return err
}
