package match

import (
	"context"
	"fmt"
	"iter"
	"maps"
	"time"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/feed/intake"
	"github.com/partmatch/partmatch/feed/stock"
	"github.com/partmatch/partmatch/match/internal/keys"
)

// A liveSupplier is what a Live catalog keeps of the files that it has taken from one supplier.
type liveSupplier struct {
	intake.Supplier
	Rule stock.Rule
	// Since is when the stock of most offers was told.
	Since time.Time
	// Stock has, by SKU, the offers of which more is known than their rows show.
	Stock map[string]stock.Offer
}

// plainly is the stock of an offer that has only ever been in the supplier's first feed.
func (s *liveSupplier) plainly(stated feed.Stock) stock.Offer {
	if stated.Level == feed.StockUnknown {
		return stock.Offer{Listed: true}
	}
	return stock.Offer{Listed: true, Stock: stated, At: s.Since}
}

// Take applies a supplier's feed, update or stock file under the stock rule, or holds it; see package
// intake. A held file is no error, but the Report says so. It changes nothing but that its decreases
// count, until a file is applied: take it again with Force, or take the supplier's next.
// Once a supplier's stock is too old by opts.Rule, its offers show none.
func (l *Live) Take(ctx context.Context, file *intake.File, opts intake.Options) (intake.Report, Update, error) {
	l.updating.Lock()
	defer l.updating.Unlock()
	var next liveSupplier
	if known := l.suppliers[file.Supplier]; known != nil {
		next = *known
	}
	out, err := file.Against(l.stored(file.Supplier, &next), opts)
	if err != nil {
		return intake.Report{}, Update{}, err
	}
	next.Supplier, next.Rule, next.Stock = out.Supplier, opts.Rule, maps.Clone(next.Stock)
	for change := range out.Changes() {
		next.note(change)
	}
	u, err := l.apply(ctx, l.editOf(file.Supplier, out, opts.Rule), func() { l.suppliers[file.Supplier] = &next })
	u.Repeats = file.Repeats
	return out.Report, u, err
}

func (s *liveSupplier) note(change *intake.Change) {
	if s.Stock == nil {
		s.Stock = map[string]stock.Offer{}
	}
	if s.Since.IsZero() {
		s.Since = change.Stock.At
	}
	delete(s.Stock, change.SKU)
	if change.Stock != s.plainly(change.Stock.Stock) {
		s.Stock[nextSKU(change)] = change.Stock
	}
}

func nextSKU(change *intake.Change) string {
	if change.Row != nil && change.Row.SKU != change.SKU {
		return change.Row.SKU
	}
	return change.SKU
}

// ReplaceFeed makes offers all that a supplier lists, with their stock as it is given. Rows of an
// update change only what they name. A row may leave its Supplier blank, but must not name another.
//
// A feed that is empty, or that would delist much of the supplier, is most likely cut or unreadable.
// It changes nothing, and the error wraps [intake.ErrHeld]. [Live.Take] can force it, and guards against more.
func (l *Live) ReplaceFeed(ctx context.Context, supplier string, offers iter.Seq2[feed.Row, error]) (Update, error) {
	// The reading comes before the update's turn, so that a slow feed holds up no other.
	file, err := intake.Read(intake.About{Supplier: supplier, Live: true}, offers)
	if err != nil {
		return Update{}, err
	}
	l.updating.Lock()
	defer l.updating.Unlock()
	opts := intake.Options{Ignore: []string{"other parts", "zeroes", "reprices"}}
	out, err := file.Against(l.stored(supplier, new(liveSupplier)), opts)
	if err != nil {
		return Update{}, err
	}
	if err := out.Err(); err != nil {
		return Update{}, fmt.Errorf("%s: %w", supplier, err)
	}
	u, err := l.apply(ctx, l.editOf(supplier, out, opts.Rule), func() { delete(l.suppliers, supplier) })
	u.Repeats = file.Repeats
	return u, err
}

