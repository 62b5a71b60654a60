package store

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/partmatch/partmatch/examples/internal/cli"
	"github.com/partmatch/partmatch/feed/stock"
)

// action goes by the objections, and by the operator's last choice for this very content.
func (l *load) action(ctx context.Context, tx pgx.Tx, d *diff, objections []stock.Objection) (stock.Action, error) {
	var applying, keepsSelling bool
	err := tx.QueryRow(ctx, `SELECT applying AND (digest = $3 OR $4), released AND digest = $3 FROM holds WHERE supplier = $1 AND kind = $2`,
		d.Supplier, d.Kind, d.digest, d.ChangesOnly && objections == nil).Scan(&applying, &keepsSelling)
	switch {
	case err != nil && !errors.Is(err, pgx.ErrNoRows):
		return 0, err
	case l.opts.Force || applying:
		return stock.Force, nil
	case objections == nil:
		return stock.Apply, nil
	case l.opts.KeepSelling || keepsSelling:
		return stock.HoldAndSell, nil
	}
	return stock.Hold, nil
}

// writeHolds stores what is held after an event, and returns the supplier's next state.
func (l *load) writeHolds(ctx context.Context, tx pgx.Tx, d *diff, e *stock.Event) (stock.Supplier, error) {
	next := e.Supplier()
	b := &pgx.Batch{}
	if e.Action == stock.Hold || e.Action == stock.HoldAndSell {
		b.Queue(`INSERT INTO holds AS h (supplier, kind, run, reason, digest, gone, pausing) VALUES ($1, $2, $3, $4, $5, 0, true)
			ON CONFLICT (supplier, kind) DO UPDATE SET run = CASE WHEN h.digest = $5 THEN h.run ELSE $3 END, reason = $4, digest = $5,
				released = h.released AND h.digest = $5, applying = false, note = CASE WHEN h.applying THEN $6 ELSE h.note END`,
			d.Supplier, d.Kind, l.report.ID, Text(l.report.Reason), d.digest, "It was not applied as you asked, because the file has changed since. Check it again.")
	}
	for _, kind := range []Kind{Full, StockOnly} {
		held := heldOf(l.opts.Rule, kind, d.offers)
		held.queueWrites(b, d.Supplier, kind)
		isJustHeld := kind == d.Kind && (e.Action == stock.Hold || e.Action == stock.HoldAndSell)
		if kind == d.Kind && e.EndsHold() || next.Sources[kind.source()].HeldChanges && held.words == 0 && !isJustHeld {
			next = next.WithoutHold(kind.source())
			b.Queue(`DELETE FROM holds WHERE supplier = $1 AND kind = $2`, d.Supplier, kind)
			b.Queue(`DELETE FROM held_offers WHERE supplier = $1 AND kind = $2`, d.Supplier, kind)
		}
	}
	return next, tx.SendBatch(ctx, b).Close()
}

// held is what one kind of held file says of a supplier's offers.
type held struct {
	words, gone, offSale, lowered int

	ended, changed, stocks []string
	waived                 []bool
}

func heldOf(rule stock.Rule, kind Kind, offers map[string]*offerState) (h held) {
	for sku, o := range offers {
		before, now := o.stock.Held[kind.source()], o.nextStock.Held[kind.source()]
		switch {
		case before.Says && !now.Says:
			h.ended = append(h.ended, sku)
		case before != now:
			h.changed, h.stocks, h.waived = append(h.changed, sku), append(h.stocks, now.Stock.String()), append(h.waived, now.Waived)
		}
		if !now.Says {
			continue
		}
		h.words++
		var fresh time.Time
		onSale := rule.OnSale(o.nextStock, fresh, fresh)
		switch {
		case !o.nextStock.Listed || !rule.IsLess(now.Stock, o.nextStock.Stock):
		case now.Stock.InStock() && !now.Waived:
			h.lowered++
		case !now.Stock.InStock() && onSale.InStock():
			h.gone++
		case !now.Stock.InStock():
			h.gone++
			h.offSale++
		}
	}
	return h
}

