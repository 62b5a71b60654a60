package batch

import (
	"github.com/partmatch/partmatch/match/internal/group"
	"github.com/partmatch/partmatch/match/internal/rows"
)

// ReadAhead is for a caller that goes through all the rows of some sets in order, and has come to one set. Now and
// then it prefetches the rows of the next few, but for their first rows, which come in order anyway.
func (b *Batch) ReadAhead(sets *group.Sets, set uint32) {
	if set%setsAhead == 0 {
		b.readAhead(sets, set, 1)
	}
}

// readAheadOfMatching takes first rows too, since matching passes over those that are alone.
func (b *Batch) readAheadOfMatching(sets *group.Sets, set uint32) {
	if set%setsAhead == 0 {
		b.readAhead(sets, set, 0)
	}
}

const setsAhead = 256

func (b *Batch) readAhead(sets *group.Sets, from uint32, firstWanted int) {
	lot := make([]uint32, 0, rows.Lot)
	for set := from; set < min(from+setsAhead, uint32(sets.Len())); set++ {
		members := sets.Members(set)
		for i := firstWanted; len(members) > 1 && i < len(members); i++ {
			if len(lot) == rows.Lot {
				b.prefetch(lot)
				lot = lot[:0]
			}
			lot = append(lot, members[i])
		}
	}
	b.prefetch(lot)
}

// prefetch is [rows.Table.Prefetch], and of the rows' results too.
//
//go:noinline
func (b *Batch) prefetch(lot []uint32) (unused byte) { //nolint:unparam // the result keeps the reads
	for _, i := range lot {
		unused += byte(b.resultOf[i])
	}
	return unused + b.Prefetch(lot)
}
