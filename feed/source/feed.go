package source

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"path/filepath"
	"strings"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/feed/bmecat"
	"github.com/partmatch/partmatch/feed/intake"
	"github.com/partmatch/partmatch/feed/internal/formatname"
	"github.com/partmatch/partmatch/feed/internal/text"
	"github.com/partmatch/partmatch/feed/pies"
	"github.com/partmatch/partmatch/feed/scrape"
	"github.com/partmatch/partmatch/feed/stock"
	"github.com/partmatch/partmatch/feed/xls"
	"github.com/partmatch/partmatch/feed/xlsx"
	"github.com/partmatch/partmatch/feed/xmlfeed"
)

// A Feed is a file or a crawl, which can be read once.
type Feed struct {
	*feed.Reader
	// Format is blank for a crawl.
	Format string

	supplier string
	name     string
	content  *text.Content
	text     textReader
	file     *os.File // if the Feed opened it
}

// Open opens a file of any format. A blank supplier is the file's name without extensions, and
// onProblem may be nil. The header, and most faults, are found only when the rows are read.
func Open(supplier, path string, d Dialect, onProblem func(feed.Problem)) (*Feed, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	f, err := Read(supplier, path, file, d, onProblem)
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	f.file = file
	return f, nil
}

// Read is Open for a stream, such as an upload. Closing the Feed leaves r open.
func Read(supplier, name string, r io.Reader, d Dialect, onProblem func(feed.Problem)) (*Feed, error) {
	cfg, err := d.config()
	if err != nil {
		return nil, err
	}
	cfg.Supplier, cfg.OnProblem = cmp.Or(supplier, SupplierOf(name)), onProblem
	content, err := text.Unpack(r, name, cfg.Encoding)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	f := &Feed{supplier: cfg.Supplier, name: name, content: content, Format: cmp.Or(d.Format, string(content.Kind))}
	if r = content.Reader; f.Format != formatname.XLSX && f.Format != formatname.XLS { // whose readers want a file as it is
		f.text.Reader = r
		r = &f.text
	}
	switch f.Format {
	case formatname.XLSX:
		f.Reader = xlsx.NewReader(r, cfg, xlsx.Options{Sheets: append([]string{d.Sheet}, d.Sheets...)})
	case formatname.XLS:
		f.Reader = xls.NewReader(r, cfg, xls.Options{Sheets: append([]string{d.Sheet}, d.Sheets...)})
	case formatname.PIES:
		f.Reader = pies.NewReader(r, cfg, pies.Options{CostTypes: d.CostTypes})
	case formatname.BMEcat:
		f.Reader = bmecat.NewReader(r, cfg, bmecat.Options{CostTypes: d.CostTypes})
	case formatname.XML:
		f.Reader = xmlfeed.NewReader(r, cfg, xmlfeed.Options{Record: d.Record})
	case formatname.JSON, formatname.JSONLines:
		cfg.Format = formatname.JSONLines
		f.Reader = feed.NewReader(r, cfg)
	default:
		cfg.Format = formatname.Delimited
		f.Reader = feed.NewReader(r, cfg)
	}
	return f, nil
}

// crawl reads the pages of a supplier with a scrape table.
func crawl(ctx context.Context, supplier string, s Supplier, onProblem func(feed.Problem)) (*Feed, error) {
	cfg, err := s.config()
	if err != nil {
		return nil, err
	}
	cfg.Supplier, cfg.OnProblem = supplier, onProblem
	return &Feed{Reader: scrape.NewReader(ctx, cfg, s.Scrape.options()), supplier: supplier, name: supplier}, nil
}

// Close releases the file.
func (f *Feed) Close() (err error) {
	if f.content != nil {
		err = f.content.Close()
	}
	if file := f.file; file != nil {
		f.file = nil
		return errors.Join(err, file.Close())
	}
	return err
}

// Rows names the feed in errors. A feed whose every row is rejected is an error too.
func (f *Feed) Rows() iter.Seq2[feed.Row, error] { return f.named(f.Reader.Rows(), true) }

func (f *Feed) named(rows iter.Seq2[feed.Row, error], needsARow bool) iter.Seq2[feed.Row, error] {
	return func(yield func(feed.Row, error) bool) {
		more := true
		rows(func(row feed.Row, err error) bool {
			if err != nil {
				yield(row, fmt.Errorf("%s: %w", f.name, err))
			}
			more = err == nil && yield(row, nil)
			return more
		})
		if stats := f.Stats(); more && needsARow && stats.Accepted == 0 && stats.Rejected > 0 {
			yield(feed.Row{}, fmt.Errorf("%s: all %d rows were rejected: %w", f.name, stats.Rejected, commonest(stats.Rejects)))
		}
	}
}

func commonest(causes map[error]int) (most error) {
	for cause, n := range causes {
		if most == nil || n > causes[most] || n == causes[most] && cause.Error() < most.Error() {
			most = cause
		}
	}
	return most
}

// StockRows is Rows for a stock-only file; see [feed.Reader.StockRows].
func (f *Feed) StockRows(changesOnly bool) iter.Seq2[feed.Row, error] {
	return f.named(f.Reader.StockRows(changesOnly), !changesOnly)
}

// Intake reads all of the file, for a catalog to take. A blank about.Supplier is the Feed's own.
func (f *Feed) Intake(about intake.About) (*intake.File, error) {
	about.Supplier, about.Reader = cmp.Or(about.Supplier, f.supplier), f.Reader
	if about.Source == stock.StockFile {
		return intake.Read(about, f.StockRows(about.ChangesOnly))
	}
	return intake.Read(about, f.Rows())
}

// SupplierOf returns the supplier that a file is named after, which is its name without folder and extension: "acme" for "in/acme.csv.gz".
func SupplierOf(name string) string {
	name = filepath.Base(name)
	if ext := strings.ToLower(filepath.Ext(name)); ext == ".gz" || ext == ".zip" {
		name = name[:len(name)-len(ext)]
	}
	if stem := strings.TrimSuffix(name, filepath.Ext(name)); stem != "" {
		return stem
	}
	return name
}
