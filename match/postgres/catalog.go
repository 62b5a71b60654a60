package postgres

import (
	"cmp"
	"context"
	"embed"
	"errors"
	"fmt"
	"strconv"
	"sync"

	"github.com/jackc/pgx/v5"

	"github.com/partmatch/partmatch/feed/stock"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/normalize"
)

// Errors that a caller can tell apart.
var (
	ErrNotFound = errors.New("not found")
	// ErrBusy is for work that will not wait for what is under way.
	ErrBusy = errors.New("it is under way already")
	// ErrSchema is for a database that a later release has migrated.
	ErrSchema = errors.New("the catalog's tables are newer than this program")
)

// Options are for [Open]. The zero value is ready.
type Options struct {
	// Schema holds the catalog's tables, and is made if need be. The default is partmatch.
	Schema string
	// Stages are those of the rule table. A database cannot hold functions, so every process must give the same.
	Stages []normalize.Stage
	// Yes and Low are those of a stock.Rule.
	Yes, Low int
	// OnChange is called in each transaction that changes stock or products, or that calls for a match,
	// once the change is written. Its error rolls the change back. Other readers may be waiting, so keep it short.
	OnChange func(ctx context.Context, tx pgx.Tx, change Change) error
}

// A Change is what one transaction did.
type Change struct {
	// Stock has the offers whose stock on sale has changed, or that have changed what they are.
	Stock []StockChange
	// AllStock says that any offer's may have, as when a supplier's stock is fresh again.
	AllStock bool
	// MatchIsDue says that someone should call [Catalog.Match] after the commit.
	MatchIsDue bool

	// The rest is set by a match.
	match.Update
	// Written has each id of which anything is new, also one that has ended, and Placed has their offers.
	// Where IsBulk, both are empty, and anything may have moved.
	Written []string
	Placed  []match.Ref
	IsBulk  bool
}

// A StockChange is an offer that may sell more or less than before.
type StockChange struct {
	match.Ref
	RanOut bool
}

// A Catalog is the tables in one schema. It is safe for concurrent use, unless it is on a transaction.
type Catalog struct {
	db DB
	*shared
}

type shared struct {
	opts   Options
	schema string // quoted

	mu       sync.Mutex
	compiled map[string]compiledRules // by their digest
}

// Open returns the catalog in a database, usually through a *pgxpool.Pool, which stays the caller's.
// It makes or migrates the tables, and waits for any other process that is doing so.
func Open(ctx context.Context, db DB, opts Options) (*Catalog, error) {
	opts.Schema = cmp.Or(opts.Schema, "partmatch")
	schema := pgx.Identifier{opts.Schema}.Sanitize()
	c := &Catalog{db, &shared{opts: opts, schema: schema, compiled: map[string]compiledRules{}}}
	if err := c.migrate(ctx); err != nil {
		return nil, fmt.Errorf("opening the catalog in the schema %s: %w", schema, err)
	}
	return c, nil
}

// On returns the same catalog on another pool, or on a transaction. What it writes on a transaction
// is then committed or rolled back with the rest of that, which must be READ COMMITTED.
func (c *Catalog) On(db DB) *Catalog { return &Catalog{db, c.shared} }

func (c *Catalog) rule() stock.Rule { return stock.Rule{Yes: c.opts.Yes, Low: c.opts.Low} }

// inTx runs do in a transaction, or under a savepoint if the catalog is on one.
func (c *Catalog) inTx(ctx context.Context, do func(*Catalog) error) error {
	tx, err := c.begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx) //nolint:errcheck // after a commit it does nothing, and before one there is an error already
	if err := do(c.On(tx)); err != nil {
		return err
	}
	return tx.Commit(ctx)
}

// begin does not go by the database's default level, since what is read after a lock must be the latest.
func (c *Catalog) begin(ctx context.Context) (pgx.Tx, error) {
	if db, canChoose := c.db.(interface {
		BeginTx(context.Context, pgx.TxOptions) (pgx.Tx, error)
	}); canChoose {
		return db.BeginTx(ctx, pgx.TxOptions{IsoLevel: pgx.ReadCommitted})
	}
	return c.db.Begin(ctx)
}

// tx is for a catalog that inTx gave.
func (c *Catalog) tx() pgx.Tx { return c.db.(pgx.Tx) }

func (c *Catalog) announce(ctx context.Context, change Change) error {
	if c.opts.OnChange == nil {
		return nil
	}
	return c.opts.OnChange(ctx, c.tx(), change)
}

// lock waits until no other transaction has the named lock on this catalog.
func (c *Catalog) lock(ctx context.Context, name string) error {
	return c.exec(ctx, `SELECT pg_advisory_xact_lock(hashtextextended($1, 0))`, "partmatch "+c.schema+" "+name)
}

//go:embed migrations/*.sql
var migrations embed.FS

// schemaVersion is the number of the last file in migrations.
const schemaVersion = 2

func (c *Catalog) migrate(ctx context.Context) error {
	if version, err := c.storedVersion(ctx); err != nil || version == schemaVersion {
		return err
	}
	return c.inTx(ctx, func(c *Catalog) error {
		if err := c.lock(ctx, "migrate"); err != nil {
			return err
		}
		version, err := c.storedVersion(ctx)
		if err == nil && version == 0 {
			err = c.start(ctx)
		}
		for ; err == nil && version < schemaVersion; version++ {
			script, _ := migrations.ReadFile("migrations/" + strconv.Itoa(version+1) + ".sql") // it is embedded
			err = c.script(ctx, string(script)+`; UPDATE catalog.catalog_version SET version = version + 1`)
		}
		return err
	})
}

// start asks to make the schema only if it is missing, since that takes a right of its own.
func (c *Catalog) start(ctx context.Context) error {
	isMissing, err := value[bool](ctx, c, `SELECT to_regnamespace($1) IS NULL`, c.schema)
	if err == nil && isMissing {
		_, err = c.db.Exec(ctx, `CREATE SCHEMA `+c.schema)
	}
	if err != nil {
		return err
	}
	return c.script(ctx, `CREATE TABLE catalog.catalog_version AS SELECT 0 AS version`)
}

func (c *Catalog) storedVersion(ctx context.Context) (int, error) {
	// A query of pg_tables sees what another process has just made, where a cached to_regclass may not.
	exists, err := value[bool](ctx, c, `SELECT EXISTS (SELECT FROM pg_tables WHERE (schemaname, tablename) = ($1, 'catalog_version'))`, c.opts.Schema)
	if err != nil || !exists {
		return 0, err
	}
	version, err := value[int](ctx, c, `SELECT version FROM catalog.catalog_version`)
	if err == nil && version > schemaVersion {
		err = fmt.Errorf("%w: they have version %d, and it knows only %d", ErrSchema, version, schemaVersion)
	}
	return version, err
}
