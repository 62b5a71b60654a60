package postgres

import (
	"context"
	"fmt"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/partmatch/partmatch/match"
)

const decisionColumns = `pair, file_line, same, taken_out, supplier_a, sku_a, brand_a, mpn_a, supplier_b, sku_b, brand_b, mpn_b`

func (c *Catalog) decisionsOf(ctx context.Context, sql string, args ...any) ([]match.Decision, error) {
	return pgx.CollectRows(c.query(ctx, sql, args...), func(row pgx.CollectableRow) (d match.Decision, err error) {
		err = row.Scan(&d.Pair, &d.Line, &d.Same, &d.Out, &d.A.Supplier, &d.A.SKU, &d.PartA.Brand, &d.PartA.MPN,
			&d.B.Supplier, &d.B.SKU, &d.PartB.Brand, &d.PartB.MPN)
		return d, err
	})
}

// Decisions returns the one in force on each pair. Line is 0 unless it is from a file.
func (c *Catalog) Decisions(ctx context.Context) ([]match.Decision, error) {
	return c.decisionsOf(ctx, `SELECT DISTINCT ON (pair) `+decisionColumns+` FROM catalog.decisions ORDER BY pair, file_line > 0, file_line DESC, step DESC`)
}

// Decide stores decisions as one step, and returns its number. Each overrules any earlier one on its
// pair, until the step is undone. To correct a product, use [Catalog.TakeOut] or [Catalog.Join].
func (c *Catalog) Decide(ctx context.Context, decisions ...match.Decision) (step int64, err error) {
	err = c.inTx(ctx, func(c *Catalog) (err error) {
		if step, err = value[int64](ctx, c, `SELECT nextval($1::text::regclass)`, c.schema+".steps"); err != nil {
			return err
		}
		decisions = slices.Clone(decisions)
		for i := range decisions {
			decisions[i].Line = 0
			if err := c.insertDecision(ctx, &decisions[i], step); err != nil {
				return err
			}
		}
		return c.noteDecisions(ctx, decisions)
	})
	return step, err
}

// insertDecision makes d what is stored. A step of 0 takes a new one.
func (c *Catalog) insertDecision(ctx context.Context, d *match.Decision, step int64) error {
	for _, text := range []*string{&d.Pair, &d.A.Supplier, &d.A.SKU, &d.PartA.Brand, &d.PartA.MPN, &d.B.Supplier, &d.B.SKU, &d.PartB.Brand, &d.PartB.MPN} {
		*text = storable(*text)
	}
	d.Pair = d.PairID()
	return c.exec(ctx, `INSERT INTO catalog.decisions (step, `+decisionColumns+`)
		VALUES (coalesce(nullif($1::bigint, 0), nextval($2::text::regclass)), $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14)
		ON CONFLICT (pair, file_line, step) DO UPDATE SET (same, taken_out, supplier_a, sku_a, brand_a, mpn_a, supplier_b, sku_b, brand_b, mpn_b) =
		($5, $6, $7, $8, $9, $10, $11, $12, $13, $14)`,
		step, c.schema+".steps", d.Pair, d.Line, d.Same, d.Out, d.A.Supplier, d.A.SKU, d.PartA.Brand, d.PartA.MPN, d.B.Supplier, d.B.SKU, d.PartB.Brand, d.PartB.MPN)
}

// Undo takes back a step. What it overruled is in force again.
func (c *Catalog) Undo(ctx context.Context, step int64) error {
	return c.undoWhere(ctx, `step = $1`, step)
}

// UndoPair takes back all that steps have decided on two offers.
func (c *Catalog) UndoPair(ctx context.Context, a, b match.Ref) error {
	return c.undoWhere(ctx, `pair = $1`, match.PairID(a, b))
}

func (c *Catalog) undoWhere(ctx context.Context, condition string, args ...any) error {
	return c.inTx(ctx, func(c *Catalog) error {
		undone, err := c.decisionsOf(ctx, `DELETE FROM catalog.decisions WHERE file_line = 0 AND `+condition+` RETURNING `+decisionColumns, args...)
		if err != nil {
			return err
		} else if len(undone) == 0 {
			return fmt.Errorf("such a decision: %w", ErrNotFound)
		}
		return c.noteDecisions(ctx, undone)
	})
}

// SetFileDecisions replaces the decisions that came from a file. A step overrules them.
func (c *Catalog) SetFileDecisions(ctx context.Context, decisions []match.Decision) error {
	return c.inTx(ctx, func(c *Catalog) error {
		if err := c.lock(ctx, "file decisions"); err != nil {
			return err
		}
		changed, err := c.decisionsOf(ctx, `DELETE FROM catalog.decisions WHERE file_line > 0 RETURNING `+decisionColumns)
		for i := 0; i < len(decisions) && err == nil; i++ {
			d := decisions[i]
			if d.Line <= 0 {
				d.Line = i + 1
			}
			err = c.insertDecision(ctx, &d, 0)
			changed = append(changed, d)
		}
		if err != nil {
			return err
		}
		return c.noteDecisions(ctx, changed)
	})
}

// noteDecisions has the next match see to the offers that some decisions bear on, or bore on.
func (c *Catalog) noteDecisions(ctx context.Context, decisions []match.Decision) error {
	if len(decisions) == 0 {
		return nil
	}
	if err := c.exec(ctx, `INSERT INTO catalog.unmatched (decisions) VALUES ($1)`, decisions); err != nil {
		return err
	}
	return c.announce(ctx, Change{MatchIsDue: true})
}
