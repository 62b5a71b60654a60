package match

import (
	"bytes"
	"cmp"
	"context"
	"iter"
	"slices"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match/internal/batch"
	"github.com/partmatch/partmatch/match/internal/ids"
	"github.com/partmatch/partmatch/match/internal/parallel"
	"github.com/partmatch/partmatch/match/internal/rows"
)

// A patch is the small path: it matches only the components that an edit touches, before and after.
type patch struct {
	*draft
	*walk
	linker   *Linker
	leaving  map[*batch.Matched]bool
	arriving []rows.Row
	// amended are the records with a row that has changed in nothing that matching reads.
	amended map[*visit]bool
}

func (d *draft) writeComponents(ctx context.Context) error {
	p := &patch{draft: d, linker: d.linker, leaving: map[*batch.Matched]bool{}, amended: map[*visit]bool{}}
	p.walk = newWalk(d.store, d.linker, func(row *batch.Matched) bool { return p.leaving[row] })
	if err := p.meetStoredOffers(ctx); err != nil {
		return err
	}
	if err := p.follow(ctx, p.touchedKeys()); err != nil {
		return err
	}
	c, err := p.match(ctx)
	if err != nil {
		return err
	}
	writes := slices.Concat(p.rewritten(c.records()), p.onlyAmended())
	for i := range writes {
		w, before := &writes[i], []byte(nil)
		if v := p.loaded[w.ID]; v != nil {
			before = rowsInData(v.data)
		}
		d.note(w.ID, len(before) > 0, len(w.Offers) > 0, bytes.Equal(before, rowsInData(w.Data)))
	}
	if len(writes) == 0 {
		return nil
	}
	return d.store.Put(ctx, writes)
}

// meetStoredOffers sets each edited offer beside its stored version.
func (p *patch) meetStoredOffers(ctx context.Context) error {
	var names []LinkKey
	for i := range uint32(p.put.Len()) {
		names = append(names, LinkKey(p.put.Row(i).Hash()))
	}
	for _, ref := range p.Remove {
		names = append(names, ref.LinkKey())
	}
	holders, err := p.holders(ctx, names, 0)
	if err != nil {
		return err
	}
	for i, ids := range holders[:p.put.Len()] {
		p.meet(p.put.Row(uint32(i)), ids)
	}
	for i, ids := range holders[p.put.Len():] {
		ref := p.Remove[i]
		_, isPutBack := p.put.Find(ref.Supplier, ref.SKU)
		if _, old := p.find(ref, ids); old != nil && !isPutBack {
			p.leaving[old] = true
			p.reach(ids...)
		}
	}
	return nil
}

// find returns the listed row with a name, among some loaded records.
func (w *walk) find(ref Ref, ids []string) (*visit, *batch.Matched) {
	for _, id := range ids {
		if v := w.loaded[id]; v != nil {
			if at, found := slices.BinarySearchFunc(v.rows, ref, func(row batch.Matched, ref Ref) int { return refOfRow(&row).Compare(ref) }); found {
				return v, &v.rows[at]
			}
		}
	}
	return nil, nil
}

func (p *patch) meet(given rows.Row, holders []string) {
	v, old := p.find(Ref{given.Supplier, given.SKU()}, holders)
	if old != nil {
		if old.SaysTheSameAs(given) {
			return
		}
		var before, after feed.Row
		old.Unpack(&before)
		given.Unpack(&after)
		if Alike(before, after) {
			old.Row, p.amended[v] = given, true
			return
		}
		p.leaving[old] = true
	}
	p.arriving = append(p.arriving, given)
	p.reach(holders...)
}

// touchedKeys are those of the new rows and of the decisions. The old rows' come with their records.
func (p *patch) touchedKeys() []LinkKey {
	touched := slices.Concat(parallel.Stretches(len(p.arriving), func(from, to int) (links []LinkKey) {
		reader := keyReader{linker: p.linker}
		var offer feed.Row
		for _, row := range p.arriving[from:to] {
			row.Unpack(&offer)
			own := reader.keysOf(&offer, row.Scope).links
			links = p.linker.decisions.appendPartners(append(links, own[1:]...), own) // its name has been looked up
		}
		return links
	})...)
	for _, decision := range slices.Concat(p.Undo, p.Decide) {
		keys := p.linker.keysOfDecision(decision)
		touched = p.linker.decisions.appendPartners(append(touched, keys...), keys)
	}
	return touched
}

func (p *patch) match(ctx context.Context) (*Catalog, error) {
	c, err := p.linker.match(ctx, p.rowsAfter(), p.standing(p.linker.decisionsOn(p.rowsAfter())), p.junk)
	if err != nil {
		return nil, err
	}
	p.Problems = c.problems
	ledger := func(yield func(Assignment, error) bool) {
		for _, v := range p.reached {
			for a := range v.assignments {
				if !yield(a, nil) {
					return
				}
			}
		}
	}
	p.Changes, err = c.keepIDs(ctx, ledger, func(wanted []uint64) ([]uint64, error) { return p.takenAmong(ctx, wanted) })
	return c, err
}

func (p *patch) rowsAfter() iter.Seq2[feed.Row, error] {
	return func(yield func(feed.Row, error) bool) {
		for row := range p.stayingRows(p.reached) {
			if !yield(row, nil) {
				return
			}
		}
		var row feed.Row
		for _, packed := range p.arriving {
			if packed.Unpack(&row); !yield(row, nil) {
				return
			}
		}
	}
}

// takenAmong returns those of some new ids that a record outside the components has already.
func (p *patch) takenAmong(ctx context.Context, wanted []uint64) (taken []uint64, err error) {
	texts := make([]string, len(wanted))
	for i, id := range wanted {
		texts[i] = ids.Product(id)
	}
	found, err := p.store.Get(ctx, texts)
	for _, r := range found {
		id, _ := ids.ParseProduct(r.ID)
		taken = append(taken, id)
	}
	return taken, err
}

// rewritten returns the records of the matched components that are not stored as they are now.
func (p *patch) rewritten(after catalogRecords) []Write {
	return slices.Concat(parallel.Stretches(after.count(), func(from, to int) (writes []Write) {
		f := p.linker.newFiler()
		var r record
		var unknown visit
		for i := from; i < to; i++ {
			after.load(i, &r)
			old := cmp.Or(p.loaded[r.id()], &unknown)
			w, isDue := f.writeOf(&r, old.data)
			if !isDue {
				continue
			}
			if w.Gained = w.Keys; old != &unknown {
				before := f.keysOf(old.record)
				w.Gained, w.Lost = without(w.Keys, before), without(before, w.Keys)
			}
			writes = append(writes, w)
		}
		return writes
	})...)
}

// onlyAmended returns the records with amended rows that were not matched again.
func (p *patch) onlyAmended() []Write {
	var visits []*visit
	for v := range p.amended {
		if !v.isReached {
			visits = append(visits, v)
		}
	}
	return slices.Concat(parallel.Stretches(len(visits), func(from, to int) (writes []Write) {
		f := p.linker.newFiler()
		for _, v := range visits[from:to] {
			if w, isDue := f.writeOf(v.record, v.data); isDue {
				writes = append(writes, w)
			}
		}
		return writes
	})...)
}
