package runs

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/partmatch/partmatch/examples/aggregator/internal/store"
	"github.com/partmatch/partmatch/feed/intake"
	"github.com/partmatch/partmatch/match/postgres"

	"github.com/jackc/pgx/v5"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/feed/stock"
)

// A RunStatus is how a run ended.
type RunStatus string

// The statuses.
const (
	Running RunStatus = "running"
	Applied RunStatus = "applied"
	Held    RunStatus = "held"
	Failed  RunStatus = "failed"
)

// A Run is one attempt to load a file.
type Run struct {
	ID        int64         `json:"id"`
	Supplier  string        `json:"supplier"`
	Kind      store.Kind    `json:"kind"`
	Status    RunStatus     `json:"status"`
	Reason    string        `json:"reason"`
	Forced    bool          `json:"forced"`
	StartedAt time.Time     `json:"started_at"`
	AsOf      *time.Time    `json:"as_of"`
	Counts    intake.Counts `json:"counts"`
	Warnings  []string      `json:"warnings,omitempty"`
	File      string        `json:"file,omitzero"`
}

const runColumns = `id, supplier, kind, status, reason, forced, started_at, as_of, counts, warnings, file`

// A Problem is a rejected row or a bad cell.
type Problem struct {
	Line     int    `json:"line"`
	Rejected bool   `json:"rejected"`
	Field    string `json:"field"`
	Cause    string `json:"cause"`
	Text     string `json:"text"`
}

// keeper returns a function that keeps the first 1,000 rejected rows and 100 bad cells.
func (r *Report) keeper() func(feed.Problem) {
	room := map[bool]int{true: 1000, false: 100}
	return func(p feed.Problem) {
		if room[p.Rejected] > 0 {
			room[p.Rejected]--
			text := strings.Clone(store.Text(p.Text[:min(len(p.Text), 2000)]))
			r.Problems = append(r.Problems, Problem{p.Line, p.Rejected, string(p.Field), store.Text(p.Err.Error()), text})
		}
	}
}

// noteReading keeps what is known even if the load then fails.
func (r *Report) noteReading(reading Reading) {
	r.Counts.Read, r.Counts.Rejected = reading.Stats.Read, reading.Stats.Rejected
	for _, w := range reading.Warnings {
		r.Warnings = append(r.Warnings, store.Text(w))
	}
	if reading.File == nil {
		return
	}
	for _, repeat := range reading.Repeats {
		if repeat.DroppedPart != "" {
			cause := fmt.Sprintf("its SKU names another part too: %q of line %d, which was kept", repeat.KeptPart, repeat.KeptLine)
			r.Problems = append(r.Problems, Problem{repeat.DroppedLine, true, string(feed.FieldSKU), store.Text(cause), store.Text(repeat.SKU + ": " + repeat.DroppedPart)})
		}
	}
}

func (r *Report) noteVerdict(verdict intake.Report) {
	r.Counts, r.Examples, r.AsOf, r.Reason = verdict.Counts, verdict.Examples, timeOrNil(verdict.AsOf), verdict.Reason()
	r.Status, r.Forced = Applied, verdict.Action == stock.Force && r.Reason != ""
	switch {
	case verdict.IsHeld():
		r.Status = Held
	case verdict.OnlyLowered:
		r.Reason = "newer stock is stored, so of its own only the decreases were used"
	}
}

func timeOrNil(t time.Time) *time.Time {
	if t.IsZero() {
		return nil
	}
	return &t
}

// startRun is called under the lock of its supplier and kind, so any such run that has not ended never will.
func startRun(ctx context.Context, q store.Querier, r *Run) error {
	return q.QueryRow(ctx, `WITH interrupted AS (
			UPDATE runs SET status = 'failed', reason = 'interrupted; nothing was applied' WHERE supplier = $1 AND kind = $2 AND status = 'running')
		INSERT INTO runs (supplier, kind, file, status) VALUES ($1, $2, $3, 'running') RETURNING id, started_at`,
		r.Supplier, r.Kind, r.File).Scan(&r.ID, &r.StartedAt)
}

func finishRun(ctx context.Context, tx pgx.Tx, r *Report) error {
	ended, err := tx.Exec(ctx, `UPDATE runs SET status = $2, reason = $3, forced = $4, counts = $5, finished_at = clock_timestamp(),
			as_of = $6, warnings = coalesce($7::jsonb, '[]'), examples = coalesce($8::jsonb, '[]'), fetched_at = $9
		WHERE id = $1 AND status = 'running'`, r.ID, r.Status, store.Text(r.Reason), r.Forced, r.Counts, r.AsOf, r.Warnings, r.Examples, timeOrNil(r.fetchedAt))
	if err != nil || ended.RowsAffected() == 0 { // a dry run, or a commit whose answer was lost
		return err
	}
	_, err = tx.CopyFrom(ctx, pgx.Identifier{"problems"}, []string{"run", "line", "rejected", "field", "cause", "text"},
		pgx.CopyFromSlice(len(r.Problems), func(i int) ([]any, error) {
			p := r.Problems[i]
			return []any{r.ID, p.Line, p.Rejected, p.Field, p.Cause, p.Text}, nil
		}))
	if err != nil {
		return err
	}
	return forgetOldRuns(ctx, tx, r.Supplier, r.Kind)
}

