package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/partmatch/partmatch/match"
)

// ErrChanged is for a choice that was made on a page which is no longer true.
var ErrChanged = errors.New("nothing was done")

func queueDecision(b *pgx.Batch, d match.Decision, step *int64) {
	b.Queue(`INSERT INTO decisions (step, pair, file_line, supplier_a, sku_a, supplier_b, sku_b, same, taken_out, brand_a, mpn_a, brand_b, mpn_b)
		VALUES (coalesce($1, nextval('steps')), $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13)`,
		step, Text(d.PairID()), d.Line, Text(d.A.Supplier), Text(d.A.SKU), Text(d.B.Supplier), Text(d.B.SKU), d.Same, d.Out,
		Text(d.PartA.Brand), Text(d.PartA.MPN), Text(d.PartB.Brand), Text(d.PartB.MPN))
}

// decisionsInForce is a table without the decisions that a later step has overruled.
const decisionsInForce = `(SELECT DISTINCT ON (file_line, pair) * FROM decisions ORDER BY file_line, pair, step DESC) in_force`

func storedDecisions(ctx context.Context, q Querier) ([]match.Decision, error) {
	rows, _ := q.Query(ctx, `SELECT pair, file_line, supplier_a, sku_a, supplier_b, sku_b, same, taken_out, brand_a, mpn_a, brand_b, mpn_b
		FROM `+decisionsInForce+` ORDER BY file_line, pair`)
	return pgx.CollectRows(rows, func(row pgx.CollectableRow) (d match.Decision, err error) {
		err = row.Scan(&d.Pair, &d.Line, &d.A.Supplier, &d.A.SKU, &d.B.Supplier, &d.B.SKU, &d.Same, &d.Out,
			&d.PartA.Brand, &d.PartA.MPN, &d.PartB.Brand, &d.PartB.MPN)
		return d, err
	})
}

// record stores the decisions that decide returns as one step, and has their offers matched again.
// People decide in turn, so decide sees all that was decided before.
func (s *Store) record(ctx context.Context, decide func(pgx.Tx) ([]match.Decision, error)) (step int64, err error) {
	err = pgx.BeginFunc(ctx, s.Pool, func(tx pgx.Tx) error {
		if err := tx.QueryRow(ctx, `SELECT nextval('steps') FROM pg_advisory_xact_lock(hashtextextended('decide', 0))`).Scan(&step); err != nil {
			return err
		}
		decisions, err := decide(tx)
		if err != nil || len(decisions) == 0 {
			step = 0 // there is nothing to undo
			return err
		}
		b := &pgx.Batch{}
		var offers []match.Ref
		for _, d := range decisions {
			queueDecision(b, d, &step)
			offers = append(offers, d.A, d.B)
		}
		if err := tx.SendBatch(ctx, b).Close(); err != nil {
			return err
		}
		return s.requestMatch(ctx, tx, offers)
	})
	return step, err
}

// Decide records a verdict on two offers, and returns its step. If seen is not blank, it must be
// the Seen of their products, or the error is ErrChanged. The same holds for TakeOut and Join.
func (s *Store) Decide(ctx context.Context, a, b match.Ref, same bool, seen string) (int64, error) {
	return s.record(ctx, func(tx pgx.Tx) ([]match.Decision, error) {
		named := refsOf([]match.Ref{{Supplier: Text(a.Supplier), SKU: Text(a.SKU)}, {Supplier: Text(b.Supplier), SKU: Text(b.SKU)}})
		rows, err := listedRows(ctx, tx, named)
		if err != nil || len(rows) != 2 || a == b {
			return nil, cmp.Or(err, fmt.Errorf("two such offers: %w", ErrNotFound))
		}
		if match.RefOf(&rows[0]) != a {
			slices.Reverse(rows)
		}
		d := match.Decision{A: a, B: b, Same: same}
		d.PartA = match.Part{Brand: rows[0].Brand, MPN: rows[0].MPN}
		d.PartB = match.Part{Brand: rows[1].Brand, MPN: rows[1].MPN}
		if seen == "" {
			return []match.Decision{d}, nil
		}
		ids, err := Column[string](ctx, tx, `SELECT product FROM assignments JOIN `+namedOffers+` USING (supplier, sku)`, named.suppliers, named.skus)
		if err != nil {
			return nil, err
		}
		products, err := productsAsSeen(ctx, tx, ids, seen)
		if err == nil && same && len(products) == 2 {
			// A person should hear at once if no match could obey this.
			_, err = match.NewLinker(match.Options{}).Join(ctx, products[0], products[1])
		}
		return []match.Decision{d}, err
	})
}

// Undecide takes back all that was recorded on two offers.
func (s *Store) Undecide(ctx context.Context, a, b match.Ref) error {
	return pgx.BeginFunc(ctx, s.Pool, func(tx pgx.Tx) error {
		undone, err := tx.Exec(ctx, `DELETE FROM decisions WHERE pair = $1 AND file_line = 0`, match.PairID(a, b))
		if err != nil || undone.RowsAffected() == 0 {
			return cmp.Or(err, fmt.Errorf("such a decision: %w", ErrNotFound))
		}
		return s.requestMatch(ctx, tx, []match.Ref{a, b})
	})
}

// TakeOut takes an offer out of a product, and leaves the others together.
func (s *Store) TakeOut(ctx context.Context, id string, offer match.Ref, seen string) (int64, error) {
	return s.correct(ctx, []string{id}, seen, func(l *match.Linker, p []match.Product) ([]match.Decision, error) {
		return l.TakeOut(ctx, p[0], offer)
	})
}

// Join makes one product of two.
func (s *Store) Join(ctx context.Context, a, b, seen string) (int64, error) {
	return s.correct(ctx, []string{a, b}, seen, func(l *match.Linker, p []match.Product) ([]match.Decision, error) {
		return l.Join(ctx, p[0], p[1])
	})
}

func (s *Store) correct(ctx context.Context, ids []string, seen string, decide func(*match.Linker, []match.Product) ([]match.Decision, error)) (int64, error) {
	return s.record(ctx, func(tx pgx.Tx) ([]match.Decision, error) {
		products, err := productsAsSeen(ctx, tx, ids, seen)
		if err != nil {
			return nil, err
		}
		opts, err := s.matchOptionsWithDecisions(ctx, tx)
		if err != nil {
			return nil, err
		}
		return decide(match.NewLinker(opts), products)
	})
}
