package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"strings"

	"github.com/jackc/pgx/v5"
)

// createStaging makes an UNLOGGED table with some columns of another. It is made and dropped in one
// transaction, so no crash can leave it empty and in use.
func createStaging(ctx context.Context, tx pgx.Tx, purpose, columns, of string) (table string, err error) {
	table = fmt.Sprintf("staging_%s_%d", purpose, tx.Conn().PgConn().PID())
	_, err = tx.Exec(ctx, `CREATE UNLOGGED TABLE `+table+` AS SELECT `+columns+` FROM `+of+` WITH NO DATA`)
	return table, err
}

// A copier takes one row's values. Its error means that the copy has ended.
type copier func(values ...any) error

var errCopyEnded = errors.New("the copy has ended")

// copyInto streams the rows that fill gives. The transaction is busy until it returns.
func copyInto(ctx context.Context, tx pgx.Tx, table, columns string, fill func(copier) error) error {
	var errFill error
	next, stop := iter.Pull(func(yield func([]any) bool) {
		errFill = fill(func(values ...any) error {
			if !yield(values) {
				return errCopyEnded
			}
			return nil
		})
	})
	names := strings.Fields(strings.ReplaceAll(columns, ",", " "))
	_, err := tx.CopyFrom(ctx, pgx.Identifier{table}, names, pgx.CopyFromFunc(func() ([]any, error) {
		values, _ := next()
		return values, errFill
	}))
	stop()
	if errors.Is(errFill, errCopyEnded) {
		return err
	}
	return cmp.Or(errFill, err)
}

func textOrNull(s string) *string {
	if s == "" {
		return nil
	}
	return &s
}
