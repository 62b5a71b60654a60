package source

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/feed/internal/limits"
	"github.com/partmatch/partmatch/feed/internal/text"
	"github.com/partmatch/partmatch/feed/xmlfeed"
)

// An Inspection says how a file is understood.
type Inspection struct {
	Supplier string
	File     string // as an absolute path
	Format   string
	// Dialect is the one that was given, with whatever had to be guessed to read the file at all.
	Dialect Dialect
	// Guessed says that columns or widths were taken from the values alone.
	Guessed  bool
	Tables   []feed.Table
	Warnings []feed.Warning
	Stats    feed.Stats
	// Err is why the file could not be read whole, if so.
	Err error

	said []feed.Column // by the headers, before anything was guessed
}

// Inspect reads a whole file, which may be a pipe. Where no column names the rows, it keeps what the
// headers say, and guesses widths and the other columns. If the file cannot be read even so, what was seen comes with the error.
func Inspect(supplier, path string, d Dialect, onProblem func(feed.Problem)) (Inspection, error) {
	in := Inspection{Supplier: supplier, Dialect: d}
	file, err := os.Open(path)
	if err != nil {
		return in, err
	}
	defer file.Close()
	if in.File, err = filepath.Abs(path); err != nil {
		return in, err
	}
	whole, err := text.Spool(file, limits.File)
	if err != nil {
		return in, fmt.Errorf("%s: %w", path, err)
	}
	defer whole.Close()
	again := func() io.Reader { return io.NewSectionReader(whole, 0, whole.Size()) }
	in.findRecord(path, again())
	// Widths may come first, and then columns.
	for {
		reader, err := in.read(path, again(), onProblem)
		in.Err = err
		if reader == nil || !errors.Is(err, feed.ErrHeader) || errors.Is(err, feed.ErrEncoding) {
			return in, err
		}
		cfg, ok := reader.Proposal()
		if !ok {
			return in, err
		}
		in.Guessed = true
		if len(in.Tables) > 0 && len(cfg.Widths) == len(in.Dialect.Widths) {
			in.said = in.Tables[0].Columns
		}
		in.Dialect.Widths, in.Dialect.NoHeader = cfg.Widths, cfg.NoHeader
		in.Dialect.Columns, in.Dialect.ImpliedDecimals = cfg.Columns, cfg.ImpliedDecimals
	}
}

// findRecord leaves errors for the reading to report.
func (in *Inspection) findRecord(name string, r io.Reader) {
	cfg, err := in.Dialect.config()
	if err != nil || in.Dialect.Record != "" {
		return
	}
	content, err := text.Unpack(r, name, cfg.Encoding)
	if err != nil {
		return
	}
	defer content.Close()
	if content.Kind == text.XML {
		in.Dialect.Record, _ = xmlfeed.FindRecord(content, cfg)
	}
}

func (in *Inspection) read(name string, r io.Reader, onProblem func(feed.Problem)) (*feed.Reader, error) {
	f, err := Read(in.Supplier, name, r, in.Dialect, onProblem)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	for _, rowErr := range f.Rows() {
		err = rowErr
	}
	in.Format, in.Tables, in.Warnings, in.Stats = f.Format, f.Tables(), f.Warnings(), f.Stats()
	for _, table := range in.Tables {
		for i, c := range table.Columns {
			if i < len(in.said) && in.said[i].Outcome == "read" && in.said[i].Name == c.Name {
				table.Columns[i].Why = in.said[i].Why
			} else if in.Guessed && c.Outcome == "read" {
				table.Columns[i].Why = "guessed from its values"
			}
		}
	}
	return f.Reader, err
}
