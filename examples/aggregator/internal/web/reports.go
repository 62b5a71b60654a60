package web

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"time"

	"github.com/partmatch/partmatch/examples/aggregator/internal/store"
	"github.com/partmatch/partmatch/examples/aggregator/internal/store/baseline"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/compare"
	"github.com/partmatch/partmatch/match/postgres"
	"github.com/partmatch/partmatch/match/report"
)

const reportPageSize = 500

// pageOrFile answers with a file where a format is asked for.
func pageOrFile(page, file http.Handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Query().Get("format") == "" {
			page.ServeHTTP(w, r)
		} else {
			file.ServeHTTP(w, r)
		}
	}
}

func (s *Site) reports(r *http.Request) (baseline.Dates, error) {
	return baseline.DatesOf(r.Context(), s.DB)
}

// compare gives a file all products, and JSON a page of them.
func (s *Site) compare(r *http.Request, rates compare.Rates) (*tables, error) {
	suppliers, err := s.DB.SupplierNames(r.Context())
	t, all := new(tables), s.DB.Catalog.All(r.Context())
	if query := r.URL.Query(); err == nil && query.Get("format") == "" {
		all, t.next, err = s.pageAfter(r.Context(), query.Get("after"))
	}
	products := store.Viewed(all, (*postgres.Product).OnSale)
	prices, summary := report.Comparison(products, suppliers, rates)
	t.all = []report.Table{prices, summary}
	return t, err
}

// pageAfter returns the first products whose id comes after one, and the last of their ids if more may follow.
func (s *Site) pageAfter(ctx context.Context, after string) (page iter.Seq2[*postgres.Product, error], next string, err error) {
	ids, err := s.DB.Catalog.IDs(ctx, after, reportPageSize)
	if err != nil {
		return nil, "", err
	} else if len(ids) == reportPageSize {
		next = ids[reportPageSize-1]
	}
	products, err := s.DB.Catalog.Products(ctx, ids...)
	return func(yield func(*postgres.Product, error) bool) {
		slices.Values(products)(func(p *postgres.Product) bool { return yield(p, nil) })
	}, next, err
}

type comparePage struct {
	Products    []comparedProduct
	Rates, Next string
}

type comparedProduct struct {
	match.Product
	Comparison compare.Comparison
}

func (s *Site) comparePage(r *http.Request) (page comparePage, err error) {
	rates, err := ratesOf(r.URL.Query())
	if err != nil {
		return page, err
	}
	products, next, err := s.pageAfter(r.Context(), r.URL.Query().Get("after"))
	if err != nil {
		return page, err
	}
	for stored := range products {
		p := stored.OnSale()
		page.Products = append(page.Products, comparedProduct{p, compare.Of(p, rates)})
	}
	page.Rates, page.Next = rates.String(), next
	return page, nil
}

func (s *Site) movements(ctx context.Context, rates compare.Rates) (moves []compare.Movement, since time.Time, err error) {
	dates, err := baseline.DatesOf(ctx, s.DB)
	if err != nil || dates.InUse == nil {
		return nil, since, cmp.Or(err, fmt.Errorf("a baseline to look back to; take one first: %w", postgres.ErrNotFound))
	}
	moves, err = baseline.Movements(ctx, s.DB, rates)
	return moves, *dates.InUse, err
}

func (s *Site) changes(r *http.Request, rates compare.Rates) (*tables, error) {
	moves, since, err := s.movements(r.Context(), rates)
	return &tables{all: []report.Table{report.Movements(moves, rates, since)}, since: &since}, err
}

type changesPage struct {
	Moves       []compare.Movement
	Since       time.Time
	Rates       string
	Count, Next int
}

func (s *Site) changesPage(r *http.Request) (page changesPage, err error) {
	rates, errRates := ratesOf(r.URL.Query())
	skip, errSkip := countIn(r, "skip")
	if err := cmp.Or(errRates, errSkip); err != nil {
		return page, err
	}
	moves, since, err := s.movements(r.Context(), rates)
	page = changesPage{Moves: moves[min(skip, len(moves)):], Since: since, Rates: rates.String(), Count: len(moves)}
	if len(page.Moves) > reportPageSize {
		page.Moves, page.Next = page.Moves[:reportPageSize], skip+reportPageSize
	}
	return page, err
}

func (s *Site) takeBaseline(r *http.Request, _ url.Values) (outcome, error) {
	return outcome{Text: "The change report now looks back to the prices and stock of this moment."}, baseline.Take(r.Context(), s.DB)
}

func (s *Site) useBaseline(r *http.Request, v url.Values) (outcome, error) {
	micros, err := strconv.ParseInt(v.Get("taken"), 10, 64)
	if err != nil {
		return outcome{}, fmt.Errorf("%w: taken is the moment of a baseline", errRequest)
	}
	return outcome{Text: "The change report now looks back to the other baseline."}, baseline.Use(r.Context(), s.DB, time.UnixMicro(micros))
}
