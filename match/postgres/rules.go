package postgres

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/normalize"
)

// Rules are the match.Options that are stored, so that all processes agree. They are stored as JSON.
type Rules struct {
	// Table and NoDefaults are the Rules and NoDefaults of normalize.Options.
	Table      []normalize.Rule `json:"table,omitempty"`
	NoDefaults bool             `json:"no_defaults,omitzero"`
	Brandless  bool             `json:"brandless,omitzero"`
	Titles     bool             `json:"titles,omitzero"`
	Prefer     string           `json:"prefer,omitzero"`
}

// SetRules has the next match use other rules. Until then, search goes by those that made the products.
// A table that cannot be compiled is refused with normalize.ErrRule.
func (c *Catalog) SetRules(ctx context.Context, rules Rules) error {
	text, err := json.Marshal(rules)
	if err == nil {
		_, err = c.compile(string(text))
	}
	if err != nil {
		return err
	}
	return c.inTx(ctx, func(c *Catalog) error {
		isOther, err := value[bool](ctx, c, `WITH changed AS (UPDATE catalog.wanted_rules SET rules = $1::text::json WHERE rules::text <> $1::text RETURNING true)
			SELECT EXISTS (SELECT FROM changed)`, string(text))
		if err != nil || !isOther {
			return err
		}
		return c.announce(ctx, Change{MatchIsDue: true})
	})
}

// Options returns all that the next match goes by, decisions too. With [Catalog.Rows], they let
// you run what needs every offer at once, such as the review queue or learning.
func (c *Catalog) Options(ctx context.Context) (match.Options, error) {
	_, opts, err := c.wantedRules(ctx)
	if err == nil {
		opts.Decisions, err = c.Decisions(ctx)
	}
	return opts, err
}

// Normalizer returns the rule table that the next match goes by.
func (c *Catalog) Normalizer(ctx context.Context) (*normalize.Normalizer, error) {
	_, opts, err := c.wantedRules(ctx)
	return opts.Normalizer, err
}

func (c *Catalog) wantedRules(ctx context.Context) (text string, opts match.Options, err error) {
	return c.rulesIn(ctx, `catalog.wanted_rules`)
}

// rulesIn fetches a table's rules only if they are not among those compiled, since there may be thousands.
func (c *Catalog) rulesIn(ctx context.Context, table string) (text string, opts match.Options, err error) {
	digest, err := value[string](ctx, c, `SELECT digest FROM `+table)
	if err != nil {
		return "", opts, err
	}
	c.mu.Lock()
	known, isKnown := c.compiled[digest]
	c.mu.Unlock()
	if isKnown {
		return known.text, known.Options, nil
	}
	err = c.each(ctx, []any{&digest, &text}, func() error { return nil }, `SELECT digest, rules::text FROM `+table)
	if err == nil {
		opts, err = c.compile(text)
	}
	if err != nil {
		return "", opts, fmt.Errorf("the stored rules: %w", err)
	}
	const mostKept = 4 // the wanted ones, the matched ones, and some that have just been replaced
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.compiled) >= mostKept {
		clear(c.compiled)
	}
	c.compiled[digest] = compiledRules{text, opts}
	return text, opts, nil
}

type compiledRules struct {
	text string
	match.Options
}

func (c *Catalog) compile(text string) (opts match.Options, err error) {
	var rules Rules
	if err := json.Unmarshal([]byte(text), &rules); err != nil {
		return opts, err
	}
	opts = match.Options{Brandless: rules.Brandless, Titles: rules.Titles, Prefer: rules.Prefer}
	opts.Normalizer, err = normalize.New(normalize.Options{Rules: rules.Table, NoDefaults: rules.NoDefaults, Stages: c.opts.Stages})
	return opts, err
}
