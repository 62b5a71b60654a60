package store

import (
	"context"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/riverqueue/river"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/feed/stock"
)

const lockNotAvailable = "55P03"

// onHold runs an operator's choice about the hold by a run. It does not wait for a load.
func (s *Store) onHold(ctx context.Context, run int64, do func(tx pgx.Tx, supplier string, kind Kind) error) error {
	err := pgx.BeginFunc(ctx, s.Pool, func(tx pgx.Tx) error {
		var supplier string
		var kind Kind
		// A later run may have held other content since. The choice is then for what the operator has not seen.
		find := func() error {
			return tx.QueryRow(ctx, `SELECT supplier, kind FROM holds WHERE run = $1`, run).Scan(&supplier, &kind)
		}
		if err := find(); err != nil {
			return err
		}
		if _, err := tx.Exec(ctx, `SET LOCAL lock_timeout = '3s'`); err != nil {
			return err
		}
		if err := lockSupplier(ctx, tx, supplier); err != nil {
			return err
		}
		if err := find(); err != nil {
			return err
		}
		return do(tx, supplier, kind)
	})
	var busy *pgconn.PgError
	switch {
	case errors.Is(err, pgx.ErrNoRows):
		return fmt.Errorf("a hold by run %d is %w: it has ended, or a newer file is held in its place", run, ErrNotFound)
	case errors.As(err, &busy) && busy.Code == lockNotAvailable:
		return fmt.Errorf("nothing was done, since a load of this supplier is being written: %w", ErrBusy)
	}
	return err
}

// AskToApply records the choice to apply a held file, and queues the job that job returns.
// Whichever load next meets that very content applies it.
func (s *Store) AskToApply(ctx context.Context, run int64, job func(supplier string, kind Kind) (river.JobArgs, error)) error {
	return s.onHold(ctx, run, func(tx pgx.Tx, supplier string, kind Kind) error {
		args, err := job(supplier, kind)
		if err != nil {
			return err
		}
		if _, err := tx.Exec(ctx, `UPDATE holds SET applying = true, note = '' WHERE run = $1`, run); err != nil {
			return err
		}
		return s.Enqueue(ctx, tx, args)
	})
}

// KeepSelling puts the offers that a hold paused back on sale, and takes back a choice to apply it. The feed stays held.
func (s *Store) KeepSelling(ctx context.Context, run int64, rule stock.Rule) error {
	return s.onHold(ctx, run, func(tx pgx.Tx, supplier string, kind Kind) error {
		d, err := newDiff(ctx, tx, Feed{Supplier: supplier, Kind: kind})
		if err == nil {
			err = d.lockStock(ctx, tx)
		}
		if err != nil {
			return err
		}
		e := &stock.Event{Action: stock.KeepSelling, File: stock.File{Fetch: stock.Fetch{Source: kind.source()}}}
		for _, o := range d.offers {
			o.nextStock = rule.Next(o.stock, e, stock.Word{})
		}
		b := &pgx.Batch{}
		b.Queue(`UPDATE holds SET released = true, applying = false, note = '' WHERE run = $1`, run)
		for _, kind := range []Kind{Full, StockOnly} {
			heldOf(rule, kind, d.offers).queueWrites(b, supplier, kind)
		}
		if err := tx.SendBatch(ctx, b).Close(); err != nil {
			return err
		}
		l := &load{Store: s, opts: LoadOptions{Rule: rule}}
		return l.writeSupplier(ctx, tx, d, d.supplier.Supplier, false)
	})
}

// ApplyHeldChanges applies what held files of changes said. No fetch could bring those again.
func (s *Store) ApplyHeldChanges(ctx context.Context, supplier string, rule stock.Rule) error {
	state, err := readSupplier(ctx, s.Pool, supplier)
	if err != nil {
		return err
	}
	// With the held file's date and no rows, this adds no freshness of its own.
	last := state.Sources[stock.StockFile]
	_, err = s.Load(ctx, Feed{
		Supplier: supplier, Kind: StockOnly, File: "the held changes", ChangesOnly: true, FetchedAt: last.Fetched, Date: last.Date, digest: int64(last.Digest),
		Read: func(func(*feed.Row, bool) error, func(feed.Problem)) (Reading, error) { return Reading{}, nil },
	}, LoadOptions{Rule: rule})
	return err
}
