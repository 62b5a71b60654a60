package store

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/partmatch/partmatch/examples/internal/cli"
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
	ID        int64      `json:"id"`
	Supplier  string     `json:"supplier"`
	Kind      Kind       `json:"kind"`
	Status    RunStatus  `json:"status"`
	Reason    string     `json:"reason"`
	Forced    bool       `json:"forced"`
	StartedAt time.Time  `json:"started_at"`
	AsOf      *time.Time `json:"as_of"`
	Counts    Counts     `json:"counts"`
	Warnings  []string   `json:"warnings,omitempty"`
	File      string     `json:"file,omitzero"`
}

const runColumns = `id, supplier, kind, status, reason, forced, started_at, as_of, counts, warnings, file`

// Counts are what a run read, and what it changed or would have. They are stored as JSON.
type Counts struct {
	Read     int `json:"read"`
	Rejected int `json:"rejected"`
	BadCells int `json:"bad_cells"`
	Repeated int `json:"repeated"` // SKUs with differing rows
	Added    int `json:"added"`
	Changed  int `json:"changed"`
	Delisted int `json:"delisted"`
	Zeroed   int `json:"zeroed"`
	Repriced int `json:"repriced"`
	Unknown  int `json:"unknown"` // SKUs of a stock file that no feed lists
}

func (c Counts) String() string {
	text := fmt.Sprintf("%s read, %d rejected; %d added, %d changed, %d delisted", cli.Count(c.Read, "row"), c.Rejected, c.Added, c.Changed, c.Delisted)
	if c.Zeroed > 0 {
		text += fmt.Sprintf("; %d went out of stock", c.Zeroed)
	}
	nouns := []string{"sharp price move", "unknown SKU", "repeated SKU", "bad cell"}
	for i, n := range []int{c.Repriced, c.Unknown, c.Repeated, c.BadCells} {
		if n > 0 {
			text += "; " + cli.Count(n, nouns[i])
		}
	}
	return text
}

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
			text := strings.Clone(Text(p.Text[:min(len(p.Text), 2000)]))
			r.Problems = append(r.Problems, Problem{p.Line, p.Rejected, string(p.Field), Text(p.Err.Error()), text})
		}
	}
}

// noteReading keeps what is known even if the load then fails.
func (r *Report) noteReading(d *diff) {
	r.Counts.Read, r.Counts.Rejected = d.reading.Read, d.reading.Rejected
	for _, w := range d.reading.Warnings {
		r.Warnings = append(r.Warnings, Text(w))
	}
	for _, repeat := range d.repeats {
		if repeat.DroppedPart != "" {
			cause := fmt.Sprintf("its SKU names another part too: %q of line %d, which was kept", repeat.KeptPart, repeat.KeptLine)
			r.Problems = append(r.Problems, Problem{repeat.DroppedLine, true, string(feed.FieldSKU), Text(cause), Text(repeat.SKU + ": " + repeat.DroppedPart)})
		}
	}
}

func (r *Report) noteVerdict(e *stock.Event, t *tally, objections []stock.Objection, storedAsOf time.Time) {
	var reasons []string
	for _, o := range objections {
		reasons = append(reasons, o.Text)
	}
	r.Counts, r.Examples, r.AsOf, r.Reason = t.counts, t.examples, timeOrNil(e.File.AsOf), strings.Join(reasons, "; ")
	r.Status, r.Forced = Applied, e.Action == stock.Force && reasons != nil
	switch {
	case e.Action == stock.Hold || e.Action == stock.HoldAndSell:
		r.Status = Held
	case reasons == nil && e.File.GivesStock && (e.File.Outdated || e.File.Earliest.Before(storedAsOf) && t.refused > 0):
		r.Reason = "newer stock is stored, so of its own only the decreases were used"
	}
}

// startRun is called under the lock of its supplier and kind, so any such run that has not ended never will.
func startRun(ctx context.Context, q Querier, r *Run) error {
	return q.QueryRow(ctx, `WITH interrupted AS (
			UPDATE runs SET status = 'failed', reason = 'interrupted; nothing was applied' WHERE supplier = $1 AND kind = $2 AND status = 'running')
		INSERT INTO runs (supplier, kind, file, status) VALUES ($1, $2, $3, 'running') RETURNING id, started_at`,
		r.Supplier, r.Kind, r.File).Scan(&r.ID, &r.StartedAt)
}

