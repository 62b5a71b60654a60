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
	"strings"
	"time"

	"github.com/BurntSushi/toml"

	"github.com/partmatch/partmatch/examples/aggregator/internal/store/runs"
	"github.com/partmatch/partmatch/feed/intake"
	"github.com/partmatch/partmatch/feed/stock"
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
	reading := reading{Request: r, secrets: secret.Values{Getenv: r.Getenv}}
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
		reading.file, err = reading.download(ctx, log, remote)
	case r.Has(r.Kind):
		f.File = "its product pages"
		about.Live, err = true, reading.secrets.ScreenError(reading.crawl(ctx))
	default:
		err = fmt.Errorf("supplier %s has no %s file in the config; name a file", r.Name, r.Kind)
	}
	if file := reading.file; file != nil {
		defer file.close()
		about.Date, about.Unmeasured, about.EndsLine = file.modified, file.unmeasured, file.endsLine()
	}
	if errors.Is(err, errUnchanged) {
		return log.RecordUnchanged(ctx, f, errUnchanged.Error())
	}
	if err != nil {
		if !r.Options.DryRun && !errors.Is(err, errStillWaiting) {
			err = errors.Join(err, log.RecordFailure(ctx, r.Name, r.Kind, err))
		}
		return nil, err
	}
	f.Read = reading.read
	report, err := log.Load(ctx, f, r.takeOptions())
	if err == nil && report.Status == runs.Applied && reading.fetched != (runs.Download{}) && !r.Options.DryRun {
		err = log.NoteVersion(ctx, reading.fetched, reading.file.version, report.ID)
	}
	return report, err
}

func (r Request) takeOptions() postgres.TakeOptions {
	r.Options.Limits, r.Options.KeepSelling = r.Hold.Limits, r.Hold.KeepSelling
	return r.Options
}

var errStillWaiting = errors.New("nothing was fetched")

// download asks for nothing while its server wants us to wait, and not for a file that is known already.
func (r *reading) download(ctx context.Context, log runs.Log, from Source) (*file, error) {
	host := store.Digest(r.Name, server(from.URL))
	until, err := log.WaitFor(ctx, host)
	if err != nil {
		return nil, err
	} else if time.Now().Before(until) && !r.Options.Force {
		return nil, fmt.Errorf("%w: %w", errStillWaiting, waitError{until})
	}
	d := download{Source: from, secrets: &r.secrets, isOfChanges: r.about.ChangesOnly}
	// A live source is kept fresh by each fetch, and a file of changes is no version of anything.
	if !from.Live && !d.isOfChanges {
		var settings strings.Builder
		if err := toml.NewEncoder(&settings).Encode(r.Supplier); err != nil {
			return nil, err
		}
		r.fetched = runs.Download{Supplier: r.Name, Kind: r.Kind, Settings: store.Digest(settings.String(), r.secrets.Expand(from.URL), r.Normalizer.Fingerprint())}
	}
	if r.fetched != (runs.Download{}) && !r.Options.Force && !r.Options.DryRun {
		const fetchesPerMaxAge = 8 // the stock rule must see a file now and then, to tell that it is frozen
		if d.known, err = log.KnownVersion(ctx, r.fetched, cmp.Or(r.MaxStockAge.Duration, stock.DefaultMaxAge)/fetchesPerMaxAge); err != nil {
			return nil, err
		}
	}
	if r.Kind == store.StockOnly { // a date is only a claim, and stock is too much to stake on one
		d.known.Modified = ""
	}
	f, err := d.run(ctx)
	if wait, isAsked := errors.AsType[waitError](err); isAsked {
		err = errors.Join(err, log.NoteWait(ctx, host, wait.until))
	}
	if f != nil && r.secrets.Screen(f.version.ETag) != f.version.ETag {
		f.version.ETag = ""
	}
	return f, err
}

// A reading gives the store a file or a crawl, without the secrets that a server may have echoed.
type reading struct {
	Request
	about   intake.About
	secrets secret.Values
	file    *file
	// fetched is set for a download whose version is worth keeping.
	fetched runs.Download

	crawled  runs.Reading
	problems []feed.Problem
}

func (r *reading) read(onProblem func(feed.Problem)) (result runs.Reading, err error) {
	discreetly := func(p feed.Problem) {
		p.Text, p.SKU, p.Err = r.secrets.Screen(p.Text), r.secrets.Screen(p.SKU), r.secrets.ScreenError(p.Err)
		onProblem(p)
	}
	for _, p := range r.problems {
		discreetly(p)
	}
	if r.file == nil {
		return r.crawled, nil
	}
	result, err = r.readFile(discreetly)
	return result, r.secrets.ScreenError(err)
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
	dialect.Encoding = cmp.Or(dialect.Encoding, r.file.charset)
	f, err := source.Read(r.Name, r.file.name, r.file.File, dialect, onProblem)
	if err != nil {
		return result, err
	}
	defer f.Close()
	result, err = r.takeIn(f, onProblem)
	if after, statErr := r.file.Stat(); statErr != nil || !sameVersion(before, after) {
		err = fmt.Errorf("%s: %w", r.file.name, errChanged)
	}
	return result, err
}

func (r *reading) takeIn(f *source.Feed, onProblem func(feed.Problem)) (result runs.Reading, err error) {
	rows := f.Rows()
	if r.Kind == store.StockOnly {
		rows = f.StockRows(r.about.ChangesOnly)
	}
	r.about.Reader = f.Reader
	result.File, err = intake.Read(r.about, r.secrets.ScreenRows(rows, func(p feed.Problem) {
		if onProblem(p); p.Rejected {
			result.Withheld++
		}
	}))
	result.Stats = f.Stats()
	for _, w := range f.Warnings() {
		isInStockFile := w.Kind == "missing field" && w.Field == feed.FieldStock && r.Kind == store.Full && r.Has(store.StockOnly)
		if !isInStockFile && w.Kind != "changes only" {
			result.Warnings = append(result.Warnings, r.secrets.Screen(w.Text))
		}
	}
	if err != nil {
		return result, err
	}
	for field, header := range result.Columns {
		result.Columns[field] = store.Text(r.secrets.Screen(header))
	}
	return result, nil
}

// crawl reads every page first. An incomplete crawl is an error, so it delists nothing.
func (r *reading) crawl(ctx context.Context) error {
	for _, start := range slices.Concat(r.Scrape.Sitemaps, r.Scrape.URLs, r.Scrape.Listings) {
		r.secrets.AddKeysIn(start)
	}
	keep := func(p feed.Problem) { r.problems = append(r.problems, p) }
	site := source.Supplier{Dialect: r.base().Dialect, Scrape: r.Scrape} // its stock file is fetched apart
	pages, err := site.Open(ctx, r.Name, source.Options{OnProblem: keep})
	if err == nil {
		r.crawled, err = r.takeIn(pages.Feed, keep)
	}
	return err
}

func sameVersion(a, b os.FileInfo) bool {
	return a.Size() == b.Size() && a.ModTime().Equal(b.ModTime())
}
