package web

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/partmatch/partmatch/examples/aggregator/internal/store"
	"github.com/partmatch/partmatch/match"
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
	const pageSize = 500
	suppliers, err := store.Column[string](r.Context(), s.DB.Pool, `SELECT name FROM suppliers WHERE offers > 0 ORDER BY name`)
	t := new(tables)
	products := s.DB.AllOnSale(r.Context())
	if query := r.URL.Query(); query.Get("format") == "" {
		products = func(yield func(match.Product, error) bool) {
			count, last := 0, ""
			for p, err := range s.DB.SomeOnSale(r.Context(), query.Get("after"), pageSize) {
				if count, last = count+1, max(last, p.ID); count == pageSize {
					t.next = last
				}
				if !yield(p, err) {
					return
				}
			}
		}
	}
	prices, summary := report.Comparison(products, suppliers, rates)
	t.all = []report.Table{prices, summary}
	return t, err
}

func (s *Site) changes(r *http.Request, rates compare.Rates) (*tables, error) {
	since, err := s.DB.BaselineDate(r.Context())
	if err != nil || since == nil {
		return nil, cmp.Or(err, fmt.Errorf("a baseline to look back to; take one first: %w", store.ErrNotFound))
	}
	moves, err := s.DB.Movements(r.Context(), rates)
	return &tables{all: []report.Table{report.Movements(moves, rates)}, since: since}, err
}

// reports is the page from which the comparison and the changes are downloaded.
type reports struct{ Baseline *time.Time }

func (s *Site) reports(r *http.Request) (page reports, err error) {
	page.Baseline, err = s.DB.BaselineDate(r.Context())
	return page, err
}

func (s *Site) takeBaseline(r *http.Request, _ url.Values) (outcome, error) {
	return outcome{Text: "The change report now looks back to the prices and stock of this moment."}, s.DB.TakeBaseline(r.Context())
}
