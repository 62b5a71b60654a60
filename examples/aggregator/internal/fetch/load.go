package fetch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/partmatch/partmatch/feed/source"

	"github.com/partmatch/partmatch/examples/aggregator/internal/store"
	"github.com/partmatch/partmatch/feed"
)

var errChanged = errors.New("the file changed while it was being read")

// A Request is one load.
type Request struct {
	Name string
	Supplier
	Kind store.Kind
	// Path replaces the supplier's own source.
	Path    string
	Options store.LoadOptions
}

// Load fetches a file and loads it. Failures are recorded as runs too.
func Load(ctx context.Context, db *store.Store, r Request) (*store.Report, error) {
	dir, err := os.MkdirTemp("", "aggregator-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	f, err := r.fetch(ctx, dir)
	if err != nil {
		if !r.Options.DryRun {
			err = errors.Join(err, db.RecordFailure(ctx, r.Name, r.Kind, err))
		}
		return nil, err
	}
	r.Options.Limits = r.Hold
	return db.Load(ctx, f, r.Options)
}

func (r Request) fetch(ctx context.Context, dir string) (f store.Feed, err error) {
	f = store.Feed{Supplier: r.Name, Kind: r.Kind, ChangesOnly: r.Kind == store.StockOnly && r.Stock.ChangesOnly, AsOf: time.Now()}
	path, source := r.locate(r.Kind)
	var modified time.Time
	switch path = cmp.Or(r.Path, path); {
	case path != "":
		path, modified, err = local(path, dir)
	case source.URL != "":
		path, modified, err = source.download(ctx, dir)
	case r.Has(r.Kind):
		f.Read, err = r.crawl(ctx)
		return f, err
	default:
		err = fmt.Errorf("supplier %s has no %s file in the config; name a file", r.Name, r.Kind)
	}
	if err != nil {
		return f, err
	}
	// A time in the future would lock out every later file.
	if !modified.IsZero() && modified.Before(f.AsOf) {
		f.AsOf = modified
	}
	version, err := os.Stat(path)
	f.Read = func(each func(*feed.Row) error, onProblem func(feed.Problem)) (stats feed.Stats, err error) {
		if version.Size() > 0 {
			stats, err = r.read(path, each, onProblem)
		}
		if now, statErr := os.Stat(path); statErr != nil || !sameVersion(version, now) {
			return stats, fmt.Errorf("%s: %w", path, errChanged)
		}
		return stats, err
	}
	return f, err
}

func sameVersion(a, b os.FileInfo) bool {
	return a.Size() == b.Size() && a.ModTime().Equal(b.ModTime())
}

// local reads a file where it is, but saves a pipe first.
func local(path, dir string) (name string, modified time.Time, err error) {
	info, err := os.Stat(path)
	if err != nil {
		return "", modified, err
	} else if info.Mode().IsRegular() {
		return path, info.ModTime(), nil
	}
	return save(dir, func(w io.Writer) (remoteFile, error) {
		pipe, err := os.Open(path)
		if err != nil {
			return remoteFile{}, err
		}
		defer pipe.Close()
		_, err = io.Copy(w, pipe)
		return remoteFile{name: path}, err
	})
}

func (r Request) read(path string, each func(*feed.Row) error, onProblem func(feed.Problem)) (feed.Stats, error) {
	dialect, pass := r.Dialect, eachRow
	if r.Kind == store.StockOnly {
		dialect, pass = r.base().StockDialect(), eachStock
	}
	file, err := source.Open(r.Name, path, dialect, onProblem)
	if err != nil {
		return feed.Stats{}, err
	}
	defer file.Close()
	err = pass(file, each)
	return file.Stats(), err
}

func eachRow(file *source.Feed, each func(*feed.Row) error) (err error) {
	var row feed.Row
	for row, err = range file.Rows() {
		if err == nil {
			err = each(&row)
		}
		if err != nil {
			break
		}
	}
	return err
}

func eachStock(file *source.Feed, each func(*feed.Row) error) error {
	update, err := file.ReadStock(true) // the store deals with absent SKUs
	if err != nil {
		return err
	}
	var row feed.Row
	for row.SKU, row.Stock = range update.All() {
		if err := each(&row); err != nil {
			return err
		}
	}
	return nil
}

// crawl reads every page first. An incomplete crawl is an error, so it delists nothing.
func (r Request) crawl(ctx context.Context) (func(func(*feed.Row) error, func(feed.Problem)) (feed.Stats, error), error) {
	var rows []feed.Row
	var problems []feed.Problem
	pages, err := source.Crawl(ctx, r.Name, r.base(), func(p feed.Problem) { problems = append(problems, p) })
	if err != nil {
		return nil, err
	}
	err = eachRow(pages, func(row *feed.Row) error { rows = append(rows, *row); return nil })
	return func(each func(*feed.Row) error, onProblem func(feed.Problem)) (stats feed.Stats, err error) {
		for i := 0; i < len(problems) && onProblem != nil; i++ {
			onProblem(problems[i])
		}
		for i := 0; i < len(rows) && err == nil; i++ {
			err = each(&rows[i])
		}
		return pages.Stats(), err
	}, err
}
