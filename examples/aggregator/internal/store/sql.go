package store

import (
	"context"
	"crypto/sha256"
	"fmt"
	"iter"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/partmatch/partmatch/match/postgres"
)

// A Querier is a pool, a connection or a transaction.
type Querier interface {
	postgres.DB
	QueryRow(ctx context.Context, sql string, args ...any) pgx.Row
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

// Scanned streams a query's rows, each scanned into targets and then made into a value.
func Scanned[T any](ctx context.Context, q Querier, targets []any, value func() (T, error), sql string, args ...any) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		rows, _ := q.Query(ctx, sql, args...)
		defer rows.Close()
		for rows.Next() && rows.Scan(targets...) == nil {
			if !yield(value()) {
				return
			}
		}
		if err := rows.Err(); err != nil {
			yield(*new(T), err)
		}
	}
}

// Digest is a short name for some texts, in their order.
func Digest(texts ...string) string {
	const length = 8
	sum := sha256.Sum256(fmt.Appendf(nil, "%q", texts))
	return fmt.Sprintf("%x", sum[:length])
}
