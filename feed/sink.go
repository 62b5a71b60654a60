package feed

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/partmatch/partmatch/normalize"
)

// sampleSize is how many records are read ahead, to find the header and to recognise the columns.
// sampleBytes keeps long records from making that costly.
const sampleSize, sampleBytes = 1000, 16 << 20

// A Sink takes what a source reads. See [FromSource].
type Sink struct {
	reader *Reader
	yield  func(Row, error) bool

	sheet      string
	sample     []Record
	sampleSize int
	typer      *typer // nil while the sample is being taken
	row        Row

	stopped bool // by the reader of the rows
	err     error
}

// Add takes a record, whose slices the source may then reuse. Once it returns false, the source should return.
func (s *Sink) Add(rec *Record) bool {
	if len(rec.Cells) > maxColumns {
		s.err = cmp.Or(s.err, fmt.Errorf("line %d: %w: a record has over %d columns", rec.Line, ErrLimit, maxColumns))
	}
	return s.err == nil && !s.stopped && s.add(rec)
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
	if !s.reader.isUpdate {
		s.Warn(Warning{Kind: ChangesOnly, Text: "the file is an update: it lists only what has changed, so it is no whole catalog"})
	}
	s.reader.isUpdate = true
}

// Delete says that an update withdraws an offer.
func (s *Sink) Delete(sku string) {
	if s.reader.isUpdate {
		s.reader.deleted = append(s.reader.deleted, strings.Clone(sku))
	}
}

func (s *Sink) add(rec *Record) bool {
	t := s.typer
	if t == nil {
		return s.addToSample(rec)
	}
	switch isQuick := t.quick && t.quickRow(rec, &s.row); {
	case !isQuick && !t.typeRow(rec, &s.row):
		return true
	case t.gatherer != nil:
		if !t.gather(rec, &s.row) {
			t.stats.Folded++
		}
		return true
	}
	return s.accept(&s.row)
}

func (s *Sink) accept(row *Row) bool {
	t := s.typer
	t.stats.Accepted++
	if !t.found.isComplete {
		t.note(row)
	}
	s.stopped = !s.yield(*row, nil)
	return !s.stopped
}

func (s *Sink) addToSample(rec *Record) bool {
	if rec.Err == nil && allBlank(rec.Cells) {
		return true
	}
	const cellOverhead = 32 // bytes
	kept := *rec
	kept.Cells, kept.Numbers, kept.Breaks = slices.Clone(rec.Cells), slices.Clone(rec.Numbers), slices.Clone(rec.Breaks)
	s.sample = append(s.sample, kept)
	for _, cell := range rec.Cells {
		s.sampleSize += len(cell) + cellOverhead
	}
	return len(s.sample) < sampleSize && s.sampleSize < sampleBytes || s.startTable()
}

// startTable learns from the sample, and then reads it.
func (s *Sink) startTable() bool {
	r, records := s.reader, s.sample
	s.sample, s.sampleSize = nil, 0
	t := &typer{cfg: &r.cfg, stats: &r.stats, sheet: s.sheet, sheetCondition: conditionOfSheet(s.sheet)}
	sample := r.judge.split(records)
	s.err = t.start(r.judge, sample)
	r.tables = append(r.tables, t)
	if s.err != nil {
		if r.unread = records; s.sheet != "" {
			s.err = fmt.Errorf("sheet %q: %w", s.sheet, s.err)
		}
		return false
	}
	s.typer = t
	for i := range sample.data {
		if !s.add(&sample.data[i]) {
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
	if t := s.typer; t != nil && t.gatherer != nil {
		for i := 0; isWhole && s.err == nil && !s.stopped && i < len(t.gatherer.offers); i++ {
			s.accept(t.gatherer.offers[i].finish())
		}
		t.gatherer = nil
	}
	s.typer = nil
}

func (s *Sink) finish(sourceErr error) error {
	s.endTable(sourceErr == nil)
	switch err := cmp.Or(sourceErr, s.err); {
	case s.stopped:
		return nil
	case err == nil && len(s.reader.tables) == 0 && !s.reader.isUpdate:
		return fmt.Errorf("%w: the file is empty", ErrHeader)
	default:
		return err
	}
}

// conditionOfSheet reads a name such as "Refurbished" or "Used parts".
func conditionOfSheet(name string) Condition {
	const shortestWord = 4 // "R" and "Ref" may mean anything
	var found []Condition
	for word := range strings.FieldsSeq(name) {
		condition, _ := parseCondition(word, normalize.Scope{})
		if condition == New || condition != "" && (len(word) >= shortestWord || strings.EqualFold(word, "RFB")) {
			found = append(found, condition)
		}
	}
	if len(found) != 1 || found[0] == New {
		return ""
	}
	return found[0]
}
