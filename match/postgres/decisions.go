package postgres

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/partmatch/partmatch/match"
)

const decisionColumns = `pair, file_line, same, taken_out, supplier_a, sku_a, part_a, supplier_b, sku_b, part_b`

func decisionTargets(d *match.Decision) []any {
	return []any{&d.Pair, &d.Line, &d.Same, &d.Out, &d.A.Supplier, &d.A.SKU, &d.PartA, &d.B.Supplier, &d.B.SKU, &d.PartB}
}

// isOverruled is an SQL condition on a decision d.
const isOverruled = `EXISTS (SELECT FROM catalog.decisions later WHERE later.pair = d.pair AND (later.file_line = 0, later.step) > (d.file_line = 0, d.step))`

func (c *Catalog) decisionsOf(ctx context.Context, sql string, args ...any) ([]match.Decision, error) {
	return pgx.CollectRows(c.query(ctx, sql, args...), func(row pgx.CollectableRow) (d match.Decision, err error) {
		err = row.Scan(decisionTargets(&d)...)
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
		}
		if err := c.insertDecisions(ctx, decisions, step); err != nil {
			return err
		}
		return c.noteDecisions(ctx, decisions)
	})
	return step, err
}

// insertDecisions makes them what is stored, with the parts that their offers had at the last match. With a step of 0, each takes a new one.
func (c *Catalog) insertDecisions(ctx context.Context, decisions []match.Decision, step int64) error {
	engine, err := c.engine(ctx)
	if err != nil || len(decisions) == 0 {
		return err
	}
	if err := engine.PinDecisions(ctx, decisions); err != nil {
		return err
	}
	for i := range decisions {
		d := &decisions[i]
		for _, text := range []*string{&d.Pair, &d.A.Supplier, &d.A.SKU, &d.B.Supplier, &d.B.SKU} {
			*text = storable(*text)
		}
		d.Pair, d.PartA, d.PartB = pairOf(*d), storablePart(d.PartA), storablePart(d.PartB)
	}
	// Of several on one pair and line, the last is kept.
	return c.exec(ctx, `INSERT INTO catalog.decisions (step, `+decisionColumns+`)
		SELECT coalesce(nullif($1::bigint, 0), nextval($2::text::regclass)), d ->> 'Pair', (d ->> 'Line')::integer, (d ->> 'Same')::boolean, (d ->> 'Out')::boolean,
			d #>> '{A,Supplier}', d #>> '{A,SKU}', d -> 'PartA', d #>> '{B,Supplier}', d #>> '{B,SKU}', d -> 'PartB'
		FROM (SELECT * FROM (SELECT DISTINCT ON (d ->> 'Pair', d ->> 'Line') * FROM json_array_elements($3::json) WITH ORDINALITY AS given (d, n)
			ORDER BY d ->> 'Pair', d ->> 'Line', n DESC) kept ORDER BY n) in_order`, step, c.schema+".steps", decisions)
}

// pairOf gives a pair id as it is made, whatever case it was typed in.
func pairOf(d match.Decision) string {
	id := strings.ToLower(d.PairID())
	if digits, isID := strings.CutPrefix(id, "r"); isID {
		return "R" + digits
	}
	return d.PairID()
}

// Undo takes back a step. What it overruled is in force again.
func (c *Catalog) Undo(ctx context.Context, step int64) error {
	return c.undoWhere(ctx, `step = $1`, step)
}

// UndoPair takes back all that steps have decided on two offers.
func (c *Catalog) UndoPair(ctx context.Context, a, b match.Ref) error {
	return c.undoWhere(ctx, `pair = $1`, (match.Decision{A: a, B: b}).PairID())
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
		dropped, err := c.decisionsOf(ctx, `DELETE FROM catalog.decisions WHERE file_line > 0 RETURNING `+decisionColumns)
		if err != nil {
			return err
		}
		earlier := map[string]match.Decision{}
		for _, d := range dropped {
			earlier[d.Pair] = d
		}
		decisions = slices.Clone(decisions)
		for i := range decisions {
			d := &decisions[i]
			if d.Line <= 0 {
				d.Line = i + 1
			}
			if old, wasStored := earlier[pairOf(*d)]; wasStored {
				keepParts(d, old)
			}
		}
		if err := c.insertDecisions(ctx, decisions, 0); err != nil {
			return err
		}
		return c.noteDecisions(ctx, append(dropped, decisions...))
	})
}

// keepParts gives a file's decision the parts that it had gained, so that an edit elsewhere in the file cannot turn it to a recycled SKU.
func keepParts(d *match.Decision, old match.Decision) {
	sides := old.References()
	if d.A == old.B || d.B == old.A {
		slices.Reverse(sides[:])
	}
	d.A, d.PartA = sides[0].Ref, keptPart(d.PartA, sides[0].Part)
	d.B, d.PartB = sides[1].Ref, keptPart(d.PartB, sides[1].Part)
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
