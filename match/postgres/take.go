package postgres

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/feed/intake"
	"github.com/partmatch/partmatch/feed/stock"
	"github.com/partmatch/partmatch/match"
)

// TakeOptions say how to treat a file. The zero value holds one that passes the default limits.
type TakeOptions struct {
	Limits stock.Limits
	// KeepSelling goes on selling what a held file says is gone.
	KeepSelling bool
	// Force applies a file that would be held.
	Force bool
	// DryRun writes nothing.
	DryRun bool
	// Run is your own number for this load, if you keep a history of them. Holds and quantities then point to it.
	Run int64
}

// CheckName refuses a supplier's name that could not be stored or shown.
func CheckName(name string) error {
	const longest = 100
	if name == "" || len(name) > longest || name != storable(name) || strings.ContainsFunc(name, unicode.IsControl) {
		return fmt.Errorf("the supplier name %.40q must be 1 to %d bytes of printable UTF-8", name, longest)
	}
	return nil
}

// Take applies a supplier's feed, update or stock file under the stock rule, or holds it; see package
// intake. A held file is no error, but the Report says so. Stock and prices count from the commit.
// Offers that are new, or have changed what they are, reach the products with the next [Catalog.Match].
func (c *Catalog) Take(ctx context.Context, file *intake.File, opts TakeOptions) (report intake.Report, err error) {
	if err := CheckName(file.Supplier); err != nil {
		return report, err
	}
	err = c.withoutJIT(ctx, func(c *Catalog) error {
		l, err := c.startLoad(ctx, file.Supplier)
		if err != nil {
			return err
		}
		if !l.isKnown && file.Source == stock.StockFile {
			return fmt.Errorf("supplier %s %w: load its full feed first", file.Supplier, ErrNotFound)
		}
		l.run = opts.Run
		out, err := file.Against(l.stored, intake.Options{Rule: l.rule, Limits: opts.Limits, KeepSelling: opts.KeepSelling, Force: opts.Force})
		if err != nil {
			return err
		}
		if report = out.Report; opts.DryRun {
			return nil
		}
		if out.IsNewHold {
			if err := l.writeProposals(ctx, file, out); err != nil {
				return err
			}
		}
		if out.IsHeld() {
			if err := l.keepHeldFile(ctx, file, out.IsNewHold); err != nil {
				return err
			}
		}
		return l.write(ctx, out, file.Source)
	})
	return report, err
}

// A load is a change to one supplier, whose lock it holds.
type load struct {
	*Catalog
	supplier string
	isKnown  bool
	rule     stock.Rule
	stored   intake.Stored
	run      int64

	change    Change
	unmatched []string
}

func (c *Catalog) startLoad(ctx context.Context, supplier string) (*load, error) {
	if err := c.lock(ctx, "supplier "+supplier); err != nil {
		return nil, err
	}
	l := &load{Catalog: c, supplier: supplier, rule: c.rule()}
	l.stored = intake.Stored{Offers: l.states(ctx), Alike: match.Alike, IsStill: func(before, after *feed.Row) bool {
		return match.PartOf(before).IsStill(after)
	}}
	l.stored.Rows = func(skus []string) iter.Seq2[feed.Row, error] {
		return c.rows(ctx, rowColumns, namedOffers, slices.Repeat([]string{supplier}, len(skus)), skus)
	}
	s := &l.stored.Supplier
	err := c.each(ctx, []any{&s.Listed, &s.Stock, &s.Shapes, &l.rule.MaxAge}, func() error {
		l.isKnown = true
		return nil
	}, `SELECT offers, history, shapes, max_stock_age FROM catalog.suppliers WHERE name = $1`, supplier)
	if err != nil {
		return nil, err
	}
	holds, err := c.holdsWhere(ctx, `supplier = $1`, supplier)
	for _, h := range holds {
		s.Holds[h.Source] = &h.Hold
	}
	return l, err
}

func (l *load) states(ctx context.Context) iter.Seq2[*intake.Offer, error] {
	return stream(func(each func(*intake.Offer) error) error {
		var s stateScanner
		var o intake.Offer
		return l.each(ctx, s.targets(), func() error {
			if err := s.result(&o); err != nil {
				return err
			}
			return each(&o)
		}, `SELECT `+stateColumns+` FROM catalog.offers WHERE supplier = $1`, l.supplier)
	})
}

// rows streams the rows of a table o of offers, without their stock. columns is rowColumns or matchedColumns.
func (c *Catalog) rows(ctx context.Context, columns, from string, args ...any) iter.Seq2[feed.Row, error] {
	return stream(func(each func(feed.Row) error) error {
		var s rowScanner
		targets := s.targets()
		if columns == matchedColumns {
			targets = s.matchedTargets()
		}
		return c.each(ctx, append(targets, &s.row.Supplier, &s.row.SKU, &s.row.FormerSKU), func() error {
			row, err := s.result()
			if err != nil {
				return err
			}
			return each(row)
		}, `SELECT `+columns+`, supplier, sku, coalesce(other_sku, '') FROM `+from, args...)
	})
}

