package web

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"iter"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/partmatch/partmatch/examples/aggregator/internal/store/baseline"
	"github.com/partmatch/partmatch/match/postgres"

	"github.com/partmatch/partmatch/examples/aggregator/internal/store"
	"github.com/partmatch/partmatch/match/compare"
	"github.com/partmatch/partmatch/match/report"
)

// tables is the answer to one of the buyer's questions.
type tables struct {
	all []report.Table
	// Next is the value of "after" for the next page, if there is one.
	next  string
	since *time.Time
}

var contentTypes = map[report.Format]string{
	report.CSV:  "text/csv; charset=utf-8",
	report.XLSX: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}

// tablesRoute answers with a JSON object that has each table by its name or, given a format, with a file.
func (s *Site) tablesRoute(answer func(*http.Request, compare.Rates) (*tables, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		format := report.Format(r.URL.Query().Get("format"))
		rates, err := ratesOf(r.URL.Query())
		if err == nil && format != "" && contentTypes[format] == "" {
			err = fmt.Errorf("%w: format is csv or xlsx", errRequest)
		}
		var t *tables
		if err == nil {
			t, err = answer(r, rates)
		}
		switch {
		case err != nil:
			s.fail(w, r, err)
		case format == "":
			s.sendTables(w, r, t)
		default:
			s.download(w, format, t)
		}
	}
}

func ratesOf(v url.Values) (rates compare.Rates, err error) {
	for _, text := range v["rate"] {
		if strings.TrimSpace(text) == "" {
			continue
		}
		if err := rates.Set(text); err != nil {
			return rates, fmt.Errorf("%w: %w", errRequest, err)
		}
	}
	return rates, nil
}

func (s *Site) sendTables(w http.ResponseWriter, r *http.Request, t *tables) {
	body := map[string]any{}
	for _, table := range t.all {
		objects, err := table.Objects()
		if err != nil {
			s.fail(w, r, err)
			return
		}
		body[table.Name] = objects
	}
	if t.next != "" {
		body["next"] = t.next
	}
	if t.since != nil {
		body["since"] = t.since
	}
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(body) // only the connection can fail
}

// attach has the answer saved as a file.
func attach(w http.ResponseWriter, name string, format report.Format) {
	w.Header().Set("Content-Type", contentTypes[format])
	w.Header().Set("Content-Disposition", fmt.Sprintf(`attachment; filename="%s.%s"`, name, format))
}

func (s *Site) download(w http.ResponseWriter, format report.Format, t *tables) {
	attach(w, t.all[0].Name, format)
	if err := report.Write(w, format, t.all...); err != nil {
		s.Log.Error("download failed", "error", err)
		panic(http.ErrAbortHandler) // so that half a file does not pass for a whole one
	}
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
	const pageSize = 500
	ids, err := s.DB.Catalog.IDs(ctx, after, pageSize)
	if err != nil {
		return nil, "", err
	} else if len(ids) == pageSize {
		next = ids[pageSize-1]
	}
	products, err := s.DB.Catalog.Products(ctx, ids...)
	return func(yield func(*postgres.Product, error) bool) {
		slices.Values(products)(func(p *postgres.Product) bool { return yield(p, nil) })
	}, next, err
}

func (s *Site) changes(r *http.Request, rates compare.Rates) (*tables, error) {
	since, err := baseline.Date(r.Context(), s.DB)
	if err != nil || since == nil {
		return nil, cmp.Or(err, fmt.Errorf("a baseline to look back to; take one first: %w", postgres.ErrNotFound))
	}
	moves, err := baseline.Movements(r.Context(), s.DB, rates)
	return &tables{all: []report.Table{report.Movements(moves, rates)}, since: since}, err
}

// reports is the page from which the comparison and the changes are downloaded.
type reports struct{ Baseline *time.Time }

func (s *Site) reports(r *http.Request) (page reports, err error) {
	page.Baseline, err = baseline.Date(r.Context(), s.DB)
	return page, err
}

func (s *Site) takeBaseline(r *http.Request, _ url.Values) (outcome, error) {
	return outcome{Text: "The change report now looks back to the prices and stock of this moment."}, baseline.Take(r.Context(), s.DB)
}
