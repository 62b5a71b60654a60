package match

import (
	"fmt"
	"slices"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match/internal/batch"
	"github.com/partmatch/partmatch/match/internal/wire"
)

// ErrDamaged is wrapped by the error for a stored record or a saved catalog that cannot be read.
var ErrDamaged = wire.ErrDamaged

// recordFormat is the first number of a Record's Data.
const recordFormat = 1

// A record is a Record, decoded.
type record struct {
	// entry has the id, its part and its successor.
	entry Assignment
	// rows are the product's, by supplier and SKU. An id that has ended has none.
	rows []batch.Matched
	// delisted are the offers that were in the product when they were last listed.
	delisted []Assignment
}

func (r *record) id() string { return r.entry.Product }

func refOfRow(row *batch.Matched) Ref { return Ref{row.Supplier, row.SKU()} }

// appendData writes what a change of the product can be told by last: its rows, without their lines.
func (r *record) appendData(dst []byte) []byte {
	dst = wire.AppendNumber(dst, recordFormat)
	start := len(dst)
	dst = appendPart(wire.AppendText(dst, r.entry.Supplier), r.entry.Part)
	dst = wire.AppendText(dst, r.entry.Successor)
	dst = wire.AppendNumber(dst, len(r.delisted))
	for _, a := range r.delisted {
		dst = appendPart(wire.AppendText(wire.AppendText(dst, a.Supplier), a.SKU), a.Part)
		dst = wire.AppendNumber(wire.AppendNumber(dst, int(a.Tier)), max(a.Pack, 0))
	}
	dst = wire.AppendNumber(dst, len(r.rows))
	for i := range r.rows {
		dst = wire.AppendNumber(dst, r.rows[i].Line())
	}
	dst = wire.PutLengthBefore(dst, start)
	for i := range r.rows {
		dst = r.rows[i].AppendTo(dst)
	}
	return dst
}

func appendPart(dst []byte, p Part) []byte {
	return wire.AppendText(wire.AppendText(wire.AppendText(dst, p.Brand), p.MPN), p.Condition)
}

func readPart(r *wire.Reader) Part { return Part{r.Text(), r.Text(), feed.Condition(r.Text())} }

// rowsInData is equal for two versions of a record if their products are, and empty if the id has ended.
func rowsInData(data string) string {
	r := wire.Reader{Rest: data}
	r.Number()
	r.Text()
	return r.Rest
}

func (l *Linker) decode(stored Record) (record, error) {
	body := wire.Reader{Rest: stored.Data}
	if format := body.Number(); format > recordFormat {
		return record{}, fmt.Errorf("product %s has format %d, and this program knows only %d; upgrade the program", stored.ID, format, recordFormat)
	}
	head := wire.Reader{Rest: body.Text()}
	r := record{entry: Assignment{Ref: Ref{Supplier: head.Text()}, Product: stored.ID, Part: readPart(&head), Successor: head.Text()}}
	for range head.Count() {
		r.delisted = append(r.delisted, Assignment{
			Ref: Ref{head.Text(), head.Text()}, Product: stored.ID, Part: readPart(&head), Tier: min(Tier(head.Number()), Exact), Pack: head.Number(),
		})
	}
	r.rows = make([]batch.Matched, head.Count())
	for i := range r.rows {
		r.rows[i] = batch.ReadMatched(&body, head.Number(), l.rules.Scope)
	}
	if head.Err() != nil || body.Err() != nil {
		return record{}, fmt.Errorf("product %s: %w", stored.ID, ErrDamaged)
	}
	return r, nil
}

// assignments yields all that the record says for a ledger.
func (r *record) assignments(yield func(Assignment) bool) {
	if !yield(r.entry) {
		return
	}
	for i := range r.rows {
		row := &r.rows[i]
		if !yield(Assignment{Ref: refOfRow(row), Product: r.id(), Part: partOf(*row), Tier: Tier(row.Tier), Pack: inferredOf(row).Pack}) {
			return
		}
	}
	for _, a := range r.delisted {
		if !yield(a) {
			return
		}
	}
}

func (l *Linker) productOf(r *record) (p Product) {
	p.fill(r.id(), r.rows, l.opts.Prefer)
	return p
}

// hasItsPart reports whether some row is the id's part, as it was written.
func (r *record) hasItsPart() bool {
	return slices.ContainsFunc(r.rows, func(row batch.Matched) bool { return row.Supplier == r.entry.Supplier && partOf(row) == r.entry.Part })
}
