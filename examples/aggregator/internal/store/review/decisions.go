package review

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"

	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/postgres"
)

// ErrChanged is for a choice that was made on a page which is no longer true.
var ErrChanged = errors.New("nothing was done")

// record stores the decisions that decide returns as one step, which is 0 if there are none.
// People decide in turn, so decide sees all that was decided before.
func (d Desk) record(ctx context.Context, decide func(pgx.Tx) ([]match.Decision, error)) (step int64, err error) {
	err = pgx.BeginFunc(ctx, d.Pool, func(tx pgx.Tx) error {
		if _, err := tx.Exec(ctx, `SELECT pg_advisory_xact_lock(hashtextextended('decide', 0))`); err != nil {
			return err
		}
		decisions, err := decide(tx)
		if err == nil && len(decisions) > 0 {
			step, err = d.Catalog.On(tx).Decide(ctx, decisions...)
		}
		return err
	})
	return step, err
}

// Decide records a verdict on two offers, and returns its step. If seen is not blank, it must be
// the Seen of their products, or the error is ErrChanged. The same holds for TakeOut and Join.
func (d Desk) Decide(ctx context.Context, a, b match.Ref, same bool, seen string) (int64, error) {
	return d.record(ctx, func(tx pgx.Tx) ([]match.Decision, error) {
		offers, err := d.Catalog.On(tx).Offers(ctx, a, b)
		if err != nil || !offers[a].Listed || !offers[b].Listed || a == b {
			return nil, cmp.Or(err, fmt.Errorf("two such offers: %w", postgres.ErrNotFound))
		}
		partOf := func(ref match.Ref) match.Part { return match.Part{Brand: offers[ref].Brand, MPN: offers[ref].MPN} }
		decisions := []match.Decision{{A: a, B: b, Same: same, PartA: partOf(a), PartB: partOf(b)}}
		if seen == "" {
			return decisions, nil
		}
		located, err := d.Catalog.On(tx).Locate(ctx, a, b)
		if err != nil {
			return nil, err
		}
		products, err := d.productsAsSeen(ctx, tx, []string{located[a].Product, located[b].Product}, seen)
		if err == nil && same {
			// A person should hear at once if no match could obey this.
			_, err = match.NewLinker(match.Options{}).Join(ctx, products[0], products[1])
		}
		return decisions, err
	})
}

// TakeOut takes an offer out of a product, and leaves the others together.
func (d Desk) TakeOut(ctx context.Context, id string, offer match.Ref, seen string) (int64, error) {
	return d.correct(ctx, []string{id}, seen, func(l *match.Linker, p []match.Product) ([]match.Decision, error) {
		return l.TakeOut(ctx, p[0], offer)
	})
}

// Join makes one product of two.
func (d Desk) Join(ctx context.Context, a, b, seen string) (int64, error) {
	return d.correct(ctx, []string{a, b}, seen, func(l *match.Linker, p []match.Product) ([]match.Decision, error) {
		return l.Join(ctx, p[0], p[1])
	})
}

func (d Desk) correct(ctx context.Context, ids []string, seen string, decide func(*match.Linker, []match.Product) ([]match.Decision, error)) (int64, error) {
	return d.record(ctx, func(tx pgx.Tx) ([]match.Decision, error) {
		products, err := d.productsAsSeen(ctx, tx, ids, seen)
		if err != nil {
			return nil, err
		}
		opts, err := d.Catalog.On(tx).Options(ctx)
		if err != nil {
			return nil, err
		}
		return decide(match.NewLinker(opts), products)
	})
}
