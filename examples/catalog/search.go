package main

import (
	"log"
	"net"
	"net/http"

	"github.com/partmatch/partmatch/match/postgres"
	"github.com/partmatch/partmatch/match/report"
	"github.com/partmatch/partmatch/match/search"
)

func routes(catalog *postgres.Catalog) http.Handler {
	mux := http.NewServeMux()
	// The answer has a line of JSON for each product. Add reman=1 for remanufactured ones too.
	mux.HandleFunc("GET /search", func(w http.ResponseWriter, r *http.Request) {
		if host, _, _ := net.SplitHostPort(r.Host); host != "127.0.0.1" && host != "localhost" { // another site's name can be pointed here
			http.Error(w, "use localhost", http.StatusForbidden)
			return
		}
		found, err := find(r, catalog)
		if err != nil {
			log.Print(err)
			http.Error(w, "the search failed; the server's log says why", http.StatusInternalServerError)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		_ = report.WriteHits(w, found.Hits, report.Options{Format: report.JSONLines}) // only a client that left can fail it
	})
	return mux
}

func find(r *http.Request, catalog *postgres.Catalog) (search.Result, error) {
	index, err := catalog.Index(r.Context())
	if err != nil {
		return search.Result{}, err
	}
	return search.Find(r.Context(), index, r.FormValue("q"), search.Options{Reman: r.FormValue("reman") == "1"})
}
