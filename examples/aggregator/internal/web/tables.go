package web

import (
	"cmp"
	"encoding/json"
	"fmt"
	"mime"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/partmatch/partmatch/match/compare"
	"github.com/partmatch/partmatch/match/report"
)

// tables is the answer to one of the buyer's questions.
type tables struct {
	all []report.Table
	// Next is the value of "after" for the next page, if there is one.
	next  string
	since *time.Time
	// name is that of its file, if not the first table's. reading says how an order was read.
	name    string
	reading []string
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
	if t.reading != nil {
		body["reading"] = t.reading
	}
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(body) // only the connection can fail
}

// attach has the answer saved as a file.
func attach(w http.ResponseWriter, name string, format report.Format) {
	w.Header().Set("Content-Type", contentTypes[format])
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": report.FileName(name, format)}))
}

func (s *Site) download(w http.ResponseWriter, format report.Format, t *tables) {
	attach(w, cmp.Or(t.name, t.all[0].Name), format)
	if err := report.Write(w, format, t.all...); err != nil {
		s.Log.Error("download failed", "error", err)
		panic(http.ErrAbortHandler) // so that half a file does not pass for a whole one
	}
}
