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
	return Record{ID: string(id), First: Ref{string(supplier), string(sku)}, Data: data}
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

func (s *memoryStore) Len(context.Context) (int, error) { return len(s.Records()), nil }

func (s *memoryStore) All(context.Context) iter.Seq2[Record, error] { return recordsIn(s.Records()) }

// Get, like Holders, mostly waits for memory, so every core looks up a share.
func (s *memoryStore) Get(_ context.Context, ids []string) ([]Record, error) {
	return slices.Concat(parallel.Stretches(len(ids), func(from, to int) []Record {
		records := make([]Record, 0, to-from)
		for _, id := range ids[from:to] {
			if slot, found := s.Find(id); found {
				records = append(records, recordOf(s.Records()[slot]))
			}
		}
		return records
	})...), nil
}

func (s *memoryStore) Holders(_ context.Context, keys []Key, limit int) ([][]string, error) {
	holders := make([][]string, len(keys))
	parallel.Stretches(len(keys), func(from, to int) (slots []uint32) {
		for i := from; i < to; i++ {
			slots = s.AppendSlots(slots[:0], uint64(keys[i]), uint64(keys[i]), limit)
			holders[i] = s.idsOf(slots)
		}
		return nil
	})
	return holders, nil
}

func (s *memoryStore) idsOf(slots []uint32) []string {
	ids := make([]string, len(slots))
	for i, slot := range slots {
		ids[i] = string(s.Records()[slot].ID())
	}
	return ids
}

func (s *memoryStore) Search(ctx context.Context, queries []Query) ([][]string, error) {
	found := make([][]string, len(queries))
	for i, q := range queries {
		slots := s.slotsOf(q)
		slices.SortFunc(slots, func(a, b uint32) int { return s.Records()[a].Compare(s.Records()[b]) })
		if q.Limit > 0 {
			slots = slots[:min(len(slots), q.Limit)]
		}
		found[i] = s.idsOf(slots)
	}
	return found, ctx.Err()
}

func (s *memoryStore) slotsOf(q Query) (slots []uint32) {
	for i, span := range q.Spans {
		if i == 0 || !q.All {
			slots = s.AppendSlots(slots, uint64(span.Low), uint64(span.High), 0)
			continue
		}
		others := s.AppendSlots(nil, uint64(span.Low), uint64(span.High), 0)
		slices.Sort(others)
		slots = slices.DeleteFunc(slots, func(slot uint32) bool {
			_, isAmongThem := slices.BinarySearch(others, slot)
			return !isAmongThem
		})
	}
	slices.Sort(slots)
	return slices.Compact(slots)
}

func (s *memoryStore) Put(_ context.Context, writes []Write) error {
	s.pending = func() {
		for i := range writes {
			memory.Put(&s.Store, keptOf(&writes[i]), writes[i].Gained, writes[i].Lost)
		}
	}
	return nil
}

func (s *memoryStore) Replace(ctx context.Context, lots iter.Seq[[]Write]) error {
	next := memory.Of(func(yield func(memory.Record, []Key) bool) {
		for writes := range lots {
			for i := range writes {
				if ctx.Err() != nil || !yield(keptOf(&writes[i]), writes[i].Keys) {
					return
				}
			}
		}
	})
	if err := ctx.Err(); err != nil {
		return err
	}
	s.pending = func() { s.Store = next }
	return nil
}