func (h held) queueWrites(b *pgx.Batch, supplier string, kind Kind) {
	if len(h.ended) > 0 {
		b.Queue(`DELETE FROM paused WHERE supplier = $1 AND kind = $2 AND sku IN (SELECT unnest($3::text[]))`, supplier, kind, h.ended)
	}
	if len(h.changed) > 0 {
		b.Queue(`INSERT INTO paused (supplier, kind, sku, stock, waived) SELECT $1, $2, * FROM unnest($3::text[], $4::text[], $5::boolean[])
			ON CONFLICT (supplier, sku, kind) DO UPDATE SET stock = excluded.stock, waived = excluded.waived`, supplier, kind, h.changed, h.stocks, h.waived)
	}
	if h.words+len(h.ended) > 0 {
		b.Queue(`UPDATE holds SET gone = $3, off_sale = $4, lowered = $5, pausing = $6 WHERE supplier = $1 AND kind = $2`,
			supplier, kind, h.gone, h.offSale, h.lowered, h.offSale == h.gone)
	}
}

// A Hold is a feed that waits for an operator.
type Hold struct {
	Supplier string `json:"supplier"`
	Kind     Kind   `json:"kind"`
	// Run is the first run that held this content.
	Run    int64  `json:"run"`
	Reason string `json:"reason"`
	// Gone counts the offers in stock that the feed says are not, and OffSale those of them that are not sold meanwhile.
	Gone    int `json:"gone"`
	OffSale int `json:"off_sale"`
	// Pausing says that all of them are off sale.
	Pausing bool `json:"pausing"`
	// Lowered counts the offers that are sold at the feed's lower quantity.
	Lowered int `json:"lowered"`
	// Expired says that all the supplier's stock is too old to be sold.
	Expired bool `json:"expired,omitzero"`
	// Applying says that an operator has asked for it to be applied, and Note why that has not happened.
	Applying bool   `json:"applying,omitzero"`
	Note     string `json:"note,omitzero"`
	// HasChangesOnly says that what it holds is all stored, so that applying it needs no file.
	HasChangesOnly bool `json:"-"`
}

// Effect says what the hold does to sales.
func (h Hold) Effect() string {
	var parts []string
	switch onSale := h.Gone - h.OffSale; {
	case h.Expired:
		return "The supplier's stock has expired meanwhile, so none of its offers is on sale."
	case h.Gone == 0 && h.Lowered == 0:
		return "It takes no offer out of stock, so sales go on as before."
	case h.Gone == 0:
	case onSale == 0:
		parts = append(parts, fmt.Sprintf("The %s that it says %s gone %[2]s off sale until this is settled.", cli.Count(h.Gone, "offer"), verb(h.Gone)))
	case h.OffSale == 0:
		parts = append(parts, fmt.Sprintf("The %s that it says %s gone %[2]s STILL ON SALE.", cli.Count(h.Gone, "offer"), verb(h.Gone)))
	default:
		parts = append(parts, fmt.Sprintf("Of the %d offers that it says are gone, %d %s STILL ON SALE.", h.Gone, onSale, verb(onSale)))
	}
	if h.Lowered > 0 {
		parts = append(parts, fmt.Sprintf("%s %s sold at its lower quantity.", cli.Count(h.Lowered, "offer"), verb(h.Lowered)))
	}
	return strings.Join(parts, " ")
}

func verb(n int) string {
	if n == 1 {
		return "is"
	}
	return "are"
}

// Holds returns the feeds that are held.
func (s *Store) Holds(ctx context.Context) ([]Hold, error) {
	var h Hold
	var rule stock.Rule
	var history *stock.Supplier
	var asOf *time.Time
	holds := []Hold{}
	rows, _ := s.Pool.Query(ctx, `SELECT supplier, kind, run, reason, gone, off_sale, lowered, applying, note, stock_as_of, max_stock_age, history
		FROM holds JOIN suppliers ON name = supplier ORDER BY supplier, kind`)
	_, err := pgx.ForEachRow(rows, []any{&h.Supplier, &h.Kind, &h.Run, &h.Reason, &h.Gone, &h.OffSale, &h.Lowered, &h.Applying, &h.Note, &asOf, &rule.MaxAge, &history}, func() error {
		if h.Expired = asOf != nil && !time.Now().Before(rule.Expires(*asOf)); h.Expired {
			h.OffSale = h.Gone
		}
		h.Pausing = h.OffSale == h.Gone
		h.HasChangesOnly = history != nil && h.Kind == StockOnly && history.Sources[stock.StockFile].HeldChanges
		holds, history = append(holds, h), nil
		return nil
	})
	return holds, err
}
