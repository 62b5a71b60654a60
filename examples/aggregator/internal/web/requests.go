package web

import (
	"cmp"
	"encoding/json"
	"fmt"
	"mime"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/partmatch/partmatch/match/postgres"

	"github.com/partmatch/partmatch/match"
)

// maxForm limits every post but an order.
const maxForm = 64 << 10

// readValues takes a form or a JSON object of strings.
func readValues(w http.ResponseWriter, r *http.Request) (url.Values, error) {
	r.Body = http.MaxBytesReader(w, r.Body, maxForm)
	err := r.ParseForm()
	if kind, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type")); err == nil && kind == "application/json" && r.ContentLength != 0 {
		var fields map[string]string
		err = json.NewDecoder(r.Body).Decode(&fields)
		for name, value := range fields {
			r.Form.Set(name, value)
		}
	}
	if err != nil {
		return nil, fmt.Errorf("%w: %w", errRequest, err)
	}
	return r.Form, nil
}

// countIn reads a parameter that is a count, and is 0 if it is absent.
func countIn(r *http.Request, name string) (int, error) {
	const bits = 31
	n, err := strconv.ParseUint(cmp.Or(r.FormValue(name), "0"), 10, bits)
	if err != nil {
		return 0, fmt.Errorf("%w: %s is a count", errRequest, name)
	}
	return int(n), nil
}

// queryIn reads what was typed into a search box.
func queryIn(r *http.Request) (string, error) {
	const maxQuery = 1000
	query := strings.TrimSpace(r.FormValue("q"))
	if len(query) > maxQuery {
		return "", fmt.Errorf("%w: q is at most %d bytes", errRequest, maxQuery)
	}
	return query, nil
}

// idIn reads the number in a path, which is that of a run, a step or a rule.
func idIn(r *http.Request, what string) (int64, error) {
	id, err := strconv.ParseInt(r.PathValue("id"), 10, 64)
	if err != nil {
		return 0, fmt.Errorf("such a %s: %w", what, postgres.ErrNotFound)
	}
	return id, nil
}

func pairIn(v url.Values) (a, b match.Ref) {
	return match.Ref{Supplier: v.Get("supplier_a"), SKU: v.Get("sku_a")}, match.Ref{Supplier: v.Get("supplier_b"), SKU: v.Get("sku_b")}
}

// cameFrom returns the page of this site that a request was made on, or "".
func cameFrom(r *http.Request) string {
	from, err := url.Parse(cmp.Or(r.URL.Query().Get("back"), r.Referer()))
	if err != nil || from.Host != "" && from.Host != r.Host {
		return ""
	}
	local := from.RequestURI()
	if !strings.HasPrefix(from.Path, "/") || strings.HasPrefix(local, "//") {
		return ""
	}
	return local
}
