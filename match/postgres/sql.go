package postgres

import (
	"context"
	"errors"
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"github.com/partmatch/partmatch/match"
)

// A DB is a pool, a connection or a transaction of pgx.
type DB interface {
	Begin(ctx context.Context) (pgx.Tx, error)
	Exec(ctx context.Context, sql string, args ...any) (pgconn.CommandTag, error)
	Query(ctx context.Context, sql string, args ...any) (pgx.Rows, error)
}

// qualify puts the schema in the place of "catalog.", so that nothing depends on the search path.
func (c *Catalog) qualify(sql string) string {
	return strings.ReplaceAll(sql, "catalog.", c.schema+".")
}

// planEachTime is for every statement here. One of them serves one row or a million, so no plan may be kept.
func planEachTime(args []any) []any { return append([]any{pgx.QueryExecModeCacheDescribe}, args...) }

func (c *Catalog) exec(ctx context.Context, sql string, args ...any) error {
	_, err := c.db.Exec(ctx, c.qualify(sql), planEachTime(args)...)
	return err
}

// script runs several statements that have no arguments.
func (c *Catalog) script(ctx context.Context, sql string) error {
	_, err := c.db.Exec(ctx, c.qualify(sql))
	return err
}

// query returns rows that carry its error.
func (c *Catalog) query(ctx context.Context, sql string, args ...any) pgx.Rows {
	rows, err := c.db.Query(ctx, c.qualify(sql), planEachTime(args)...)
	if err != nil {
		return failedRows{rows, err}
	}
	return rows
}

// failedRows are safe to use where a transaction that has ended gives none.
type failedRows struct {
	pgx.Rows
	err error
}

func (r failedRows) Err() error { return r.err }
func (failedRows) Next() bool   { return false }
func (r failedRows) Close() {
	if r.Rows != nil {
		r.Rows.Close()
	}
}

func value[T any](ctx context.Context, c *Catalog, sql string, args ...any) (T, error) {
	return pgx.CollectOneRow(c.query(ctx, sql, args...), pgx.RowTo[T])
}

// structs returns a query's rows as structs, whose fields are in the order of its columns.
func structs[T any](ctx context.Context, c *Catalog, sql string, args ...any) ([]T, error) {
	return pgx.CollectRows(c.query(ctx, sql, args...), pgx.RowToStructByPos[T])
}

// each scans every row of a query into targets, and then calls do.
func (c *Catalog) each(ctx context.Context, targets []any, do func() error, sql string, args ...any) error {
	rows := c.query(ctx, sql, args...)
	defer rows.Close()
	for rows.Next() {
		if err := rows.Scan(targets...); err != nil {
			return err
		}
		if err := do(); err != nil {
			return err
		}
	}
	return rows.Err()
}

var errStopped = errors.New("the reader has stopped")

// stream turns a function that gives values into an iterator. The connection is busy until its loop ends.
func stream[T any](give func(each func(T) error) error) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		err := give(func(value T) error {
			if !yield(value, nil) {
				return errStopped
			}
			return nil
		})
		if err != nil && !errors.Is(err, errStopped) {
			yield(*new(T), err)
		}
	}
}

// columnsOf returns offers as SQL takes them, in two arrays.
func columnsOf(offers []match.Ref) (suppliers, skus []string) {
	for _, offer := range offers {
		suppliers, skus = append(suppliers, storable(offer.Supplier)), append(skus, storable(offer.SKU))
	}
	return suppliers, skus
}

// namedOffers is the table o of the offers that the first two arguments name. The LIMIT keeps each a look-up by key.
const namedOffers = `unnest($1::text[], $2::text[]) AS named (named_supplier, named_sku),
	LATERAL (SELECT * FROM catalog.offers WHERE (supplier, sku) = (named_supplier, named_sku) LIMIT 1) o`

// storable makes any bytes fit for a text column, which takes neither NUL nor invalid UTF-8.
func storable(s string) string {
	return strings.ToValidUTF8(strings.ReplaceAll(s, "\x00", "\uFFFD"), "\uFFFD")
}

func isLockTimeout(err error) bool {
	const lockNotAvailable = "55P03"
	refusal, isRefusal := errors.AsType[*pgconn.PgError](err)
	return isRefusal && refusal.Code == lockNotAvailable
}

// briefly runs do under a savepoint, in which no lock is waited for longer than a time such as '3s'.
func (c *Catalog) briefly(ctx context.Context, timeout string, do func(*Catalog) error) error {
	return c.inTx(ctx, func(c *Catalog) error {
		const set = `SELECT set_config('lock_timeout', $1, true)`
		usual, err := value[string](ctx, c, `SELECT current_setting('lock_timeout')`)
		if err == nil {
			err = c.exec(ctx, set, timeout)
		}
		if err == nil {
			err = do(c)
		}
		if err != nil {
			return err
		}
		return c.exec(ctx, set, usual)
	})
}

// withoutJIT is for look-ups by key. The planner overrates them, and would spend longer compiling than they take.
func (c *Catalog) withoutJIT(ctx context.Context, do func(*Catalog) error) error {
	return c.inTx(ctx, func(c *Catalog) error {
		if err := c.script(ctx, `SET LOCAL jit = off`); err != nil {
			return err
		}
		return do(c)
	})
}

func areText(texts ...string) bool {
	return !slices.ContainsFunc(texts, func(s string) bool { return strings.IndexByte(s, 0) >= 0 || !utf8.ValidString(s) })
}
