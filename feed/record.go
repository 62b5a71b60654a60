package feed

import (
	"github.com/partmatch/partmatch/feed/internal/text"
)

// A Record is one row of text cells, before typing. See [FromSource].
type Record struct {
	Line  int
	Cells []string
	// Names are the column names, for a source that has no header record.
	// They may grow at the end from one record to the next.
	Names []string
	// Numbers holds, for a cell stored as a number, that number with a decimal point.
	// It may be shorter than Cells.
	Numbers []string
	// FormerCells are the cells as earlier releases read them, if they differ: merged ones blank, and some masks left off.
	FormerCells []string
	// Group is the name of the list that the record is in, such as "refurbished".
	Group string
	// Currency is one that the document states for all its prices.
	Currency string
	// Typed has what a source knows apart from its cells, such as breaks and relations. The row starts as a copy of it.
	Typed *Row
	// Text is the record as written, for reports.
	Text string
	// Err rejects the record. Stats count it by identity, so use a sentinel.
	Err error
}

func (r *Record) untyped() text.Record {
	return text.Record{
		Line: r.Line, Cells: r.Cells, Names: r.Names, Numbers: r.Numbers, FormerCells: r.FormerCells,
		Group: r.Group, Currency: r.Currency, Text: r.Text, Err: r.Err,
	}
}
