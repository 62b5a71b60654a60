package store

import (
	"context"
	"errors"
	"iter"
	"strconv"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match"
)

// Look-alikes lie in other components, and rules show only across whole feeds. So the review queue
// and learning need all offers at once, and follow each change in the background.
const (
	reviewTask = "review"
	learnTask  = "learn"
)

// A ReviewJob has the review queue and the suggestions made again, if they need to be.
type ReviewJob struct{}

// Kind names the job in River's tables.
func (ReviewJob) Kind() string { return "review" }

// InsertOpts leaves retries to the next periodic job.
func (ReviewJob) InsertOpts() river.InsertOpts {
	return river.InsertOpts{Queue: "review", MaxAttempts: 1}
}

// request has a task done once q commits.
func request(ctx context.Context, q Querier, task string) error {
	_, err := q.Exec(ctx, `INSERT INTO requests (task) VALUES ($1)`, task)
	return err
}

// Requeue makes the suggestions and the review queue again, if a change has outdated them. On a
// large catalog each rests between runs, so that it takes only a small share of the server's time.
func (s *Store) Requeue(ctx context.Context) error {
	const hasRested = `next_at <= now()`
	errReview := s.doIf(ctx, reviewTask, s.IfUnlocked, hasRested, s.requeue)
	return errors.Join(errReview, s.doIf(ctx, learnTask, s.IfUnlocked, hasRested, s.learn))
}

// requeueIfSmall is for a reader, who need not see an old queue where a new one takes a moment.
func (s *Store) requeueIfSmall(ctx context.Context) error {
	return s.doIf(ctx, reviewTask, s.Locked, `(SELECT sum(offers) FROM suppliers) <= `+strconv.Itoa(bulk), s.requeue)
}

// A locker is Locked or IfUnlocked.
type locker func(ctx context.Context, name string, do func(*pgx.Conn) error) error

// doIf does a task if it was requested, and an SQL condition holds.
func (s *Store) doIf(ctx context.Context, task string, lock locker, condition string, do func(context.Context, pgx.Tx) error) error {
	var due bool
	err := s.Pool.QueryRow(ctx, `SELECT coalesce(`+condition+`, false) AND EXISTS (SELECT FROM requests WHERE task = $1) FROM review_pace WHERE task = $1`,
		task).Scan(&due)
	if err != nil || !due {
		return err
	}
	return lock(ctx, task, func(conn *pgx.Conn) error {
		const restPerWork = 10
		start := time.Now()
		err := pgx.BeginFunc(ctx, conn, func(tx pgx.Tx) error {
			// The requests go before anything is read: one that commits later stays, for the next time.
			if taken, err := tx.Exec(ctx, `DELETE FROM requests WHERE task = $1`, task); err != nil || taken.RowsAffected() == 0 {
				return err
			}
			return do(ctx, tx)
		})
		if err != nil {
			return err
		}
		_, err = conn.Exec(ctx, `UPDATE review_pace SET next_at = now() + $1 WHERE task = $2`, restPerWork*time.Since(start), task)
		return err
	})
}

// allRows streams every listed offer, with its backfilled barcode.
func allRows(ctx context.Context, q Querier) (iter.Seq2[feed.Row, error], error) {
	backfills, err := storedBackfills(ctx, q, ``)
	return backfills.Apply(offerRows(ctx, q, `WHERE listed`)), err
}

func (s *Store) requeue(ctx context.Context, tx pgx.Tx) error {
	opts, err := s.matchOptionsWithDecisions(ctx, tx)
	if err != nil {
		return err
	}
	rows, err := allRows(ctx, tx)
	if err != nil {
		return err
	}
	catalog, err := match.Run(ctx, opts, rows)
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
	_, err = tx.CopyFrom(ctx, pgx.Identifier{"review"}, []string{"rank", "pair", "supplier_a", "sku_a", "supplier_b", "sku_b", "reason", "score", "is_merged"},
		pgx.CopyFromSlice(len(queue), func(i int) ([]any, error) {
			c := queue[i]
			_, productA, _ := catalog.Offer(c.A)
			_, productB, _ := catalog.Offer(c.B)
			return []any{i, c.ID, c.A.Supplier, c.A.SKU, c.B.Supplier, c.B.SKU, string(c.Reason), c.Score, productA == productB}, nil
		}))
	return err
}
