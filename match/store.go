package match

import (
	"bytes"
	"context"
	"iter"
	"slices"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/gtin"
	"github.com/partmatch/partmatch/match/internal/keys"
	"github.com/partmatch/partmatch/match/internal/rules"
)

// A Store keeps the records of an [Engine], by id and under keys. It knows no rule, and never looks
// inside a record. A [Live] catalog has one in memory, and module postgres one in a database.
// Package storetest checks one of your own.
//
// [Engine.Apply] makes one call at a time, and meanwhile nothing else may write to the Store.
// What Apply writes must be seen all at once or not at all.
type Store interface {
	// Len returns about how many records there are.
	Len(ctx context.Context) (int, error)
	// Get returns the records that have some ids, in any order.
	Get(ctx context.Context, ids []string) ([]Record, error)
	// All yields every record, in any order.
	All(ctx context.Context) iter.Seq2[Record, error]

	// Holders returns, for each key, the records that are filed under it.
	// With a limit above zero, it gives any so many of them.
	Holders(ctx context.Context, keys []Key, limit int) ([][]Record, error)
	// Search answers each query with records, in the order of their First. It may give some that do not meet it.
	Search(ctx context.Context, queries []Query) ([][]Record, error)

	// Put adds records, and replaces those with the same ids. No record is ever deleted.
	Put(ctx context.Context, writes []Write) error
	// Replace makes some records all that there are. It is for a change that rewrites much of the
	// catalog, so the Store does well to build its indexes afterwards.
	Replace(ctx context.Context, writes iter.Seq[[]Write]) error
}

// A Record is all that is known of one product id, also after its product has ended. [Engine.Read] reads it.
type Record struct {
	ID string
	// First is the least of the product's offers by [Ref.Compare], or zero once it has ended.
	First Ref
	// Data is bytes, and not text, in a format that later releases go on reading.
	Data string
}

// A Write is a record to store.
type Write struct {
	Record
	// IsNew says that the Store has no record with the id. In [Store.Replace] that is true of all.
	IsNew bool
	// Keys are all that it is to be filed under, in rising order. With KeepsItsKeys there are none, and it stays filed as it is.
	Keys         []Key
	KeepsItsKeys bool

	// The rest is for a Store that people query too. Offers is empty once the product has ended.
	Offers            []Ref
	Tier              Tier
	Condition         feed.Condition
	Brand, MPN, Title string

	before Record
	linker *Linker
}

func (w *Write) replace(stored Record) { w.before, w.IsNew = stored, stored.ID == "" }

// FormerKeys returns those that the stored record is filed under, in rising order.
func (w *Write) FormerKeys() []Key {
	if w.IsNew {
		return nil
	}
	r, _ := w.linker.decode(w.before) // the engine has read it already
	f := w.linker.borrowFiler()
	defer w.linker.filers.Put(f)
	return slices.Clone(f.keysOf(&r))
}

// A Key is a number under which records are filed. It is never negative. Keys last as long as the [Linker.Fingerprint] does.
type Key int64

// IsCommon hints that very many records may share the key, as they do a word. Common keys sort after all others.
func (k Key) IsCommon() bool { return k >= keys.CommonClass }

// A Span is the keys from Low to High, both included.
type Span struct{ Low, High Key }

// A Query asks for the records that have a key in any of some spans or, with All, in every one.
type Query struct {
	Spans []Span
	All   bool
	Limit int // 0 for none
}

// Meeting answers the query for a Store that numbers its records. under appends the numbers of
// those that have a key in a span, in any order. The result is in rising order, with each once.
func (q Query) Meeting(under func(numbers []uint32, span Span) []uint32) (numbers []uint32) {
	for i, span := range q.Spans {
		if i == 0 || !q.All {
			numbers = under(numbers, span)
			continue
		}
		others := under(nil, span)
		slices.Sort(others)
		numbers = slices.DeleteFunc(numbers, func(number uint32) bool {
			_, isAmongThem := slices.BinarySearch(others, number)
			return !isAmongThem
		})
	}
	slices.Sort(numbers)
	return slices.Compact(numbers)
}

func (k LinkKey) key() Key { return Key(keys.CodeOfHash(uint64(k))) }

// spanOf takes a key of an Index. A barcode is filed once, for linking and for searching.
func spanOf(key []byte) Span {
	if digits, isBarcode := bytes.CutPrefix(key, []byte(keys.BarcodeKind)); isBarcode {
		if code, err := gtin.Parse(string(digits)); err == nil {
			shared := LinkKey(rules.BarcodeKey(code)).key()
			return Span{shared, shared}
		}
	}
	low, high := keys.Codes(key)
	return Span{Key(low), Key(high)}
}
