package web

import (
	"crypto/sha256"
	"crypto/subtle"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
)

// IsLoopback reports whether a host, with or without a port, is this machine alone.
func IsLoopback(host string) bool {
	name := (&url.URL{Host: host}).Hostname()
	ip, err := netip.ParseAddr(name)
	return strings.EqualFold(name, "localhost") || err == nil && ip.IsLoopback()
}

func (s *Site) protect(next http.Handler) http.Handler {
	origins := http.NewCrossOriginProtection()
	origins.SetDenyHandler(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { s.fail(w, r, errCrossSite) }))
	next = origins.Handler(next)
	want := sha256.Sum256([]byte(s.Password))
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		h := w.Header()
		h.Set("Content-Security-Policy", "default-src 'none'; style-src 'self'; script-src 'self'; connect-src 'self'; form-action 'self'; frame-ancestors 'none'; base-uri 'none'")
		h.Set("X-Content-Type-Options", "nosniff")
		h.Set("Referrer-Policy", "same-origin")
		h.Set("Cache-Control", "no-store")
		_, password, _ := r.BasicAuth()
		switch got := sha256.Sum256([]byte(password)); {
		case s.Password == "" && !IsLoopback(r.Host): // another site's name can be pointed at loopback
			http.Error(w, "use localhost, or set AGGREGATOR_PASSWORD to serve other names", http.StatusForbidden)
		case s.Password != "" && subtle.ConstantTimeCompare(got[:], want[:]) != 1:
			h.Set("WWW-Authenticate", `Basic realm="aggregator", charset="UTF-8"`)
			http.Error(w, "a password is needed", http.StatusUnauthorized)
		default:
			next.ServeHTTP(w, r)
		}
	})
}
