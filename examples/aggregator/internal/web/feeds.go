package web

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"time"

	"github.com/partmatch/partmatch/examples/aggregator/internal/store/runs"
	"github.com/partmatch/partmatch/examples/aggregator/internal/store/status"
	"github.com/partmatch/partmatch/match/postgres"

	"github.com/riverqueue/river"

	"github.com/partmatch/partmatch/examples/aggregator/internal/fetch"
	"github.com/partmatch/partmatch/examples/aggregator/internal/store"
)

func (s *Site) status(r *http.Request) (*status.Status, error) { return status.Read(r.Context(), s.DB) }

type feedsPage struct {
	*status.Status
	Held    []hold
	Feeds   []supplierFeeds
	Notable []runs.Run
}

// supplierFeeds is all that is known of one supplier's files.
type supplierFeeds struct {
	status.SupplierStatus
	Files []feedFile
}

type feedFile struct {
	Kind       store.Kind
	CanLoad    bool
	Last       *runs.Run
	Activities []status.Activity
	// Warnings are those of the last file that could be read.
	Warnings []string
}

// A hold comes with a page of its offers.
type hold struct {
	runs.Hold
	CanApply bool
	Offers   []runs.HeldOffer
	// Next is the value of skip for the next page, if there is one.
	Next int
}

// CanKeepSelling reports whether that choice would change anything.
func (h hold) CanKeepSelling() bool {
	return h.Applying || h.Lowered > 0 || h.OffSale > 0 && !h.Expired
}

func (s *Site) holdWithOffers(ctx context.Context, stored runs.Hold, skip, limit int) (h hold, err error) {
	h = hold{Hold: stored, CanApply: stored.Stored.IsKept || s.Suppliers[stored.Supplier].Has(stored.Kind)}
	if h.Offers, err = s.Runs.HeldOffers(ctx, stored, skip, limit+1); len(h.Offers) > limit {
		h.Offers, h.Next = h.Offers[:limit], skip+limit
	}
	return h, err
}

func (s *Site) feedsPage(r *http.Request) (page feedsPage, err error) {
	const firstOffers, runsOfEach = 5, 3
	ctx := r.Context()
	if page.Status, err = status.Read(ctx, s.DB); err != nil {
		return page, err
	}
	for _, stored := range page.Holds {
		h, err := s.holdWithOffers(ctx, stored, 0, firstOffers)
		if err != nil {
			return page, err
		}
		page.Held = append(page.Held, h)
	}
	readings, errReadings := s.Runs.LastReadings(ctx)
	for _, supplier := range page.Suppliers {
		page.Feeds = append(page.Feeds, supplierFeeds{supplier, s.filesOf(supplier.Name, page.Status, readings)})
	}
	page.Notable, err = s.Runs.NotableRuns(ctx, runsOfEach)
	return page, errors.Join(errReadings, err)
}

func (s *Site) filesOf(supplier string, now *status.Status, readings []runs.Run) (files []feedFile) {
	for _, kind := range []store.Kind{store.Full, store.StockOnly} {
		f := feedFile{Kind: kind, CanLoad: s.Suppliers[supplier].Has(kind)}
		isOwn := func(run runs.Run) bool { return run.Supplier == supplier && run.Kind == kind }
		if at := slices.IndexFunc(now.Runs, isOwn); at >= 0 {
			f.Last = &now.Runs[at]
		}
		if at := slices.IndexFunc(readings, isOwn); at >= 0 {
			f.Warnings = readings[at].Warnings
		}
		for _, a := range now.Activities {
			if a.Supplier == supplier && a.Kind == kind {
				f.Activities = append(f.Activities, a)
			}
		}
		if f.CanLoad || f.Last != nil {
			files = append(files, f)
		}
	}
	return files
}

func (s *Site) run(r *http.Request) (*runs.Report, error) {
	id, err := idIn(r, "run")
	if err != nil {
		return nil, err
	}
	return s.Runs.Report(r.Context(), id)
}

