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

// recordFormat is the first number of a Record's Data. Format 1 has less of each Assignment.
const recordFormat = 2

// A record is a Record, decoded.
type record struct {
	// entry has the id, its part and its successor.
	entry Assignment
	// rows are the product's, by supplier and SKU. An id that has ended has none.
	rows []batch.Matched
	// delisted are the offers that are gone, and whose parts the product has or had.
	delisted []Assignment
	// isFollowed says that another id is filed under the name of one of the rows, and must be matched with them.
	isFollowed bool
}

func (r *record) id() string { return r.entry.Product }

func refOfRow(row *batch.Matched) Ref { return Ref{row.Supplier, row.SKU()} }

// entryFrom returns all that there is to say of most ids: that one of their rows is their founder.
func (r *record) entryFrom(row int) Assignment {
	founder := &r.rows[row]
	return Assignment{Ref: Ref{Supplier: founder.Supplier}, Product: r.id(), Part: partOf(founder), Trail: Trail{founder: founder.SKU()}}
}

// founderRow returns -1 if the id's founder is not among its rows.
func (r *record) founderRow() int {
	return slices.IndexFunc(r.rows, func(row batch.Matched) bool { return refOfRow(&row) == Ref{r.entry.Supplier, r.entry.Trail.founder} })
}

// appendData writes what a change of the product can be told by last: its rows, without their lines.
func (r *record) appendData(dst []byte) []byte {
	dst = wire.AppendNumber(dst, recordFormat)
	start := len(dst)
	if at := r.founderRow(); at >= 0 && r.entry == r.entryFrom(at) {
		dst = wire.AppendNumber(dst, at+1)
	} else {
		dst = appendAssignment(wire.AppendNumber(dst, 0), &r.entry)
	}
	dst = wire.AppendFlag(dst, r.isFollowed)
	dst = wire.AppendNumber(dst, len(r.delisted))
	for i := range r.delisted {
		dst = appendAssignment(dst, &r.delisted[i])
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

// storedTexts are in the order of the format.
func (a *Assignment) storedTexts() [13]*string {
	p, t := &a.Part, &a.Trail
	return [...]*string{
		&a.Supplier, &a.SKU, &a.Successor, &p.Brand, &p.MPN, &p.Title, (*string)(&p.Condition), (*string)(&p.Unit),
		&t.founder, &t.holder.Supplier, &t.holder.SKU, (*string)(&t.tie), &t.yieldsTo,
	}
}

func appendAssignment(dst []byte, a *Assignment) []byte {
	for _, text := range a.storedTexts() {
		dst = wire.AppendText(dst, *text)
	}
	dst = wire.AppendText(dst, a.Part.Barcode.String())
	dst = wire.AppendNumber(wire.AppendNumber(dst, max(a.Part.Pack, 0)), int(a.Tier))
	for _, flag := range [...]bool{a.Trail.isDelisted, a.Trail.isAdrift, a.Trail.isBound} {
		dst = wire.AppendFlag(dst, flag)
	}
	return dst
}

func readAssignment(r *wire.Reader, id string) Assignment {
	a := Assignment{Product: id}
	for _, text := range a.storedTexts() {
		*text = r.Text()
	}
	if a.Part.Barcode.UnmarshalText([]byte(r.Text())) != nil {
		r.Fail()
	}
	a.Part.Pack, a.Tier = r.Number(), min(Tier(r.Number()), Exact)
	a.Trail.isDelisted, a.Trail.isAdrift, a.Trail.isBound = r.Flag(), r.Flag(), r.Flag()
	return a
}

// readHead returns the place of the founder among the rows, or -1 if the entry was written out.
func (r *record) readHead(head *wire.Reader) (founder int) {
	if founder = head.Number() - 1; founder < 0 {
		r.entry = readAssignment(head, r.id())
	}
	r.isFollowed = head.Flag()
	for range head.Count() {
		r.delisted = append(r.delisted, readAssignment(head, r.id()))
	}
	return founder
}

func (r *record) readHeadOfFormat1(head *wire.Reader) {
	readPart := func() Part { return Part{Brand: head.Text(), MPN: head.Text(), Condition: feed.Condition(head.Text())} }
	r.entry.Supplier, r.entry.Part, r.entry.Successor = head.Text(), readPart(), head.Text()
	for range head.Count() {
		a := Assignment{Ref: Ref{head.Text(), head.Text()}, Product: r.id(), Part: readPart(), Trail: Trail{isDelisted: true}}
		a.Tier, a.Part.Pack = min(Tier(head.Number()), Exact), head.Number()
		r.delisted = append(r.delisted, a)
	}
}

// rowsInData is equal for two versions of a record if their products are, and empty if the id has ended.
func rowsInData(data string) string {
	r := wire.Reader{Rest: data}
	r.Number()
	r.Text()
	return r.Rest
}

func (l *Linker) decode(stored Record) (record, error) {
	body := wire.Reader{Rest: stored.Data}
	format := body.Number()
	if format > recordFormat {
		return record{}, fmt.Errorf("product %s has format %d, and this program knows only %d; upgrade the program", stored.ID, format, recordFormat)
	}
	head := wire.Reader{Rest: body.Text()}
	r, founder := record{entry: Assignment{Product: stored.ID}}, -1
	if format == 1 {
		r.readHeadOfFormat1(&head)
	} else {
		founder = r.readHead(&head)
	}
	r.rows = make([]batch.Matched, head.Count())
	for i := range r.rows {
		r.rows[i] = batch.ReadMatched(&body, head.Number(), l.rules.Scope)
	}
	if head.Err() != nil || body.Err() != nil || founder >= len(r.rows) {
		return record{}, fmt.Errorf("product %s: %w", stored.ID, ErrDamaged)
	}
	if founder >= 0 {
		r.entry = r.entryFrom(founder)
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
		if !yield(Assignment{Ref: refOfRow(row), Product: r.id(), Part: partOf(row), Tier: Tier(row.Tier)}) {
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

// offersElsewhere returns the offers by which the id is found, unless its own product has them.
func (r *record) offersElsewhere() (offers []Ref) {
	for _, offer := range [...]Ref{{r.entry.Supplier, r.entry.Trail.founder}, r.entry.Trail.holder} {
		if offer.SKU != "" && r.rowOf(offer) == nil {
			offers = append(offers, offer)
		}
	}
	return offers
}

// rowOf returns nil if the product does not have an offer.
func (r *record) rowOf(offer Ref) *batch.Matched {
	if at, found := r.placeOf(offer); found {
		return &r.rows[at]
	}
	return nil
}

func (r *record) placeOf(offer Ref) (at int, found bool) {
	return slices.BinarySearchFunc(r.rows, offer, func(row batch.Matched, offer Ref) int { return refOfRow(&row).Compare(offer) })
}
