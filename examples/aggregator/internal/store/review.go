package store

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/partmatch/partmatch/match/report"
)

// A Pair is two offers for a person to judge.
type Pair struct {
	ID     string     `json:"pair"`
	Reason string     `json:"reason"`
	Score  float64    `json:"score"`
	A      report.Row `json:"a"`
	B      report.Row `json:"b"`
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

const decisionColumns = `pair, file_line, supplier_a, sku_a, supplier_b, sku_b, same, problem`

// A Queue is the start of the review queue, and the decisions that are newest or have a problem.
type Queue struct {
	Waiting   int        `json:"waiting"`
	Pairs     []Pair     `json:"pairs"`
	Decisions []Decision `json:"decisions"`
}

// Review returns limit undecided pairs, best first, after skipping some.
func (s *Store) Review(ctx context.Context, skip, limit int) (*Queue, error) {
	const undecided = ` WHERE NOT EXISTS (SELECT FROM decisions d WHERE d.pair = r.pair)`
	if err := s.requeueIfSmall(ctx); err != nil {
		return nil, err
	}
	q := &Queue{Pairs: []Pair{}}
	var p Pair
	var a, b rowScanner
	targets := append(append([]any{&p.ID, &p.Reason, &p.Score}, a.targets()...), b.targets()...)
	rows, _ := s.Pool.Query(ctx, `SELECT pair, reason, score, `+qualified("a", rowColumns)+`, `+qualified("b", rowColumns)+` FROM review r
		JOIN offers a ON (a.supplier, a.sku) = (supplier_a, sku_a) JOIN offers b ON (b.supplier, b.sku) = (supplier_b, sku_b)`+
		undecided+` ORDER BY rank OFFSET $1 LIMIT $2`, skip, limit)
	_, err := pgx.ForEachRow(rows, targets, func() error {
		rowA, err := a.result()
		if err != nil {
			return err
		}
		rowB, err := b.result()
		p.A, p.B = report.RowOf(&rowA), report.RowOf(&rowB)
		q.Pairs = append(q.Pairs, p)
		return err
	})
	if err != nil {
		return nil, err
	}
	if err := s.Pool.QueryRow(ctx, `SELECT count(*) FROM review r`+undecided).Scan(&q.Waiting); err != nil {
		return nil, err
	}
	q.Decisions, err = Query[Decision](ctx, s.Pool, `(SELECT `+decisionColumns+` FROM decisions WHERE problem = '' ORDER BY decided_at DESC, pair LIMIT 20)
		UNION ALL (SELECT `+decisionColumns+` FROM decisions WHERE problem <> '' ORDER BY decided_at DESC, pair LIMIT 100)`)
	return q, err
}