type runPage struct {
	*runs.Report
	// Hold is set while the run's file is held.
	Hold *hold
}

func (s *Site) runPage(r *http.Request) (page runPage, err error) {
	const offersPerPage = 100
	if page.Report, err = s.run(r); err != nil || page.Status != runs.Held {
		return page, err
	}
	skip, err := countIn(r, "skip")
	if err != nil {
		return page, err
	}
	holds, err := s.Runs.Holds(r.Context())
	at := slices.IndexFunc(holds, func(h runs.Hold) bool { return h.Supplier == page.Supplier && h.Kind == page.Kind && h.Run <= page.ID })
	if err != nil || at < 0 {
		return page, err
	}
	h, err := s.holdWithOffers(r.Context(), holds[at], skip, offersPerPage)
	page.Hold = &h
	return page, err
}

type runsPage struct {
	Supplier string
	Runs     []runs.Run
	// Older is the value of before for the next page, if there is one.
	Older int64
}

func (s *Site) runsPage(r *http.Request) (page runsPage, err error) {
	const runsPerPage = 50
	before, err := countIn(r, "before")
	if err != nil {
		return page, err
	}
	page.Supplier = r.FormValue("supplier")
	if page.Runs, err = s.Runs.RunsOf(r.Context(), page.Supplier, int64(before), runsPerPage+1); len(page.Runs) > runsPerPage {
		page.Runs = page.Runs[:runsPerPage]
		page.Older = page.Runs[runsPerPage-1].ID
	}
	return page, err
}

// loadJob checks that this instance can do a load.
func (s *Site) loadJob(job fetch.LoadJob) (river.JobArgs, error) {
	if job.File != store.Full && job.File != store.StockOnly {
		return nil, fmt.Errorf("%w: kind is full or stock", errRequest)
	}
	if !s.Suppliers[job.Supplier].Has(job.File) {
		return nil, fmt.Errorf("a %s file of supplier %.40q in the config: %w", job.File, job.Supplier, postgres.ErrNotFound)
	}
	job.Due, job.Asked = time.Now(), true
	return job, nil
}

func (s *Site) load(r *http.Request, v url.Values) (outcome, error) {
	job, err := s.loadJob(fetch.LoadJob{Supplier: v.Get("supplier"), File: store.Kind(v.Get("kind"))})
	if err != nil {
		return outcome{}, err
	}
	text := fmt.Sprintf("A load of %s's %s file is queued. Reload this page to follow it.", v.Get("supplier"), v.Get("kind"))
	return outcome{Text: text}, s.DB.Enqueue(r.Context(), nil, job)
}

func (s *Site) force(r *http.Request, _ url.Values) (o outcome, err error) {
	id, err := idIn(r, "run")
	if err != nil {
		return o, err
	}
	err = s.Runs.AskToApply(r.Context(), id, func(h runs.Hold) (river.JobArgs, error) {
		job := fetch.LoadJob{Supplier: h.Supplier, File: h.Kind, ForceRun: id}
		if o.Text = fmt.Sprintf("%s's %s file is being applied.", h.Supplier, h.Kind); h.Stored.IsKept {
			return job, nil
		}
		o.Text = fmt.Sprintf("%s's %s file is being fetched again, and is applied if it is still the one that you saw.", h.Supplier, h.Kind)
		return s.loadJob(job)
	})
	return o, err
}

func (s *Site) keepSelling(r *http.Request, _ url.Values) (outcome, error) {
	id, err := idIn(r, "run")
	if err != nil {
		return outcome{}, err
	}
	h, err := s.Runs.KeepSelling(r.Context(), id)
	if h.Expired {
		return outcome{Text: "The supplier's stock has expired, so its offers stay off sale until a newer file is applied. The file stays held."}, err
	}
	return outcome{Text: "The offers are on sale as they were before the file came. The file stays held."}, err
}
