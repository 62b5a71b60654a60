// Package review keeps what people judge: the queue of pairs, their decisions, and the rules that learning suggests.
package review

import (
	"context"
	"errors"

	"github.com/partmatch/partmatch/examples/aggregator/internal/store"

	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/report"
)

// A Desk is that work in a database.
type Desk struct{ *store.Store }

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

// decisionsWithProblems is the table d of decisions, each with a problem that may be blank.
const decisionsWithProblems = `(SELECT decisions.*, coalesce(problem, '') AS problem FROM decisions LEFT JOIN decision_problems USING (pair, file_line)) d`

// Review returns limit undecided pairs, best first.
func (d Desk) Review(ctx context.Context, from Place, limit int) (q *Queue, err error) {
	if err := d.requeueIfSmall(ctx); err != nil {
		return nil, err
	}
	q = new(Queue)
	if q.Pairs, err = d.undecidedPairs(ctx, from, limit+1); err != nil {
		return nil, err
	}
	if q.HasMore = len(q.Pairs) > limit; q.HasMore {
		q.Pairs = q.Pairs[:limit]
	}
	// Ranks count from 0, so the queue's length needs no pass over it.
	errCount := d.Pool.QueryRow(ctx, `SELECT coalesce((SELECT max(rank) + 1 FROM review), 0) - (SELECT count(DISTINCT pair) FROM decisions JOIN review USING (pair)),
		`+isOutdated, reviewTask).Scan(&q.Waiting, &q.Outdated)
	const decisions = `SELECT pair, file_line, supplier_a, sku_a, supplier_b, sku_b, same, problem FROM (
		SELECT DISTINCT ON (file_line, pair) * FROM ` + decisionsWithProblems + ` ORDER BY file_line, pair, step DESC) in_force`
	q.Decisions, err = store.Query[Decision](ctx, d.Pool, `(`+decisions+` WHERE problem = '' ORDER BY decided_at DESC, pair LIMIT 20)
		UNION ALL (`+decisions+` WHERE problem <> '' ORDER BY decided_at DESC, pair LIMIT 100)`)
	return q, errors.Join(errCount, err)
}

type queuedPair struct {
	ID, Reason                       string
	Score                            float64
	SupplierA, SKUA, SupplierB, SKUB string
	WasMerged                        bool
}

func (p *queuedPair) offers() (a, b match.Ref) {
	return match.Ref{Supplier: p.SupplierA, SKU: p.SKUA}, match.Ref{Supplier: p.SupplierB, SKU: p.SKUB}
}

func (d Desk) undecidedPairs(ctx context.Context, from Place, limit int) ([]Pair, error) {
	const order, mostAtOnce = `-score, supplier_a, sku_a, supplier_b, sku_b`, 2000
	pairs, lot := []Pair{}, min(from.Skip+limit, mostAtOnce)
	for read := 0; len(pairs) < limit; read += lot {
		queued, err := store.Query[queuedPair](ctx, d.Pool, `SELECT pair, reason, score, supplier_a, sku_a, supplier_b, sku_b, is_merged FROM review r
			WHERE ($5 = '' OR (`+order+`) > (-$3::float8, $4, $5, $6, $7)) AND NOT EXISTS (SELECT FROM decisions d WHERE d.pair = r.pair)
			ORDER BY `+order+` OFFSET $1 LIMIT $2`,
			read, lot, from.Score, store.Text(from.A.Supplier), store.Text(from.A.SKU), store.Text(from.B.Supplier), store.Text(from.B.SKU))
		if err != nil || len(queued) == 0 {
			return pairs, err
		}
		open, err := d.stillOpen(ctx, queued)
		if err != nil {
			return nil, err
		}
		skipped := min(from.Skip, len(open))
		pairs, from.Skip = append(pairs, open[skipped:]...), from.Skip-skipped
	}
	return pairs[:limit], nil
}

// stillOpen leaves out the pairs that have become one product since they were queued.
func (d Desk) stillOpen(ctx context.Context, queued []queuedPair) (pairs []Pair, err error) {
	var refs []match.Ref
	for _, q := range queued {
		a, b := q.offers()
		refs = append(refs, a, b)
	}
	located, errPlaces := d.Catalog.Locate(ctx, refs...)
	offers, err := d.Catalog.Offers(ctx, refs...)
	for _, q := range queued {
		a, b := q.offers()
		p := Pair{ID: q.ID, Reason: q.Reason, Score: q.Score, ProductA: located[a].Product, ProductB: located[b].Product}
		if p.ProductA != "" && p.ProductB != "" && (q.WasMerged || p.ProductA != p.ProductB) {
			p.A, p.B = report.RowOf(new(offers[a].Row)), report.RowOf(new(offers[b].Row))
			pairs = append(pairs, p)
		}
	}
	return pairs, errors.Join(errPlaces, err)
}
