package store

import (
	"context"

	"github.com/partmatch/partmatch/feed/stock"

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
	return &Store{Pool: pool, Catalog: s.Catalog.On(pool), jobs: s.jobs}, nil
}

// A Kind is what a file holds.
type Kind string

// The kinds of file.
const (
	Full      Kind = "full"
	StockOnly Kind = "stock"
)

// Source is the library's name for the kind.
func (k Kind) Source() stock.Source {
	if k == StockOnly {
		return stock.StockFile
	}
	return stock.Feed
}

// KindOf is the reverse of Source.
func KindOf(source stock.Source) Kind {
	return [...]Kind{stock.Feed: Full, stock.StockFile: StockOnly}[source]
}

// InLoadQueue calls do, in turn, on one of the connections for its kind of file.
// No other process loads that kind of file for the supplier meanwhile.
func (s *Store) InLoadQueue(ctx context.Context, supplier string, kind Kind, do func(*pgx.Conn) error) error {
	s.setStep(ctx, supplier, kind, "waiting")
	return s.loaders[kind].Locked(ctx, "load "+string(kind)+" "+supplier, func(conn *pgx.Conn) error {
		s.setStep(ctx, supplier, kind, "loading")
		return do(conn)
	})
}
