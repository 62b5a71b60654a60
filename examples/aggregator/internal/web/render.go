package web

import (
	"bytes"
	"encoding/json"
	"errors"
	"html/template"
	"io/fs"
	"net/http"
	"path"
	"strings"

	"github.com/partmatch/partmatch/examples/aggregator/internal/store/runs"
)

// A frame is the layout's data: a page's own, and the notices above it.
type frame[T any] struct {
	Name string
	Data T
	// Outcome is that of the button which led here.
	Outcome *outcome
	// Holds are shown on every page, since they bear on what is being sold.
	Holds      []runs.Hold
	IsMatching bool
}

// parseTemplates gives each page the layout and the shared parts.
func parseTemplates() map[string]*template.Template {
	shared := template.Must(template.New("layout.html").Funcs(helpers).ParseFS(files, "templates/parts/*.html"))
	pages := map[string]*template.Template{}
	names, _ := fs.Glob(files, "templates/*.html") // the pattern is sound
	for _, name := range names {
		pages[strings.TrimSuffix(path.Base(name), ".html")] = template.Must(template.Must(shared.Clone()).ParseFS(files, name))
	}
	return pages
}

// asPage serves what get returns through a template.
func asPage[T any](s *Site, name string, get func(*http.Request) (T, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		data, err := get(r)
		if err != nil {
			s.fail(w, r, err)
			return
		}
		show(s, w, r, http.StatusOK, name, data)
	}
}

// show sends a page under the notices that apply now.
func show[T any](s *Site, w http.ResponseWriter, r *http.Request, status int, name string, data T) {
	f := frame[T]{Name: name, Data: data, Outcome: takeOutcome(w, r)}
	var errHolds error
	f.Holds, errHolds = s.Runs.Holds(r.Context())
	matching, errMatch := s.DB.Catalog.MatchStatus(r.Context())
	f.IsMatching = matching.Due
	if err := errors.Join(errHolds, errMatch); err != nil {
		s.fail(w, r, err)
		return
	}
	render(s, w, status, f)
}

// render needs no database, so that it can say when that is down.
func render[T any](s *Site, w http.ResponseWriter, status int, f frame[T]) {
	var html bytes.Buffer
	if err := s.templates[f.Name].Execute(&html, f); err != nil {
		s.Log.Error("a page failed", "page", f.Name, "error", err)
		http.Error(w, somethingWrong, http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(status)
	_, _ = html.WriteTo(w) // only a client that left can fail it
}

func asJSON[T any](s *Site, get func(*http.Request) (T, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		data, err := get(r)
		if err != nil {
			s.fail(w, r, err)
			return
		}
		writeJSON(w, http.StatusOK, data)
	}
}

func writeJSON[T any](w http.ResponseWriter, status int, data T) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(data) // only a client that left can fail it
}
