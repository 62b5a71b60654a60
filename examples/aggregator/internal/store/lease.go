package store

import (
	"context"
	"crypto/rand"
	"errors"
	"time"

	"github.com/partmatch/partmatch/match/postgres"

	"github.com/jackc/pgx/v5"
)

// leaseTime is how long the work of a dead instance goes unnoticed.
const leaseTime = 20 * time.Second

// A Work names what is done for a supplier: the Kind of a load, or "backfill".
type Work struct{ Supplier, Name string }

// Leased calls do while no other instance does the same work. Unlike Locked, it holds no connection meanwhile.
func (s *Store) Leased(ctx context.Context, w Work, do func() error) error {
	token := rand.Text()
	taken, err := s.Pool.Exec(ctx, `INSERT INTO leases AS l (supplier, work, token, expires_at) VALUES ($1, $2, $3, now() + $4)
		ON CONFLICT (supplier, work) DO UPDATE SET token = $3, step = DEFAULT, started_at = now(), expires_at = now() + $4 WHERE l.expires_at < now()`,
		w.Supplier, w.Name, token, leaseTime)
	if err != nil {
		return err
	} else if taken.RowsAffected() == 0 {
		return postgres.ErrBusy
	}
	const ours = ` WHERE (supplier, work, token) = ($1, $2, $3)`
	renewing, stop := context.WithCancel(ctx)
	defer func() {
		stop()
		ctx, cancel := Afterwards(ctx)
		defer cancel()
		_, _ = s.Pool.Exec(ctx, `DELETE FROM leases`+ours, w.Supplier, w.Name, token) // else it expires
	}()
	go func() {
		for ticks := time.Tick(leaseTime / 4); renewing.Err() == nil; {
			select {
			case <-renewing.Done():
			case <-ticks:
				// If the lease is lost, the work is done twice, which costs only time.
				_, _ = s.Pool.Exec(renewing, `UPDATE leases SET expires_at = now() + $4`+ours, w.Supplier, w.Name, token, leaseTime)
			}
		}
	}()
	return do()
}

// setStep says, for the status, what a load is doing.
func (s *Store) setStep(ctx context.Context, supplier string, kind Kind, step string) {
	_, _ = s.Pool.Exec(ctx, `UPDATE leases SET step = $3 WHERE (supplier, work) = ($1, $2)`, supplier, kind, step)
}

// Revive gives the work of dead instances to again, which may queue jobs in the transaction.
func (s *Store) Revive(ctx context.Context, again func(pgx.Tx, Work) error) error {
	return pgx.BeginFunc(ctx, s.Pool, func(tx pgx.Tx) error {
		abandoned, err := Query[Work](ctx, tx, `DELETE FROM leases WHERE expires_at < now() RETURNING supplier, work`)
		for _, w := range abandoned {
			err = errors.Join(err, again(tx, w))
		}
		return err
	})
}
