package postgres

import (
	"context"
	"errors"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/backfill"
)

// This file gives stored decisions and backfills their parts, and tells which have lapsed.

// A Lapse is a decision or a backfill that does not apply, because its SKU names another part now.
type Lapse struct {
	match.Reference
	Now match.Part
	// Decision is nil for a backfill. Undo its Step or, if it has a Line, take that out of its file.
	Decision *match.Decision
	Step     int64
	// IsFromFile is for a backfill, which must then be taken out of its file. Any other mends itself when its page is next read.
	IsFromFile bool
}

// Lapses returns them all, as of the last match: the decisions first. Listings are yours to store, and [Catalog.Follow] tells of those.
func (c *Catalog) Lapses(ctx context.Context) ([]Lapse, error) {
	decisions, errDecisions := c.lapsedDecisions(ctx)
	backfills, errBackfills := c.lapsedBackfills(ctx)
	return slices.Concat(decisions, backfills), errors.Join(errDecisions, errBackfills)
}

// A storedDecision is one with its step.
type storedDecision struct {
	match.Decision
	step int64
}

func (c *Catalog) storedDecisions(ctx context.Context, from string) (stored []storedDecision, plain []match.Decision, err error) {
	stored, err = pgx.CollectRows(c.query(ctx, `SELECT step, `+decisionColumns+` FROM `+from), func(row pgx.CollectableRow) (d storedDecision, err error) {
		err = row.Scan(append([]any{&d.step}, decisionTargets(&d.Decision)...)...)
		return d, err
	})
	for _, d := range stored {
		plain = append(plain, d.Decision)
	}
	return stored, plain, err
}

func (c *Catalog) lapsedDecisions(ctx context.Context) (lapses []Lapse, err error) {
	stored, suspects, err := c.storedDecisions(ctx, `catalog.decisions d WHERE may_have_lapsed AND NOT `+isOverruled+` ORDER BY step, pair`)
	if err != nil || len(stored) == 0 {
		return nil, err
	}
	problems, err := c.Check(ctx, suspects...)
	if err != nil {
		return nil, err
	}
	hasLapsed := map[match.Decision]bool{}
	var refs []match.Ref
	for _, p := range problems {
		hasLapsed[p.Decision], refs = errors.Is(p, match.ErrLapsed), append(refs, p.Decision.A, p.Decision.B)
	}
	offers, err := c.Offers(ctx, refs...)
	for _, d := range stored {
		for _, side := range d.References() {
			if now := offers[side.Ref]; hasLapsed[d.Decision] && now.Listed && !side.Part.IsStill(&now.Row) {
				lapses = append(lapses, Lapse{Reference: side, Now: match.PartOf(&now.Row), Decision: &d.Decision, Step: d.step})
			}
		}
	}
	return lapses, err
}

// storedBackfill has its fields in the order of backfillColumns.
type storedBackfill struct {
	match.Ref
	Part       match.Part
	IsFromFile bool
}

const backfillColumns = `supplier, sku, part, from_file`

// withOffers calls each for the backfills that meet a condition, and whose offers are listed.
func (c *Catalog) withOffers(ctx context.Context, condition string, each func(storedBackfill, *feed.Row)) error {
	stored, err := structs[storedBackfill](ctx, c, `SELECT `+backfillColumns+` FROM catalog.backfills WHERE `+condition+` ORDER BY supplier, sku`)
	if err != nil || len(stored) == 0 {
		return err
	}
	refs := make([]match.Ref, len(stored))
	for i, b := range stored {
		refs[i] = b.Ref
	}
	if refs, err = c.storedNames(ctx, refs...); err != nil {
		return err
	}
	offers, err := c.Offers(ctx, refs...)
	for i, b := range stored {
		if o := offers[refs[i]]; o.Listed {
			each(b, &o.Row)
		}
	}
	return err
}

func (c *Catalog) lapsedBackfills(ctx context.Context) (lapses []Lapse, err error) {
	err = c.withOffers(ctx, `may_have_lapsed`, func(b storedBackfill, now *feed.Row) {
		if now.NeedsBarcode() && !(backfill.Saved{match.RefOf(now): {Part: b.Part}}).Has(now) {
			lapses = append(lapses, Lapse{Reference: match.Reference{Ref: b.Ref, Part: b.Part}, Now: match.PartOf(now), IsFromFile: b.IsFromFile})
		}
	})
	return lapses, err
}

