// Package web serves the pages, the JSON API and the metrics.
package web

import (
	"context"
	"embed"
	"html/template"
	"log/slog"
	"net/http"
	"time"

	"github.com/partmatch/partmatch/examples/aggregator/internal/store/review"
	"github.com/partmatch/partmatch/examples/aggregator/internal/store/runs"

	"github.com/partmatch/partmatch/examples/aggregator/internal/fetch"
	"github.com/partmatch/partmatch/examples/aggregator/internal/store"
)

//go:embed templates static
var files embed.FS

// A Site is what the pages show and act on.
type Site struct {
	DB        *store.Store
	Runs      runs.Log
	Desk      review.Desk
	Suppliers map[string]fetch.Supplier
	// Password is asked for, with any user name. Without one, only loopback names are answered.
	Password string
	Log      *slog.Logger

	templates map[string]*template.Template
	pricing   chan struct{} // has a place for each order that is being priced
}

// Handler returns the routes.
func (s *Site) Handler() http.Handler {
	s.templates, s.pricing = parseTemplates(), make(chan struct{}, mostPricedAtOnce)
	mux := http.NewServeMux()
	s.addPages(mux)
	s.addButtons(mux)
	s.addAPI(mux)
	mux.Handle("GET /metrics", metrics(s.DB))
	for _, name := range []string{"style.css", "pages.js"} {
		mux.HandleFunc("GET /"+name, func(w http.ResponseWriter, r *http.Request) { http.ServeFileFS(w, r, files, "static/"+name) })
	}
	mux.HandleFunc("GET /", func(w http.ResponseWriter, r *http.Request) { s.fail(w, r, errNoPage) })

	open := http.NewServeMux()
	open.HandleFunc("GET /healthz", s.health)
	open.Handle("/", s.protect(mux))
	return open
}

func (s *Site) addPages(mux *http.ServeMux) {
	mux.Handle("GET /{$}", asPage(s, "search", s.searchPage))
	mux.HandleFunc("GET /products/{id}", s.productPage)
	mux.Handle("GET /products/{id}/join", asPage(s, "join", s.joinPage))
	mux.Handle("GET /order", asPage(s, "order", emptyOrder))
	mux.Handle("POST /order", http.MaxBytesHandler(http.HandlerFunc(s.saveOrder), maxOrderForm))
	mux.HandleFunc("GET /order/{id}", s.orderPage)
	mux.Handle("GET /reports", asPage(s, "reports", s.reports))
	mux.Handle("GET /reports/compare", pageOrFile(asPage(s, "compare", s.comparePage), s.tablesRoute(s.compare)))
	mux.Handle("GET /reports/changes", pageOrFile(asPage(s, "changes", s.changesPage), s.tablesRoute(s.changes)))
	mux.Handle("GET /review", asPage(s, "review", s.reviewPage))
	mux.Handle("GET /decisions", asPage(s, "decisions", s.decisionsPage))
	mux.Handle("GET /rules", asPage(s, "rules", s.rulesPage))
	mux.HandleFunc("GET /rules.csv", s.rulesFile)
	mux.Handle("GET /feeds", asPage(s, "feeds", s.feedsPage))
	mux.Handle("GET /runs", asPage(s, "runs", s.runsPage))
	mux.Handle("GET /runs/{id}", asPage(s, "run", s.runPage))
}

// addButtons gives each button the page that it leads to, unless its outcome names another.
func (s *Site) addButtons(mux *http.ServeMux) {
	mux.Handle("POST /decisions", s.asButton("/review", s.decide))
	mux.Handle("POST /products/{id}/take-out", s.asButton("/", s.takeOut))
	mux.Handle("POST /products/{id}/join", s.asButton("/", s.join))
	mux.Handle("POST /steps/{id}/undo", s.asButton("/decisions", s.undo))
	mux.Handle("POST /suggestions", s.asButton("/review", s.acceptSure))
	mux.Handle("POST /suggestions/{id}", s.asButton("/review", s.answerSuggestion))
	mux.Handle("POST /rules/{id}/withdraw", s.asButton("/rules", s.withdraw))
	mux.Handle("POST /rule-cards/{card}/withdraw", s.asButton("/rules", s.withdrawCard))
	mux.Handle("POST /listings/repin", s.asButton("/feeds", s.repin))
	mux.Handle("POST /listings/remove", s.asButton("/feeds", s.removeListing))
	mux.Handle("POST /channels/{name}/retire", s.asButton("/feeds", s.retire))
	mux.Handle("POST /loads", s.asButton("/feeds", s.load))
	mux.Handle("POST /runs/{id}/force", s.asButton("/feeds", s.force))
	mux.Handle("POST /runs/{id}/keep-selling", s.asButton("/feeds", s.keepSelling))
	mux.Handle("POST /baseline", s.asButton("/reports", s.takeBaseline))
	mux.Handle("POST /baseline/use", s.asButton("/reports", s.useBaseline))
}

func (s *Site) addAPI(mux *http.ServeMux) {
	mux.Handle("GET /api/search", asJSON(s, s.search))
	mux.Handle("GET /api/products/{id}", asJSON(s, s.product))
	mux.Handle("GET /api/review", asJSON(s, s.review))
	mux.Handle("GET /api/status", asJSON(s, s.status))
	mux.Handle("GET /api/runs/{id}", asJSON(s, s.run))
	mux.Handle("GET /api/compare", s.tablesRoute(s.compare))
	mux.Handle("GET /api/changes", s.tablesRoute(s.changes))
	mux.Handle("POST /api/quote", s.tablesRoute(s.quote)) // quote.ReadOrder limits its body
	mux.Handle("POST /api/decisions", s.asCall(s.decide))
	mux.Handle("POST /api/products/{id}/take-out", s.asCall(s.takeOut))
	mux.Handle("POST /api/products/{id}/join", s.asCall(s.join))
	mux.Handle("POST /api/channels/{name}/retire", s.asCall(s.retire))
	mux.Handle("POST /api/loads", s.asCall(s.load))
	mux.Handle("POST /api/runs/{id}/force", s.asCall(s.force))
	mux.Handle("POST /api/runs/{id}/keep-selling", s.asCall(s.keepSelling))
	mux.Handle("POST /api/baseline", s.asCall(s.takeBaseline))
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
