package match

import (
	"context"
	"iter"
	"slices"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match/internal/batch"
	"github.com/partmatch/partmatch/match/internal/ids"
	"github.com/partmatch/partmatch/match/internal/rows"
)

// writeAll is the bulk path: one scan, one run, and the Store's content replaced.
func (d *draft) writeAll(ctx context.Context) error {
	before := map[string]uint64{} // a digest of each product
	staying, err := rows.Pack(ctx, d.linker.opts.Normalizer, d.untouchedRows(ctx, before))
	if err != nil {
		return err
	}
	opts := d.linker.opts
	opts.Decisions = append(d.standing(d.linker.decisions.all()), d.Decide...)
	b, err := batch.Of(ctx, opts.forBatch(d.linker.rules), slices.Concat(staying, d.put.Chunks()))
	if err != nil {
		return err
	}
	c, err := matchBatch(ctx, opts, d.linker.rules, b)
	if err != nil {
		return err
	}
	ledger := d.Ledger
	if ledger == nil {
		ledger = d.linker.ledgerIn(d.store.All(ctx))
	}
	if d.Changes, err = c.KeepIDs(ctx, ledger); err != nil {
		return err
	}
	d.Problems = c.problems
	return d.store.Replace(ctx, d.noting(c.records().writes(d.linker), before))
}

// untouchedRows yields the stored rows that the edit leaves alone, and fills in the digests.
func (d *draft) untouchedRows(ctx context.Context, digests map[string]uint64) iter.Seq2[feed.Row, error] {
	records := func(yield func(Record, error) bool) {
		for stored, err := range d.store.All(ctx) {
			if product := rowsInData(stored.Data); len(product) > 0 {
				digests[stored.ID] = ids.Hash(product, 0)
			}
			if !yield(stored, err) {
				return
			}
		}
	}
	return func(yield func(feed.Row, error) bool) {
		for row, err := range d.linker.rowsIn(records) {
			_, isReplaced := d.put.Find(row.Supplier, row.SKU)
			if (err != nil || !isReplaced && !d.removed[RefOf(&row)]) && !yield(row, err) {
				return
			}
		}
	}
}

// noting passes writes on, and makes the Update from them.
func (d *draft) noting(lots iter.Seq[[]Write], before map[string]uint64) iter.Seq[[]Write] {
	return func(yield func([]Write) bool) {
		for writes := range lots {
			for i := range writes {
				w := &writes[i]
				digest, had := before[w.ID]
				d.note(w.ID, had, len(w.Offers) > 0, had && digest == ids.Hash(rowsInData(w.Data), 0))
				delete(before, w.ID)
			}
			if !yield(writes) {
				return
			}
		}
		for id := range before { // which another ledger does not know
			d.note(id, true, false, false)
		}
	}
}

// eachRecord decodes records for a loop that is yielding values of its own. It yields only the first error.
func eachRecord[T any](l *Linker, stored iter.Seq2[Record, error], yield func(T, error) bool, each func(*record) (more bool)) {
	for s, err := range stored {
		var r record
		if err == nil {
			r, err = l.decode(s)
		}
		if err != nil {
			yield(*new(T), err)
			return
		}
		if !each(&r) {
			return
		}
	}
}

func (l *Linker) rowsIn(stored iter.Seq2[Record, error]) iter.Seq2[feed.Row, error] {
	return func(yield func(feed.Row, error) bool) {
		var row feed.Row
		eachRecord(l, stored, yield, func(r *record) bool {
			for i := range r.rows {
				if r.rows[i].Unpack(&row); !yield(row, nil) {
					return false
				}
			}
			return true
		})
	}
}

func (l *Linker) ledgerIn(stored iter.Seq2[Record, error]) iter.Seq2[Assignment, error] {
	return func(yield func(Assignment, error) bool) {
		eachRecord(l, stored, yield, func(r *record) bool {
			for a := range r.assignments {
				if !yield(a, nil) {
					return false
				}
			}
			return true
		})
	}
}
