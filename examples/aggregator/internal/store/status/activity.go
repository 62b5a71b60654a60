package status

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/partmatch/partmatch/examples/aggregator/internal/store"

	"github.com/partmatch/partmatch/examples/internal/cli"
)

// A State is one thing that is true of a feed now. It may be in several, as when it is failing and retrying.
type State string

// The states.
const (
	StateRunning  State = "running"
	StateWaiting  State = "waiting"
	StateRetrying State = "retrying"
	StateFailing  State = "failing"
	StateFrozen   State = "frozen"
)

// An Activity is a state of one supplier's file, with its details in words.
type Activity struct {
	Supplier string     `json:"supplier"`
	Kind     store.Kind `json:"kind"`
	State    State      `json:"state"`
	Text     string     `json:"text"`
	// Run shows more, unless it is 0.
	Run int64 `json:"run,omitzero"`
}

func (r reader) activities(ctx context.Context) ([]Activity, error) {
	all := []Activity{}
	var errs []error
	for _, read := range []func(context.Context) ([]Activity, error){r.loadsUnderWay, r.loadsQueued, r.failingFeeds, r.frozenFeeds} {
		found, err := read(ctx)
		all, errs = append(all, found...), append(errs, err)
	}
	slices.SortStableFunc(all, func(a, b Activity) int {
		return cmp.Or(cmp.Compare(a.Supplier, b.Supplier), cmp.Compare(a.Kind, b.Kind))
	})
	return all, errors.Join(errs...)
}

// Since gives the time since a moment as Age does, and as a second at least.
func Since(t time.Time) string { return Age(max(time.Since(t).Seconds(), 1)) }

func (r reader) loadsUnderWay(ctx context.Context) (found []Activity, err error) {
	// The load command takes no lease, so only its run shows it.
	loads, err := store.Query[struct {
		Supplier string
		Kind     store.Kind
		Step     string
		Started  time.Time
	}](ctx, r.Pool, `WITH leased AS (SELECT supplier, work, step, started_at FROM leases WHERE work IN ('full', 'stock') AND expires_at > now())
		SELECT * FROM leased UNION ALL
		SELECT supplier, kind, 'loading', started_at FROM runs WHERE status = 'running' AND (supplier, kind) NOT IN (SELECT supplier, work FROM leased)`)
	for _, l := range loads {
		a := Activity{Supplier: l.Supplier, Kind: l.Kind, State: StateRunning, Text: fmt.Sprintf("%s; it started %s ago", l.Step, Since(l.Started))}
		if l.Step == "waiting" {
			a.State, a.Text = StateWaiting, "fetched, and waiting for its turn to load"
		}
		found = append(found, a)
	}
	return found, err
}

func (r reader) loadsQueued(ctx context.Context) (found []Activity, err error) {
	jobs, err := store.Query[struct {
		Supplier         string
		Kind             store.Kind
		Failed, Attempts int
		Due              time.Time
	}](ctx, r.Pool, `SELECT DISTINCT ON (1, 2) args ->> 'supplier', args ->> 'file', coalesce(cardinality(errors), 0), max_attempts, scheduled_at
		FROM river_job WHERE kind = 'load' AND state IN ('available', 'scheduled', 'retryable') ORDER BY 1, 2, scheduled_at`)
	for _, j := range jobs {
		a := Activity{Supplier: j.Supplier, Kind: j.Kind, State: StateWaiting, Text: "a load is queued"}
		if j.Failed > 0 {
			a.State = StateRetrying
			a.Text = fmt.Sprintf("attempt %d of %d is due in %s", j.Failed+1, j.Attempts, Age(max(time.Until(j.Due).Seconds(), 1)))
		}
		found = append(found, a)
	}
	return found, err
}

func (r reader) failingFeeds(ctx context.Context) (found []Activity, err error) {
	failing, err := store.Query[struct {
		Supplier string
		Kind     store.Kind
		Count    int
		Since    time.Time
		Run      int64
		Reason   string
	}](ctx, r.Pool, `SELECT supplier, kind, count(*), min(started_at), max(id), (array_agg(reason ORDER BY id DESC))[1]
		FROM (SELECT *, max(id) FILTER (WHERE status IN ('applied', 'held')) OVER (PARTITION BY supplier, kind) AS last_read FROM runs) r
		WHERE status = 'failed' AND id > coalesce(last_read, 0) GROUP BY supplier, kind`)
	for _, f := range failing {
		text := fmt.Sprintf("%s in the last %s: %s", cli.Count(f.Count, "failure"), Since(f.Since), f.Reason)
		found = append(found, Activity{f.Supplier, f.Kind, StateFailing, text, f.Run})
	}
	return found, err
}

func (r reader) frozenFeeds(context.Context) (found []Activity, err error) {
	for _, supplier := range r.suppliers {
		for _, kind := range []store.Kind{store.Full, store.StockOnly} {
			if h := supplier.Files.Sources[kind.Source()]; supplier.Rule.IsFrozen(h) {
				text := "it is still fetched, but has had nothing new for " + Since(h.Age.AsOf)
				found = append(found, Activity{Supplier: supplier.Name, Kind: kind, State: StateFrozen, Text: text})
			}
		}
	}
	return found, err
}
