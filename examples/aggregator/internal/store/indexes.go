package store

import (
	"context"
	"errors"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

// dropIndexes prepares a large first match: indexes are built far faster than they are filled.
// The tables are closed to readers meanwhile, so this is done only if they are empty and idle.
func (w *catalogWriter) dropIndexes(ctx context.Context) error {
	var empty bool
	if err := w.tx.QueryRow(ctx, `SELECT NOT EXISTS (SELECT FROM assignments)`).Scan(&empty); err != nil || !empty || !w.isBulk() {
		return err
	}
	err := pgx.BeginFunc(ctx, w.tx, func(tx pgx.Tx) (err error) {
		if _, err := tx.Exec(ctx, `LOCK products, assignments NOWAIT`); err != nil {
			return err
		}
		w.indexes, err = Column[string](ctx, tx, `SELECT pg_get_indexdef(unnest('{products_keys, assignments_product}'::regclass[]))`)
		if err == nil {
			_, err = tx.Exec(ctx, `DROP INDEX products_keys, assignments_product`)
		}
		return err
	})
	if busy := new(pgconn.PgError); errors.As(err, &busy) && busy.Code == lockNotAvailable {
		return nil
	}
	return err
}

func (w *catalogWriter) buildIndexes(ctx context.Context) error {
	_, err := w.tx.Exec(ctx, `SET LOCAL maintenance_work_mem = '256MB';`+strings.Join(w.indexes, ";"))
	return err
}

// tidy does at once what autovacuum would do too late for the next search.
func (w *catalogWriter) tidy(ctx context.Context) error {
	if _, err := w.tx.Exec(ctx, `SELECT gin_clean_pending_list('products_keys')`); err != nil || !w.isBulk() {
		return err
	}
	_, err := w.tx.Exec(ctx, `ANALYZE products (id, keys), assignments (supplier, sku, product)`)
	return err
}
