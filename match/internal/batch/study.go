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
	results []result
	keys    []partition.Entry // with rows by their index in the chunk
	junk    rules.Junk
}

func (b *Batch) study(chunk *rows.Chunk) study {
	const usualKeys = 2 // a number and a barcode
	s := study{results: make([]result, chunk.Len()), keys: make([]partition.Entry, 0, usualKeys*chunk.Len())}
	reader := b.rules.NewMatcher()
	var offer feed.Row
	var row rules.Row
	var plain rules.PlainRow
	var keys []rules.Key
	for i := range chunk.Len() {
		packed, kept := chunk.Row(i), &s.results[i]
		if keys, kept.isPlain = b.appendPlainKeys(keys[:0], packed, &plain, &s.junk); kept.isPlain {
			kept.Barcoded = !plain.Barcode.IsZero()
		} else {
			packed.Unpack(&offer)
			reader.Read(&row, &offer, packed.Scope)
			b.keep(kept, &row, packed.Source)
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

func (b *Batch) keep(kept *result, row *rules.Row, source *rows.Source) {
	kept.identity, kept.Outcome = asStated, row.Outcome
	if row.Brand != source.Brand {
		kept.identity = b.identities.number(row.Identity)
	}
}

// gather renumbers the studies' rows as the table does.
func (b *Batch) gather(studies []*study) {
	const dropped = math.MaxUint32
	for _, s := range studies {
		b.Given += len(s.results)
		b.results = append(b.results, s.results)
		addJunk(&b.Junk, &s.junk)
	}
	indexes := make([][]uint32, len(studies)) // in the table, by chunk and row
	parallel.Each(len(studies), func(chunk int) {
		indexes[chunk] = slices.Repeat([]uint32{dropped}, len(studies[chunk].results))
	})
	parallel.Ranges(b.Len(), func(from, to int) {
		for i := uint32(from); i < uint32(to); i++ {
			chunk, at := b.Origin(i)
			indexes[chunk][at] = i
		}
	})
	b.keys = make([][]partition.Entry, len(studies))
	parallel.Each(len(studies), func(chunk int) {
		keys := studies[chunk].keys[:0]
		for _, e := range studies[chunk].keys {
			e.Row = indexes[chunk][e.Row]
			if e.Row != dropped {
				keys = append(keys, e)
			}
		}
		b.keys[chunk] = keys
	})
}
