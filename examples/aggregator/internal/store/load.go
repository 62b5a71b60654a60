package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/jackc/pgx/v5"

	"github.com/partmatch/partmatch/feed"
)

// A Kind is what a file holds.
type Kind string

// The kinds of file.
const (
	Full      Kind = "full"
	StockOnly Kind = "stock"
)

// A Feed is one supplier's file, wholly fetched.
type Feed struct {
	Supplier string
	Kind     Kind
	// ChangesOnly says that a SKU absent from a stock file keeps its stock.
	ChangesOnly bool
	// AsOf is when the file's stock was true.
	AsOf time.Time
	// Read gives the rows. It may be called twice, and must give the same rows again.
	Read func(each func(*feed.Row) error, onProblem func(feed.Problem)) (feed.Stats, error)
}

// LoadOptions say how to treat a suspicious feed.
type LoadOptions struct {
	Limits Limits
	Force  bool
	// ForceRun forces the feed only if it is the very one that this run held.
	ForceRun int64
	// DryRun writes nothing.
	DryRun bool
}

// A Report is a run with its details.
type Report struct {
	Run
	Problems []Problem `json:"problems"`
	Examples []Example `json:"-"`
}

// CheckName refuses a supplier's name that could not be stored or shown.
func CheckName(name string) error {
	if name == "" || len(name) > 100 || name != Text(name) || strings.ContainsFunc(name, unicode.IsControl) {
		return fmt.Errorf("the supplier name %.40q must be 1 to 100 bytes of printable UTF-8", name)
	}
	return nil
}

var errDryRun = errors.New("dry run")

// Load applies a feed wholly or not at all, and records the run. A held feed is no error: see the status.
func (s *Store) Load(ctx context.Context, f Feed, opts LoadOptions) (*Report, error) {
	if err := CheckName(f.Supplier); err != nil {
		return nil, err
	}
	f.AsOf = f.AsOf.Truncate(time.Microsecond)
	l := &load{Store: s, feed: f, opts: opts, report: &Report{Run: Run{Supplier: f.Supplier, Kind: f.Kind, AsOf: &f.AsOf}}}
	err := s.Locked(ctx, "load "+f.Supplier, func(conn *pgx.Conn) (err error) {
		if err := l.begin(ctx, conn); err != nil {
			return err
		}
		if err := pgx.BeginFunc(ctx, conn, func(tx pgx.Tx) error { return l.run(ctx, tx) }); err != nil {
			return err
		}
		// Plans made for a far smaller table would be slow until autovacuum came round.
		if r := l.report; r.Status == Applied && r.Counts.Added > bulk {
			_, _ = conn.Exec(ctx, `ANALYZE (SKIP_LOCKED) offers (supplier, sku, listed)`) // the feed is applied in any case
		}
		return nil
	})
	if errors.Is(err, errDryRun) {
		return l.report, nil
	}
	if err != nil && l.report.ID != 0 {
		ctx, cancel := afterwards(ctx)
		defer cancel()
		l.report.Status, l.report.Reason = Failed, err.Error()
		// If the database is down, the next load marks this run as interrupted.
		_ = pgx.BeginFunc(ctx, s.Pool, func(tx pgx.Tx) error { return finishRun(ctx, tx, l.report) })
	}
	return l.report, err
}

type load struct {
	*Store
	feed   Feed
	opts   LoadOptions
	report *Report
}

func (l *load) begin(ctx context.Context, conn *pgx.Conn) error {
	var known bool
	if err := conn.QueryRow(ctx, `SELECT EXISTS (SELECT FROM suppliers WHERE name = $1)`, l.feed.Supplier).Scan(&known); err != nil {
		return err
	}
	if !known && l.feed.Kind == StockOnly {
		return fmt.Errorf("supplier %s %w: load its full feed first", l.feed.Supplier, ErrNotFound)
	}
	if l.opts.DryRun {
		return nil
	}
	return startRun(ctx, conn, &l.report.Run)
}

func (l *load) run(ctx context.Context, tx pgx.Tx) error {
	if _, err := tx.Exec(ctx, `INSERT INTO suppliers (name) VALUES ($1) ON CONFLICT DO NOTHING`, l.feed.Supplier); err != nil {
		return err
	}
	d, err := newDiff(ctx, tx, l.feed, l.opts.Limits)
	if err != nil {
		return err
	}
	staging, stats, err := l.stage(ctx, tx, d)
	if err != nil {
		return err
	}
	t, r := d.tally(), l.report
	t.Read, t.Rejected = stats.Read, stats.Rejected
	for _, n := range stats.BadCells {
		t.BadCells += n
	}
	r.Counts, r.Examples, r.Status, r.Reason = t.Counts, t.examples, Applied, l.opts.Limits.objection(l.feed, t)
	if r.Reason != "" {
		if r.Forced, err = l.isForced(ctx, tx, d.digest); err != nil {
			return err
		} else if !r.Forced {
			r.Status = Held
		}
	} else if d.statesStock && d.outdated() {
		r.Reason = "its stock was not used, since newer stock is stored"
	}
	switch {
	case l.opts.DryRun:
		return errDryRun
	case r.Status == Held:
		err = l.hold(ctx, tx, d.digest, t.gone)
	default:
		err = l.apply(ctx, tx, d, t, staging)
	}
	if err == nil && staging != "" {
		_, err = tx.Exec(ctx, `DROP TABLE `+staging)
	}
	if err != nil {
		return err
	}
	return finishRun(ctx, tx, r)
}

// stage reads the file. For a full feed it returns the table that holds its new and changed rows.
func (l *load) stage(ctx context.Context, tx pgx.Tx, d *diff) (table string, stats feed.Stats, err error) {
	pass := func(fill func(*copier) error) error { return cmp.Or(fill(nil), ctx.Err()) }
	if l.feed.Kind == Full && !l.opts.DryRun {
		if table, err = createStaging(ctx, tx, "offers", `SELECT true AS stored, `+stagedColumns+` FROM offers`); err != nil {
			return "", stats, err
		}
		pass = func(fill func(*copier) error) error { return copyInto(ctx, tx, table, fill) }
	}
	err = pass(func(c *copier) (err error) {
		stats, err = d.read(c, l.report.keeper())
		return err
	})
	if err != nil || len(d.repeats) == 0 {
		return table, stats, err
	}
	if table != "" {
		if _, err := tx.Exec(ctx, `DELETE FROM `+table+` WHERE sku IN (SELECT unnest($1::text[]))`, slices.Collect(maps.Keys(d.repeats))); err != nil {
			return table, stats, err
		}
	}
	return table, stats, pass(d.settleRepeats)
}
