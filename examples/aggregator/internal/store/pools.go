package store

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

// Each kind of work has connections of its own, so that none can wait for another.
// An instance needs at most their sum, and a few for each channel.
const (
	generalConnections = 12 // pages, the status, leases and matching
	fullLoads          = 2
	stockLoads         = 4
)

// Apart returns the same database with a pool of its own, which closes with this Store.
func (s *Store) Apart(ctx context.Context, connections int32) (*Store, error) {
	cfg := s.Pool.Config()
	cfg.MaxConns, cfg.MinConns = connections, 0
	pool, err := pgxpool.NewWithConfig(context.WithoutCancel(ctx), cfg)
	if err != nil {
		return nil, err
	}
	s.others = append(s.others, pool)
	return &Store{Pool: pool, jobs: s.jobs}, nil
}

// inLoadQueue calls do, in turn, on one of the connections for its kind of file.
// No other process loads that kind of file for the supplier meanwhile.
func (s *Store) inLoadQueue(ctx context.Context, f Feed, do func(*pgx.Conn) error) error {
	s.setStep(ctx, f, "waiting")
	return s.loaders[f.Kind].Locked(ctx, "load "+string(f.Kind)+" "+f.Supplier, func(conn *pgx.Conn) error {
		s.setStep(ctx, f, "loading")
		return do(conn)
	})
}
