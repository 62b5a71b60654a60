package web

import (
	"cmp"
	"errors"
	"fmt"
	"html/template"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/partmatch/partmatch/examples/aggregator/internal/store"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/report"
)

var helpers = template.FuncMap{
	"age":   store.Age,
	"since": func(t time.Time) string { return store.Age(max(time.Since(t).Seconds(), 1)) },
	"list":  func(rows ...report.Row) []report.Row { return rows },
	"evidence": func(t match.Tier) string {
		return map[match.Tier]string{
			match.Exact:    "the suppliers' own barcodes agree",
			match.Verified: "barcodes agree, and one comes from a product page",
			match.Probable: "not every link is confirmed by barcodes",
			match.None:     "one supplier, no cross-match",
		}[t]
	},
}

type product struct {
	report.Product
	Offers []offer `json:"offers"`
}

type offer struct {
	report.Offer
	store.Sale
}

// productOf puts the best offer first. Stock that is stale or paused makes no offer the best.
func productOf(p *store.Product) product {
	trusted := p.Product
	trusted.Offers = slices.Clone(p.Offers)
	states := make([]store.Sale, len(p.Offers))
	for i, o := range p.Offers {
		states[i] = p.Stock[match.Ref{Supplier: o.Supplier, SKU: o.SKU}]
		trusted.Offers[i].Stock = states[i].OnSale
	}
	out := product{Product: report.ProductOf(&trusted)}
	best := 0
	for i, o := range out.Product.Offers {
		o.Stock = p.Offers[i].Stock
		at := len(out.Offers)
		if o.Best {
			at, best = best, best+1
		}
		out.Offers = slices.Insert(out.Offers, at, offer{o, states[i]})
	}
	return out
}

type results struct {
	Query    string    `json:"query"`
	Reman    bool      `json:"reman"`
	Products []product `json:"products"`
	Hidden   int       `json:"hidden_reman"`
	More     int       `json:"more"`
}

func (s *Site) search(r *http.Request) (_ *results, err error) {
	out := &results{Query: strings.TrimSpace(r.FormValue("q")), Products: []product{}}
	if out.Reman, err = strconv.ParseBool(cmp.Or(r.FormValue("reman"), "0")); err != nil || len(out.Query) > 500 {
		return nil, fmt.Errorf("%w: q is at most 500 bytes, and reman is 1 or 0", errRequest)
	}
	var found store.Found
	if out.Query == "" && r.URL.Path == "/" {
		found.Products, err = s.DB.Samples(r.Context())
	} else {
		found, err = s.DB.Search(r.Context(), out.Query, out.Reman)
	}
	for i := range found.Products {
		out.Products = append(out.Products, productOf(&found.Products[i]))
	}
	out.Hidden, out.More = found.Hidden, found.More
	return out, err
}

func (s *Site) product(r *http.Request) (product, error) {
	p, err := s.DB.Product(r.Context(), r.PathValue("id"))
	if errors.Is(err, store.ErrNotFound) {
		if fate, errFate := s.DB.FateOf(r.Context(), r.PathValue("id")); errFate == nil && fate.Successor != "" {
			p, err = s.DB.Product(r.Context(), fate.Successor)
		}
	}
	if err != nil {
		return product{}, err
	}
	return productOf(p), nil
}

type queue struct {
	*store.Queue
	// Next is the value of skip for the next page, if there is one.
	Next int `json:"next,omitzero"`
}

func (s *Site) review(r *http.Request) (q queue, err error) {
	const pageSize = 25
	skip, err := strconv.ParseUint(cmp.Or(r.FormValue("skip"), "0"), 10, 31)
	if err != nil {
		return q, fmt.Errorf("%w: skip is a count", errRequest)
	}
	if q.Queue, err = s.DB.Review(r.Context(), int(skip), pageSize); err == nil && int(skip)+pageSize < q.Waiting {
		q.Next = int(skip) + pageSize
	}
	return q, err
}

type overview struct {
	*store.Status
	Recent []store.Run `json:"-"`
	site   *Site
}

// CanLoad reports whether this instance knows where a supplier's file is.
func (o overview) CanLoad(supplier string, kind store.Kind) bool {
	return o.site.Suppliers[supplier].Has(kind)
}

func (s *Site) feeds(r *http.Request) (o overview, err error) {
	o.site = s
	if o.Status, err = s.DB.Status(r.Context()); err == nil {
		o.Recent, err = s.DB.Runs(r.Context(), 5)
	}
	return o, err
}

func runID(r *http.Request) (int64, error) {
	id, err := strconv.ParseInt(r.PathValue("id"), 10, 64)
	if err != nil {
		return 0, fmt.Errorf("such a run: %w", store.ErrNotFound)
	}
	return id, nil
}

func (s *Site) run(r *http.Request) (*store.Report, error) {
	id, err := runID(r)
	if err != nil {
		return nil, err
	}
	return s.DB.Report(r.Context(), id)
}
