package review

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/partmatch/partmatch/examples/aggregator/internal/store"
	"github.com/partmatch/partmatch/match/postgres"

	"github.com/jackc/pgx/v5"

	"github.com/partmatch/partmatch/match"
)

// A Step is all that one click, or one line of the decisions file, decided about offers.
type Step struct {
	ID       int64
	At       time.Time
	FileLine int
	// TakenOut says that the first of Offers was taken out of the product of the others.
	Same, TakenOut bool
	Offers         []DecidedOffer
	// Overruled says that a later step on one of its pairs is in force, and Problem why a match could not obey it.
	Overruled bool
	Problem   string
}

// A DecidedOffer is an offer of a Step. Product is blank if it is not listed.
type DecidedOffer struct {
	match.Ref
	Brand, MPN, Title, Product string
}

// A StepFilter chooses steps. Those with Text in an offer's words, or with one of Offers, are found; with neither, all are.
type StepFilter struct {
	Text   string
	Offers []match.Ref
	// Before is a step's id, or 0.
	Before int64
	Limit  int
}

// decisionsWithOffers is a table of decisions d with their offers a and b, which may be missing.
const decisionsWithOffers = decisionsWithProblems + ` LEFT JOIN offers a ON (a.supplier, a.sku) = (supplier_a, sku_a)
	LEFT JOIN offers b ON (b.supplier, b.sku) = (supplier_b, sku_b)`

// Steps returns steps, newest first.
func (d Desk) Steps(ctx context.Context, f StepFilter) ([]Step, error) {
	suppliers, skus := columnsOf(f.Offers)
	ids, err := store.Column[int64](ctx, d.Pool, `SELECT DISTINCT step FROM (
			SELECT step FROM decisions WHERE $3 = '' AND $1::text[] IS NULL
			UNION ALL SELECT step FROM `+onNamedOffers+`
			UNION ALL SELECT step FROM `+decisionsWithOffers+` WHERE $3 <> '' AND 0 < strpos(lower(concat_ws(' ',
				supplier_a, sku_a, brand_a, mpn_a, a.title, supplier_b, sku_b, brand_b, mpn_b, b.title, pair)), lower($3))) found
		WHERE $4::bigint = 0 OR step < $4 ORDER BY step DESC LIMIT $5`, suppliers, skus, store.Text(f.Text), f.Before, f.Limit)
	if err != nil {
		return nil, err
	}
	return d.readSteps(ctx, ids)
}

func (d Desk) readSteps(ctx context.Context, ids []int64) (steps []Step, err error) {
	side := func(x string) string {
		return fmt.Sprintf(`supplier_%[1]s, sku_%[1]s, coalesce(%[1]s.brand, brand_%[1]s), coalesce(%[1]s.mpn, mpn_%[1]s), coalesce(%[1]s.title, '')`, x)
	}
	var row Step
	var a, b DecidedOffer
	rows, _ := d.Pool.Query(ctx, `SELECT step, decided_at, file_line, same, taken_out, problem,
			EXISTS (SELECT FROM decisions later WHERE later.pair = d.pair AND (later.file_line = 0, later.step) > (d.file_line = 0, d.step)),
			`+side("a")+`, `+side("b")+` FROM `+decisionsWithOffers+` WHERE step = ANY($1) ORDER BY step DESC, taken_out DESC, supplier_b, sku_b`, ids)
	_, err = pgx.ForEachRow(rows, []any{
		&row.ID, &row.At, &row.FileLine, &row.Same, &row.TakenOut, &row.Problem, &row.Overruled,
		&a.Supplier, &a.SKU, &a.Brand, &a.MPN, &a.Title, &b.Supplier, &b.SKU, &b.Brand, &b.MPN, &b.Title,
	}, func() error {
		if len(steps) == 0 || steps[len(steps)-1].ID != row.ID {
			steps = append(steps, row)
		}
		steps[len(steps)-1].add(row, a, b)
		return nil
	})
	if err != nil {
		return nil, err
	}
	return steps, d.findProducts(ctx, steps)
}

func (d Desk) findProducts(ctx context.Context, steps []Step) error {
	var refs []match.Ref
	for _, step := range steps {
		for _, o := range step.Offers {
			refs = append(refs, o.Ref)
		}
	}
	located, err := d.Catalog.Locate(ctx, refs...)
	for _, step := range steps {
		for i, o := range step.Offers {
			if at := located[o.Ref]; at.IsListed {
				step.Offers[i].Product = at.Product
			}
		}
	}
	return err
}

// add takes in one of the step's decisions.
func (s *Step) add(decision Step, offers ...DecidedOffer) {
	s.Overruled = s.Overruled || decision.Overruled
	if decision.Problem != "" {
		s.Problem = decision.Problem
	}
	for _, o := range offers {
		if !slices.ContainsFunc(s.Offers, func(known DecidedOffer) bool { return known.Ref == o.Ref }) {
			s.Offers = append(s.Offers, o)
		}
	}
}

// Undo takes back a step on offers or on rules. What it overruled is in force again.
func (d Desk) Undo(ctx context.Context, step int64) error {
	var isAboutRules bool
	if err := d.Pool.QueryRow(ctx, `SELECT EXISTS (SELECT FROM learned_rules WHERE step = $1)`, step).Scan(&isAboutRules); err != nil {
		return err
	} else if isAboutRules {
		return d.withdraw(ctx, `step = $1`, step)
	}
	err := d.Catalog.Undo(ctx, step)
	if errors.Is(err, postgres.ErrNotFound) {
		return fmt.Errorf("%w, because that was undone already", ErrChanged)
	}
	return err
}
