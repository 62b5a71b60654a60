// Package web serves the pages, the JSON API and the metrics.
package web

import (
	"bytes"
	"context"
	"embed"
	"encoding/json"
	"errors"
	"html/template"
	"log/slog"
	"net/http"
	"strings"
	"time"

	"github.com/partmatch/partmatch/examples/aggregator/internal/fetch"
	"github.com/partmatch/partmatch/examples/aggregator/internal/store"
	"github.com/partmatch/partmatch/feed/stock"
)

//go:embed templates style.css
var files embed.FS

// A Site is what the pages show and act on.
type Site struct {
	DB        *store.Store
	Suppliers map[string]fetch.Supplier
	Rule      stock.Rule
	// Password is asked for, with any user name. Without one, only loopback names are answered.
	Password string
	Log      *slog.Logger
}

// Handler returns the routes. Each page's data is also under /api, as JSON.
func (s *Site) Handler() http.Handler {
	mux := http.NewServeMux()
	view(s, mux, "/{$}", "/api/search", "search", s.search)
	view(s, mux, "/products/{id}", "/api/products/{id}", "product", s.product)
	view(s, mux, "/review", "/api/review", "review", s.review)
	view(s, mux, "/feeds", "/api/status", "feeds", s.feeds)
	view(s, mux, "/runs/{id}", "/api/runs/{id}", "run", s.run)
	s.action(mux, "/decisions", "/review", s.decide)
	s.action(mux, "/products/{id}/take-out", "/review", s.takeOut)
	s.action(mux, "/products/{id}/join", "/review", s.join)
	s.action(mux, "/loads", "/feeds", s.load)
	s.action(mux, "/runs/{id}/force", "/feeds", s.force)
	s.action(mux, "/runs/{id}/keep-selling", "/feeds", s.keepSelling)
	s.action(mux, "/baseline", "/feeds", s.takeBaseline)
	mux.Handle("GET /api/compare", s.tablesRoute(s.compare))
	mux.Handle("GET /api/changes", s.tablesRoute(s.changes))
	mux.Handle("POST /api/quote", s.tablesRoute(s.quote))
	mux.Handle("GET /metrics", metrics(s.DB))
	mux.Handle("GET /style.css", http.FileServerFS(files))

	open := http.NewServeMux()
	open.HandleFunc("GET /healthz", s.health)
	open.Handle("/", s.protect(mux))
	return open
}

func (s *Site) health(w http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithTimeout(r.Context(), 3*time.Second)
	defer cancel()
	if err := s.DB.Pool.Ping(ctx); err != nil {
		http.Error(w, "the database does not answer", http.StatusServiceUnavailable)
		return
	}
	_, _ = w.Write([]byte("ok\n"))
}

// A page is a template's data.
type page[T any] struct {
	Name string
	Data T
	// Holds are shown on every page, since they bear on what is being sold.
	Holds []store.Hold
}

func parse(name string) *template.Template {
	return template.Must(template.New("layout.html").Funcs(helpers).ParseFS(files, "templates/layout.html", "templates/offers.html", "templates/"+name+".html"))
}

// view serves what get returns as a page and as JSON.
func view[T any](s *Site, mux *http.ServeMux, route, apiRoute, name string, get func(*http.Request) (T, error)) {
	t := parse(name)
	mux.HandleFunc("GET "+route, func(w http.ResponseWriter, r *http.Request) {
		p, html := page[T]{Name: name}, bytes.Buffer{}
		var err error
		if p.Data, err = get(r); err == nil {
			p.Holds, err = s.DB.Holds(r.Context())
		}
		if err == nil {
			err = t.Execute(&html, p)
		}
		if err != nil {
			s.fail(w, r, err)
			return
		}
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		_, _ = html.WriteTo(w)
	})
	mux.HandleFunc("GET "+apiRoute, func(w http.ResponseWriter, r *http.Request) {
		if data, err := get(r); err != nil {
			s.fail(w, r, err)
		} else {
			writeJSON(w, http.StatusOK, data)
		}
	})
}

func writeJSON[T any](w http.ResponseWriter, status int, data T) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(data) // only a client that left can fail it
}

// errRequest is a request that cannot be right.
var errRequest = errors.New("bad request")

func (s *Site) fail(w http.ResponseWriter, r *http.Request, err error) {
	status, message := http.StatusInternalServerError, err.Error()
	switch {
	case errors.Is(err, store.ErrNotFound):
		status = http.StatusNotFound
	case errors.Is(err, store.ErrBusy):
		status = http.StatusConflict
	case errors.Is(err, errRequest):
		status = http.StatusBadRequest
	default:
		s.Log.Error("request failed", "path", r.URL.Path, "error", err)
		message = "something went wrong; the server's log says what"
	}
	if strings.HasPrefix(r.URL.Path, "/api/") {
		writeJSON(w, status, map[string]string{"error": message})
		return
	}
	http.Error(w, message, status)
}
