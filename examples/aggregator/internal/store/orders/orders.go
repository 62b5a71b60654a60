// Package orders keeps the latest orders that were priced on the order page, as they were given.
package orders

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"

	"github.com/partmatch/partmatch/examples/aggregator/internal/store"
	"github.com/partmatch/partmatch/match/postgres"
)

// An Order is a file, typed lines, or both.
type Order struct {
	FileName    string
	File, Typed []byte
}

// Orders are kept for so many days, and the oldest go first once they take so many bytes.
const days, mostBytes = 30, 256 << 20

// Save returns the order's id, which is the same for the same content.
func Save(ctx context.Context, db *store.Store, o Order) (id string, err error) {
	const length = 12
	sum := sha256.Sum256(fmt.Appendf(nil, "%q %x %x", o.FileName, sha256.Sum256(o.File), sha256.Sum256(o.Typed)))
	id = fmt.Sprintf("%x", sum[:length])
	_, err = db.Pool.Exec(ctx, `INSERT INTO orders (id, file_name, file, typed) VALUES ($1, $2, coalesce($3, ''::bytea), coalesce($4, ''::bytea))
		ON CONFLICT (id) DO UPDATE SET saved_at = now()`, id, store.Text(o.FileName), o.File, o.Typed)
	if err != nil {
		return "", err
	}
	_, err = db.Pool.Exec(ctx, `DELETE FROM orders WHERE id IN (
		SELECT id FROM (SELECT id, saved_at, sum(length(file) + length(typed)) OVER (ORDER BY saved_at DESC) AS bytes FROM orders) o
		WHERE bytes > $1 OR saved_at < now() - make_interval(days => $2))`, mostBytes, days)
	return id, err
}

// Load returns a saved order, or postgres.ErrNotFound.
func Load(ctx context.Context, db *store.Store, id string) (o Order, err error) {
	err = db.Pool.QueryRow(ctx, `SELECT file_name, file, typed FROM orders WHERE id = $1`, store.Text(id)).Scan(&o.FileName, &o.File, &o.Typed)
	if errors.Is(err, pgx.ErrNoRows) {
		err = fmt.Errorf("orders are kept for up to %d days, and this one was %w", days, postgres.ErrNotFound)
	}
	return o, err
}
