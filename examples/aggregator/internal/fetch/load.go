package fetch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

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
	Options store.LoadOptions
}

// Load fetches a file and loads it. Failures are recorded as runs too.
func Load(ctx context.Context, db *store.Store, r Request) (*store.Report, error) {
	path, remote := r.locate(r.Kind)
	f := store.Feed{Supplier: r.Name, Kind: r.Kind, ChangesOnly: r.Kind == store.StockOnly && r.Stock.ChangesOnly, FetchedAt: time.Now(), Live: remote.Live}
	var err error
	if r.Normalizer, err = db.Normalizer(ctx); err != nil {
		return nil, err
	}
	if r.Currency == "" {
		if r.Currency, err = db.KeptCurrency(ctx, r.Name); err != nil {
			return nil, err
		}
	}
	reading := reading{Request: r}
	switch path = cmp.Or(r.Path, path); {
	case path != "":
		f.File = filepath.Base(path)
		reading.file, err = openLocal(path)
	case remote.URL != "":
		f.File = remote.describe()
		reading.file, err = remote.download(ctx, &reading.secrets, f.ChangesOnly)
	case r.Has(r.Kind):
		f.File = "its product pages"
		f.Live, err = true, reading.crawl(ctx)
	default:
		err = fmt.Errorf("supplier %s has no %s file in the config; name a file", r.Name, r.Kind)
	}
	if file := reading.file; file != nil {
		defer file.close()
		f.Date, f.Unmeasured, f.EndsLine = file.modified, file.unmeasured, file.endsLine()
	}
	if err = reading.secrets.HideIn(err); err != nil {
		if !r.Options.DryRun {
			err = errors.Join(err, db.RecordFailure(ctx, r.Name, r.Kind, err))
		}
		return nil, err
	}
	f.Read, f.Currency = reading.read, r.Currency
	r.Options.Limits, r.Options.KeepSelling = r.Hold.Limits, r.Hold.KeepSelling
	return db.Load(ctx, f, r.Options)
}

// A reading gives the store a file or a crawl, without the secrets that a server may have echoed.
type reading struct {
	Request
	secrets secret.Values
	file    *file

	crawled  store.Reading
	rows     []feed.Row
	problems []feed.Problem
}

func (r *reading) read(each func(*feed.Row, bool) error, onProblem func(feed.Problem)) (result store.Reading, err error) {
	discreetRow := func(row *feed.Row, isUpdate bool) error {
		r.secrets.HideInRow(row)
		return each(row, isUpdate)
	}
	discreetProblem := func(p feed.Problem) {
		p.Text, p.SKU = r.secrets.Hide(p.Text), r.secrets.Hide(p.SKU)
		onProblem(p)
	}
	if r.file != nil {
		result, err = r.readFile(discreetRow, discreetProblem)
	} else {
		result, err = r.replayCrawl(discreetRow, discreetProblem)
	}
	for i, w := range result.Warnings {
		result.Warnings[i] = r.secrets.Hide(w)
	}
	for field, header := range result.Columns {
		result.Columns[field] = store.Text(r.secrets.Hide(header))
	}
	return result, r.secrets.HideIn(err)
}

func (r *reading) readFile(each func(*feed.Row, bool) error, onProblem func(feed.Problem)) (result store.Reading, err error) {
	before, err := r.file.Stat()
	if err != nil || before.Size() == 0 {
		return result, err
	}
	if _, err := r.file.Seek(0, io.SeekStart); err != nil {
		return result, err
	}
	dialect, pass := r.Dialect, eachRow
	if r.Kind == store.StockOnly {
		dialect, pass = r.base().StockDialect(), r.eachStock
	}
	f, err := source.Read(r.Name, r.file.name, r.file.File, dialect, onProblem)
	if err != nil {
		return result, err
	}
	defer f.Close()
	err = pass(f, each)
	if after, statErr := r.file.Stat(); statErr != nil || !sameVersion(before, after) {
		err = fmt.Errorf("%s: %w", r.file.name, errChanged)
	}
	return r.describe(f), err
}

func (r *reading) describe(f *source.Feed) store.Reading {
	result := store.Reading{Stats: f.Stats(), Columns: f.Columns()}
	result.Deleted, result.IsUpdate = f.Update()
	for _, w := range f.Warnings() {
		isInStockFile := w.Kind == feed.MissingField && w.Field == feed.FieldStock && r.Kind == store.Full && r.Has(store.StockOnly)
		if !isInStockFile && w.Kind != feed.ChangesOnly {
			result.Warnings = append(result.Warnings, w.Text)
		}
	}
	return result
}

func eachRow(f *source.Feed, each func(*feed.Row, bool) error) (err error) {
	var row feed.Row
	var isKnown, isUpdate bool
	for row, err = range f.Rows() {
		if !isKnown {
			_, isUpdate = f.Update()
			isKnown = true
		}
		if err == nil {
			err = each(&row, isUpdate)
		}
		if err != nil {
			break
		}
	}
	return err
}

func (r *reading) eachStock(f *source.Feed, each func(*feed.Row, bool) error) error {
	update, err := f.ReadStock(!r.Stock.ChangesOnly)
	if err != nil {
		return err
	}
	var row feed.Row
	for row = range update.Rows() {
		if err := each(&row, false); err != nil {
			return err
		}
	}
	return nil
}

// crawl reads every page first. An incomplete crawl is an error, so it delists nothing.
func (r *reading) crawl(ctx context.Context) error {
	for _, start := range append(append(append([]string{}, r.Scrape.Sitemaps...), r.Scrape.URLs...), r.Scrape.Listings...) {
		r.secrets.AddKeysIn(start)
	}
	pages, err := source.Crawl(ctx, r.Name, r.base(), func(p feed.Problem) { r.problems = append(r.problems, p) })
	if err != nil {
		return err
	}
	err = eachRow(pages, func(row *feed.Row, _ bool) error { r.rows = append(r.rows, *row); return nil })
	r.crawled = r.describe(pages)
	return err
}

func (r *reading) replayCrawl(each func(*feed.Row, bool) error, onProblem func(feed.Problem)) (store.Reading, error) {
	for _, p := range r.problems {
		onProblem(p)
	}
	for _, row := range r.rows {
		if err := each(&row, false); err != nil {
			return r.crawled, err
		}
	}
	return r.crawled, nil
}

func sameVersion(a, b os.FileInfo) bool {
	return a.Size() == b.Size() && a.ModTime().Equal(b.ModTime())
}
