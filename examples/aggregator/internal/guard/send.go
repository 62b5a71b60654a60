package guard

import (
	"context"
	"errors"
	"log/slog"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/partmatch/partmatch/examples/aggregator/internal/channel"
	"github.com/partmatch/partmatch/examples/aggregator/internal/store"
)

// A sender serves one channel.
type sender struct {
	db           *store.Store
	name         string
	to           channel.Channel
	cfg          Config
	log          *slog.Logger
	timeout      time.Duration
	everyProduct bool // if it has no listings
	stopping     <-chan struct{}

	draining atomic.Bool
	size     int // of the next batch
	rejected int // batches in a row, in this drain
}

const (
	channelIsOpen = `(SELECT NOT stopped AND retry_at <= now() FROM channels WHERE name = $1)`
	// While a request may still land, no other quantity goes out: it could be overtaken.
	itemIsDue = `channel = $1 AND acked IS DISTINCT FROM wanted AND retry_at <= now()
		AND (sent_until IS NULL OR sent_until <= now() OR sent = wanted)`
	backlogOrder = `ORDER BY priority, attempts, changed_at`
)

// drain plans and pushes until nothing is due. One instance at a time does so, one request at a time.
func (s *sender) drain(ctx context.Context) error {
	s.draining.Store(true)
	defer s.draining.Store(false)
	s.rejected = 0
	return s.db.Locked(ctx, "push "+s.name, func(conn *pgx.Conn) error {
		// A new channel looks empty to the planner, which would read all its rows for every batch.
		// So rows are found by key, one at a time, and then written by ctid.
		if _, err := conn.Exec(ctx, `SET enable_seqscan = off; SET enable_bitmapscan = off`); err != nil {
			return err
		}
		if _, err := conn.Exec(ctx, `UPDATE items i SET recheck_at = NULL, acked = NULL, changed_at = now(), version = `+nextVersion+`
			WHERE channel = $1 AND recheck_at <= now()`, s.name); err != nil {
			return err
		}
		for {
			select {
			case <-s.stopping:
				return nil
			default:
			}
			left, err := s.plan(ctx, conn)
			if err != nil {
				return err
			}
			// Nothing overtakes a more pressing change that is yet to be planned.
			upTo := store.SweptRestock
			if left != nil {
				upTo = *left
			}
			batch, err := s.claim(ctx, conn, upTo)
			if err != nil || len(batch) == 0 && left == nil {
				return err
			}
			if len(batch) > 0 {
				if err := s.push(ctx, conn, batch); err != nil {
					return err
				}
			}
		}
	})
}

// A claim is an item on its way.
type claim struct {
	channel.Item
	Attempts int
	// EarlierUntil is set if an earlier request for it was never answered.
	EarlierUntil *time.Time
	WasRefused   bool
}

// claim notes that a batch is going out before it does, so that a crash leaves it known as unsure.
func (s *sender) claim(ctx context.Context, conn *pgx.Conn, upTo store.Priority) ([]claim, error) {
	return store.Query[claim](ctx, conn, `WITH due AS (
			SELECT ctid, sent_until FROM items WHERE `+channelIsOpen+` AND `+itemIsDue+` AND priority <= $2 `+backlogOrder+` LIMIT $3),
		claimed AS (UPDATE items i SET acked = NULL, sent = wanted, sent_until = now() + $4 FROM due WHERE i.ctid = due.ctid
			RETURNING product, i.sku, wanted, version, attempts, due.sent_until, refusal <> '' AS refused, priority)
		SELECT product, sku, wanted, version, attempts, sent_until, refused FROM claimed ORDER BY priority, sku`,
		s.name, upTo, min(s.size, s.to.MaxBatch()), s.timeout*4/3)
}

func (s *sender) push(ctx context.Context, conn *pgx.Conn, batch []claim) error {
	items := make([]channel.Item, len(batch))
	for i, c := range batch {
		items[i] = c.Item
	}
	limited, cancel := context.WithTimeout(ctx, s.timeout)
	defer cancel()
	outcomes, err := s.to.Push(limited, items)
	var failure *channel.Failure
	if !errors.As(err, &failure) && len(outcomes) == 0 {
		failure = &channel.Failure{Err: errors.New("the channel dealt with no item")}
	}
	return s.record(ctx, conn, batch, s.judge(batch, outcomes, failure))
}
