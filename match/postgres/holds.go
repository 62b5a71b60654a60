package postgres

import (
	"context"
	"fmt"
	"time"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/feed/intake"
	"github.com/partmatch/partmatch/feed/stock"
	"github.com/partmatch/partmatch/match"
)

// A Hold is a file that waits for an operator.
type Hold struct {
	intake.Hold
	Supplier string
	Source   stock.Source
	// Run is that of the first load that brought this content, or one that differs only in stock that has moved.
	Run int64
	// Expired says that all the supplier's stock is too old to be sold. All that is Gone is then OffSale.
	Expired bool
	// IsKept says that [Catalog.HeldFile] has its file.
	IsKept bool

	hasChangesOnly bool
}

// Holds returns the files that are held, by supplier.
func (c *Catalog) Holds(ctx context.Context) ([]Hold, error) {
	holds, err := c.holdsWhere(ctx, `true`)
	for i := range holds {
		if h := &holds[i]; h.Expired {
			h.OffSale = h.Gone
		}
	}
	return holds, err
}

func (c *Catalog) holdsWhere(ctx context.Context, condition string, args ...any) (holds []Hold, err error) {
	var h Hold
	var digest, gist int64
	var rule stock.Rule
	var history stock.Supplier
	var now time.Time
	targets := []any{&gist, &h.Earlier, &h.IsKept, &h.Supplier, &h.Source, &h.Run, &digest, &h.Reason, &h.Apply, &h.KeepSelling, &h.NotApplied, &h.Gone, &h.OffSale, &h.Lowered, &rule.MaxAge, &history, &now}
	err = c.each(ctx, targets, func() error {
		h.Digest, h.Gist = uint64(digest), uint64(gist)
		h.Expired = !history.AsOf().IsZero() && rule.IsExpired(history.AsOf(), now)
		h.hasChangesOnly = h.Source == stock.StockFile && history.Sources[stock.StockFile].HeldChanges
		h.IsKept = h.IsKept || h.hasChangesOnly
		holds, history = append(holds, h), stock.Supplier{}
		return nil
	}, `SELECT gist, earlier, EXISTS (SELECT FROM catalog.held_files f WHERE (f.supplier, f.source) = (h.supplier, h.source)),
			supplier, source, run, digest, reason, apply, keep_selling, not_applied, gone, off_sale, lowered, max_stock_age, history, now()
		FROM catalog.holds h JOIN catalog.suppliers ON name = supplier WHERE `+condition+` ORDER BY supplier, source`, args...)
	return holds, err
}

// writeHolds takes the source of the file.
func (l *load) writeHolds(ctx context.Context, out *intake.Outcome, own stock.Source) (err error) {
	for source := stock.Feed; source <= stock.StockFile && err == nil; source++ {
		h := out.Supplier.Holds[source]
		switch {
		case h != nil:
			err = l.exec(ctx, `INSERT INTO catalog.holds AS h VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $13, $14)
				ON CONFLICT (supplier, source) DO UPDATE SET run = CASE WHEN $12 THEN $3 ELSE h.run END,
				(digest, reason, apply, keep_selling, not_applied, gone, off_sale, lowered, gist, earlier) = ($4, $5, $6, $7, $8, $9, $10, $11, $13, $14)`,
				l.supplier, source, l.run, int64(h.Digest), storable(h.Reason), h.Apply, h.KeepSelling, h.NotApplied, h.Gone, h.OffSale, h.Lowered,
				out.IsHeld() && !out.ContinuesHold && source == own, int64(h.Gist), h.Earlier)
		case l.stored.Holds[source] != nil:
			err = l.exec(ctx, `WITH ended AS (DELETE FROM catalog.holds WHERE (supplier, source) = ($1, $2)),
				dropped AS (DELETE FROM catalog.held_files WHERE (supplier, source) = ($1, $2))
				DELETE FROM catalog.proposals WHERE (supplier, source) = ($1, $2)`, l.supplier, source)
		}
	}
	return err
}

