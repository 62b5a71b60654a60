package fetch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/partmatch/partmatch/examples/aggregator/internal/store/runs"
	"github.com/partmatch/partmatch/feed/intake"
	"github.com/partmatch/partmatch/match/postgres"

	"github.com/partmatch/partmatch/examples/aggregator/internal/secret"
	"github.com/partmatch/partmatch/examples/aggregator/internal/store"
	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/feed/source"
)

var errChanged = errors.New("the file changed while it was being read")

// A Request is one load.
type Request struct {
	Name string
	Supplier
	Kind store.Kind
	// Path replaces the supplier's own source.
	Path    string
	Options postgres.TakeOptions
}

// Load fetches a file and loads it. Failures are recorded as runs too.
func Load(ctx context.Context, db *store.Store, r Request) (*runs.Report, error) {
	path, remote := r.locate(r.Kind)
	log, f := runs.Log{Store: db}, runs.Feed{Supplier: r.Name, Kind: r.Kind, FetchedAt: time.Now()}
	var err error
	if r.Normalizer, err = db.Catalog.Normalizer(ctx); err != nil {
		return nil, err
	}
	if r.Currency == "" {
		if r.Currency, err = db.KeptCurrency(ctx, r.Name); err != nil {
			return nil, err
		}
	}
	reading := reading{Request: r}
	about := &reading.about
	*about = intake.About{
		Supplier: r.Name, Source: r.Kind.Source(), ChangesOnly: r.Kind == store.StockOnly && r.Stock.ChangesOnly,
		Currency: r.Currency, FetchedAt: f.FetchedAt, Live: remote.Live,
	}
	switch path = cmp.Or(r.Path, path); {
	case path != "":
		f.File = filepath.Base(path)
		reading.file, err = openLocal(path)
	case remote.URL != "":
		f.File = remote.describe()
		reading.file, err = remote.download(ctx, &reading.secrets, about.ChangesOnly)
	case r.Has(r.Kind):
		f.File = "its product pages"
		about.Live, err = true, reading.crawl(ctx)
	default:
		err = fmt.Errorf("supplier %s has no %s file in the config; name a file", r.Name, r.Kind)
	}
	if file := reading.file; file != nil {
		defer file.close()
		about.Date, about.Unmeasured, about.EndsLine = file.modified, file.unmeasured, file.endsLine()
	}
	if err = reading.secrets.HideIn(err); err != nil {
		if !r.Options.DryRun {
			err = errors.Join(err, log.RecordFailure(ctx, r.Name, r.Kind, err))
		}
		return nil, err
	}
	f.Read = reading.read
	r.Options.Limits, r.Options.KeepSelling = r.Hold.Limits, r.Hold.KeepSelling
	return log.Load(ctx, f, r.Options)
}

// A reading gives the store a file or a crawl, without the secrets that a server may have echoed.
type reading struct {
	Request
	about   intake.About
	secrets secret.Values
	file    *file

	crawled  runs.Reading
	problems []feed.Problem
}

func (r *reading) read(onProblem func(feed.Problem)) (result runs.Reading, err error) {
	discreetly := func(p feed.Problem) {
		p.Text, p.SKU = r.secrets.Hide(p.Text), r.secrets.Hide(p.SKU)
		onProblem(p)
	}
	for _, p := range r.problems {
		discreetly(p)
	}
	if r.file == nil {
		return r.crawled, nil
	}
	result, err = r.readFile(discreetly)
	return result, r.secrets.HideIn(err)
}

func (r *reading) readFile(onProblem func(feed.Problem)) (result runs.Reading, err error) {
	before, err := r.file.Stat()
	if err != nil {
		return result, err
	} else if before.Size() == 0 {
		result.File, err = intake.Read(r.about, feed.Rows())
		return result, err
	}
	if _, err := r.file.Seek(0, io.SeekStart); err != nil {
		return result, err
	}
	dialect := r.Dialect
	if r.Kind == store.StockOnly {
		dialect = r.base().StockDialect()
	}
	f, err := source.Read(r.Name, r.file.name, r.file.File, dialect, onProblem)
	if err != nil {
		return result, err
	}
	defer f.Close()
	result, err = r.takeIn(f)
	if after, statErr := r.file.Stat(); statErr != nil || !sameVersion(before, after) {
		err = fmt.Errorf("%s: %w", r.file.name, errChanged)
	}
	return result, err
}

func (r *reading) takeIn(f *source.Feed) (result runs.Reading, err error) {
	rows := f.Rows()
	if r.Kind == store.StockOnly {
		rows = f.StockRows(r.about.ChangesOnly)
	}
	r.about.Reader = f.Reader
	result.File, err = intake.Read(r.about, r.secrets.HideInRows(rows))
	result.Stats = f.Stats()
	for _, w := range f.Warnings() {
		isInStockFile := w.Kind == feed.MissingField && w.Field == feed.FieldStock && r.Kind == store.Full && r.Has(store.StockOnly)
		if !isInStockFile && w.Kind != feed.ChangesOnly {
			result.Warnings = append(result.Warnings, r.secrets.Hide(w.Text))
		}
	}
	if err != nil {
		return result, err
	}
	for field, header := range result.Columns {
		result.Columns[field] = store.Text(r.secrets.Hide(header))
	}
	return result, nil
}

// crawl reads every page first. An incomplete crawl is an error, so it delists nothing.
func (r *reading) crawl(ctx context.Context) error {
	for _, start := range slices.Concat(r.Scrape.Sitemaps, r.Scrape.URLs, r.Scrape.Listings) {
		r.secrets.AddKeysIn(start)
	}
	pages, err := source.Crawl(ctx, r.Name, r.base(), func(p feed.Problem) { r.problems = append(r.problems, p) })
	if err == nil {
		r.crawled, err = r.takeIn(pages)
	}
	return err
}

func sameVersion(a, b os.FileInfo) bool {
	return a.Size() == b.Size() && a.ModTime().Equal(b.ModTime())
}
