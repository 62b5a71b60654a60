package web

import (
	"cmp"
	"context"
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
	"github.com/partmatch/partmatch/match/relate"
	"github.com/partmatch/partmatch/match/report"
	"github.com/partmatch/partmatch/match/search"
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
	// These are given only for a product by itself.
	Links []link `json:"relations,omitempty"`
	Chain string `json:"replacements,omitzero"`
}

type offer struct {
	report.Offer
	store.Sale
}

// productOf puts the best offer first. Stock that is stale or paused makes no offer the best.
func productOf(p *store.Product) product {
	trusted := p.OnSale()
	out := product{Product: report.ProductOf(&trusted)}
	best := 0
	for i, o := range out.Product.Offers {
		o.Stock = p.Offers[i].Stock
		at := len(out.Offers)
		if o.Best {
			at, best = best, best+1
		}
		out.Offers = slices.Insert(out.Offers, at, offer{o, p.Stock[match.Ref{Supplier: o.Supplier, SKU: o.SKU}]})
	}
	return out
}

type results struct {
	Query    string    `json:"query"`
	Reman    bool      `json:"reman"`
	Products []product `json:"products"`
	Hidden   int       `json:"hidden_reman"`
	More     int       `json:"more"`
	// Next is the value of skip for the next page, if there is one.
	Next int `json:"next,omitzero"`
}

func (s *Site) search(r *http.Request) (_ *results, err error) {
	out := &results{Query: strings.TrimSpace(r.FormValue("q")), Products: []product{}}
	skip, errSkip := strconv.ParseUint(cmp.Or(r.FormValue("skip"), "0"), 10, 31)
	if out.Reman, err = strconv.ParseBool(cmp.Or(r.FormValue("reman"), "0")); err != nil || errSkip != nil || len(out.Query) > 500 {
		return nil, fmt.Errorf("%w: q is at most 500 bytes, reman is 1 or 0, and skip is a count", errRequest)
	}
	if out.Query == "" && r.URL.Path == "/" {
		samples, err := s.DB.Samples(r.Context())
		for i := range samples {
			out.Products = append(out.Products, productOf(&samples[i]))
		}
		return out, err
	}
	index, err := s.DB.Index(r.Context())
	if err != nil {
		return nil, err
	}
	found, err := search.Find(r.Context(), index, out.Query, search.Options{Reman: out.Reman, Skip: int(skip)})
	for _, hit := range found.Hits {
		p := productOf(index.Stored(hit.ID))
		p.FoundBy = hit.Reason
		out.Products = append(out.Products, p)
	}
	if out.Hidden, out.More = found.Hidden, found.More; out.More > 0 {
		out.Next = int(skip) + len(found.Hits)
	}
	return out, err
}

func (s *Site) product(r *http.Request) (product, error) {
	p, err := s.DB.Product(r.Context(), r.PathValue("id"))
	if errors.Is(err, store.ErrNotFound) {
		if successor, errSuccessor := s.DB.SuccessorOf(r.Context(), r.PathValue("id")); errSuccessor == nil && successor != "" {
			p, err = s.DB.Product(r.Context(), successor)
		}
	}
	if err != nil {
		return product{}, err
	}
	out := productOf(p)
	return out, s.addRelations(r.Context(), &out, p.Product)
}

// A link is the JSON form of a relate.Link.
type link struct {
	report.Relation
	Supplier string   `json:"claimed_by"`
	Products []string `json:"products,omitempty"`
}

func (s *Site) addRelations(ctx context.Context, out *product, p match.Product) error {
	index, err := s.DB.Index(ctx)
	if err != nil {
		return err
	}
	relations, err := relate.Of(ctx, index, p)
	if err != nil || len(relations.Links) == 0 {
		return err
	}
	for _, l := range relations.Links {
		shown := link{Relation: report.Relation(l.Relation), Supplier: l.ClaimedBy.Supplier}
		for _, other := range l.Products {
			shown.Products = append(shown.Products, other.ID)
		}
		out.Links = append(out.Links, shown)
	}
	chain, err := relate.Follow(ctx, index, p)
	out.Chain = chain.String()
	return err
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
