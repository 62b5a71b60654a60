// Package feeds opens a supplier's feed by its type.
package feeds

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

	"github.com/partmatch/partmatch/examples/internal/config"
	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/feed/pies"
	"github.com/partmatch/partmatch/feed/scrape"
	"github.com/partmatch/partmatch/feed/xlsx"
)

// A Feed is a file or a crawl, which can be read once.
type Feed struct {
	*feed.Reader
	io.Closer
	name string
}

// Open opens a file, whose dialect or else whose extension tells its format.
// It finds a feed's header, and most faults, only when the rows are read.
func Open(supplier, path string, d config.Dialect, onProblem func(feed.Problem)) (*Feed, error) {
	cfg, err := d.Config()
	if err != nil {
		return nil, err
	}
	cfg.Supplier, cfg.OnProblem = supplier, onProblem
	content, inner, err := feed.Unpack(path)
	if pathErr := new(os.PathError); errors.As(err, &pathErr) {
		return nil, err
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	f := &Feed{Closer: content, name: path}
	byExtension := map[string]string{".xlsx": config.XLSX, ".xlsm": config.XLSX, ".xml": config.PIES}
	switch cmp.Or(d.Format, byExtension[strings.ToLower(filepath.Ext(inner))]) {
	case config.XLSX:
		f.Reader = xlsx.NewReader(content, cfg, xlsx.Options{Sheet: d.Sheet})
	case config.PIES:
		f.Reader = pies.NewReader(content, cfg, pies.Options{CostTypes: d.CostTypes})
	default:
		cfg.Format = cmp.Or(cfg.Format, feed.FormatOf(inner))
		f.Reader = feed.NewReader(content, cfg)
	}
	return f, nil
}

// Crawl reads the pages of a supplier with a scrape table.
func Crawl(ctx context.Context, supplier string, s config.Supplier, onProblem func(feed.Problem)) (*Feed, error) {
	cfg, err := s.Config()
	if err != nil {
		return nil, err
	}
	cfg.Supplier, cfg.OnProblem = supplier, onProblem
	return &Feed{scrape.NewReader(ctx, cfg, s.Scrape.Options()), io.NopCloser(nil), supplier}, nil
}

// Rows names the feed in errors. A feed whose every row is rejected is an error too.
func (f *Feed) Rows() iter.Seq2[feed.Row, error] {
	return func(yield func(feed.Row, error) bool) {
		more := true
		f.Reader.Rows()(func(row feed.Row, err error) bool {
			if err != nil {
				yield(row, fmt.Errorf("%s: %w", f.name, err))
			}
			more = err == nil && yield(row, nil)
			return more
		})
		if stats := f.Stats(); more && stats.Accepted == 0 && stats.Rejected > 0 {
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

// ReadStock reads the feed as a stock-only file.
func (f *Feed) ReadStock(changesOnly bool) (*feed.StockUpdate, error) {
	update, err := feed.ReadStock(f.Reader, !changesOnly)
	if stats := f.Stats(); err == nil && stats.Accepted == 0 && stats.Rejected > 0 {
		err = fmt.Errorf("all %d rows were rejected: %w", stats.Rejected, commonest(stats.Rejects))
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", f.name, err)
	}
	return update, nil
}
