package review

import (
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river"

	"github.com/partmatch/partmatch/match"
)

// Look-alikes lie in other components, and rules show only across whole feeds. So the review queue
// and learning need all offers at once, and follow each match in the background.
const (
	reviewTask = "review"
	learnTask  = "learn"
)

// A Job has the review queue and the suggestions made again, if they need to be.
type Job struct{}

// Kind names the job in River's tables.
func (Job) Kind() string { return "review" }

// InsertOpts leaves retries to the next periodic job.
func (Job) InsertOpts() river.InsertOpts { return river.InsertOpts{Queue: "review", MaxAttempts: 1} }

// isOutdated is an SQL condition on the task that is the first argument.
const isOutdated = `(SELECT (t.match_version, t.rules_version) <> (m.version, s.rules_version) FROM tasks t, matching m, settings s WHERE task = $1)`

// Requeue makes the suggestions and the review queue again, if a change has outdated them. On a
// large catalog each rests between runs, so that it takes only a small share of the server's time.
func (d Desk) Requeue(ctx context.Context) error {
	const hasRested = `next_at <= now()`
	errReview := d.doIf(ctx, reviewTask, d.IfUnlocked, hasRested, d.requeue)
	return errors.Join(errReview, d.doIf(ctx, learnTask, d.IfUnlocked, hasRested, d.learn))
}

// requeueIfSmall is for a reader, who need not see an old queue where a new one takes a moment.
func (d Desk) requeueIfSmall(ctx context.Context) error {
	return d.doIf(ctx, reviewTask, d.Locked, `(SELECT sum(offers) FROM suppliers) <= 20000`, d.requeue)
}

// A locker is Locked or IfUnlocked.
type locker func(ctx context.Context, name string, do func(*pgx.Conn) error) error

// doIf does a task if it is out of date, and an SQL condition holds.
func (d Desk) doIf(ctx context.Context, task string, lock locker, condition string, do func(context.Context, pgx.Tx) error) error {
	var due bool
	err := d.Pool.QueryRow(ctx, `SELECT coalesce(`+condition+`, false) AND `+isOutdated+` FROM tasks WHERE task = $1`, task).Scan(&due)
	if err != nil || !due {
		return err
	}
	return lock(ctx, task, func(conn *pgx.Conn) error {
		return pgx.BeginFunc(ctx, conn, func(tx pgx.Tx) error {
			const restPerWork = 10
			start := time.Now()
			// The versions are noted before anything is read, so that a later change outdates the result.
			noted, err := tx.Exec(ctx, `UPDATE tasks SET (match_version, rules_version) = (SELECT version, s.rules_version FROM matching, settings s)
				WHERE task = $1 AND `+isOutdated, task)
			if err != nil || noted.RowsAffected() == 0 {
				return err
			}
			if err := do(ctx, tx); err != nil {
				return err
			}
			_, err = tx.Exec(ctx, `UPDATE tasks SET next_at = clock_timestamp() + $1 WHERE task = $2`, restPerWork*time.Since(start), task)
			return err
		})
	})
}

func (d Desk) requeue(ctx context.Context, tx pgx.Tx) error {
	opts, err := d.Catalog.On(tx).Options(ctx)
	if err != nil {
		return err
	}
	catalog, err := match.Run(ctx, opts, d.Catalog.On(tx).Rows(ctx))
	if err != nil {
		return err
	}
	queue, err := catalog.Review(ctx)
	if err != nil {
		return err
	}
	b := &pgx.Batch{}
	b.Queue(`DELETE FROM review`)
	b.Queue(`DELETE FROM decision_problems`)
	for _, p := range catalog.DecisionProblems() {
		b.Queue(`INSERT INTO decision_problems VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`, p.Decision.Pair, p.Decision.Line, p.Err.Error())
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
