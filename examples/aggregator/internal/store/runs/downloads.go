package runs

import (
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/partmatch/partmatch/examples/aggregator/internal/store"
)

// A Version is what a server calls one state of a file. The zero value names none.
type Version struct{ ETag, Modified string }

// A Download names a file that is fetched. Settings digests all that decides which file that is, and how it is read.
type Download struct {
	Supplier string
	Kind     store.Kind
	Settings string
}

// KnownVersion returns that of the last file, if loading it again would change nothing: it was applied under
// the same settings, no longer ago than a limit, and nothing of its supplier has been held or changed since.
func (l Log) KnownVersion(ctx context.Context, d Download, limit time.Duration) (v Version, err error) {
	err = l.Pool.QueryRow(ctx, `SELECT etag, modified FROM versions v WHERE (supplier, kind, settings) = ($1, $2, $3) AND fetched_at > now() - $4::interval
		AND NOT EXISTS (SELECT FROM runs WHERE supplier = $1 AND id > v.run AND (status = 'held' OR `+changedOffers+`))`,
		d.Supplier, d.Kind, d.Settings, limit).Scan(&v.ETag, &v.Modified)
	if errors.Is(err, pgx.ErrNoRows) {
		return Version{}, nil
	}
	return v, err
}

// NoteVersion is for a file that a run has applied.
func (l Log) NoteVersion(ctx context.Context, d Download, v Version, run int64) error {
	_, err := l.Pool.Exec(ctx, `INSERT INTO versions VALUES ($1, $2, $3, $4, $5, $6, now()) ON CONFLICT (supplier, kind)
		DO UPDATE SET (settings, etag, modified, run, fetched_at) = ($3, $4, $5, $6, now())`, d.Supplier, d.Kind, d.Settings, store.Text(v.ETag), v.Modified, run)
	return err
}

// RecordUnchanged records a run whose file is still the known version. What was wrong with that still is.
func (l Log) RecordUnchanged(ctx context.Context, f Feed, reason string) (*Report, error) {
	var known int64
	if err := l.Pool.QueryRow(ctx, `SELECT run FROM versions WHERE (supplier, kind) = ($1, $2)`, f.Supplier, f.Kind).Scan(&known); err != nil {
		return nil, err
	}
	r, err := l.Report(ctx, known)
	if err != nil {
		return nil, err
	}
	r.Reason, r.Forced, r.Examples, r.fetchedAt = reason, false, nil, f.FetchedAt
	r.Counts.Added, r.Counts.Changed, r.Counts.Delisted, r.Counts.Zeroed, r.Counts.Repriced = 0, 0, 0, 0, 0
	return r, pgx.BeginFunc(ctx, l.Pool, func(tx pgx.Tx) error {
		err := tx.QueryRow(ctx, `INSERT INTO runs (supplier, kind, file, status) VALUES ($1, $2, $3, 'running') RETURNING id, started_at`,
			r.Supplier, r.Kind, r.File).Scan(&r.ID, &r.StartedAt)
		if err == nil { // so that the known run is never among those that are forgotten
			_, err = tx.Exec(ctx, `UPDATE versions SET run = $3 WHERE (supplier, kind) = ($1, $2)`, r.Supplier, r.Kind, r.ID)
		}
		if err != nil {
			return err
		}
		return finishRun(ctx, tx, r)
	})
}

// WaitFor returns until when a server has asked not to be asked. server is a digest of its address.
func (l Log) WaitFor(ctx context.Context, server string) (until time.Time, err error) {
	err = l.Pool.QueryRow(ctx, `SELECT coalesce(max(until), 'epoch') FROM waits WHERE server = $1`, server).Scan(&until)
	return until, err
}

// NoteWait stores that for every instance.
func (l Log) NoteWait(ctx context.Context, server string, until time.Time) error {
	_, err := l.Pool.Exec(ctx, `INSERT INTO waits VALUES ($1, $2) ON CONFLICT (server) DO UPDATE SET until = $2`, server, until)
	return err
}
