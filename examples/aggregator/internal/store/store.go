// Package store is the aggregator's database: its connections, migrations, locks and jobs, and the
// library's catalog in it. Each package below this one keeps the tables of one job. No package
// outside this folder runs SQL on the catalog's tables.
package store

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"

	"github.com/partmatch/partmatch/feed/stock"
	"github.com/partmatch/partmatch/match/postgres"
	"github.com/partmatch/partmatch/match/postgres/private"
)

// A Store is one database. It is safe for concurrent use, also by several processes.
type Store struct {
	Pool    *pgxpool.Pool
	Catalog *postgres.Catalog

	jobs    *river.Client[pgx.Tx]
	private *private.Server
	loaders map[Kind]*Store
	others  []*pgxpool.Pool
	// isMigrating says that the table of listings is not yet as this program knows it.
	isMigrating bool
}

// StartPrivate starts the server that is used without DATABASE_URL.
func StartPrivate(ctx context.Context, dir string) (*private.Server, error) {
	return private.Start(ctx, dir, private.Options{User: "aggregator", Mirror: os.Getenv("AGGREGATOR_POSTGRES_MIRROR")})
}

// Open connects to url or, if that is blank, to a private server in dataDir, and migrates the schema.
func Open(ctx context.Context, url, dataDir string, rule stock.Rule) (_ *Store, err error) {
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
	if s.jobs, err = river.NewClient(riverpgxv5.New(s.Pool), &river.Config{FetchCooldown: river.FetchCooldownMin}); err != nil {
		return nil, err
	}
	opts := postgres.Options{Yes: rule.Yes, Low: rule.Low, OnChange: s.onChange}
	if err := s.Locked(ctx, "migrate", func(*pgx.Conn) error { return s.migrate(ctx, opts) }); err != nil {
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
	if _, given := cfg.ConnConfig.RuntimeParams["application_name"]; !given {
		cfg.ConnConfig.RuntimeParams["application_name"] = "aggregator"
	}
	cfg.AfterConnect = applySettings
	if s.private != nil {
		cfg.BeforeConnect = func(ctx context.Context, c *pgx.ConnConfig) (err error) {
			c.Port, err = s.private.EnsureRunning(ctx)
			return err
		}
	}
}

// applySettings sets those that DATABASE_URL leaves open. They cannot be sent on connecting, since PgBouncer refuses that.
func applySettings(ctx context.Context, conn *pgx.Conn) error {
	given, script := conn.Config().RuntimeParams, ""
	for name, value := range map[string]string{
		// One statement serves one row or a million, so each call gets a plan of its own.
		"plan_cache_mode": "force_custom_plan", "jit": "off", "random_page_cost": "1.1", "work_mem": "32MB",
		"tcp_keepalives_idle": "30", // a vanished instance must not keep its locks
	} {
		if _, isGiven := given[name]; !isGiven {
			script += fmt.Sprintf("SET %s = '%s';", name, value)
		}
	}
	_, err := conn.Exec(ctx, script)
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