func finishRun(ctx context.Context, tx pgx.Tx, r *Report) error {
	ended, err := tx.Exec(ctx, `UPDATE runs SET status = $2, reason = $3, forced = $4, counts = $5, finished_at = clock_timestamp(),
			as_of = $6, warnings = coalesce($7::jsonb, '[]'), examples = coalesce($8::jsonb, '[]'), fetched_at = $9
		WHERE id = $1 AND status = 'running'`, r.ID, r.Status, Text(r.Reason), r.Forced, r.Counts, r.AsOf, r.Warnings, r.Examples, timeOrNil(r.fetchedAt))
	if err != nil || ended.RowsAffected() == 0 { // a commit whose answer was lost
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
func forgetOldRuns(ctx context.Context, tx pgx.Tx, supplier string, kind Kind) error {
	_, err := tx.Exec(ctx, `WITH ranked AS (
			SELECT id, `+changedOffers+` AS changed, row_number() OVER (PARTITION BY `+changedOffers+` ORDER BY id DESC) AS nth
			FROM runs WHERE supplier = $1 AND kind = $2 AND id NOT IN (SELECT run FROM holds)),
		old AS (DELETE FROM runs WHERE id IN (SELECT id FROM ranked WHERE nth > 1000
			AND (NOT changed OR id NOT IN (SELECT DISTINCT stock_run FROM offers WHERE supplier = $1 AND stock_run IS NOT NULL))))
		DELETE FROM problems WHERE run IN (SELECT id FROM ranked WHERE nth BETWEEN 21 AND 120)`, supplier, kind)
	return err
}

// RecordFailure records a run whose file could not be fetched.
func (s *Store) RecordFailure(ctx context.Context, supplier string, kind Kind, cause error) error {
	ctx, cancel := afterwards(ctx)
	defer cancel()
	return pgx.BeginFunc(ctx, s.Pool, func(tx pgx.Tx) error {
		r := &Report{Run: Run{Supplier: Text(supplier), Kind: kind, Status: Failed, Reason: cause.Error()}}
		if err := tx.QueryRow(ctx, `INSERT INTO runs (supplier, kind, status) VALUES ($1, $2, 'running') RETURNING id`, r.Supplier, kind).Scan(&r.ID); err != nil {
			return err
		}
		return finishRun(ctx, tx, r)
	})
}

// RanSince reports whether a file that was fetched at or after a time was applied or held.
func RanSince(ctx context.Context, q Querier, supplier string, kind Kind, since time.Time) (ran bool, err error) {
	err = q.QueryRow(ctx, `SELECT EXISTS (SELECT FROM runs WHERE supplier = $1 AND kind = $2 AND status IN ('applied', 'held') AND coalesce(fetched_at, started_at) >= $3)`,
		supplier, kind, since).Scan(&ran)
	return ran, err
}

// lastRuns returns the last run of each supplier and kind that meets an SQL condition, newest first.
func (s *Store) lastRuns(ctx context.Context, condition string) ([]Run, error) {
	return Query[Run](ctx, s.Pool, `SELECT `+runColumns+` FROM runs WHERE id IN (
		SELECT max(id) FROM runs WHERE `+condition+` GROUP BY supplier, kind) ORDER BY id DESC`)
}

// LastReadings returns the last run of each supplier and kind whose file could be read.
func (s *Store) LastReadings(ctx context.Context) ([]Run, error) {
	return s.lastRuns(ctx, `status IN ('applied', 'held')`)
}

// NotableRuns returns, of each supplier and kind, the last few runs that changed offers or ended
// otherwise than the one before. The newest come first.
func (s *Store) NotableRuns(ctx context.Context, each int) ([]Run, error) {
	return Query[Run](ctx, s.Pool, `SELECT `+runColumns+` FROM runs WHERE id IN (SELECT id FROM (
		SELECT id, row_number() OVER (PARTITION BY supplier, kind ORDER BY id DESC) AS nth FROM (
			SELECT id, supplier, kind, `+changedOffers+` OR status IS DISTINCT FROM lag(status) OVER (PARTITION BY supplier, kind ORDER BY id) AS notable
			FROM runs WHERE status <> 'running') marked WHERE notable) ranked WHERE nth <= $1) ORDER BY id DESC`, each)
}

// RunsOf returns a supplier's runs before one, or its latest for 0. The newest come first.
func (s *Store) RunsOf(ctx context.Context, supplier string, before int64, limit int) ([]Run, error) {
	return Query[Run](ctx, s.Pool, `SELECT `+runColumns+` FROM runs WHERE supplier = $1 AND ($2::bigint = 0 OR id < $2) ORDER BY id DESC LIMIT $3`,
		Text(supplier), before, limit)
}

// Report returns a run with its problems.
func (s *Store) Report(ctx context.Context, id int64) (*Report, error) {
	runs, err := Query[Run](ctx, s.Pool, `SELECT `+runColumns+` FROM runs WHERE id = $1`, id)
	if err != nil {
		return nil, err
	} else if len(runs) == 0 {
		return nil, fmt.Errorf("run %d: %w", id, ErrNotFound)
	}
	problems, err := Query[Problem](ctx, s.Pool, `SELECT line, rejected, field, cause, text FROM problems WHERE run = $1 ORDER BY rejected DESC, line`, id)
	r := &Report{Run: runs[0], Problems: problems}
	return r, errors.Join(err, s.Pool.QueryRow(ctx, `SELECT examples FROM runs WHERE id = $1`, id).Scan(&r.Examples))
}