// writeProposals adds those of a file of changes to what is held. Any other file's take the place of that.
func (l *load) writeProposals(ctx context.Context, file *intake.File, out *intake.Outcome) error {
	var named []string
	if file.ChangesOnly {
		for p := range out.Proposals() {
			named = append(named, p.SKU)
		}
	}
	err := l.exec(ctx, `DELETE FROM catalog.proposals WHERE (supplier, source) = ($1, $2) AND (NOT $3 OR sku IN (SELECT unnest($4::text[])))`,
		l.supplier, file.Source, file.ChangesOnly, named)
	if err != nil {
		return err
	}
	w := l.startCopy(ctx, `catalog.proposals`, `supplier, source, gravity, sku, listed, stock, other_part, cost_micros, currency`, false)
	for p := range out.Proposals() {
		if p.IsUnchanged {
			continue
		}
		err := w.row()
		w.text(l.supplier)
		w.smallint(int(file.Source))
		w.smallint(p.Gravity)
		w.text(p.SKU)
		w.boolean(p.Listed)
		w.text(p.Stock.String())
		w.text(p.OtherPart)
		if p.Cost == nil {
			w.null()
			w.text("")
		} else {
			w.money(*p.Cost)
		}
		if err != nil {
			break
		}
	}
	return w.close()
}

// A Proposal is an offer as a held file would make it, beside the offer as it is.
type Proposal struct {
	intake.Proposal
	// Now is zero for an offer that is not stored.
	Now Offer
}

// Proposals returns some of what a held file would change, the gravest first. Each has a Cost.
func (c *Catalog) Proposals(ctx context.Context, h Hold, skip, limit int) (proposals []Proposal, err error) {
	var p intake.Proposal
	var stockText, currency string
	var micros *int64
	var refs []match.Ref
	err = c.each(ctx, []any{&p.SKU, &p.Gravity, &p.Listed, &stockText, &micros, &currency, &p.OtherPart}, func() (err error) {
		if p.Cost = nil; micros != nil {
			p.Cost = &feed.Money{Micros: *micros, Currency: currency}
		}
		p.Stock, err = feed.ParseStock(stockText)
		proposals, refs = append(proposals, Proposal{Proposal: p}), append(refs, match.Ref{Supplier: h.Supplier, SKU: p.SKU})
		return err
	}, `SELECT sku, gravity, listed, stock, cost_micros, currency, other_part FROM catalog.proposals
		WHERE (supplier, source) = ($1, $2) ORDER BY gravity, sku OFFSET $3 LIMIT $4`, h.Supplier, h.Source, skip, limit)
	if err != nil {
		return nil, err
	}
	offers, err := c.Offers(ctx, refs...)
	for i := range proposals {
		if proposals[i].Now = offers[refs[i]]; proposals[i].Cost == nil {
			proposals[i].Cost = new(proposals[i].Now.Cost)
		}
	}
	return proposals, err
}

// AskToApply has the next load of a held file apply it: that of [Catalog.HeldFile], or the same one fetched again.
// Like KeepSelling, it does not wait long for a load of that supplier, and then gives ErrBusy.
// If the hold has ended, or is of other content now, it gives ErrNotFound.
func (c *Catalog) AskToApply(ctx context.Context, h Hold) error {
	return c.onHold(ctx, h, func(l *load) error {
		return l.exec(ctx, `UPDATE catalog.holds SET apply = true, not_applied = false WHERE (supplier, source) = ($1, $2)`, h.Supplier, h.Source)
	})
}

// KeepSelling puts the offers that a hold paused back on sale, and takes back a choice to apply it. The file stays held.
func (c *Catalog) KeepSelling(ctx context.Context, h Hold) error {
	return c.onHold(ctx, h, func(l *load) error {
		out, err := intake.KeepSelling(l.stored, h.Source, l.rule)
		if err != nil {
			return err
		}
		return l.write(ctx, out, h.Source)
	})
}

func (c *Catalog) onHold(ctx context.Context, h Hold, choose func(*load) error) error {
	return c.inTx(ctx, func(c *Catalog) error {
		err := c.briefly(ctx, "3s", func(c *Catalog) error { return c.lock(ctx, "supplier "+h.Supplier) })
		if isLockTimeout(err) {
			return fmt.Errorf("nothing was done, since a load of this supplier is being written: %w", ErrBusy)
		} else if err != nil {
			return err
		}
		l, err := c.startLoad(ctx, h.Supplier)
		if err != nil {
			return err
		}
		if now := l.stored.Holds[h.Source]; now == nil || now.Gist != h.Gist || h.Gist == 0 && now.Digest != h.Digest {
			return fmt.Errorf("that hold is %w: it has ended, or a newer file is held in its place", ErrNotFound)
		}
		return choose(l)
	})
}
