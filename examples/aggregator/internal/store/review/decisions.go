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

var errUnseen = fmt.Errorf("%w, because these offers were changed or decided after the page showed them", ErrChanged)

// inTurn has people decide one after another, so that decide sees all that was decided before.
func (d Desk) inTurn(ctx context.Context, decide func(*postgres.Catalog) (int64, error)) (step int64, err error) {
	err = pgx.BeginFunc(ctx, d.Pool, func(tx pgx.Tx) (err error) {
		if _, err := tx.Exec(ctx, `SELECT pg_advisory_xact_lock(hashtextextended('decide', 0))`); err != nil {
			return err
		}
		step, err = decide(d.Catalog.On(tx))
		return err
	})
	return step, err
}

// Decide records a verdict on two offers, and returns its step. If seen is not blank, it must be
// the version of their products, or the error is ErrChanged. The same holds for TakeOut and Join.
func (d Desk) Decide(ctx context.Context, a, b match.Ref, same bool, seen string) (int64, error) {
	return d.inTurn(ctx, func(c *postgres.Catalog) (int64, error) {
		offers, err := c.Offers(ctx, a, b)
		if err != nil || !offers[a].Listed || !offers[b].Listed || a == b {
			return 0, cmp.Or(err, fmt.Errorf("two such offers: %w", postgres.ErrNotFound))
		}
		decision := match.Decision{A: a, B: b, Same: same, PartA: match.PartOf(new(offers[a].Row)), PartB: match.PartOf(new(offers[b].Row))}
		located, err := c.Locate(ctx, a, b)
		if err != nil {
			return 0, err
		}
		// What was matched has more: all that was worked out.
		if at := located[a]; at.IsListed && at.Part.IsStill(new(offers[a].Row)) {
			decision.PartA = at.Part
		}
		if at := located[b]; at.IsListed && at.Part.IsStill(new(offers[b].Row)) {
			decision.PartB = at.Part
		}
		if seen != "" {
			if err := checkVerdict(ctx, c, decision, seen, located[a].Product, located[b].Product); err != nil {
				return 0, err
			}
		}
		return c.Decide(ctx, decision)
	})
}

// checkVerdict is for one from a page. A person should hear at once if no match could obey it.
func checkVerdict(ctx context.Context, c *postgres.Catalog, d match.Decision, seen string, ids ...string) error {
	if err := checkSeen(ctx, c, seen, ids...); err != nil || !d.Same {
		return err
	}
	problems, err := c.Check(ctx, d)
	if len(problems) > 0 {
		return fmt.Errorf("%w, because %w", ErrChanged, problems[0].Err)
	}
	return err
}

// TakeOut takes an offer out of a product, and leaves the others together.
func (d Desk) TakeOut(ctx context.Context, id string, offer match.Ref, seen string) (int64, error) {
	return d.inTurn(ctx, func(c *postgres.Catalog) (int64, error) {
		if err := checkSeen(ctx, c, seen, id); err != nil {
			return 0, err
		}
		return c.TakeOut(ctx, id, offer)
	})
}

// Join makes one product of two.
func (d Desk) Join(ctx context.Context, a, b, seen string) (int64, error) {
	return d.inTurn(ctx, func(c *postgres.Catalog) (int64, error) {
		if err := checkSeen(ctx, c, seen, a, b); err != nil {
			return 0, err
		}
		return c.Join(ctx, a, b)
	})
}

// checkSeen returns an error unless the products with some ids still have the version that a page showed, or that is blank.
func checkSeen(ctx context.Context, c *postgres.Catalog, seen string, ids ...string) error {
	if seen == "" {
		return nil
	}
	var products []match.Product
	for _, id := range ids {
		p, err := c.Product(ctx, id)
		if errors.Is(err, postgres.ErrNotFound) {
			return errUnseen
		} else if err != nil {
			return err
		}
		products = append(products, p.Product)
	}
	versions, err := c.Versions(ctx, products...)
	if err == nil && versions.Of(products...) != seen {
		return errUnseen
	}
	return err
}
