package feed

import (
	"errors"
	"io"
	"iter"
	"maps"
	"time"

	"github.com/partmatch/partmatch/feed/internal/cells"
	"github.com/partmatch/partmatch/feed/internal/columns"
	"github.com/partmatch/partmatch/feed/internal/text"
)

// A Reader streams one feed. It is for one goroutine, and its rows can be read once.
type Reader struct {
	cfg      Config
	source   func(*Sink) error
	settings *columns.Settings

	order       *orderReader // nil for a feed
	isStockFile bool
	stats       Stats
	tables      []*table
	warnings    []Warning     // the source's
	update      *Update       // nil for a whole catalog
	unread      []text.Record // the start of a table that could not be read, for Proposal
}

// NewReader reads delimited text, fixed-width text or JSON, which may be packed in gzip or zip.
func NewReader(r io.Reader, cfg Config) *Reader {
	return FromSource(func(to *Sink) error { return to.readText(r) }, cfg)
}

// FromSource gives a tabular source of your own the header search, typing and reports of a text file.
// read gives each of its records to the Sink, when the rows are asked for.
func FromSource(read func(to *Sink) error, cfg Config) *Reader {
	return &Reader{cfg: cfg, source: read}
}

// Rows yields the accepted rows in the order of the file, a repeated SKU as it comes.
// An error is the last thing yielded, and means that the feed is incomplete.
func (r *Reader) Rows() iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		if err := r.read(yield); err != nil {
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
		r.cfg.Currency = cells.Currencies(r.cfg.Currency)[0]
	}
	if r.cfg.Date.IsZero() {
		r.cfg.Date = time.Now()
	}
	var err error
	if r.settings, err = r.cfg.settingsFor(r.order != nil); err != nil {
		return err
	}
	to := &Sink{reader: r, yield: yield}
	return to.finish(src(to))
}

// Stats returns the counts so far.
func (r *Reader) Stats() Stats {
	s := r.stats
	s.Read, s.Update = s.Accepted+s.Rejected, r.update
	s.Rejects, s.BadCells, s.StockWords = maps.Clone(s.Rejects), maps.Clone(s.BadCells), maps.Clone(s.StockWords)
	return s
}
