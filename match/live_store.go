package match

import (
	"context"
	"iter"
	"slices"

	"github.com/partmatch/partmatch/match/internal/memory"
	"github.com/partmatch/partmatch/match/internal/parallel"
)

// A memoryStore is the Store of a Live catalog. Its writes wait for commit, so that readers can go on until then.
type memoryStore struct {
	memory.Store
	pending func()
}

func (s *memoryStore) commit() {
	if s.pending != nil {
		s.pending()
	}
	s.pending = nil
}

func recordOf(kept memory.Record) Record {
	id, supplier, sku, data := kept.Parts()
	return Record{ID: id, First: Ref{supplier, sku}, Data: data}
}

func keptOf(w *Write) memory.Record {
	return memory.NewRecord(w.ID, w.First.Supplier, w.First.SKU, w.Data)
}

func recordsIn(kept []memory.Record) iter.Seq2[Record, error] {
	return func(yield func(Record, error) bool) {
		for _, r := range kept {
			if !yield(recordOf(r), nil) {
				return
			}
		}
	}
}

func (s *memoryStore) recordsAt(slots []uint32) []Record {
	records := make([]Record, len(slots))
	for i, slot := range slots {
		records[i] = recordOf(s.At(slot))
	}
	return records
}

func (s *memoryStore) Len(context.Context) (int, error) { return s.Slots(), nil }

func (s *memoryStore) All(context.Context) iter.Seq2[Record, error] { return recordsIn(s.Records()) }

func (s *memoryStore) Get(_ context.Context, ids []string) (records []Record, err error) {
	for _, id := range ids {
		if slot, found := s.Find(id); found {
			records = append(records, recordOf(s.At(slot)))
		}
	}
	return records, nil
}

// Holders mostly waits for memory, so every core looks up a share.
func (s *memoryStore) Holders(_ context.Context, keys []Key, limit int) ([][]Record, error) {
	holders := make([][]Record, len(keys))
	parallel.Stretches(len(keys), func(from, to int) (slots []uint32) {
		for i := from; i < to; i++ {
			slots = s.AppendSlots(slots[:0], uint64(keys[i]), uint64(keys[i]), limit)
			holders[i] = s.recordsAt(slots)
		}
		return nil
	})
	return holders, nil
}

func (s *memoryStore) Search(ctx context.Context, queries []Query) ([][]Record, error) {
	found := make([][]Record, len(queries))
	for i, q := range queries {
		slots := q.Meeting(s.appendSlotsIn)
		slices.SortFunc(slots, func(a, b uint32) int { return s.At(a).Compare(s.At(b)) })
		if q.Limit > 0 {
			slots = slots[:min(len(slots), q.Limit)]
		}
		found[i] = s.recordsAt(slots)
	}
	return found, ctx.Err()
}

func (s *memoryStore) appendSlotsIn(slots []uint32, span Span) []uint32 {
	return s.AppendSlots(slots, uint64(span.Low), uint64(span.High), 0)
}

func (s *memoryStore) Put(_ context.Context, writes []Write) error {
	kept, slots := make([]memory.Record, len(writes)), make([]uint32, len(writes))
	counts := parallel.Stretches(len(writes), func(from, to int) (keys int) {
		for i := from; i < to; i++ {
			w := &writes[i]
			if kept[i], keys = keptOf(w), keys+len(w.Keys)+1; !w.IsNew {
				slots[i], _ = s.Find(w.ID)
			}
		}
		return keys
	})
	change, keys := s.Begin(), 0
	for _, count := range counts {
		keys += count
	}
	change.Expect(keys)
	for i := range writes {
		w := &writes[i]
		if w.KeepsItsKeys {
			change.Amend(slots[i], kept[i])
			continue
		}
		if !w.IsNew {
			change.Drop(slots[i])
		}
		memory.Add(change, kept[i], w.Keys)
	}
	s.pending = change.Prepare()
	return nil
}

func (s *memoryStore) Replace(ctx context.Context, lots iter.Seq[[]Write]) error {
	var next memory.Store
	change := next.Begin()
	for writes := range lots {
		if err := ctx.Err(); err != nil {
			return err
		}
		for i := range writes {
			memory.Add(change, keptOf(&writes[i]), writes[i].Keys)
		}
	}
	change.Prepare()()
	s.pending = func() { s.Store = next }
	return nil
}
