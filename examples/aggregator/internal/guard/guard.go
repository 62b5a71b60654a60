// Package guard keeps each sales channel's quantities equal to what can be sold.
//
// The store queues changes in the transaction that makes them. For each channel, one sender at a
// time works out what those changes mean now (plan.go) and pushes the difference (send.go), and a
// sweep finds whatever no change announced (sweep.go).
package guard

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"regexp"
	"sync"
	"time"

	"github.com/partmatch/partmatch/feed/source"

	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river"

	"github.com/partmatch/partmatch/examples/aggregator/internal/channel"
	"github.com/partmatch/partmatch/examples/aggregator/internal/store"
	"github.com/partmatch/partmatch/feed/stock"
	"github.com/partmatch/partmatch/match"
)

// Config says what is sellable. Start from Defaults.
type Config struct {
	Yes        int             `toml:"yes"`
	Low        int             `toml:"low"`
	Buffer     int             `toml:"buffer"`
	StandIn    match.Tier      `toml:"stand_in"`
	SweepEvery source.Duration `toml:"sweep_every"`
}

// Defaults returns the settings that apply where a config file gives none.
func Defaults() Config {
	return Config{Yes: 5, Low: 1, StandIn: match.Probable, SweepEvery: source.Duration{Duration: 5 * time.Minute}}
}

// Validate refuses settings that would sell what is not there.
func (c Config) Validate() error {
	if min(c.Yes, c.Low, c.Buffer) < 0 || c.SweepEvery.Duration < time.Second {
		return errors.New("guard: yes, low and buffer cannot be negative, and sweep_every is a second or more")
	}
	return nil
}

// Policy is the library's form of the settings.
func (c Config) Policy() match.SellPolicy {
	return match.SellPolicy{Yes: c.Yes, Low: c.Low, Buffer: c.Buffer, StandIn: c.StandIn}
}

// Rule is the stock rule for these settings.
func (c Config) Rule() stock.Rule { return stock.Rule{Yes: c.Yes, Low: c.Low} }

var channelName = regexp.MustCompile(`^[a-z0-9]+([_-][a-z0-9]+)*$`)

// CheckName refuses a channel's name that could not name its queue.
func CheckName(name string) error {
	if len(name) > 40 || !channelName.MatchString(name) {
		return fmt.Errorf("the channel name %.50q must be up to 40 small letters and digits, with - or _ between them", name)
	}
	return nil
}

// A Guard serves channels.
type Guard struct {
	senders map[string]*sender
}

// New opens the channels, and makes sure that every change from now on is queued for them.
func New(ctx context.Context, db *store.Store, cfg Config, channels map[string]channel.Config, log *slog.Logger) (*Guard, error) {
	// A channel's sender and its sweep each hold a connection, and the spares are for short queries.
	const perChannel, spare = 2, 2
	db, err := db.Apart(ctx, int32(perChannel*len(channels)+spare))
	if err != nil {
		return nil, err
	}
	g := &Guard{map[string]*sender{}}
	for name, c := range channels {
		to, err := c.Open()
		if err = cmp.Or(CheckName(name), err); err != nil {
			return nil, fmt.Errorf("channel %s: %w", name, err)
		}
		g.senders[name] = &sender{
			db: db, name: name, to: to, cfg: cfg, log: log.With("channel", name), stopping: ctx.Done(),
			timeout: c.PushTimeout(), everyProduct: c.Type == channel.Webhook, size: to.MaxBatch(),
		}
	}
	for name, c := range channels {
		if err := register(ctx, db, name, c.Target()); err != nil {
			return nil, err
		}
	}
	return g, nil
}

func register(ctx context.Context, db *store.Store, name, target string) error {
	return db.Locked(ctx, store.ChannelsLock, func(conn *pgx.Conn) error {
		return pgx.BeginFunc(ctx, conn, func(tx pgx.Tx) error {
			b := &pgx.Batch{}
			b.Queue(`UPDATE items SET acked = NULL, changed_at = now(), retry_at = 'epoch'
				WHERE channel = $1 AND EXISTS (SELECT FROM channels WHERE name = $1 AND target <> $2)`, name, target)
			b.Queue(`INSERT INTO channels (name, target) VALUES ($1, $2) ON CONFLICT (name) DO UPDATE SET target = $2, served_at = now(), stopped = false`, name, target)
			return errors.Join(tx.SendBatch(ctx, b).Close(), store.RequestSweep(ctx, tx, name))
		})
	})
}

// Schedule adds each channel's queue to a River configuration.
func (g *Guard) Schedule(cfg *river.Config) {
	river.AddWorker(cfg.Workers, river.WorkFunc(func(ctx context.Context, job *river.Job[store.PushJob]) error {
		return g.senders[job.Args.Channel].drain(ctx)
	}))
	for name := range g.senders {
		cfg.Queues[store.PushJob{Channel: name}.InsertOpts().Queue] = river.QueueConfig{MaxWorkers: 1}
	}
}

// Watch sweeps, and revives work that no job is coming for, until ctx ends.
func (g *Guard) Watch(ctx context.Context) {
	var wg sync.WaitGroup
	for _, s := range g.senders {
		wg.Go(func() { s.repeat(ctx, 250*time.Millisecond, s.nudge) })
		wg.Go(func() { s.repeat(ctx, 250*time.Millisecond, s.sweepIfDue) })
		wg.Go(func() { s.repeat(ctx, 5*time.Second, s.heartbeat) })
	}
	wg.Wait()
}

func (s *sender) repeat(ctx context.Context, interval time.Duration, do func(context.Context) error) {
	for failing := false; ; {
		err := do(ctx)
		if err != nil && !failing && ctx.Err() == nil {
			s.log.Error("the guard cannot use the database, and keeps trying", "error", err)
		}
		failing = err != nil
		select {
		case <-ctx.Done():
			return
		case <-time.After(interval):
		}
	}
}

func (s *sender) heartbeat(ctx context.Context) error {
	_, err := s.db.Pool.Exec(ctx, `UPDATE channels SET served_at = now() WHERE name = $1`, s.name)
	return err
}

// nudge queues a push when a back-off ends, or when an instance died with a job in hand.
func (s *sender) nudge(ctx context.Context) error {
	if s.draining.Load() {
		return nil
	}
	var due bool
	err := s.db.Pool.QueryRow(ctx, `SELECT (SELECT min(priority) FROM changes WHERE channel = $1) IS NOT NULL
		OR EXISTS (SELECT FROM items WHERE channel = $1 AND recheck_at <= now())
		OR `+channelIsOpen+` AND (SELECT true FROM items WHERE `+itemIsDue+` `+backlogOrder+` LIMIT 1) IS NOT NULL`, s.name).Scan(&due)
	if err != nil || !due {
		return err
	}
	return s.db.Enqueue(ctx, nil, store.PushJob{Channel: s.name})
}
