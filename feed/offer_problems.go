package feed

import (
	"errors"
	"strings"

	"github.com/partmatch/partmatch/feed/internal/columns"
	"github.com/partmatch/partmatch/feed/internal/text"
)

// reject counts and reports the loss of the row that is being read. It returns false, for its callers to pass on.
func (t *table) reject(field Field, cause error) bool {
	t.stats.Rejected++
	increment(&t.stats.Rejects, cause)
	if t.cfg.OnProblem != nil {
		t.cfg.OnProblem(Problem{
			Line: t.rec.Line, Sheet: t.sheet, Field: field, Text: t.rec.Written(), Rejected: true, Err: cause, SKU: t.skuOfRejected(),
		})
	}
	return false
}

// skip counts and reports a line that is no offer. It returns false too.
func (t *table) skip(rec *text.Record, reason string) bool {
	t.stats.Skipped++
	if t.cfg.OnSkip != nil {
		t.cfg.OnSkip(Skip{Line: rec.Line, Sheet: t.sheet, Reason: reason, Text: rec.Written()})
	}
	return false
}

func (t *table) badCell(f columns.Field, cell string, cause error) {
	const mostWords = 100
	increment(&t.stats.BadCells, cause)
	t.found.hasBadCells[f] = true
	if words := t.stats.StockWords; errors.Is(cause, ErrStock) && (len(words) < mostWords || words[cell] > 0) {
		increment(&t.stats.StockWords, strings.Clone(cell))
	}
	if t.cfg.OnProblem != nil {
		t.cfg.OnProblem(Problem{Line: t.rec.Line, Sheet: t.sheet, Field: fieldOf(f), Text: strings.ReplaceAll(cell, "\x00", ""), Err: cause})
	}
}

func increment[K comparable](counts *map[K]int, key K) {
	if *counts == nil {
		*counts = map[K]int{}
	}
	(*counts)[key]++
}