func (l *Live) stored(name string, s *liveSupplier) intake.Stored {
	offers := func(yield func(*intake.Offer, error) bool) {
		var o intake.Offer
		for row, err := range l.rowsOf(name) {
			state, isKnown := s.Stock[row.SKU]
			if !isKnown {
				state = s.plainly(row.Stock)
			}
			o = intake.Offer{SKU: row.SKU, OtherSKU: row.FormerSKU, Digest: intake.Digest(&row), Stock: state, Warehouses: row.Warehouses}
			if !yield(&o, err) {
				return
			}
		}
		for sku, state := range s.Stock {
			if o = (intake.Offer{SKU: sku, Stock: state}); !state.Listed && !yield(&o, nil) {
				return
			}
		}
	}
	rows := func(skus []string) iter.Seq2[feed.Row, error] {
		return func(yield func(feed.Row, error) bool) {
			for _, sku := range skus {
				if !yield(l.rowOf(Ref{name, sku})) {
					return
				}
			}
		}
	}
	return intake.Stored{Supplier: s.Supplier, Offers: offers, Rows: rows, Alike: Alike, IsStill: isStill, Renames: true}
}

// rowsUnder yields the rows that pass a test, of the records under a key.
func (l *Live) rowsUnder(key uint64, test func(*feed.Row) bool) iter.Seq2[feed.Row, error] {
	return func(yield func(feed.Row, error) bool) {
		records := func(yield func(Record, error) bool) {
			for _, slot := range l.store.AppendSlots(nil, key, key, 0) {
				if !yield(recordOf(l.store.At(slot)), nil) {
					return
				}
			}
		}
		for row, err := range l.engine.linker.rowsIn(records) {
			if (err != nil || test(&row)) && !yield(row, err) {
				return
			}
		}
	}
}

func (l *Live) rowsOf(supplier string) iter.Seq2[feed.Row, error] {
	return l.rowsUnder(keys.CodeOfSupplier(supplier), func(row *feed.Row) bool { return row.Supplier == supplier })
}

func (l *Live) rowOf(ref Ref) (feed.Row, error) {
	for row, err := range l.rowsUnder(uint64(ref.linkKey().key()), func(row *feed.Row) bool { return RefOf(row) == ref }) {
		return row, err
	}
	return feed.Row{}, fmt.Errorf("%s %q: %w", ref.Supplier, ref.SKU, ErrUnknownOffer)
}

// editOf gives each row the stock that is on sale, but for its age.
func (l *Live) editOf(supplier string, out *intake.Outcome, rule stock.Rule) (edit Edit) {
	for change := range out.Changes() {
		if change.Before.Listed && (!change.Stock.Listed || nextSKU(change) != change.SKU) {
			edit.Remove = append(edit.Remove, Ref{supplier, change.SKU})
		}
	}
	edit.Put = func(yield func(feed.Row, error) bool) {
		var fresh time.Time
		for change := range out.Changes() {
			if !change.Stock.Listed {
				continue
			}
			var row feed.Row
			var err error
			if change.Row != nil {
				row = *change.Row
			} else {
				row, err = l.rowOf(Ref{supplier, change.SKU})
			}
			row.Stock, row.Warehouses = rule.OnSale(change.Stock, fresh, fresh), change.Warehouses
			if !yield(row, err) {
				return
			}
		}
	}
	return edit
}

// forgetStock is for an offer that the caller has put or removed by itself.
func (l *Live) forgetStock(ref Ref) {
	if s := l.suppliers[ref.Supplier]; s != nil {
		delete(s.Stock, ref.SKU)
	}
}

// staleness returns a function that takes away a row's stock if it is too old now, and returns what it was.
func (l *Live) staleness() func(*feed.Row) *StaleStock {
	suppliers, now := maps.Clone(l.suppliers), time.Now()
	return func(row *feed.Row) *StaleStock { return suppliers[row.Supplier].expire(row, now) }
}

func (l *Live) expire(p *Product) {
	for i := 0; i < len(p.Offers) && len(l.suppliers) > 0; i++ {
		o := &p.Offers[i]
		o.Stale = l.suppliers[o.Supplier].expire(&o.Row, time.Now())
	}
}

// expire leaves stock that was never given unknown, and leaves alone the rows of a supplier whose files were never taken.
func (s *liveSupplier) expire(row *feed.Row, now time.Time) (stale *StaleStock) {
	if s == nil || row.Stock.Level == feed.StockUnknown {
		return nil
	}
	asOf := s.Supplier.Stock.AsOf()
	if s.Rule.IsExpired(asOf, now) && !asOf.IsZero() {
		stale = &StaleStock{row.Stock, asOf}
	}
	row.Stock = s.Rule.OnSale(stock.Offer{Listed: true, Stock: row.Stock}, asOf, now)
	return stale
}
