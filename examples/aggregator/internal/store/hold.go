package store

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/jackc/pgx/v5"
)

// Limits say when a feed is held. Shares are percentages, and nil takes the default.
type Limits struct {
	Shrink    *float64 `toml:"shrink"`     // of the offers, delisted
	Zeroed    *float64 `toml:"zeroed"`     // of the offers in stock, no longer so
	Repriced  *float64 `toml:"repriced"`   // of the priced offers, moved by more than PriceMove
	PriceMove *float64 `toml:"price_move"` // of the old cost
	MinOffers *int     `toml:"min_offers"` // affected, below which no share counts
	// KeepSelling goes on selling what a held feed says is gone.
	KeepSelling bool `toml:"keep_selling"`
}

func or[T any](setting *T, usual T) T {
	if setting == nil {
		return usual
	}
	return *setting
}

// Validate refuses a share that was meant as a fraction, or is out of range.
func (l Limits) Validate() error {
	for _, share := range []*float64{l.Shrink, l.Zeroed, l.Repriced, l.PriceMove} {
		if v := or(share, 0); v != 0 && (v < 1 || v > 100 && share != l.PriceMove || math.IsNaN(v)) {
			return fmt.Errorf("hold: %v is not a percentage from 1 to 100", v)
		}
	}
	return nil
}

func (l Limits) isPriceMove(from, to int64) bool {
	return math.Abs(float64(to-from))*100 > or(l.PriceMove, 20)*float64(from)
}

// objection says why a feed should be held, if it should.
func (l Limits) objection(f Feed, t *tally) string {
	if t.accepted == 0 && !f.ChangesOnly {
		return "the feed is empty"
	}
	var reasons []string
	check := func(n, of int, limit float64, format string) {
		if n >= or(l.MinOffers, 10) && float64(n)*100 > limit*float64(of) {
			reasons = append(reasons, fmt.Sprintf(format+" (%.0f%%; the limit is %g%%)", n, of, float64(n)*100/float64(of), limit))
		}
	}
	check(t.Delisted, t.listed, or(l.Shrink, 30), "the feed shrinks: it delists %d of %d offers")
	check(t.Zeroed, t.inStock, or(l.Zeroed, 50), "it zeroes the stock of %d of the %d offers in stock")
	check(t.Repriced, t.priced, or(l.Repriced, 30), "it moves %d of %d prices sharply")
	return strings.Join(reasons, "; ")
}

func (l *load) isForced(ctx context.Context, tx pgx.Tx, digest int64) (forced bool, err error) {
	if l.opts.Force || l.opts.ForceRun == 0 {
		return l.opts.Force, nil
	}
	err = tx.QueryRow(ctx, `SELECT EXISTS (SELECT FROM holds WHERE supplier = $1 AND kind = $2 AND run = $3 AND digest = $4)`,
		l.feed.Supplier, l.feed.Kind, l.opts.ForceRun, digest).Scan(&forced)
	return forced, err
}

// A Hold is a feed that waits for an operator.
type Hold struct {
	Supplier string `json:"supplier"`
	Kind     Kind   `json:"kind"`
	// Run is the first run that held this content.
	Run    int64  `json:"run"`
	Reason string `json:"reason"`
	// Gone counts the offers in stock that the feed says are not.
	Gone int `json:"gone"`
	// Pausing says that those are off sale meanwhile.
	Pausing bool `json:"pausing"`
}

// Effect says what the hold does to sales.
func (h Hold) Effect() string {
	switch {
	case h.Gone == 0:
		return "It takes no offer out of stock, so sales go on as before."
	case h.Pausing:
		return fmt.Sprintf("The %d offers that it says are gone are off sale until this is settled.", h.Gone)
	}
	return fmt.Sprintf("The %d offers that it says are gone are STILL ON SALE.", h.Gone)
}

// Holds returns the feeds that are held.
func (s *Store) Holds(ctx context.Context) ([]Hold, error) {
	return Query[Hold](ctx, s.Pool, `SELECT supplier, kind, run, reason, gone, pausing FROM holds ORDER BY supplier, kind`)
}

// hold records the hold, and pauses what the feed says is gone. An operator's choice to keep
// selling stands for as long as the feed's content stays the same.
func (l *load) hold(ctx context.Context, tx pgx.Tx, digest int64, gone []string) error {
	var pausing bool
	err := tx.QueryRow(ctx, `INSERT INTO holds AS h (supplier, kind, run, reason, digest, gone, pausing) VALUES ($1, $2, $3, $4, $5, $6, $7)
		ON CONFLICT (supplier, kind) DO UPDATE SET run = CASE WHEN h.digest = $5 THEN h.run ELSE $3 END, reason = $4, digest = $5, gone = $6,
			released = h.released AND h.digest = $5, pausing = $7 AND NOT (h.released AND h.digest = $5)
		RETURNING pausing`, l.feed.Supplier, l.feed.Kind, l.report.ID, l.report.Reason, digest, len(gone), !l.opts.Limits.KeepSelling).Scan(&pausing)
	if err != nil {
		return err
	}
	if !pausing {
		gone = nil
	}
	changes, err := setPaused(ctx, tx, l.feed.Supplier, l.feed.Kind, gone)
	if err != nil {
		return err
	}
	return l.announce(ctx, tx, changes, false)
}

// KeepSelling puts the offers that a hold paused back on sale. The feed stays held.
func (s *Store) KeepSelling(ctx context.Context, run int64) error {
	return pgx.BeginFunc(ctx, s.Pool, func(tx pgx.Tx) error {
		var h Hold
		err := tx.QueryRow(ctx, `UPDATE holds SET released = true, pausing = false WHERE run = $1 RETURNING supplier, kind`, run).Scan(&h.Supplier, &h.Kind)
		if errors.Is(err, pgx.ErrNoRows) {
			return fmt.Errorf("a hold by run %d: %w", run, ErrNotFound)
		} else if err != nil {
			return err
		}
		changes, err := setPaused(ctx, tx, h.Supplier, h.Kind, nil)
		if err != nil {
			return err
		}
		return s.announce(ctx, tx, changes, false)
	})
}

// setPaused makes skus the offers that one hold pauses, and returns the difference.
func setPaused(ctx context.Context, tx pgx.Tx, supplier string, kind Kind, skus []string) ([]change, error) {
	rows, _ := tx.Query(ctx, `WITH wanted AS (SELECT unnest($3::text[]) COLLATE "C" AS sku),
		resumed AS (DELETE FROM paused p WHERE supplier = $1 AND kind = $2 AND NOT EXISTS (SELECT FROM wanted WHERE sku = p.sku) RETURNING sku),
		added AS (INSERT INTO paused SELECT $1, sku, $2 FROM wanted ON CONFLICT DO NOTHING RETURNING sku)
		SELECT sku, true FROM added UNION ALL SELECT sku, false FROM resumed`, supplier, kind, skus)
	return pgx.CollectRows(rows, func(row pgx.CollectableRow) (change, error) {
		c := change{supplier: supplier}
		err := row.Scan(&c.sku, &c.zero)
		return c, err
	})
}