// changedOffers is an SQL condition on a run.
const changedOffers = `(status = 'applied' AND (counts ->> 'added')::int + (counts ->> 'changed')::int + (counts ->> 'delisted')::int > 0)`

// forgetOldRuns counts the runs that changed offers apart from the rest, which must not push them out.
// Of each sort it keeps 1,000, and the problems of 20. A run that set a present quantity stays.
func forgetOldRuns(ctx context.Context, tx pgx.Tx, supplier string, kind store.Kind) error {
	_, err := tx.Exec(ctx, `WITH ranked AS (
			SELECT id, `+changedOffers+` AS changed, row_number() OVER (PARTITION BY `+changedOffers+` ORDER BY id DESC) AS nth
			FROM runs WHERE supplier = $1 AND kind = $2 AND id NOT IN (SELECT run FROM holds)),
		old AS (DELETE FROM runs WHERE id IN (SELECT id FROM ranked WHERE nth > 1000
			AND (NOT changed OR id NOT IN (SELECT DISTINCT stock_run FROM offers WHERE supplier = $1 AND stock_run IS NOT NULL))))
		DELETE FROM problems WHERE run IN (SELECT id FROM ranked WHERE nth BETWEEN 21 AND 120)`, supplier, kind)
	return err
}

// RecordFailure records a run whose file could not be fetched.
func (l Log) RecordFailure(ctx context.Context, supplier string, kind store.Kind, cause error) error {
	ctx, cancel := store.Afterwards(ctx)
	defer cancel()
	return pgx.BeginFunc(ctx, l.Pool, func(tx pgx.Tx) error {
		r := &Report{Run: Run{Supplier: store.Text(supplier), Kind: kind, Status: Failed, Reason: cause.Error()}}
		if err := tx.QueryRow(ctx, `INSERT INTO runs (supplier, kind, status) VALUES ($1, $2, 'running') RETURNING id`, r.Supplier, kind).Scan(&r.ID); err != nil {
			return err
		}
		return finishRun(ctx, tx, r)
	})
}

// RanSince reports whether a file that was fetched at or after a time was applied or held.
func RanSince(ctx context.Context, q store.Querier, supplier string, kind store.Kind, since time.Time) (ran bool, err error) {
	err = q.QueryRow(ctx, `SELECT EXISTS (SELECT FROM runs WHERE supplier = $1 AND kind = $2 AND status IN ('applied', 'held') AND coalesce(fetched_at, started_at) >= $3)`,
		supplier, kind, since).Scan(&ran)
	return ran, err
}

// lastRuns returns the last run of each supplier and kind that meets an SQL condition, newest first.
func (l Log) lastRuns(ctx context.Context, condition string) ([]Run, error) {
	return store.Query[Run](ctx, l.Pool, `SELECT `+runColumns+` FROM runs WHERE id IN (
		SELECT max(id) FROM runs WHERE `+condition+` GROUP BY supplier, kind) ORDER BY id DESC`)
}

// LastRuns returns the last run of each supplier and kind.
func (l Log) LastRuns(ctx context.Context) ([]Run, error) { return l.lastRuns(ctx, `true`) }

// LastReadings returns the last run of each supplier and kind whose file could be read.
func (l Log) LastReadings(ctx context.Context) ([]Run, error) {
	return l.lastRuns(ctx, `status IN ('applied', 'held')`)
}

// NotableRuns returns, of each supplier and kind, the last few runs that changed offers or ended
// otherwise than the one before. The newest come first.
func (l Log) NotableRuns(ctx context.Context, each int) ([]Run, error) {
	return store.Query[Run](ctx, l.Pool, `SELECT `+runColumns+` FROM runs WHERE id IN (SELECT id FROM (
		SELECT id, row_number() OVER (PARTITION BY supplier, kind ORDER BY id DESC) AS nth FROM (
			SELECT id, supplier, kind, `+changedOffers+` OR status IS DISTINCT FROM lag(status) OVER (PARTITION BY supplier, kind ORDER BY id) AS notable
			FROM runs WHERE status <> 'running') marked WHERE notable) ranked WHERE nth <= $1) ORDER BY id DESC`, each)
}

// RunsOf returns a supplier's runs before one, or its latest for 0. The newest come first.
func (l Log) RunsOf(ctx context.Context, supplier string, before int64, limit int) ([]Run, error) {
	return store.Query[Run](ctx, l.Pool, `SELECT `+runColumns+` FROM runs WHERE supplier = $1 AND ($2::bigint = 0 OR id < $2) ORDER BY id DESC LIMIT $3`,
		store.Text(supplier), before, limit)
}

// Report returns a run with its problems.
func (l Log) Report(ctx context.Context, id int64) (*Report, error) {
	runs, err := store.Query[Run](ctx, l.Pool, `SELECT `+runColumns+` FROM runs WHERE id = $1`, id)
	if err != nil {
		return nil, err
	} else if len(runs) == 0 {
		return nil, fmt.Errorf("run %d: %w", id, postgres.ErrNotFound)
	}
	problems, err := store.Query[Problem](ctx, l.Pool, `SELECT line, rejected, field, cause, text FROM problems WHERE run = $1 ORDER BY rejected DESC, line`, id)
	r := &Report{Run: runs[0], Problems: problems}
	return r, errors.Join(err, l.Pool.QueryRow(ctx, `SELECT examples FROM runs WHERE id = $1`, id).Scan(&r.Examples))
}