// noteLapses marks what a match has found.
func (c *Catalog) noteLapses(ctx context.Context, problems []match.DecisionProblem, backfills []match.Ref) error {
	var pairs []string
	for _, p := range problems {
		if errors.Is(p, match.ErrLapsed) {
			pairs = append(pairs, p.Decision.Pair)
		}
	}
	if len(pairs)+len(backfills) == 0 {
		return nil
	}
	suppliers, skus := columnsOf(backfills)
	return c.exec(ctx, `WITH decided AS (UPDATE catalog.decisions SET may_have_lapsed = true WHERE `+unlocked(`pair = ANY($3) AND NOT may_have_lapsed`)+`)
		UPDATE catalog.backfills SET may_have_lapsed = true WHERE (supplier, sku) IN (SELECT * FROM unnest($1::text[], $2::text[])) AND NOT may_have_lapsed`,
		suppliers, skus, pairs)
}

// unlocked narrows a condition to the decisions that no other transaction is deleting. That one may be waiting for this match.
func unlocked(condition string) string {
	return `ctid = ANY (ARRAY (SELECT ctid FROM catalog.decisions WHERE ` + condition + ` FOR UPDATE SKIP LOCKED))`
}

// pinDecisions gives the stored decisions that lack a part the one that their offer has in an engine.
func (c *Catalog) pinDecisions(ctx context.Context, engine *match.Engine) error {
	stored, pinned, err := c.storedDecisions(ctx, `catalog.decisions WHERE part_a ->> 'condition' IS NULL OR part_b ->> 'condition' IS NULL`)
	if err != nil || len(stored) == 0 {
		return err
	}
	err = engine.PinDecisions(ctx, pinned)
	for i := 0; i < len(pinned) && err == nil; i++ {
		if d := pinned[i]; d != stored[i].Decision {
			err = c.exec(ctx, `UPDATE catalog.decisions SET (supplier_a, sku_a, part_a, supplier_b, sku_b, part_b) = ($4, $5, $6, $7, $8, $9)
				WHERE `+unlocked(`(pair, file_line, step) = ($1, $2, $3)`),
				d.Pair, d.Line, stored[i].step, d.A.Supplier, d.A.SKU, d.PartA, d.B.Supplier, d.B.SKU, d.PartB)
		}
	}
	return err
}

// pinBackfills gives the stored backfills that lack a part the one that their offer has now.
func (c *Catalog) pinBackfills(ctx context.Context) error {
	var offers []match.Ref
	var parts []match.Part
	err := c.withOffers(ctx, `part ->> 'condition' IS NULL`, func(b storedBackfill, now *feed.Row) {
		if b.Part.IsStill(now) {
			offers, parts = append(offers, b.Ref), append(parts, backfill.EntryFor(now, feed.Backfill{}).Part)
		}
	})
	if err != nil || len(offers) == 0 {
		return err
	}
	suppliers, skus := columnsOf(offers)
	return c.exec(ctx, `UPDATE catalog.backfills b SET part = p.part FROM unnest($1::text[], $2::text[], $3::json[]) AS p (supplier, sku, part)
		WHERE (b.supplier, b.sku) = (p.supplier, p.sku)`, suppliers, skus, parts)
}

// storablePart is storable for each of a part's texts.
func storablePart(p match.Part) match.Part {
	p.Brand, p.MPN, p.Title = storable(p.Brand), storable(p.MPN), storable(p.Title)
	return p
}

// keptPart returns the part that was stored for a file's line, unless the line now gives another.
func keptPart(given, stored match.Part) match.Part {
	isAgreed := given == match.Part{} || given == match.Part{MPN: stored.MPN} || given == match.Part{Brand: stored.Brand, MPN: stored.MPN} ||
		given.Condition == "" && given.MPN == "" && given.Title == stored.Title
	if isAgreed {
		return stored
	}
	return given
}
