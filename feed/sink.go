package feed

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/partmatch/partmatch/feed/internal/columns"
	"github.com/partmatch/partmatch/feed/internal/limits"
	"github.com/partmatch/partmatch/feed/internal/text"
	"github.com/partmatch/partmatch/feed/internal/warn"
)

// sampleSize is how many records are read ahead, to find the header and to recognise the columns.
// sampleBytes keeps long records from making that costly.
const sampleSize, sampleBytes = 1000, 16 << 20

// A Sink takes what a source reads. See [FromSource].
type Sink struct {
	reader *Reader
	yield  func(Row, error) bool

	sheet      string
	sample     []text.Record
	typed      []*Row // for each record of the sample
	sampleSize int
	table      *table // nil while the sample is being taken
	row        Row

	stopped bool // by the reader of the rows
	err     error
}

// Add takes a record, whose slices the source may then reuse. Once it returns false, the source should return.
func (s *Sink) Add(rec *Record) bool {
	if len(rec.Cells) > limits.Columns {
		s.err = cmp.Or(s.err, fmt.Errorf("line %d: %w: a record has over %d columns", rec.Line, ErrLimit, limits.Columns))
	}
	untyped := rec.untyped()
	return s.err == nil && !s.stopped && s.add(&untyped, rec.Typed)
}

// StartSheet says that the records from here on are another table, with a header of its own.
// Its offers are remanufactured or used if its name says so, and they do not.
func (s *Sink) StartSheet(name string) {
	s.endTable(true)
	s.sheet = name
}

// Warn adds to the Reader's warnings.
func (s *Sink) Warn(w Warning) { s.reader.warnings = append(s.reader.warnings, w) }

// MarkUpdate says that the file lists only what has changed.
func (s *Sink) MarkUpdate() {
	if s.reader.update == nil {
		s.reader.update = new(Update)
		s.Warn(Warning{Kind: warn.ChangesOnly, Text: "the file is an update: it lists only what has changed, so it is no whole catalog"})
	}
}

// Delete says that an update withdraws an offer.
func (s *Sink) Delete(sku string) {
	if update := s.reader.update; update != nil {
		update.Deleted = append(update.Deleted, strings.Clone(sku))
	}
}

func (s *Sink) readText(r io.Reader) error {
	add := func(rec *text.Record) bool { return s.add(rec, nil) }
	return text.Read(r, s.reader.cfg.dialect(), s.reader.settings.Named, add)
}

func (s *Sink) add(rec *text.Record, typed *Row) bool {
	if s.IsForOrder() && !s.countOrderRecord(rec) {
		return false
	}
	t := s.table
	if t == nil {
		return s.addToSample(rec, typed)
	}
	if s.IsForOrder() {
		return s.addToOrder(rec)
	}
	switch isQuick := t.isPlain && t.quickRow(rec, &s.row); {
	case !isQuick && !t.readRow(rec, typed, &s.row):
		return true
	case t.gatherer != nil:
		t.gather(&s.row)
		return true
	}
	return s.accept(&s.row)
}

func (s *Sink) accept(row *Row) bool {
	s.table.stats.Accepted++
	s.table.found.note(row)
	row.Update = s.reader.update
	s.stopped = !s.yield(*row, nil)
	return !s.stopped
}

func (s *Sink) addToSample(rec *text.Record, typed *Row) bool {
	const cellOverhead = 32 // bytes
	if rec.Err == nil && text.AllBlank(rec.Cells) {
		return true
	}
	s.sample, s.typed = append(s.sample, rec.Clone()), append(s.typed, typed)
	for _, cell := range rec.Cells {
		s.sampleSize += len(cell) + cellOverhead
	}
	return len(s.sample) < sampleSize && s.sampleSize < sampleBytes || s.startTable()
}

// startTable makes a plan from the sample, and then reads the sample by it.
func (s *Sink) startTable() bool {
	r, records, typed := s.reader, s.sample, s.typed
	s.sample, s.typed, s.sampleSize = nil, nil, 0
	sample := r.settings.Split(records)
	var plan *columns.Plan
	var err error
	if s.IsForOrder() && !sample.HasHeader() {
		sample, plan, err = columns.Sample{Data: records}, new(columns.Plan), unknownHeader(records)
	} else {
		plan, err = r.settings.Plan(sample)
	}
	t := newTable(r, s.sheet, plan)
	r.tables = append(r.tables, t)
	if r.cfg.OnTable != nil {
		r.cfg.OnTable(t.public())
	}
	if err != nil {
		if r.unread, s.err = records, err; s.sheet != "" {
			s.err = fmt.Errorf("sheet %q: %w", s.sheet, err)
		}
		return false
	}
	s.table = t
	for i := range sample.Titles {
		t.skip(&sample.Titles[i], skipTitle)
	}
	typed = typed[len(typed)-len(sample.Data):]
	for i := range sample.Data {
		if !s.add(&sample.Data[i], typed[i]) {
			return false
		}
	}
	return true
}

// endTable reads what is still held. Offers of several rows are given only if the table is whole.
func (s *Sink) endTable(isWhole bool) {
	if len(s.sample) > 0 && s.err == nil && !s.stopped {
		s.startTable()
	}
	if t := s.table; t != nil && t.gatherer != nil {
		for i := 0; isWhole && s.err == nil && !s.stopped && i < len(t.gatherer.offers); i++ {
			s.accept(t.gatherer.offers[i].finish())
		}
		t.gatherer = nil
	}
	s.table = nil
}

func (s *Sink) finish(sourceErr error) error {
	s.endTable(sourceErr == nil)
	switch err := cmp.Or(sourceErr, s.err); {
	case s.stopped:
		return nil
	case err == nil && len(s.reader.tables) == 0 && s.reader.update == nil && !s.IsForOrder():
		return fmt.Errorf("%w: the file is empty", ErrHeader)
	default:
		return err
	}
}
