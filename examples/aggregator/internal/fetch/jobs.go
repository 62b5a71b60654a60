package fetch

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"time"

	"github.com/partmatch/partmatch/examples/aggregator/internal/store/review"
	"github.com/partmatch/partmatch/examples/aggregator/internal/store/runs"
	"github.com/partmatch/partmatch/match/postgres"

	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river"

	"github.com/partmatch/partmatch/examples/aggregator/internal/store"
)

// A LoadJob fetches and loads a file, unless that was done since it fell due.
type LoadJob struct {
	Supplier string     `json:"supplier"`
	File     store.Kind `json:"file"`
	Due      time.Time  `json:"due"`
	// Asked marks a person's request, which waits for a load that is under way instead of giving way to it.
	Asked bool `json:"asked,omitzero"`
	// ForceRun is the hold that a person asked to apply. The job does nothing once that choice is taken back.
	ForceRun int64 `json:"force_run,omitzero"`
}

// Kind names the job in River's tables.
func (LoadJob) Kind() string { return "load" }

// InsertOpts keeps stock files out of the full feeds' queue.
func (j LoadJob) InsertOpts() river.InsertOpts {
	return river.InsertOpts{Queue: "load-" + string(j.File), MaxAttempts: 8}
}

// A reviveJob retries the loads of instances that died.
type reviveJob struct{}

func (reviveJob) Kind() string { return "revive" }

