package web

import (
	"fmt"
	"net/http"
	"net/url"

	"github.com/partmatch/partmatch/examples/aggregator/internal/guard"
)

func (s *Site) repin(r *http.Request, v url.Values) (outcome, error) {
	o := outcome{Text: fmt.Sprintf("The listing %s sells %s now.", v.Get("sku"), v.Get("seen"))}
	return o, guard.Repin(r.Context(), s.DB, v.Get("channel"), v.Get("sku"), v.Get("seen"))
}

func (s *Site) removeListing(r *http.Request, v url.Values) (outcome, error) {
	o := outcome{Text: fmt.Sprintf("The listing %s is removed.", v.Get("sku"))}
	return o, guard.RemoveListing(r.Context(), s.DB, v.Get("channel"), v.Get("sku"))
}

func (s *Site) retire(r *http.Request, v url.Values) (outcome, error) {
	o := outcome{Text: fmt.Sprintf("The channel %s is retired.", r.PathValue("name"))}
	return o, guard.Retire(r.Context(), s.DB, r.PathValue("name"), v.Get("to"))
}
