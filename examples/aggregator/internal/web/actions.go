package web

import (
	"encoding/json"
	"errors"
	"fmt"
	"mime"
	"net/http"
	"net/url"
	"time"

	"github.com/riverqueue/river"

	"github.com/partmatch/partmatch/examples/aggregator/internal/fetch"
	"github.com/partmatch/partmatch/examples/aggregator/internal/store"
	"github.com/partmatch/partmatch/match"
)

// action takes a post from a page, which then goes back to one, and the same under /api.
func (s *Site) action(mux *http.ServeMux, route, back string, do func(*http.Request, url.Values) error) {
	handle := func(done func(http.ResponseWriter, *http.Request)) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) {
			if values, err := readValues(r); err != nil {
				s.fail(w, r, fmt.Errorf("%w: %w", errRequest, err))
			} else if err := do(r, values); err != nil {
				s.fail(w, r, err)
			} else {
				done(w, r)
			}
		}
	}
	mux.Handle("POST "+route, handle(func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, back, http.StatusSeeOther) }))
	mux.Handle("POST /api"+route, handle(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusAccepted) }))
}

// readValues takes a form or a JSON object of strings.
func readValues(r *http.Request) (url.Values, error) {
	if err := r.ParseForm(); err != nil {
		return nil, err
	}
	if kind, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type")); kind != "application/json" || r.ContentLength == 0 {
		return r.Form, nil
	}
	var fields map[string]string
	err := json.NewDecoder(r.Body).Decode(&fields)
	for name, value := range fields {
		r.Form.Set(name, value)
	}
	return r.Form, err
}

func (s *Site) decide(r *http.Request, v url.Values) error {
	a, b := match.Ref{Supplier: v.Get("supplier_a"), SKU: v.Get("sku_a")}, match.Ref{Supplier: v.Get("supplier_b"), SKU: v.Get("sku_b")}
	switch decision := v.Get("decision"); decision {
	case "same", "different":
		return s.DB.Decide(r.Context(), a, b, decision == "same")
	case "undo":
		return s.DB.Undecide(r.Context(), a, b)
	}
	return fmt.Errorf("%w: decision is same, different or undo", errRequest)
}

func (s *Site) takeOut(r *http.Request, v url.Values) error {
	return asRequestError(s.DB.TakeOut(r.Context(), r.PathValue("id"), match.Ref{Supplier: v.Get("supplier"), SKU: v.Get("sku")}))
}

func (s *Site) join(r *http.Request, v url.Values) error {
	return asRequestError(s.DB.Join(r.Context(), r.PathValue("id"), v.Get("other")))
}

// asRequestError marks a correction that the library refuses.
func asRequestError(err error) error {
	if errors.Is(err, match.ErrUnknownOffer) || errors.Is(err, match.ErrConditions) {
		return fmt.Errorf("%w: %w", errRequest, err)
	}
	return err
}

// loadJob checks that this instance can do a load.
func (s *Site) loadJob(job fetch.LoadJob) (river.JobArgs, error) {
	if job.File != store.Full && job.File != store.StockOnly {
		return nil, fmt.Errorf("%w: kind is full or stock", errRequest)
	}
	if !s.Suppliers[job.Supplier].Has(job.File) {
		return nil, fmt.Errorf("a %s file of supplier %.40q in the config: %w", job.File, job.Supplier, store.ErrNotFound)
	}
	job.Due, job.Asked = time.Now(), true
	return job, nil
}

func (s *Site) load(r *http.Request, v url.Values) error {
	job, err := s.loadJob(fetch.LoadJob{Supplier: v.Get("supplier"), File: store.Kind(v.Get("kind"))})
	if err != nil {
		return err
	}
	return s.DB.Enqueue(r.Context(), nil, job)
}

func (s *Site) force(r *http.Request, _ url.Values) error {
	id, err := runID(r)
	if err != nil {
		return err
	}
	return s.DB.AskToApply(r.Context(), id, func(supplier string, kind store.Kind) (river.JobArgs, error) {
		return s.loadJob(fetch.LoadJob{Supplier: supplier, File: kind, ForceRun: id})
	})
}

func (s *Site) keepSelling(r *http.Request, _ url.Values) error {
	id, err := runID(r)
	if err != nil {
		return err
	}
	return s.DB.KeepSelling(r.Context(), id, s.Rule)
}
