package fetch

import (
	"context"
	"fmt"
	"log/slog"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river"

	"github.com/partmatch/partmatch/examples/aggregator/internal/store"
)

// A LoadJob fetches and loads a file, unless that was done since it fell due.
type LoadJob struct {
	Supplier string     `json:"supplier"`
	File     store.Kind `json:"file"`
	Due      time.Time  `json:"due"`
	ForceRun int64      `json:"force_run,omitzero"`
}

// Kind names the job in River's tables.
func (LoadJob) Kind() string { return "load" }

// InsertOpts keeps stock files out of the full feeds' queue.
func (j LoadJob) InsertOpts() river.InsertOpts {
	return river.InsertOpts{Queue: "load-" + string(j.File), MaxAttempts: 8}
}

type backfillJob struct {
	Supplier string `json:"supplier"`
}

func (backfillJob) Kind() string { return "backfill" }

func (backfillJob) InsertOpts() river.InsertOpts {
	return river.InsertOpts{Queue: "backfill", MaxAttempts: 5}
}

// Schedule adds the suppliers' loads, their backfills and the match to a River configuration.
func Schedule(cfg *river.Config, db *store.Store, suppliers map[string]Supplier, log *slog.Logger) {
	w := workers{db, suppliers, log}
	river.AddWorker(cfg.Workers, river.WorkFunc(w.load))
	river.AddWorker(cfg.Workers, river.WorkFunc(w.backfill))
	river.AddWorker(cfg.Workers, river.WorkFunc(w.match))
	periodic := func(schedule river.PeriodicSchedule, job river.PeriodicJobConstructor) {
		cfg.PeriodicJobs = append(cfg.PeriodicJobs, river.NewPeriodicJob(schedule, job, &river.PeriodicJobOpts{RunOnStart: true}))
	}
	cfg.Queues[store.MatchJob{}.InsertOpts().Queue] = river.QueueConfig{MaxWorkers: 1}
	// This one picks up a match whose instance died.
	periodic(river.PeriodicInterval(time.Minute), func() (river.JobArgs, *river.InsertOpts) { return store.MatchJob{}, nil })
	for name, s := range suppliers {
		if s.Backfill != nil {
			cfg.Queues[backfillJob{}.InsertOpts().Queue] = river.QueueConfig{MaxWorkers: 2}
			periodic(river.PeriodicInterval(time.Hour), func() (river.JobArgs, *river.InsertOpts) { return backfillJob{name}, nil })
		}
		for _, kind := range []store.Kind{store.Full, store.StockOnly} {
			// The spare worker turns away the jobs of a load that is still running.
			cfg.Queues[LoadJob{File: kind}.InsertOpts().Queue] = river.QueueConfig{MaxWorkers: len(suppliers) + 1}
			if _, source := s.locate(kind); source.Every.Duration > 0 {
				periodic(source, func() (river.JobArgs, *river.InsertOpts) { return source.job(name, kind) })
			}
		}
	}
}

// Next returns when the run after t is due.
func (s Source) Next(t time.Time) time.Time {
	return t.Add(-s.Offset.Duration).Truncate(s.Every.Duration).Add(s.Every.Duration + s.Offset.Duration)
}

func (s Source) job(supplier string, kind store.Kind) (river.JobArgs, *river.InsertOpts) {
	const early = 200 * time.Millisecond // River may ask a little before the time
	job := LoadJob{Supplier: supplier, File: kind, Due: s.Next(time.Now().Add(early)).Add(-s.Every.Duration)}
	if s.Every.Duration <= 5*time.Minute { // the next run is the retry
		return job, &river.InsertOpts{MaxAttempts: 1}
	}
	return job, nil
}

type workers struct {
	db        *store.Store
	suppliers map[string]Supplier
	log       *slog.Logger
}

func (w workers) load(ctx context.Context, job *river.Job[LoadJob]) error {
	j := job.Args
	supplier, ok := w.suppliers[j.Supplier]
	if !ok || !supplier.Has(j.File) {
		return river.JobCancel(fmt.Errorf("supplier %s has no %s file in this instance's config", j.Supplier, j.File))
	}
	lock := w.db.IfUnlocked
	if j.ForceRun != 0 {
		lock = w.db.Locked
	}
	return lock(ctx, fmt.Sprint("fetch ", j.File, " ", j.Supplier), func(conn *pgx.Conn) error {
		if ran, err := store.RanSince(ctx, conn, j.Supplier, j.File, j.Due); err != nil || ran && j.ForceRun == 0 {
			return err
		}
		log := w.log.With("supplier", j.Supplier, "kind", j.File)
		report, err := Load(ctx, w.db, Request{Name: j.Supplier, Supplier: supplier, Kind: j.File, Options: store.LoadOptions{ForceRun: j.ForceRun}})
		switch {
		case err != nil:
			log.Error("load failed", "error", err)
			return err
		case report.Status == store.Held:
			log.Warn("feed held", "run", report.ID, "reason", report.Reason)
			return nil
		}
		c := report.Counts
		if c.Added+c.Changed+c.Delisted > 0 {
			log.Info("feed applied", "run", report.ID, "counts", c.String())
		}
		if supplier.Backfill != nil && j.File == store.Full && c.Added+c.Changed > 0 {
			return w.db.Enqueue(ctx, nil, backfillJob{j.Supplier})
		}
		return nil
	})
}

func (w workers) backfill(ctx context.Context, job *river.Job[backfillJob]) error {
	const lot = 1000 // pages between saves, each of which costs a match
	name := job.Args.Supplier
	if w.suppliers[name].Backfill == nil {
		return nil
	}
	return w.db.IfUnlocked(ctx, "backfill "+name, func(*pgx.Conn) error {
		for {
			tally, err := backfill(ctx, w.db, name, w.suppliers[name], lot)
			done := tally.Found + tally.Without
			if done+tally.Failed > 0 {
				w.log.Info("product pages read", "supplier", name, "barcodes", tally.Found, "without", tally.Without, "failed", tally.Failed)
			}
			if err != nil || done == 0 || done+tally.Failed < lot {
				return err
			}
		}
	})
}

func (w workers) match(ctx context.Context, _ *river.Job[store.MatchJob]) error {
	summary, err := w.db.Rematch(ctx)
	if err != nil {
		w.log.Error("match failed", "error", err)
	} else if summary != nil {
		w.log.Info("matched", "summary", summary.String())
	}
	return err
}
