// Package runs loads suppliers' files into the catalog, and keeps a history of those loads.
package runs

import (
	"context"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/partmatch/partmatch/examples/aggregator/internal/store"
	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/feed/intake"
	"github.com/partmatch/partmatch/match/postgres"
)

// A Log is the runs in a database.
type Log struct{ *store.Store }

// A Feed is one supplier's file, wholly fetched.
type Feed struct {
	Supplier string
	Kind     store.Kind
	// File says, without secrets, where it came from.
	File      string
	FetchedAt time.Time
	Read      func(onProblem func(feed.Problem)) (Reading, error)
}

// A Reading is a file as far as it could be read.
type Reading struct {
	*intake.File
	Stats    feed.Stats
	Warnings []string
	// Withheld counts the rows that were read, but that held a secret.
	Withheld int
}

// A Report is a run with its details.
type Report struct {
	Run
	Problems []Problem        `json:"problems"`
	Examples []intake.Example `json:"examples"`

	fetchedAt time.Time
}

// Load applies a feed wholly or not at all, and records the run. A held feed is no error: see the status.
func (l Log) Load(ctx context.Context, f Feed, opts postgres.TakeOptions) (*Report, error) {
	if err := postgres.CheckName(f.Supplier); err != nil {
		return nil, err
	}
	r := &Report{Run: Run{Supplier: f.Supplier, Kind: f.Kind, File: store.Text(f.File)}, fetchedAt: f.FetchedAt}
	err := l.InLoadQueue(ctx, f.Supplier, f.Kind, func(conn *pgx.Conn) error {
		if !opts.DryRun {
			if err := startRun(ctx, conn, &r.Run); err != nil {
				return err
			}
		}
		// The supplier's other file can be loaded meanwhile, so that stock does not wait for a long feed to be read.
		reading, err := f.Read(r.keeper())
		if r.noteReading(reading); err != nil {
			return err
		}
		opts.Run = r.ID
		return pgx.BeginFunc(ctx, conn, func(tx pgx.Tx) error {
			verdict, err := l.Catalog.On(tx).Take(ctx, reading.File, opts)
			if err != nil {
				return err
			}
			verdict.Counts.Rejected += reading.Withheld
			r.noteVerdict(verdict)
			return finishRun(ctx, tx, r)
		})
	})
	if err != nil && r.ID != 0 {
		ctx, cancel := store.Afterwards(ctx)
		defer cancel()
		r.Status, r.Reason = Failed, err.Error()
		// If the database is down, the next load marks this run as interrupted.
		_ = pgx.BeginFunc(ctx, l.Pool, func(tx pgx.Tx) error { return finishRun(ctx, tx, r) })
	}
	return r, err
}

// ApplyHeld loads the file that is kept for a hold, which a person has asked to apply.
func (l Log) ApplyHeld(ctx context.Context, h postgres.Hold, opts postgres.TakeOptions) error {
	file, err := l.Catalog.HeldFile(ctx, h)
	if err != nil || file == nil { // the hold has just ended
		return err
	}
	read := func(func(feed.Problem)) (Reading, error) { return Reading{File: file}, nil }
	f := Feed{Supplier: h.Supplier, Kind: store.KindOf(h.Source), File: fmt.Sprint("the file that run ", h.Run, " held"), FetchedAt: file.FetchedAt, Read: read}
	_, err = l.Load(ctx, f, opts)
	return err
}

// An Origin is the run that gave an offer its present quantity.
type Origin struct {
	Run  int64
	Kind store.Kind
	File string
	At   time.Time
}

// Origins traces the quantities of a product's offers, by the Run of their Sale. It lacks those that schema 2 stored.
func (l Log) Origins(ctx context.Context, p *postgres.Product) (map[int64]*Origin, error) {
	var ids []int64
	for _, sale := range p.Stock {
		ids = append(ids, sale.Run)
	}
	found, err := store.Query[Origin](ctx, l.Pool, `SELECT id, kind, file, started_at FROM runs WHERE id = ANY($1)`, ids)
	origins := map[int64]*Origin{}
	for _, o := range found {
		origins[o.Run] = &o
	}
	return origins, err
}
