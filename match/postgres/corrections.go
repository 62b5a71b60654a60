package postgres

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/partmatch/partmatch/match"
)

// TakeOut takes an offer out of the product with an id; see [match.Engine.TakeOut]. It returns the step.
func (c *Catalog) TakeOut(ctx context.Context, id string, offer match.Ref) (step int64, err error) {
	p, err := c.Product(ctx, id)
	if err != nil {
		return 0, err
	} else if !slices.Contains(p.Refs(), offer) {
		return 0, fmt.Errorf("%w: product %s does not have %s %q", match.ErrUnknownOffer, id, offer.Supplier, offer.SKU)
	}
	return c.correct(ctx, func(e *match.Engine) ([]match.Decision, error) { return e.TakeOut(ctx, offer) })
}

// Join makes one product of those with two ids; see [match.Engine.Join]. It returns the step, or 0 if they are one already.
func (c *Catalog) Join(ctx context.Context, a, b string) (step int64, err error) {
	left, errLeft := c.Product(ctx, a)
	right, errRight := c.Product(ctx, b)
	if err := cmp.Or(errLeft, errRight); err != nil {
		return 0, err
	}
	return c.correct(ctx, func(e *match.Engine) ([]match.Decision, error) { return e.Join(ctx, left.Refs()[0], right.Refs()[0]) })
}

func (c *Catalog) correct(ctx context.Context, decide func(*match.Engine) ([]match.Decision, error)) (int64, error) {
	engine, err := c.engineWithDecisions(ctx)
	if err != nil {
		return 0, err
	}
	decisions, err := decide(engine)
	if err != nil || len(decisions) == 0 {
		return 0, err
	}
	return c.Decide(ctx, decisions...)
}

// Check is [match.Engine.Check] on the products of the last match, with the decisions in force.
func (c *Catalog) Check(ctx context.Context, decisions ...match.Decision) ([]match.DecisionProblem, error) {
	engine, err := c.engineWithDecisions(ctx)
	if err != nil {
		return nil, err
	}
	return engine.Check(ctx, decisions...)
}

// Versions keep a person from deciding on what they have not seen. Send the version of some products
// with the page that shows them, and refuse the answer if they have another by then.
type Versions struct{ decisions []versioned }

type versioned struct {
	Step                             int64
	SupplierA, SKUA, SupplierB, SKUB string
	MovesOffers                      bool
}

// Versions reads the decisions on some products, also those that still wait for a match.
func (c *Catalog) Versions(ctx context.Context, products ...match.Product) (Versions, error) {
	var offers []match.Ref
	for _, p := range products {
		offers = append(offers, p.Refs()...)
	}
	suppliers, skus := columnsOf(offers)
	decisions, err := structs[versioned](ctx, c, `SELECT step, supplier_a, sku_a, supplier_b, sku_b, same OR taken_out
		FROM `+decisionsOnNamed+` ORDER BY step`, suppliers, skus)
	return Versions{decisions}, err
}

// Of returns one version for some of those products together. Their order, prices and stock do not
// count, and nor does a decision that only keeps one of them apart from a third.
func (v Versions) Of(products ...match.Product) string {
	var facts []string
	isAmong := map[match.Ref]bool{}
	for _, p := range products {
		first := slices.MinFunc(p.Refs(), match.Ref.Compare)
		for _, o := range p.Offers {
			isAmong[match.RefOf(&o.Row)] = true
			facts = append(facts, fmt.Sprintf("%q", []string{first.Supplier, first.SKU, o.Supplier, o.SKU, o.Brand, o.MPN, o.Title, o.Part().String(),
				fmt.Sprint(o.GTINs, o.Repaired, o.Backfill.GTIN, o.Pack, o.SecondMPN, p.Condition)}))
		}
	}
	slices.Sort(facts)
	facts = slices.Compact(facts) // a product may be given twice
	for _, d := range v.decisions {
		hasA := isAmong[match.Ref{Supplier: d.SupplierA, SKU: d.SKUA}]
		hasB := isAmong[match.Ref{Supplier: d.SupplierB, SKU: d.SKUB}]
		if hasA && hasB || d.MovesOffers && (hasA || hasB) {
			facts = append(facts, fmt.Sprint(d.Step))
		}
	}
	const length = 8
	sum := sha256.Sum256(fmt.Append(nil, facts))
	return fmt.Sprintf("%x", sum[:length])
}
