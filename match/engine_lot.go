package match

import (
	"context"
	"slices"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match/internal/ids"
	"github.com/partmatch/partmatch/match/internal/rows"
)

// A lot is some whole components of a patch, which are matched together.
type lot struct {
	patch *patch
	// These are the stored records, and the rows and decisions that the edit adds.
	visits    []*visit
	rows      []rows.Row
	decisions []Decision

	writes   []Write
	changes  []Change
	problems []DecisionProblem
}

func (l *lot) match(ctx context.Context) error {
	linker := l.patch.linker
	decisions := append(l.patch.standing(linker.decisionsOn(l.rowsAfter)), l.decisions...)
	c, err := linker.match(ctx, l.rowsAfter, decisions, l.patch.walk.junk)
	if err != nil {
		return err
	}
	l.problems = c.problems
	takenAmong := func(wanted []uint64) ([]uint64, error) { return l.patch.takenAmong(ctx, wanted) }
	if l.changes, err = c.keepIDs(ctx, l.ledger, takenAmong); err != nil {
		return err
	}
	l.rewrite(c.records())
	for _, v := range l.visits {
		v.record = record{} // which frees most of a large patch's memory as it goes
	}
	return nil
}

func (l *lot) rowsAfter(yield func(feed.Row, error) bool) {
	for row := range stayingRows(l.visits) {
		if !yield(row, nil) {
			return
		}
	}
	var row feed.Row
	for _, packed := range l.rows {
		if packed.Unpack(&row); !yield(row, nil) {
			return
		}
	}
}

func (l *lot) ledger(yield func(Assignment, error) bool) {
	for _, v := range l.visits {
		for a := range v.assignments {
			if !yield(a, nil) {
				return
			}
		}
	}
}

// takenAmong returns those of some new ids that a record outside the lot has already.
func (d *draft) takenAmong(ctx context.Context, wanted []uint64) (taken []uint64, err error) {
	texts := make([]string, len(wanted))
	for i, id := range wanted {
		texts[i] = ids.Product(id)
	}
	d.asking.Lock()
	defer d.asking.Unlock()
	found, err := d.store.Get(ctx, texts)
	for _, r := range found {
		id, _ := ids.ParseProduct(r.ID)
		taken = append(taken, id)
	}
	return taken, err
}

// rewrite keeps the records that are not stored as they are now.
func (l *lot) rewrite(after catalogRecords) {
	f := l.patch.linker.borrowFiler()
	defer l.patch.linker.filers.Put(f)
	l.writes = make([]Write, 0, after.count())
	stored := make(map[string]*visit, len(l.visits))
	for _, v := range l.visits {
		stored[v.stored.ID] = v
	}
	var r record
	for i := range after.count() {
		after.load(i, &r)
		w := f.writeOf(&r)
		if v := stored[w.ID]; v != nil {
			w.replace(v.stored)
		}
		if w.Data != w.before.Data {
			w.Keys = slices.Clone(f.keysOf(&r))
			l.writes = append(l.writes, w)
		}
	}
}
