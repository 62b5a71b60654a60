package batch

import (
	"github.com/partmatch/partmatch/match/internal/group"
	"github.com/partmatch/partmatch/match/internal/rows"
)

// ReadAhead is for a caller that goes through sets of rows in order, and has come to one. Now and
// then it prefetches the rows of the next few, but for their first rows, which come in order anyway.
func (b *Batch) ReadAhead(sets *group.Sets, set uint32) {
	const span = 256
	if set%span == 0 {
		b.readAhead(sets, set, min(set+span, uint32(sets.Len())))
	}
}

func (b *Batch) readAhead(sets *group.Sets, from, to uint32) {
	lot := make([]uint32, 0, rows.Lot)
	for set := from; set < to; set++ {
		for _, row := range sets.Members(set)[1:] {
			if len(lot) == rows.Lot {
				b.prefetch(lot)
				lot = lot[:0]
			}
			lot = append(lot, row)
		}
	}
	b.prefetch(lot)
}

// prefetch is [rows.Table.Prefetch], and of the rows' results too.
//
//go:noinline
func (b *Batch) prefetch(lot []uint32) (unused byte) {
	unused = b.Prefetch(lot)
	var results [rows.Lot]*result
	for n, i := range lot {
		results[n] = b.resultAt(i)
	}
	for _, r := range results[:len(lot)] {
		unused += byte(r.identity)
	}
	return unused
}
