package web

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"strings"

	"github.com/partmatch/partmatch/examples/aggregator/internal/store/review"
	"github.com/partmatch/partmatch/match/postgres"

	"github.com/partmatch/partmatch/match/search"
)

const hitsPerPage = 50

type results struct {
	Query    string    `json:"query"`
	Reman    bool      `json:"reman"`
	Products []product `json:"products"`
	Hidden   int       `json:"hidden_reman"`
	More     int       `json:"more"`
	// IsCut says that there are more hits than are counted.
	IsCut     bool   `json:"cut,omitzero"`
	ScanError string `json:"scan_error,omitzero"`
	// Next is the value of skip for the next page, if there is one.
	Next int `json:"next,omitzero"`
	Skip int `json:"-"`
}

// Total counts the hits on all pages.
func (r *results) Total() int { return r.Skip + len(r.Products) + r.More }

// Previous is the value of skip for the page before.
func (r *results) Previous() int { return max(r.Skip-hitsPerPage, 0) }

// AreNear reports whether nothing was found but numbers that resemble the query.
func (r *results) AreNear() bool { return len(r.Products) > 0 && r.Products[0].FoundBy.IsNear() }

func (s *Site) search(r *http.Request) (*results, error) {
	query, errQuery := queryIn(r)
	skip, errSkip := countIn(r, "skip")
	reman, err := strconv.ParseBool(cmp.Or(r.FormValue("reman"), "0"))
	if err != nil {
		err = fmt.Errorf("%w: reman is 1 or 0", errRequest)
	}
	if err := cmp.Or(errQuery, errSkip, err); err != nil {
		return nil, err
	}
	found, index, err := s.find(r.Context(), query, search.Options{Reman: reman, Skip: skip, Limit: hitsPerPage})
	if err != nil {
		return nil, err
	}
	out := &results{Query: query, Reman: reman, Skip: skip, Products: []product{}, Hidden: found.Hidden, More: found.More, IsCut: found.IsCut}
	if found.ScanError != nil {
		out.ScanError = found.ScanError.Error()
	}
	var ids []string
	reasons := map[string]search.Reason{}
	for _, hit := range found.Hits {
		ids, reasons[hit.ID] = append(ids, hit.ID), hit.Reason
	}
	stored, err := index.Stored(r.Context(), ids...)
	for _, each := range stored {
		p := productOf(each)
		p.FoundBy = reasons[each.ID]
		out.Products = append(out.Products, p)
	}
	if out.More > 0 {
		out.Next = skip + len(found.Hits)
	}
	return out, err
}

func (s *Site) find(ctx context.Context, query string, opts search.Options) (search.Result, *postgres.Index, error) {
	index, err := s.DB.Catalog.Index(ctx)
	if err != nil {
		return search.Result{}, nil, err
	}
	found, err := search.Find(ctx, index, query, opts)
	return found, index, err
}

type searchPage struct {
	*results
	// These are read only where there are no hits to show.
	IsEmpty   bool
	Samples   []product
	Suggested review.Suggested
}

func (s *Site) searchPage(r *http.Request) (page searchPage, err error) {
	ctx := r.Context()
	// The box is empty after a search, for the next scan. Sent so, it asks for the same again, as with another tick.
	if strings.TrimSpace(r.FormValue("q")) == "" {
		r.Form.Set("q", r.FormValue("last"))
	}
	if page.results, err = s.search(r); err != nil || len(page.Products) > 0 {
		return page, err
	}
	suppliers, err := s.DB.SupplierNames(ctx)
	if page.IsEmpty = len(suppliers) == 0; err != nil || page.Query != "" {
		return page, err
	}
	samples, errSamples := s.DB.Samples(ctx)
	for i := range samples {
		page.Samples = append(page.Samples, productOf(samples[i]))
	}
	page.Suggested, err = s.Desk.Suggestions(ctx, 0)
	return page, errors.Join(errSamples, err)
}
