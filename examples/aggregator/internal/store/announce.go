package store

import (
	"context"
	"slices"

	"github.com/partmatch/partmatch/match/postgres"

	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river"
)

// bulk is how many rows make it cheaper to look at everything than at each.
const bulk = 20_000

// A Priority orders what a channel is told. The lowest goes first.
type Priority int16

// Zeros go before other quantities, and fresh news before what a sweep found.
const (
	Zero Priority = iota
	SweptZero
	Restock
	SweptRestock
)

// A PushJob tells a channel's sender that it has work.
type PushJob struct {
	Channel string `json:"channel"`
}

// Kind names the job in River's tables.
func (PushJob) Kind() string { return "push" }

// InsertOpts gives each channel a queue of its own, so that none waits for another. Retries are
// the guard's affair: it knows when the channel is worth trying again.
func (j PushJob) InsertOpts() river.InsertOpts {
	return river.InsertOpts{Queue: "push-" + j.Channel, MaxAttempts: 1}
}

// A change is an offer, a product or one channel's item whose sellable quantity may have changed.
type change struct {
	supplier, sku, product string
	channel, item          string
	priority               Priority
}

func priorityIf(mayBeZero bool, zero Priority) Priority {
	if mayBeZero {
		return zero
	}
	return Restock
}

// A MatchJob has the catalog matched, if it needs to be.
type MatchJob struct{}

// Kind names the job in River's tables.
func (MatchJob) Kind() string { return "match" }

// InsertOpts chooses the queue.
func (MatchJob) InsertOpts() river.InsertOpts {
	return river.InsertOpts{Queue: "match", MaxAttempts: 3}
}

// onChange runs in each of the catalog's transactions.
func (s *Store) onChange(ctx context.Context, tx pgx.Tx, c postgres.Change) error {
	if c.MatchIsDue {
		if err := s.Enqueue(ctx, tx, MatchJob{}); err != nil {
			return err
		}
	}
	var changes []change
	if (c.IsBulk || len(c.Written) > 0) && !s.isMigrating {
		var err error
		if changes, err = s.followMatch(ctx, tx, c); err != nil {
			return err
		}
	}
	for _, o := range c.Stock {
		changes = append(changes, change{supplier: o.Supplier, sku: o.SKU, priority: priorityIf(o.RanOut, Zero)})
	}
	ofProducts, err := changesOfProducts(ctx, tx, c)
	if err != nil {
		return err
	}
	return s.announce(ctx, tx, append(changes, ofProducts...), c.AllStock || c.IsBulk)
}

// changesOfProducts returns those of a match. Few of a large match's products have run out,
// so they must not queue ahead of an offer that is known to have.
func changesOfProducts(ctx context.Context, tx pgx.Tx, c postgres.Change) (changes []change, err error) {
	const fewProducts = 1000
	ids, zero := c.Written, Zero
	if c.IsBulk { // a sweep finds the rest
		ids = slices.Concat(c.Changed, c.Removed)
	}
	if len(ids) > fewProducts {
		zero = SweptZero
		ids, err = soldAmong(ctx, tx, ids)
	}
	for _, id := range ids {
		_, isNew := slices.BinarySearch(c.Added, id)
		changes = append(changes, change{product: id, priority: priorityIf(!isNew, zero)})
	}
	return changes, err
}

// soldAmong returns those of some products that a channel may be told of. One with no listings may be told of any.
func soldAmong(ctx context.Context, tx pgx.Tx, ids []string) ([]string, error) {
	var wantsAll bool
	err := tx.QueryRow(ctx, `SELECT EXISTS (SELECT FROM channels WHERE NOT EXISTS (SELECT FROM listings WHERE channel = name))`).Scan(&wantsAll)
	if err != nil || wantsAll {
		return ids, err
	}
	return Column[string](ctx, tx, `SELECT id FROM unnest($1::text[]) AS id WHERE id IN (SELECT follows FROM listings)`, ids)
}

// announce queues changes for every channel in the transaction that made them, so that none is lost.
func (s *Store) announce(ctx context.Context, tx pgx.Tx, changes []change, sweep bool) error {
	if len(changes) == 0 && !sweep {
		return nil
	}
	if len(changes) > bulk {
		changes, sweep = slices.DeleteFunc(changes, func(c change) bool { return c.priority >= Restock }), true
	}
	// A channel that is being added either is seen here, or sweeps after this commit.
	if _, err := tx.Exec(ctx, `SELECT pg_advisory_xact_lock_shared(hashtextextended($1, 0))`, ChannelsLock); err != nil {
		return err
	}
	// One that nobody has served for a day catches up by the sweep at its next start.
	channels, err := Column[string](ctx, tx, `SELECT name FROM channels WHERE served_at > now() - interval '1 day'`)
	if err != nil {
		return err
	}
	for _, channel := range channels {
		own := slices.DeleteFunc(slices.Clone(changes), func(c change) bool { return c.channel != "" && c.channel != channel })
		_, err := tx.CopyFrom(ctx, pgx.Identifier{"changes"}, []string{"channel", "priority", "supplier", "sku", "product", "item"},
			pgx.CopyFromSlice(len(own), func(i int) ([]any, error) {
				c := own[i]
				return []any{channel, c.priority, c.supplier, c.sku, c.product, c.item}, nil
			}))
		if err == nil && sweep {
			err = RequestSweep(ctx, tx, channel)
		}
		if err == nil {
			err = s.Enqueue(ctx, tx, PushJob{channel})
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// ChannelIsServed is an SQL condition on a channel: some instance pushes to it.
const ChannelIsServed = `served_at > now() - interval '30 seconds'`

// ChannelsLock is held while a channel is added.
const ChannelsLock = "channels"

// RequestSweep has a channel swept within moments of the commit.
func RequestSweep(ctx context.Context, q Querier, channel string) error {
	_, err := q.Exec(ctx, `INSERT INTO sweeps (channel) VALUES ($1)`, channel)
	return err
}

// Enqueue adds a River job, which runs if tx commits. With a nil tx it runs at once.
func (s *Store) Enqueue(ctx context.Context, tx pgx.Tx, job river.JobArgs) (err error) {
	if tx == nil {
		_, err = s.jobs.Insert(ctx, job, nil)
	} else {
		_, err = s.jobs.InsertTx(ctx, tx, job, nil)
	}
	return err
}