func (reviveJob) InsertOpts() river.InsertOpts {
	return river.InsertOpts{Queue: "revive", MaxAttempts: 1}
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
	river.AddWorker(cfg.Workers, river.WorkFunc(w.revive))
	river.AddWorker(cfg.Workers, river.WorkFunc(w.load))
	river.AddWorker(cfg.Workers, river.WorkFunc(w.backfill))
	river.AddWorker(cfg.Workers, river.WorkFunc(w.match))
	river.AddWorker(cfg.Workers, river.WorkFunc(w.review))
	periodic := func(schedule river.PeriodicSchedule, job river.PeriodicJobConstructor) {
		cfg.PeriodicJobs = append(cfg.PeriodicJobs, river.NewPeriodicJob(schedule, job, &river.PeriodicJobOpts{RunOnStart: true}))
	}
	cfg.Queues[store.MatchJob{}.InsertOpts().Queue] = river.QueueConfig{MaxWorkers: 1}
	// This one picks up a match whose instance died.
	periodic(river.PeriodicInterval(time.Minute), func() (river.JobArgs, *river.InsertOpts) { return store.MatchJob{}, nil })
	cfg.Queues[review.Job{}.InsertOpts().Queue] = river.QueueConfig{MaxWorkers: 1}
	periodic(river.PeriodicInterval(5*time.Second), func() (river.JobArgs, *river.InsertOpts) { return review.Job{}, nil })
	cfg.Queues[reviveJob{}.InsertOpts().Queue] = river.QueueConfig{MaxWorkers: 1}
	periodic(river.PeriodicInterval(10*time.Second), func() (river.JobArgs, *river.InsertOpts) { return reviveJob{}, nil })
	for _, kind := range []store.Kind{store.Full, store.StockOnly} {
		// No download waits for another; the store then has loads take turns. The spare worker
		// turns away the jobs of a load that is still running.
		cfg.Queues[LoadJob{File: kind}.InsertOpts().Queue] = river.QueueConfig{MaxWorkers: len(suppliers) + 1}
	}
	for name, s := range suppliers {
		if s.Backfill != nil {
			cfg.Queues[backfillJob{}.InsertOpts().Queue] = river.QueueConfig{MaxWorkers: 2}
			periodic(river.PeriodicInterval(time.Hour), func() (river.JobArgs, *river.InsertOpts) { return backfillJob{name}, nil })
		}
		for _, kind := range []store.Kind{store.Full, store.StockOnly} {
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
	supplier := w.suppliers[j.Supplier]
	if !supplier.Has(j.File) && j.ForceRun == 0 {
		return river.JobCancel(fmt.Errorf("supplier %s has no %s file in this instance's config", j.Supplier, j.File))
	}
	err := w.db.Leased(ctx, store.Work{Supplier: j.Supplier, Name: string(j.File)}, func() error { return w.loadIfDue(ctx, j, supplier) })
	wait, mustWait := errors.AsType[waitError](err)
	_, source := supplier.locate(j.File)
	switch {
	case mustWait && source.Every.Duration > 0 && source.Next(time.Now()).Before(wait.until):
		return nil // a later run of the schedule takes its place
	case mustWait:
		return river.JobSnooze(max(time.Until(wait.until), 0))
	case !errors.Is(err, postgres.ErrBusy):
		return err
	case j.Asked || j.ForceRun != 0:
		return river.JobSnooze(time.Second)
	}
	return nil
}

func (w workers) loadIfDue(ctx context.Context, j LoadJob, supplier Supplier) error {
	r := Request{Name: j.Supplier, Supplier: supplier, Kind: j.File}
	if j.ForceRun == 0 {
		if ran, err := runs.RanSince(ctx, w.db.Pool, j.Supplier, j.File, j.Due); err != nil || ran {
			return err
		}
	} else {
		holds, err := w.db.Catalog.Holds(ctx)
		at := slices.IndexFunc(holds, func(h postgres.Hold) bool { return h.Run == j.ForceRun && h.Apply })
		if err != nil || at < 0 {
			return err
		}
		if holds[at].IsKept {
			return runs.Log{Store: w.db}.ApplyHeld(ctx, holds[at], r.takeOptions())
		}
	}
	log := w.log.With("supplier", j.Supplier, "kind", j.File)
	report, err := Load(ctx, w.db, r)
	switch {
	case errors.Is(err, errStillWaiting):
		return err
	case err != nil:
		log.Error("load failed", "error", err)
		return err
	case report.Status == runs.Held:
		log.Warn("feed held", "run", report.ID, "reason", report.Reason)
		return nil
	}
	c := report.Counts
	if c.Added+c.Changed+c.Delisted > 0 {
		log.Info("feed applied", "run", report.ID, "counts", c.String(), "warnings", len(report.Warnings))
	}
	if supplier.Backfill != nil && j.File == store.Full && c.Added+c.Changed > 0 {
		return w.db.Enqueue(ctx, nil, backfillJob{j.Supplier})
	}
	return nil
}

func (w workers) revive(ctx context.Context, _ *river.Job[reviveJob]) error {
	return w.db.Revive(ctx, func(tx pgx.Tx, work store.Work) error {
		kind := store.Kind(work.Name)
		if kind != store.Full && kind != store.StockOnly {
			return nil // a backfill runs hourly in any case
		}
		w.log.Warn("a load was interrupted, and is tried again", "supplier", work.Supplier, "kind", kind)
		return w.db.Enqueue(ctx, tx, LoadJob{Supplier: work.Supplier, File: kind, Due: time.Now(), Asked: true})
	})
}

func (w workers) backfill(ctx context.Context, job *river.Job[backfillJob]) error {
	const lot = 1000 // pages between saves, each of which costs a match
	name := job.Args.Supplier
	if w.suppliers[name].Backfill == nil {
		return nil
	}
	err := w.db.Leased(ctx, store.Work{Supplier: name, Name: "backfill"}, func() error {
		for {
			tally, err := findBarcodes(ctx, w.db, name, w.suppliers[name], lot)
			done := tally.Found + tally.Without
			if done+tally.Failed > 0 {
				w.log.Info("product pages read", "supplier", name, "barcodes", tally.Found, "without", tally.Without, "failed", tally.Failed)
			}
			if err != nil || done == 0 || done+tally.Failed < lot {
				return err
			}
		}
	})
	if errors.Is(err, postgres.ErrBusy) {
		return nil
	}
	return err
}

func (w workers) match(ctx context.Context, _ *river.Job[store.MatchJob]) error {
	summary, err := w.db.Match(ctx)
	if err != nil {
		w.log.Error("match failed", "error", err)
	} else if summary != nil {
		w.log.Info("matched", "summary", summary.String())
	}
	return err
}

func (w workers) review(ctx context.Context, _ *river.Job[review.Job]) error {
	return review.Desk{Store: w.db}.Requeue(ctx)
}
