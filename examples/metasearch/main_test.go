package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func output(t *testing.T, args ...string) string {
	var out strings.Builder
	require.NoError(t, run(t.Context(), args, &out))
	return out.String()
}

func TestTheSamplesGiveOneAnswer(t *testing.T) {
	got := output(t, "-brand", "Acme", "18-B5032")
	assert.Regexp(t, `(?s)^Found: Acme .*depot.*in 5 days.*south.*north.*bazaar.*Near.*18B5033.*Remanufactured.*18B5032X.*Something else.*GR-400`, got)
	assert.Equal(t, 1, strings.Count(got, "Found"))
	assert.True(t, strings.HasSuffix(got, "snail was too slow\nwreck failed: 503 Service Unavailable\n"), got)
}

func TestSourcesOfYourOwn(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case r.URL.Path == "/page":
			fmt.Fprint(w, "<html>Sign in")
		case r.URL.Path == "/endless":
			fmt.Fprint(w, "[", strings.Repeat(" ", 2<<20))
		case r.FormValue("q") == "MODEL #F75A&B12" && r.FormValue("key") == "s3cret":
			fmt.Fprint(w, `[{"number": "MODEL #F75A&B12", "price": "5 EUR", "title": "Shock\u001b[2J\tabsorber"}]`)
		default:
			fmt.Fprint(w, "[]")
		}
	}))
	defer server.Close()
	closed := httptest.NewServer(nil)
	closed.Close()
	rules := filepath.Join(t.TempDir(), "rules.csv")
	require.NoError(t, os.WriteFile(rules, []byte("kind,text,brand,supplier\nprefix,MODEL #F75,Fox,summit\n"), 0o600))
	args := []string{"-rules", rules, "-deadline", "1m", "-source", "summit=" + server.URL + "?key=s3cret", "-source", "page=" + server.URL + "/page",
		"-source", "endless=" + server.URL + "/endless", "-source", "gone=" + closed.URL + "?key=s3cret"}

	got := output(t, append(args, "-brand", "Fox", "A&B12")...)
	assert.Regexp(t, `(?s)^Found: Fox A&B12 Shock \[2J absorber\n.*5.00 EUR.*page failed: .*endless failed: .*too large.*gone failed: `, got)
	assert.NotContains(t, got, "s3cret")

	got = output(t, append(args, "-brand", "Acme", "A&B12")...)
	assert.Contains(t, got, "No source that answered has that very part.\nsummit may have it under a code")
}

func TestMistakesAreNamed(t *testing.T) {
	assert.ErrorContains(t, run(t.Context(), nil, nil), "give a part number")
	assert.ErrorIs(t, run(t.Context(), []string{"-rules", "missing.csv", "K100"}, nil), os.ErrNotExist)
}
