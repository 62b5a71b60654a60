package feed

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"maps"
	"slices"
	"strings"
)

// A Record is one row of text cells, before typing. See [FromRecords].
type Record struct {
	Line  int
	Cells []string
	// Names are the column names, for a source that has no header record.
	// They may grow at the end from one record to the next.
	Names []string
	// Numbers holds, for a cell stored as a number, that number with a decimal point.
	// It may be shorter than Cells.
	Numbers []string
	// Text is the record as written, for reports.
	Text string
	// Err rejects the record. Stats count it by identity, so use a sentinel.
	Err error

	width int  // how many cells it must have; 0 for any
	clean bool // known to be UTF-8 without a NUL
}

func (r *Record) cell(i int) string {
	if uint(i) >= uint(len(r.Cells)) {
		return ""
	}
	return trim(r.Cells[i])
}

func (r *Record) number(i int) string {
	if uint(i) >= uint(len(r.Numbers)) {
		return ""
	}
	return machineNumber(r.Numbers[i])
}

// A Reader streams one feed. It is for one goroutine, and its rows can be read once.
type Reader struct {
	cfg    Config
	source source
	name   string // put before errors
	typer  typer
}

// NewReader reads text in cfg.Format from r.
func NewReader(r io.Reader, cfg Config) *Reader {
	reader := &Reader{cfg: cfg}
	reader.source = reader.textSource(r)
	return reader
}

func (r *Reader) textSource(text io.Reader) source {
	switch {
	case r.cfg.Format == JSONLines:
		return jsonLines(text, r.cfg)
	case len(r.cfg.Widths) > 0:
		return fixedWidth(text, r.cfg)
	}
	return delimited(text, r.cfg, r.cfg.headerScore)
}

// FromRecords gives any tabular source the header search, typing and reports of a text file.
// The source may reuse a record's slices.
func FromRecords(records iter.Seq2[Record, error], cfg Config) *Reader {
	return &Reader{cfg: cfg, source: func(emit func(*Record) bool) error {
		for rec, err := range records {
			if err != nil {
				return err
			}
			if len(rec.Cells) > maxColumns {
				return fmt.Errorf("line %d: %w: a record has over %d columns", rec.Line, ErrLimit, maxColumns)
			}
			if !emit(&rec) {
				break
			}
		}
		return nil
	}}
}

// sampleSize is how many records are read ahead, to find the header and the decimal mark.
// sampleBytes keeps long records from making that costly.
const sampleSize, sampleBytes = 1000, 16 << 20

// Rows yields the accepted rows in the order of the file, a repeated SKU as it comes.
// An error is the last thing yielded, and means that the feed is incomplete.
func (r *Reader) Rows() iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		err := r.read(yield)
		if err != nil && r.name != "" {
			err = fmt.Errorf("%s: %w", r.name, err)
		}
		if err != nil {
			yield(Row{}, err)
		}
	}
}

func (r *Reader) read(yield func(Row, error) bool) error {
	src := r.source
	if r.source = nil; src == nil {
		return errors.New("a feed's rows can be read only once")
	}
	if err := r.cfg.Validate(); err != nil {
		return err
	}
	r.cfg.Currency, _ = currencyOf(cmp.Or(r.cfg.Currency, "USD"), "")
	t := &r.typer
	var (
		sample   []Record
		size     int
		row      Row
		stopped  bool
		startErr error
	)
	emit := func(rec *Record) bool {
		stopped = t.typeRow(rec, &row) && !yield(row, nil)
		return !stopped
	}
	start := func() bool {
		sample, startErr = t.start(&r.cfg, sample)
		for i := 0; i < len(sample) && !stopped; i++ {
			emit(&sample[i])
		}
		sample = nil
		return startErr == nil && !stopped
	}
	err := src(func(rec *Record) bool {
		if t.layout != nil {
			return emit(rec)
		}
		if rec.Err == nil && allBlank(rec.Cells) {
			return true
		}
		kept := *rec
		kept.Cells, kept.Numbers = slices.Clone(rec.Cells), slices.Clone(rec.Numbers)
		sample, size = append(sample, kept), size+len(rec.Text)+32*len(rec.Cells)
		return len(sample) < sampleSize && size < sampleBytes || start()
	})
	if t.layout == nil && startErr == nil && (err == nil || len(sample) > 0) {
		start()
	}
	if stopped {
		return nil
	}
	return cmp.Or(err, startErr)
}

// Stats returns the counts so far.
func (r *Reader) Stats() Stats {
	s := r.typer.stats
	s.Read = s.Accepted + s.Rejected
	s.Rejects, s.BadCells, s.StockWords = maps.Clone(s.Rejects), maps.Clone(s.BadCells), maps.Clone(s.StockWords)
	return s
}

// Columns returns the header that fills each field, once the header has been read.
// Several are joined by commas, and a column with no header is given by position.
func (r *Reader) Columns() map[Field]string {
	found := map[Field]string{}
	if l := r.typer.layout; l != nil {
		for f, columns := range l.columns {
			var names []string
			for _, c := range columns {
				names = append(names, cmp.Or(l.names[c], fmt.Sprint("#", c+1)))
			}
			if names != nil {
				found[fields[f]] = strings.Join(names, ", ")
			}
		}
	}
	return found
}