// write stores an outcome, and announces it.
func (l *load) write(ctx context.Context, out *intake.Outcome, source stock.Source) error {
	if err := l.writeOffers(ctx, out); err != nil {
		return err
	}
	next, asOf := out.Supplier, l.stored.Stock.AsOf()
	err := l.exec(ctx, `INSERT INTO catalog.suppliers (name, offers, history, shapes, stock_as_of) VALUES ($1, $2, $3, $4, $5)
		ON CONFLICT (name) DO UPDATE SET offers = $2, history = $3, shapes = $4, stock_as_of = $5`,
		l.supplier, next.Listed, next.Stock, next.Shapes, timeOrNil(next.Stock.AsOf()))
	if err == nil {
		err = l.writeHolds(ctx, out, source)
	}
	if err == nil {
		err = l.noteUnmatched(ctx, next.Listed)
	}
	if err != nil {
		return err
	}
	// Stock that had expired comes back without any row changing. The margin covers the time until the commit.
	l.change.AllStock = next.Stock.AsOf().After(asOf) && !asOf.IsZero() && l.rule.IsExpired(asOf, time.Now().Add(time.Minute))
	if len(l.change.Stock) == 0 && !l.change.AllStock && !l.change.MatchIsDue {
		return nil
	}
	return l.announce(ctx, l.change)
}

func timeOrNil(t time.Time) *time.Time {
	if t.IsZero() {
		return nil
	}
	return &t
}

const offerColumns = `supplier, stock_run, ` + stateColumns + `, ` + rowColumns

// writeOffers copies new offers straight into their table, and the others through a staging one.
func (l *load) writeOffers(ctx context.Context, out *intake.Outcome) (err error) {
	var staged, added *copier
	for change := range out.Changes() {
		l.note(change)
		switch {
		case !change.IsNew && staged == nil:
			staged, err = l.startStaging(ctx)
		case change.IsNew && added == nil:
			if err = l.applyStaged(ctx, staged); err == nil {
				added = l.startCopy(ctx, `catalog.offers`, offerColumns, false)
			}
			staged = nil
		}
		if err != nil {
			return err
		}
		if err := l.copyOffer(cmp.Or(staged, added), change); err != nil {
			return cmp.Or(cmp.Or(staged, added).close(), err)
		}
	}
	if added == nil {
		return l.applyStaged(ctx, staged)
	}
	return added.close()
}

func (l *load) copyOffer(w *copier, change *intake.Change) error {
	if r := cmp.Or(change.Row, &noRow); !areText(change.SKU, r.Brand, r.MPN, r.Title, r.URL) {
		return fmt.Errorf("%w: supplier %q, SKU %.40q: PostgreSQL takes neither NUL nor invalid UTF-8", feed.ErrRow, l.supplier, change.SKU)
	}
	err := w.row()
	w.text(l.supplier)
	w.bigint(l.run)
	w.writeState(&change.Offer)
	w.writeRow(cmp.Or(change.Row, &noRow))
	if !change.IsNew {
		w.boolean(change.Row != nil)
	}
	return err
}

var noRow feed.Row

func (l *load) startStaging(ctx context.Context) (*copier, error) {
	if err := l.script(ctx, `CREATE TEMP TABLE staged_offers (LIKE catalog.offers, has_row boolean)`); err != nil {
		return nil, err
	}
	return l.startCopy(ctx, `pg_temp.staged_offers`, offerColumns+`, has_row`, false), nil
}

// applyStaged is an upsert only so that each row is looked up by its key, whatever the planner thinks.
func (l *load) applyStaged(ctx context.Context, staged *copier) error {
	if staged == nil {
		return nil
	}
	if err := staged.close(); err != nil {
		return err
	}
	update := func(columns, which string) string {
		return `INSERT INTO catalog.offers AS o (` + offerColumns + `) SELECT ` + offerColumns + ` FROM pg_temp.staged_offers WHERE ` + which + `
			ON CONFLICT (supplier, sku) DO UPDATE SET (` + columns + `) = (excluded.` + strings.ReplaceAll(columns, ", ", ", excluded.") + `),
			stock_run = CASE WHEN o.stock = excluded.stock THEN o.stock_run ELSE excluded.stock_run END;`
	}
	return l.script(ctx, update(stateColumns, `NOT has_row`)+update(stateColumns+`, `+rowColumns, `has_row`)+`DROP TABLE pg_temp.staged_offers`)
}

func (l *load) note(change *intake.Change) {
	if change.NeedsMatch {
		l.unmatched = append(l.unmatched, change.SKU)
	}
	var fresh time.Time
	before, after := l.rule.OnSale(change.Before, fresh, fresh), l.rule.OnSale(change.Stock, fresh, fresh)
	if !change.IsNew && (before != after || change.NeedsMatch) {
		l.change.Stock = append(l.change.Stock, StockChange{match.Ref{Supplier: l.supplier, SKU: change.SKU}, before.InStock() && !after.InStock()})
	}
}

// noteUnmatched names no SKUs where most of a supplier's have changed, since one scan is then quicker than finding each.
func (l *load) noteUnmatched(ctx context.Context, listed int) error {
	const many = 1000
	skus := l.unmatched
	if l.change.MatchIsDue = len(skus) > 0; !l.change.MatchIsDue {
		return nil
	}
	if len(skus) > many && 2*len(skus) > listed {
		skus = nil
	}
	return l.exec(ctx, `INSERT INTO catalog.unmatched (supplier, skus) VALUES ($1, $2)`, l.supplier, skus)
}
