package store

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"

	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/report"
)

// A Pair is two offers for a person to judge.
type Pair struct {
	ID     string     `json:"pair"`
	Reason string     `json:"reason"`
	Score  float64    `json:"score"`
	A      report.Row `json:"a"`
	B      report.Row `json:"b"`
	// ProductA and ProductB are the ids of the products that the offers are in now.
	ProductA string `json:"-"`
	ProductB string `json:"-"`
}

// A Decision is a person's verdict on a pair.
type Decision struct {
	Pair      string `json:"pair"`
	FileLine  int    `json:"file_line,omitzero"`
	SupplierA string `json:"supplier_a"`
	SKUA      string `json:"sku_a"`
	SupplierB string `json:"supplier_b"`
	SKUB      string `json:"sku_b"`
	Same      bool   `json:"same"`
	// Problem says why the last match could not obey it.
	Problem string `json:"problem,omitzero"`
}

// A Queue is a page of the review queue, and the decisions that are newest or have a problem.
type Queue struct {
	Waiting   int        `json:"waiting"`
	Pairs     []Pair     `json:"pairs"`
	Decisions []Decision `json:"decisions"`
	// HasMore says that pairs follow, and Outdated that the queue has yet to see the last match.
	HasMore  bool `json:"-"`
	Outdated bool `json:"-"`
}

// A Place is where a page of the queue starts: Skip pairs after the one with a score and two offers.
// That pair need not be queued any more, so deciding pairs loses nobody their place. The zero value is the start.
type Place struct {
	Score float64
	A, B  match.Ref
	Skip  int
}

// Review returns limit undecided pairs, best first.
func (s *Store) Review(ctx context.Context, from Place, limit int) (q *Queue, err error) {
	if err := s.requeueIfSmall(ctx); err != nil {
		return nil, err
	}
	q = new(Queue)
	if q.Pairs, err = s.undecidedPairs(ctx, from, limit+1); err != nil {
		return nil, err
	}
	if q.HasMore = len(q.Pairs) > limit; q.HasMore {
		q.Pairs = q.Pairs[:limit]
	}
	// Ranks count from 0, so the queue's length needs no pass over it.
	errCount := s.Pool.QueryRow(ctx, `SELECT coalesce((SELECT max(rank) + 1 FROM review), 0) - (SELECT count(DISTINCT pair) FROM decisions JOIN review USING (pair)),
		EXISTS (SELECT FROM requests WHERE task = $1)`, reviewTask).Scan(&q.Waiting, &q.Outdated)
	const decisions = `SELECT pair, file_line, supplier_a, sku_a, supplier_b, sku_b, same, problem FROM ` + decisionsInForce
	q.Decisions, err = Query[Decision](ctx, s.Pool, `(`+decisions+` WHERE problem = '' ORDER BY decided_at DESC, pair LIMIT 20)
		UNION ALL (`+decisions+` WHERE problem <> '' ORDER BY decided_at DESC, pair LIMIT 100)`)
	return q, errors.Join(errCount, err)
}

// undecidedPairs leaves out the pairs that have become one product since they were queued.
func (s *Store) undecidedPairs(ctx context.Context, from Place, limit int) ([]Pair, error) {
	const order = `-score, supplier_a, sku_a, supplier_b, sku_b`
	pairs := []Pair{}
	var p Pair
	var a, b rowScanner
	targets := append(append([]any{&p.ID, &p.Reason, &p.Score, &p.ProductA, &p.ProductB}, a.targets()...), b.targets()...)
	rows, _ := s.Pool.Query(ctx, `SELECT pair, reason, score, product_a, product_b, `+qualified("a", rowColumns)+`, `+qualified("b", rowColumns)+`
		FROM (SELECT * FROM review r,
				LATERAL (SELECT product AS product_a FROM assignments WHERE (supplier, sku) = (supplier_a, sku_a) LIMIT 1) in_a,
				LATERAL (SELECT product AS product_b FROM assignments WHERE (supplier, sku) = (supplier_b, sku_b) LIMIT 1) in_b
			WHERE ($5 = '' OR (`+order+`) > (-$3::float8, $4, $5, $6, $7)) AND (is_merged OR product_a <> product_b)
				AND NOT EXISTS (SELECT FROM decisions d WHERE d.pair = r.pair)
			ORDER BY `+order+` OFFSET $1 LIMIT $2) page
		JOIN offers a ON (a.supplier, a.sku) = (supplier_a, sku_a) JOIN offers b ON (b.supplier, b.sku) = (supplier_b, sku_b) ORDER BY `+order,
		from.Skip, limit, from.Score, Text(from.A.Supplier), Text(from.A.SKU), Text(from.B.Supplier), Text(from.B.SKU))
	_, err := pgx.ForEachRow(rows, targets, func() error {
		rowA, errA := a.result()
		rowB, errB := b.result()
		p.A, p.B = report.RowOf(&rowA), report.RowOf(&rowB)
		pairs = append(pairs, p)
		return errors.Join(errA, errB)
	})
	return pairs, err
}
