package match

import (
	"context"
	"iter"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match/internal/batch"
	"github.com/partmatch/partmatch/match/internal/rows"
	"github.com/partmatch/partmatch/match/internal/rules"
	"github.com/partmatch/partmatch/normalize"
)

// Options tune matching. The zero value applies the default rules.
type Options struct {
	// Normalizer holds the rule table.
	Normalizer *normalize.Normalizer
	// Brandless lets a row with no brand join by its number where at most one brand has that
	// number, and it is distinctive. It is for search results from sources that give no brand.
	Brandless bool
	// Titles looks for the number in the title of a row that states none.
	Titles bool
	// Prefer is a supplier whose brand, number and title a product shows, where it has them.
	Prefer string
	// Decisions are people's verdicts on pairs of offers. Of several on one pair, the last is in force.
	Decisions []Decision
}

func (o Options) rules() *rules.Rules { return o.rulesWith(rows.RememberScopes(o.Normalizer)) }

func (o Options) rulesWith(scope func(supplier, brand string) normalize.Scope) *rules.Rules {
	return &rules.Rules{
		Scope: scope, RuledBrands: o.Normalizer.RuledBrands(), Brandless: o.Brandless, Titles: o.Titles,
		KeysByBrand: !o.Brandless && !o.Titles && !rules.LookAcrossBrands(o.Normalizer),
	}
}

// Run matches the rows of all feeds. A row's Supplier and SKU identify it, whichever feed it
// comes in. As many feeds are read at once as there are cores, so they must neither share state
// nor wait for each other. The first error from any of them ends the run. So does the end of ctx: a
// feed that is yielding nothing then is left to stop at its next row.
func Run(ctx context.Context, opts Options, feeds ...iter.Seq2[feed.Row, error]) (*Catalog, error) {
	return run(ctx, opts, opts.rules(), feeds)
}

func run(ctx context.Context, opts Options, r *rules.Rules, feeds []iter.Seq2[feed.Row, error]) (*Catalog, error) {
	b, err := batch.Load(ctx, opts.forBatch(r), feeds)
	if err != nil {
		return nil, err
	}
	return matchBatch(ctx, opts, r, b)
}

func (o Options) forBatch(r *rules.Rules) batch.Options {
	return batch.Options{Normalizer: o.Normalizer, Rules: r}
}

func matchBatch(ctx context.Context, opts Options, r *rules.Rules, b *batch.Batch) (*Catalog, error) {
	opts.Decisions = inForce(opts.Decisions)
	c := &Catalog{batch: *b, opts: opts, rules: r}
	c.inside = batch.InsideOf(batch.View[Product]{Batch: &c.batch, AppendID: c.appendIDCell, LoadOffers: c.loadOffers})
	if err := c.batch.Match(ctx, c.placeDecisions()); err != nil {
		return nil, err
	}
	c.noteObjections()
	return c, nil
}

// Rematch matches the rows that c was made from under other options, without reading their feeds
// again. If c has kept ids, so does the result. It leaves c as it is.
func (c *Catalog) Rematch(ctx context.Context, opts Options) (*Catalog, error) {
	r := opts.rules()
	b, err := c.batch.Reload(ctx, opts.forBatch(r))
	if err != nil {
		return nil, err
	}
	again, err := matchBatch(ctx, opts, r, b)
	if err != nil || c.kept == nil {
		return again, err
	}
	ledger := func(yield func(Assignment, error) bool) {
		c.Ledger()(func(a Assignment) bool { return yield(a, nil) })
	}
	if _, err := again.KeepIDs(ctx, ledger); err != nil {
		return nil, err
	}
	return again, nil
}
