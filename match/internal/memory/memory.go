// Package memory is the store behind a live catalog: records by id and under keys, in little
// memory, and in a form that is quick to save and to read back. It knows no rule.
//
// Any number of goroutines may read a Store at once, while none writes.
package memory

import (
	"bytes"
	"cmp"
	"iter"
	"slices"

	"github.com/partmatch/partmatch/match/internal/ids"
	"github.com/partmatch/partmatch/match/internal/wire"
)

// A Store is records and their index. The zero value is empty.
type Store struct {
	records []Record // by slot
	index   node
}

// A Record is an id, the offer that it is ordered by, and data, in one piece. It is never changed.
type Record []byte

// NewRecord copies its parts.
func NewRecord(id, supplier, sku string, data []byte) Record {
	const lengths = 5
	r := make(Record, 0, lengths+len(id)+len(supplier)+len(sku)+len(data))
	return append(wire.AppendText(wire.AppendText(wire.AppendText(r, id), supplier), sku), data...)
}

// ID returns the record's id.
func (r Record) ID() []byte { return (&wire.Reader{Rest: r}).Bytes() }

// Parts returns what NewRecord was given.
func (r Record) Parts() (id, supplier, sku, data []byte) {
	in := wire.Reader{Rest: r}
	id, supplier, sku = in.Bytes(), in.Bytes(), in.Bytes()
	return id, supplier, sku, in.Rest
}

// Compare orders records by their offers.
func (r Record) Compare(other Record) int {
	_, supplier, sku, _ := r.Parts()
	_, otherSupplier, otherSKU, _ := other.Parts()
	return cmp.Or(bytes.Compare(supplier, otherSupplier), bytes.Compare(sku, otherSKU))
}

// idKey has the first bit set, which no key of a caller has.
func idKey[T string | []byte](id T) uint64 { return ids.Hash(id, 0) | 1<<63 }

// Records returns them all, in the Store's own memory.
func (s *Store) Records() []Record { return s.records }

// Find returns the slot in Records of the one with an id.
func (s *Store) Find(id string) (slot uint32, found bool) {
	var room [2]uint32
	key := idKey(id)
	for _, slot := range s.index.appendSlots(room[:0], key, key, 0) {
		if string(s.records[slot].ID()) == id {
			return slot, true
		}
	}
	return 0, false
}

// AppendSlots appends those of the records under the keys from low to high. With a limit above zero, it stops at so many.
func (s *Store) AppendSlots(slots []uint32, low, high uint64, limit int) []uint32 {
	return s.index.appendSlots(slots, low, high, limit)
}

// Put adds a record, or replaces the one with its id, and files it under the keys that it has gained.
func Put[K ~int64](s *Store, r Record, gained, lost []K) {
	slot, isKnown := s.Find(string(r.ID()))
	if isKnown {
		s.records[slot] = r
	} else {
		slot, s.records = uint32(len(s.records)), append(s.records, r)
		s.index.insert(postingOf(idKey(r.ID()), slot))
	}
	for _, key := range lost {
		s.index.remove(postingOf(uint64(key), slot))
	}
	for _, key := range gained {
		s.index.insert(postingOf(uint64(key), slot))
	}
}

// Of returns a Store of records with their keys.
func Of[K ~int64](all iter.Seq2[Record, []K]) Store {
	var s Store
	postings := new(loader)
	for r, keys := range all {
		slot := uint32(len(s.records))
		s.records = append(s.records, r)
		postings.add(postingOf(idKey(r.ID()), slot))
		for _, key := range keys {
			postings.add(postingOf(uint64(key), slot))
		}
	}
	s.records, s.index = slices.Clone(s.records), postings.root()
	return s
}
