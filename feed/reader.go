package feed

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/partmatch/partmatch/feed/internal/columns"
)

// A Reader streams one feed. It is for one goroutine, and its rows can be read once.
type Reader struct {
	cfg    Config
	source func(*Sink) error
	name   string // put before errors
	judge  headerJudge

	isStockFile bool
	stats       Stats
	tables      []*typer
	warnings    []Warning // the source's
	isUpdate    bool
	deleted     []string
	unread      []Record // the start of a table that could not be read, for Proposal
}

// NewReader reads text in cfg.Format from r.
func NewReader(r io.Reader, cfg Config) *Reader {
	reader := &Reader{cfg: cfg}
	reader.source = func(to *Sink) error { return reader.readText(r, to) }
	return reader
}

func (r *Reader) readText(text io.Reader, to *Sink) error {
	switch {
	case r.cfg.Format == JSONLines:
		return readJSON(text, r.judge)(to.add)
	case len(r.cfg.Widths) > 0:
		return fixedWidth(text, r.cfg)(to.add)
	}
	return delimited(text, r.cfg, r.judge.score)(to.add)
}

// FromSource is [FromRecords] for a source that has more to say than its records:
// that it has several sheets, lists only changes, or left something out.
func FromSource(read func(to *Sink) error, cfg Config) *Reader {
	return &Reader{cfg: cfg, source: read}
}

// FromRecords gives any tabular source the header search, typing and reports of a text file.
// The source may reuse a record's slices.
func FromRecords(records iter.Seq2[Record, error], cfg Config) *Reader {
	return FromSource(func(to *Sink) error {
		for rec, err := range records {
			if err != nil || !to.Add(&rec) {
				return err
			}
		}
		return nil
	}, cfg)
}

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
	if r.cfg.Currency != "" {
		r.cfg.Currency, _ = currencyOf(r.cfg.Currency, "")
	}
	if r.cfg.Date.IsZero() {
		r.cfg.Date = time.Now()
	}
	words, _ := columns.NewVocabulary(r.cfg.Words) // validated
	r.judge = headerJudge{&r.cfg, words}
	to := &Sink{reader: r, yield: yield}
	return to.finish(src(to))
}

// Stats returns the counts so far.
func (r *Reader) Stats() Stats {
	s := r.stats
	s.Read = s.Accepted + s.Rejected
	s.Rejects, s.BadCells, s.StockWords = maps.Clone(s.Rejects), maps.Clone(s.BadCells), maps.Clone(s.StockWords)
	return s
}

// Update reports, once the rows are read, whether the file lists only what has changed, as PIES
// and BMEcat files may. Offers that it leaves out then stand, but for the SKUs that it deletes.
func (r *Reader) Update() (deleted []string, isUpdate bool) {
	return slices.Clone(r.deleted), r.isUpdate
}

// Columns returns the header that fills each field, once the header has been read.
// Several are joined by commas, and a column with no header is given by position.
func (r *Reader) Columns() map[Field]string {
	headers := map[Field][]string{}
	add := func(field Field, l *layout, found []int) {
		for _, c := range found {
			name := l.names[c]
			if name == "" {
				name = l.label(c)
			}
			if !slices.Contains(headers[field], name) {
				headers[field] = append(headers[field], name)
			}
		}
	}
	for _, t := range r.tables {
		for f, found := range t.layout.columns {
			add(fields[f], t.layout, found)
		}
		if len(t.layout.columns[iStock]) == 0 {
			add(FieldStock, t.layout, t.layout.Warehouses)
		}
		for _, b := range t.layout.Breaks {
			add(FieldBreak, t.layout, []int{b.Column})
		}
	}
	joined := map[Field]string{}
	for field, names := range headers {
		joined[field] = strings.Join(names, ", ")
	}
	return joined
}
