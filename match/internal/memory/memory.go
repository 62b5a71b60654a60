// Package memory is the store behind a live catalog: records by id and under keys, in little
// memory, and in a form that is quick to save and to read back. It knows no rule.
//
// Each record has a slot. One that is filed under other keys gets a new slot, and its old one is
// marked dead. The new postings make a small sorted run, and runs are merged as they grow. So a
// change never has to reach into the large one, and nearly all its work is done beside the readers.
package memory

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/partmatch/partmatch/match/internal/ids"
	"github.com/partmatch/partmatch/match/internal/wire"
)

// A Store is records and their index. The zero value is empty. Any number of goroutines may read it, while none commits.
type Store struct {
	records []Record // by slot, and blank for a dead one
	isDead  bitset
	runs    []run // the oldest and largest first
}

const dead = math.MaxUint32

type bitset []uint64

func (b bitset) has(i uint32) bool { return int(i/64) < len(b) && b[i/64]&(1<<(i%64)) != 0 }

func (b *bitset) add(i uint32) {
	for int(i/64) >= len(*b) {
		*b = append(*b, 0)
	}
	(*b)[i/64] |= 1 << (i % 64)
}

// A Record is an id, the offer that it is ordered by, and data, in one piece.
type Record string

// NewRecord copies its parts.
func NewRecord(id, supplier, sku, data string) Record {
	var room [128]byte
	return Record(string(wire.AppendText(wire.AppendText(wire.AppendText(room[:0], id), supplier), sku)) + data)
}

// Parts returns what NewRecord was given.
func (r Record) Parts() (id, supplier, sku, data string) {
	in := wire.Reader{Rest: string(r)}
	id, supplier, sku = in.Text(), in.Text(), in.Text()
	return id, supplier, sku, in.Rest
}

func (r Record) id() string { return (&wire.Reader{Rest: string(r)}).Text() }

// Compare orders records by their offers.
func (r Record) Compare(other Record) int {
	_, supplier, sku, _ := r.Parts()
	_, otherSupplier, otherSKU, _ := other.Parts()
	return cmp.Or(strings.Compare(supplier, otherSupplier), strings.Compare(sku, otherSKU))
}

// idKey has the first bit set, which no key of a caller has.
func idKey(id string) uint64 { return ids.Hash(id, 0) | 1<<63 }

// Slots returns how many there are, dead ones too.
func (s *Store) Slots() int { return len(s.records) }

// Records returns a list of them all.
func (s *Store) Records() []Record {
	return slices.DeleteFunc(slices.Clone(s.records), func(r Record) bool { return r == "" })
}

// At returns the record in a slot that Find or AppendSlots gave.
func (s *Store) At(slot uint32) Record { return s.records[slot] }

// Find returns the slot of the record with an id.
func (s *Store) Find(id string) (slot uint32, found bool) {
	var room [2]uint32
	key := idKey(id)
	for _, slot := range s.AppendSlots(room[:0], key, key, 0) {
		if s.records[slot].id() == id {
			return slot, true
		}
	}
	return 0, false
}

// AppendSlots appends those of the records under the keys from low to high. With a limit above zero, it stops at so many.
func (s *Store) AppendSlots(slots []uint32, low, high uint64, limit int) []uint32 {
	start := len(slots)
	for i := range s.runs {
		for _, p := range s.runs[i].from(low) {
			if p.key() > high || limit > 0 && len(slots)-start == limit {
				break
			}
			if !s.isDead.has(p.slot) {
				slots = append(slots, p.slot)
			}
		}
	}
	return slots
}
