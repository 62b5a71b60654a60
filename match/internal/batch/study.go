package batch

import (
	"math"
	"slices"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match/internal/parallel"
	"github.com/partmatch/partmatch/match/internal/partition"
	"github.com/partmatch/partmatch/match/internal/rows"
	"github.com/partmatch/partmatch/match/internal/rules"
)

// A study is what the rules say of each row of a chunk by itself. For most rows, which share a key
// with no other, that is the last word.
type study struct {
	results []resultNumber
	keys    []partition.Entry // with rows by their index in the chunk
	junk    rules.Junk
	// indexes are those of the rows in the table, once there is one.
	indexes []uint32
}

// dropped is the index of a row that repeats a SKU.
const dropped = math.MaxUint32

func (b *Batch) study(chunk *rows.Chunk) study {
	const usualKeys = 2 // a number and a barcode
	s := study{results: make([]resultNumber, chunk.Len()), keys: make([]partition.Entry, 0, usualKeys*chunk.Len())}
	s.indexes = slices.Repeat([]uint32{dropped}, chunk.Len())
	reader, numbers := b.rules.NewMatcher(), numberer{all: b.results}
	var offer feed.Row
	var row rules.Row
	var plain rules.PlainRow
	var keys []rules.Key
	for i := range chunk.Len() {
		packed, isPlain := chunk.Row(i), false
		if keys, isPlain = b.appendPlainKeys(keys[:0], packed, &plain, &s.junk); isPlain {
			s.results[i] = plainResult(rules.NoLink, rules.None, !plain.Barcode.IsZero())
		} else {
			packed.Unpack(&offer)
			reader.Read(&row, &offer, packed.Scope)
			s.results[i] = numbers.numberOf(&row, packed.Source)
			addJunk(&s.junk, &row.Junk)
			keys = b.rules.AppendKeys(keys, &row)
		}
		for _, key := range keys {
			s.keys = append(s.keys, partition.Entry{Key: uint32(key), Row: uint32(i)})
		}
	}
	return s
}

func addJunk(total *rules.Junk, more *rules.Junk) {
	total.Placeholder += more.Placeholder
	total.Restricted += more.Restricted
	total.Coupon += more.Coupon
}

// gather renumbers the studies' rows as the table does.
func (b *Batch) gather(studies []*study) {
	for _, s := range studies {
		b.Given += len(s.results)
		addJunk(&b.Junk, &s.junk)
	}
	b.resultOf = make([]resultNumber, b.Len())
	parallel.Ranges(b.Len(), func(from, to int) {
		for i := uint32(from); i < uint32(to); i++ {
			chunk, at := b.Origin(i)
			b.resultOf[i] = studies[chunk].results[at]
			studies[chunk].indexes[at] = i
		}
	})
	b.keys = make([][]partition.Entry, len(studies))
	parallel.Each(len(studies), func(chunk int) {
		keys := studies[chunk].keys[:0]
		for _, e := range studies[chunk].keys {
			e.Row = studies[chunk].indexes[e.Row]
			if e.Row != dropped {
				keys = append(keys, e)
			}
		}
		b.keys[chunk] = keys
	})
}
