package match

import (
	"context"
	"fmt"
	"iter"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match/internal/rows"
)

// An Update is what one change did to a [Live] catalog.
type Update struct {
	// These are product ids, sorted. A product has changed if any of its offers has, or their links.
	Added, Changed, Removed []string
	// Changes are the merges and splits.
	Changes []Change
	// Repeats are the rows dropped for a differing row with their SKU in the same call.
	Repeats []feed.Repeat
	// Problems are the decisions on the rows concerned that could not be obeyed.
	Problems []DecisionProblem
}

// Put adds offers, and replaces those that are listed under the same supplier and SKU.
func (l *Live) Put(ctx context.Context, offers ...feed.Row) (Update, error) {
	table, repeats, err := l.read(ctx, feed.Rows(offers...))
	if err != nil {
		return Update{}, err
	}
	return l.update(ctx, func(d *draft) error {
		d.Repeats = repeats
		d.putAll(&table)
		return nil
	})
}

// Remove takes offers out. It passes over those that are not listed. Decisions on them are kept,
// and hold again if they return.
func (l *Live) Remove(ctx context.Context, offers ...Ref) (Update, error) {
	return l.update(ctx, func(d *draft) error {
		for _, ref := range offers {
			if listed := l.find(ref); listed != nil {
				d.leaving[listed] = true
			}
		}
		return nil
	})
}

// ReplaceFeed makes offers all that a supplier lists. Only the rows that differ from the listed
// ones are matched again. A row may leave its Supplier blank, but must not name another.
func (l *Live) ReplaceFeed(ctx context.Context, supplier string, offers iter.Seq2[feed.Row, error]) (Update, error) {
	table, repeats, err := l.read(ctx, onlyOf(supplier, offers))
	if err != nil {
		return Update{}, err
	}
	return l.update(ctx, func(d *draft) error {
		d.Repeats = repeats
		if stillListed := d.putAll(&table); stillListed == len(l.bySupplier[supplier]) {
			return nil
		}
		for listed := range l.bySupplier[supplier] {
			if _, stays := table.Find(supplier, listed.SKU()); !stays {
				d.leaving[listed] = true
			}
		}
		return nil
	})
}

func onlyOf(supplier string, offers iter.Seq2[feed.Row, error]) iter.Seq2[feed.Row, error] {
	return func(yield func(feed.Row, error) bool) {
		for row, err := range offers {
			if err == nil && row.Supplier != "" && row.Supplier != supplier {
				err = fmt.Errorf("%w: it is in the feed of %q", ErrRow, supplier)
			}
			row.Supplier = supplier
			if !yield(row, err) {
				return
			}
		}
	}
}

// Decide adds decisions. Each replaces any earlier one on the same two offers.
func (l *Live) Decide(ctx context.Context, decisions ...Decision) (Update, error) {
	for _, decision := range decisions {
		if _, ok := decision.offerKeys(); !ok {
			return Update{}, DecisionProblem{decision, ErrUnknownOffer}
		}
	}
	return l.update(ctx, func(d *draft) error {
		d.decide(decisions)
		return nil
	})
}

// Undo withdraws the decisions on the same offers as those given, whatever they said.
func (l *Live) Undo(ctx context.Context, decisions ...Decision) (Update, error) {
	return l.update(ctx, func(d *draft) error {
		for _, decision := range decisions {
			d.decided[decision.pair()] = nil
		}
		return nil
	})
}

// read comes before an update takes its turn, so that a slow feed holds up no other.
func (l *Live) read(ctx context.Context, offers iter.Seq2[feed.Row, error]) (rows.Table, []feed.Repeat, error) {
	noStudy := func(*rows.Chunk) struct{} { return struct{}{} }
	chunks, _, err := rows.Load(ctx, l.linker.opts.Normalizer, []iter.Seq2[feed.Row, error]{offers}, noStudy)
	if err != nil {
		return rows.Table{}, nil, err
	}
	table, dropped := rows.NewTable(chunks)
	return table, dropped, nil
}

func (l *Live) update(ctx context.Context, describe func(*draft) error) (Update, error) {
	l.updating.Lock()
	defer l.updating.Unlock()
	d := newDraft(l)
	if err := describe(d); err != nil {
		return Update{}, err
	}
	if err := d.match(ctx); err != nil {
		return Update{}, err
	}
	l.state.Lock()
	defer l.state.Unlock()
	d.commit()
	return d.Update, nil
}
