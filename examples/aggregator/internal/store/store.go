// Package store keeps offers, runs and the matched catalog in PostgreSQL.
package store

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"strings"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
	"github.com/riverqueue/river/rivermigrate"
)

//go:embed migrations/*.sql
var migrations embed.FS

// ErrNotFound is for a product, run, pair or supplier that the database lacks.
var ErrNotFound = errors.New("not found")

// A Store is one database. It is safe for concurrent use, also by several processes.
type Store struct {
	Pool *pgxpool.Pool

	jobs    *river.Client[pgx.Tx]
	private *Private
	loaders map[Kind]*Store
	others  []*pgxpool.Pool
	rules   atomic.Pointer[compiledRules]
}

// A Querier is a pool, a connection or a transaction.
type Querier interface {
	Exec(ctx context.Context, sql string, args ...any) (pgconn.CommandTag, error)
	Query(ctx context.Context, sql string, args ...any) (pgx.Rows, error)
	QueryRow(ctx context.Context, sql string, args ...any) pgx.Row
}

// Open connects to url or, if that is blank, to a private server in dataDir, and migrates the schema.
func Open(ctx context.Context, url, dataDir string) (_ *Store, err error) {
	s := &Store{}
	defer func() {
		if err != nil {
			err = errors.Join(err, s.Close())
		}
	}()
	if url == "" {
		if s.private, err = StartPrivate(ctx, dataDir); err != nil {
			return nil, fmt.Errorf("starting PostgreSQL in %s: %w", dataDir, err)
		}
		url = s.private.URL("postgres")
	}
	cfg, err := pgxpool.ParseConfig(url)
	if err != nil {
		// The cause is left out, since it may quote a password.
		return nil, errors.New("DATABASE_URL is not a PostgreSQL address such as postgres://user:password@host/database")
	}
	s.tune(cfg)
	if s.Pool, err = pgxpool.NewWithConfig(ctx, cfg); err != nil {
		return nil, err
	}
	if err := s.Locked(ctx, "migrate", func(*pgx.Conn) error { return s.migrate(ctx) }); err != nil {
		return nil, err
	}
	if s.jobs, err = river.NewClient(riverpgxv5.New(s.Pool), &river.Config{FetchCooldown: river.FetchCooldownMin}); err != nil {
		return nil, err
	}
	s.loaders = map[Kind]*Store{}
	for kind, connections := range map[Kind]int32{Full: fullLoads, StockOnly: stockLoads} {
		if s.loaders[kind], err = s.Apart(ctx, connections); err != nil {
			return nil, err
		}
	}
	return s, nil
}

func (s *Store) tune(cfg *pgxpool.Config) {
	cfg.MaxConns = generalConnections
	cfg.MaxConnIdleTime = time.Minute
	if cfg.ConnConfig.ConnectTimeout == 0 {
		cfg.ConnConfig.ConnectTimeout = 10 * time.Second
	}
	for name, value := range map[string]string{
		// One statement serves one row or a million, so each call gets a plan of its own.
		"plan_cache_mode": "force_custom_plan", "jit": "off", "random_page_cost": "1.1", "work_mem": "32MB",
		"tcp_keepalives_idle": "30", // a vanished instance must not keep its locks
		"application_name":    "aggregator",
	} {
		if _, given := cfg.ConnConfig.RuntimeParams[name]; !given {
			cfg.ConnConfig.RuntimeParams[name] = value
		}
	}
	if s.private != nil {
		cfg.BeforeConnect = func(ctx context.Context, c *pgx.ConnConfig) (err error) {
			c.Port, err = s.private.EnsureRunning(ctx)
			return err
		}
	}
}

func (s *Store) migrate(ctx context.Context) error {
	quiet := slog.New(slog.DiscardHandler)
	queue, err := rivermigrate.New(riverpgxv5.New(s.Pool), &rivermigrate.Config{Logger: quiet})
	if err != nil {
		return err
	}
	if _, err := queue.Migrate(ctx, rivermigrate.DirectionUp, nil); err != nil {
		return fmt.Errorf("migrating the job tables: %w", err)
	}
	files, err := fs.Sub(migrations, "migrations")
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(goose.DialectPostgres, stdlib.OpenDBFromPool(s.Pool), files)
	if err != nil {
		return err
	}
	defer provider.Close()
	if _, err := provider.Up(ctx); err != nil {
		return fmt.Errorf("migrating: %w", err)
	}
	stored, known, err := provider.GetVersions(ctx)
	if err == nil && stored > known {
		err = fmt.Errorf("the database has schema version %d, and this program knows only %d; upgrade the program", stored, known)
	}
	return err
}

// Close disconnects, and stops a private server that no other process is using.
func (s *Store) Close() error {
	for _, pool := range s.others {
		pool.Close()
	}
	if s.Pool != nil {
		s.Pool.Close()
	}
	if s.private != nil {
		return s.private.Close()
	}
	return nil
}

// Text makes any bytes fit for a text column, which takes neither NUL nor invalid UTF-8.
func Text(s string) string {
	return strings.ToValidUTF8(strings.ReplaceAll(s, "\x00", "\uFFFD"), "\uFFFD")
}

// Query returns a query's rows as structs, whose fields are in the order of its columns.
func Query[T any](ctx context.Context, q Querier, sql string, args ...any) ([]T, error) {
	rows, _ := q.Query(ctx, sql, args...) // the rows carry the error
	return pgx.CollectRows(rows, pgx.RowToStructByPos[T])
}

// Column returns the values of a query of one column.
func Column[T any](ctx context.Context, q Querier, sql string, args ...any) ([]T, error) {
	rows, _ := q.Query(ctx, sql, args...)
	return pgx.CollectRows(rows, pgx.RowTo[T])
}
