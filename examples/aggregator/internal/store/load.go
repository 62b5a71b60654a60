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
	"github.com/partmatch/partmatch/feed/stock"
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
	// File says, without secrets, where it came from.
	File string
	// ChangesOnly says that a SKU absent from a stock file keeps its stock.
	ChangesOnly bool
	// Currency is that of its prices which state none, if that is declared.
	Currency string
	// FetchedAt, Date and Live are those of a stock.Fetch.
	FetchedAt, Date time.Time
	Live            bool
	// Unmeasured says that its server stated no length, and EndsLine that its end is not in the middle of a line.
	Unmeasured, EndsLine bool
	// Read gives the rows. It may be called twice, and must give the same rows again.
	Read func(each func(row *feed.Row, isUpdate bool) error, onProblem func(feed.Problem)) (Reading, error)

	digest int64 // of its rows, in any order
}

// A Reading is what a file's reader says once its rows are read.
type Reading struct {
	feed.Stats
	Columns  map[feed.Field]string
	Warnings []string
	IsUpdate bool
	Deleted  []string
}

// LoadOptions say how to treat a feed.
type LoadOptions struct {
	Rule   stock.Rule // whose MaxAge is the stored one
	Limits stock.Limits
	// KeepSelling goes on selling what a held feed says is gone.
	KeepSelling bool
	Force       bool
	// DryRun writes nothing.
	DryRun bool
}

// A Report is a run with its details.
type Report struct {
	Run
	Problems []Problem `json:"problems"`
	Examples []Example `json:"examples"`

	fetchedAt time.Time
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
	f.FetchedAt, f.Date = f.FetchedAt.Truncate(time.Microsecond), f.Date.Truncate(time.Microsecond) // as they are stored
	l := &load{Store: s, feed: f, opts: opts, report: &Report{Run: Run{Supplier: f.Supplier, Kind: f.Kind, File: Text(f.File)}, fetchedAt: f.FetchedAt}}
	err := s.inLoadQueue(ctx, f, func(conn *pgx.Conn) (err error) {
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
	if _, err := tx.Exec(ctx, `INSERT INTO suppliers (name) SELECT $1::text WHERE NOT EXISTS (SELECT FROM suppliers WHERE name = $1) ON CONFLICT DO NOTHING`,
		l.feed.Supplier); err != nil {
		return err
	}
	d, err := newDiff(ctx, tx, l.feed)
	if err != nil {
		return err
	}
	staging, err := l.stage(ctx, tx, d)
	l.report.noteReading(d)
	if err != nil {
		return err
	}
	// The supplier's other file can be loaded until here, so that stock does not wait for a long feed to be read.
	if err := d.lockStock(ctx, tx); err != nil {
		return err
	}
	if err := l.decide(ctx, tx, d, staging); err != nil {
		return err
	}
	if staging != "" {
		if _, err := tx.Exec(ctx, `DROP TABLE `+staging); err != nil {
			return err
		}
	}
	return finishRun(ctx, tx, l.report)
}

// stage reads the file. For a full feed it returns the table that holds its new and changed rows.
func (l *load) stage(ctx context.Context, tx pgx.Tx, d *diff) (table string, err error) {
	pass := func(fill func(copier) error) error { return cmp.Or(fill(nil), ctx.Err()) }
	if l.feed.Kind == Full && !l.opts.DryRun {
		if table, err = createStaging(ctx, tx, "offers", stagedColumns, "offers"); err != nil {
			return "", err
		}
		pass = func(fill func(copier) error) error { return copyInto(ctx, tx, table, stagedColumns, fill) }
	}
	if err := pass(func(c copier) error { return d.read(c, l.report.keeper()) }); err != nil || len(d.late) == 0 {
		return table, err
	}
	if d.reading.IsUpdate {
		err = d.completeUpdate(ctx, tx)
	} else {
		err = d.chooseAmongRepeats()
	}
	if err == nil && table != "" {
		_, err = tx.Exec(ctx, `DELETE FROM `+table+` WHERE sku IN (SELECT unnest($1::text[]))`, slices.Collect(maps.Keys(d.late)))
	}
	if err != nil {
		return table, err
	}
	return table, pass(d.judgeLate)
}

// lockStock keeps the supplier's stock still until the commit, and catches up with what changed before.
func (d *diff) lockStock(ctx context.Context, tx pgx.Tx) (err error) {
	if err := lockSupplier(ctx, tx, d.Supplier); err != nil {
		return err
	}
	version := d.supplier.version
	if d.supplier, err = readSupplier(ctx, tx, d.Supplier); err == nil && d.supplier.version != version {
		err = d.readOffers(ctx, tx)
	}
	if err != nil {
		return err
	}
	return eachHeld(ctx, tx, d.Supplier, func(sku string, source stock.Source, held stock.Held) {
		if d.offers[sku] == nil {
			d.offers[sku] = &offerState{}
		}
		d.offers[sku].stock.Held[source] = held
	})
}

func lockSupplier(ctx context.Context, tx pgx.Tx, supplier string) error {
	_, err := tx.Exec(ctx, `SELECT pg_advisory_xact_lock(hashtextextended($1, 0))`, "stock "+supplier)
	return err
}

// decide has the library date and judge the file, and stores what its rule makes of each offer.
func (l *load) decide(ctx context.Context, tx pgx.Tx, d *diff, staging string) error {
	l.opts.Rule.MaxAge = d.supplier.maxAge
	withStock := d.counter.Shape(nil).Filled[feed.FieldStock]
	e := &stock.Event{File: l.opts.Rule.Receive(d.supplier.Supplier, stock.Fetch{
		Source: d.Kind.source(), ChangesOnly: d.ChangesOnly || d.reading.IsUpdate, GivesStock: d.Kind == StockOnly || 2*withStock >= max(d.reading.Accepted, 1),
		Digest: uint64(d.digest), At: d.FetchedAt, Date: d.Date, Live: d.Live,
	})}
	t, err := d.tally(ctx, tx, l.opts, e)
	if err != nil {
		return err
	}
	objections := l.opts.Limits.Judge(t.Tally)
	if e.Action, err = l.action(ctx, tx, d, objections); err != nil {
		return err
	}
	isApplied := e.Action == stock.Apply || e.Action == stock.Force
	if l.report.noteVerdict(e, t, objections, d.supplier.AsOf()); l.opts.DryRun {
		return errDryRun
	}
	if !isApplied {
		if err := d.keepHeldOffers(ctx, tx, t); err != nil {
			return err
		}
	}
	if e.Action != stock.Apply {
		if !isApplied && slices.ContainsFunc(objections, func(o stock.Objection) bool { return o.Cause == stock.OtherParts }) {
			for _, o := range t.otherParts {
				o.word.Withdrawn = true
			}
		}
		for _, o := range d.offers {
			o.nextStock = l.opts.Rule.Next(o.stock, e, o.word)
		}
	}
	if isApplied {
		if err := l.apply(ctx, tx, d, e, t, staging); err != nil {
			return err
		}
	}
	next, err := l.writeHolds(ctx, tx, d, e)
	if err != nil {
		return err
	}
	return l.writeSupplier(ctx, tx, d, next, isApplied)
}
