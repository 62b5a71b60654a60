package store

import (
	"cmp"
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"

	"github.com/partmatch/partmatch/match"
)

func queueDecision(b *pgx.Batch, d match.Decision) {
	pair := Text(d.PairID())
	b.Queue(`DELETE FROM decisions WHERE pair = $1 AND file_line = $2`, pair, d.Line)
	b.Queue(`INSERT INTO decisions (pair, file_line, supplier_a, sku_a, supplier_b, sku_b, same, taken_out, brand_a, mpn_a, brand_b, mpn_b)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12)`,
		pair, d.Line, Text(d.A.Supplier), Text(d.A.SKU), Text(d.B.Supplier), Text(d.B.SKU), d.Same, d.Out,
		Text(d.PartA.Brand), Text(d.PartA.MPN), Text(d.PartB.Brand), Text(d.PartB.MPN))
}

func storedDecisions(ctx context.Context, q Querier) ([]match.Decision, error) {
	rows, _ := q.Query(ctx, `SELECT pair, file_line, supplier_a, sku_a, supplier_b, sku_b, same, taken_out, brand_a, mpn_a, brand_b, mpn_b
		FROM decisions ORDER BY file_line, pair`)
	return pgx.CollectRows(rows, func(row pgx.CollectableRow) (d match.Decision, err error) {
		err = row.Scan(&d.Pair, &d.Line, &d.A.Supplier, &d.A.SKU, &d.B.Supplier, &d.B.SKU, &d.Same, &d.Out,
			&d.PartA.Brand, &d.PartA.MPN, &d.PartB.Brand, &d.PartB.MPN)
		return d, err
	})
}

// record stores decisions in place of earlier ones made this way, and has their offers matched again.
func (s *Store) record(ctx context.Context, decisions []match.Decision) error {
	return pgx.BeginFunc(ctx, s.Pool, func(tx pgx.Tx) error {
		b := &pgx.Batch{}
		var offers []match.Ref
		for _, d := range decisions {
			queueDecision(b, d)
			offers = append(offers, d.A, d.B)
		}
		if err := tx.SendBatch(ctx, b).Close(); err != nil {
			return err
		}
		return s.requestMatch(ctx, tx, offers)
	})
}

// Decide records a verdict on two offers.
func (s *Store) Decide(ctx context.Context, a, b match.Ref, same bool) error {
	d := match.Decision{A: a, B: b, Same: same}
	found := 0
	named := refsOf([]match.Ref{{Supplier: Text(a.Supplier), SKU: Text(a.SKU)}, {Supplier: Text(b.Supplier), SKU: Text(b.SKU)}})
	rows, err := listedRows(ctx, s.Pool, named)
	for _, row := range rows {
		part := match.Part{Brand: row.Brand, MPN: row.MPN}
		if found++; match.RefOf(&row) == a {
			d.PartA = part
		} else {
			d.PartB = part
		}
	}
	if err != nil || found != 2 || a == b {
		return cmp.Or(err, fmt.Errorf("two such offers: %w", ErrNotFound))
	}
	return s.record(ctx, []match.Decision{d})
}

// Undecide takes back what was recorded on two offers.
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
func (s *Store) TakeOut(ctx context.Context, id string, offer match.Ref) error {
	return s.correct(ctx, []string{id}, func(l *match.Linker, p []match.Product) ([]match.Decision, error) { return l.TakeOut(ctx, p[0], offer) })
}

// Join makes one product of two.
func (s *Store) Join(ctx context.Context, a, b string) error {
	return s.correct(ctx, []string{a, b}, func(l *match.Linker, p []match.Product) ([]match.Decision, error) { return l.Join(ctx, p[0], p[1]) })
}

func (s *Store) correct(ctx context.Context, ids []string, decide func(*match.Linker, []match.Product) ([]match.Decision, error)) error {
	var products []match.Product
	for _, id := range ids {
		p, err := s.Product(ctx, id)
		if err != nil {
			return err
		}
		products = append(products, p.Product)
	}
	opts, err := s.matchOptionsWithDecisions(ctx, s.Pool)
	if err != nil {
		return err
	}
	decisions, err := decide(match.NewLinker(opts), products)
	if err != nil {
		return err
	}
	return s.record(ctx, decisions)
}
