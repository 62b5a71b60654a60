package postgres

import (
	"context"
	"slices"
	"time"

	"github.com/partmatch/partmatch/match"
)

// A Step is all that one call, or one line of a decisions file, decided.
type Step struct {
	ID       int64
	At       time.Time
	FileLine int
	// TakenOut says that the first of Offers was taken out of the product of the others.
	Same, TakenOut bool
	Offers         []DecidedOffer
	// Pairs are the ids of the pairs that it decided. Overruled says that a later step on one of them is in force.
	Pairs     []string
	Overruled bool
}

// A DecidedOffer is an offer of a Step, as it was decided on.
type DecidedOffer struct {
	match.Reference
	Standing match.Standing
	// Product and Title are blank unless it is Listed, under its own SKU or a new one.
	Product, Title string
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
const decisionsWithOffers = `catalog.decisions d LEFT JOIN catalog.offers a ON (a.supplier, a.sku) = (supplier_a, sku_a)
	LEFT JOIN catalog.offers b ON (b.supplier, b.sku) = (supplier_b, sku_b)`

const touchingColumns = `step, pair, file_line, same, taken_out, supplier_a, sku_a, supplier_b, sku_b`

// decisionsOnNamed is the table of the decisions on any of the offers that the first two arguments name.
const decisionsOnNamed = `(
	SELECT ` + touchingColumns + ` FROM unnest($1::text[], $2::text[]) AS named (supplier, sku) JOIN catalog.decisions d ON (supplier_a, sku_a) = (supplier, sku) UNION
	SELECT ` + touchingColumns + ` FROM unnest($1::text[], $2::text[]) AS named (supplier, sku) JOIN catalog.decisions d ON (supplier_b, sku_b) = (supplier, sku)) touching`

// Steps returns what has been decided, newest first, for a person to look through and to undo.
func (c *Catalog) Steps(ctx context.Context, f StepFilter) ([]Step, error) {
	suppliers, skus := columnsOf(f.Offers)
	ids, err := value[[]int64](ctx, c, `SELECT ARRAY (SELECT DISTINCT step FROM (
			SELECT step FROM catalog.decisions WHERE $3 = '' AND $1::text[] IS NULL
			UNION ALL SELECT step FROM `+decisionsOnNamed+`
			UNION ALL SELECT step FROM `+decisionsWithOffers+` WHERE $3 <> '' AND 0 < strpos(lower(concat_ws(' ',
				supplier_a, sku_a, part_a ->> 'brand', part_a ->> 'mpn', a.title, supplier_b, sku_b, part_b ->> 'brand', part_b ->> 'mpn', b.title, pair) COLLATE "default"), lower($3))) found
		WHERE $4::bigint = 0 OR step < $4 ORDER BY step DESC LIMIT nullif($5, 0))`, suppliers, skus, storable(f.Text), f.Before, f.Limit)
	if err != nil {
		return nil, err
	}
	steps, err := c.readSteps(ctx, ids)
	if err != nil {
		return nil, err
	}
	return steps, c.findProducts(ctx, steps)
}

func (c *Catalog) readSteps(ctx context.Context, ids []int64) (steps []Step, err error) {
	var row Step
	var pair string
	var a, b DecidedOffer
	targets := []any{
		&row.ID, &row.At, &row.FileLine, &row.Same, &row.TakenOut, &pair, &row.Overruled,
		&a.Supplier, &a.SKU, &a.Part, &b.Supplier, &b.SKU, &b.Part,
	}
	err = c.each(ctx, targets, func() error {
		if len(steps) == 0 || steps[len(steps)-1].ID != row.ID {
			steps = append(steps, row)
		}
		step := &steps[len(steps)-1]
		step.Pairs = append(step.Pairs, pair)
		step.Overruled = step.Overruled || row.Overruled
		step.addOffer(a)
		step.addOffer(b)
		a, b = DecidedOffer{}, DecidedOffer{}
		return nil
	}, `SELECT step, decided_at, file_line, same, taken_out, pair,
			`+isOverruled+`, supplier_a, sku_a, part_a, supplier_b, sku_b, part_b
		FROM catalog.decisions d WHERE step = ANY($1) ORDER BY step DESC, taken_out DESC, supplier_b, sku_b`, ids)
	return steps, err
}

func (s *Step) addOffer(o DecidedOffer) {
	if !slices.ContainsFunc(s.Offers, func(known DecidedOffer) bool { return known.Ref == o.Ref }) {
		s.Offers = append(s.Offers, o)
	}
}

func (c *Catalog) findProducts(ctx context.Context, steps []Step) error {
	var offers []*DecidedOffer
	var references []match.Listing
	for _, step := range steps {
		for i, o := range step.Offers {
			offers, references = append(offers, &step.Offers[i]), append(references, match.Listing{Offer: o.Ref, Part: o.Part})
		}
	}
	found, err := c.Follow(ctx, references...)
	for i, at := range found {
		offers[i].Standing = at.Standing
		if own := slices.Index(at.Product.Refs(), at.Offer); own >= 0 {
			offers[i].Product, offers[i].Title = at.Product.ID, at.Product.Offers[own].Title
		}
	}
	return err
}
