package main

import (
	"encoding/json"
	"net/http"
	"net/url"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestTheBuyersAnswersAreTheCommands(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	const columns = "sku,brand,mpn,title,cost,qty,replaced by,oe\n"
	s.load("a", columns+"1,Acme,D1210,Front pads,22,0,D1211,A 000 477 (Nordic)\n2,Acme,D1211,Front pads,24,5,,\n3,Acme,D1211X,Pads,9,5,,\n")
	s.load("b", columns+"B-7,Acme,D-1211,Pad set,23,1,,\n")
	command := func(args ...string) string {
		cmd := exec.Command(build(s, "../partmatch"), append(args, "-previous", s.write("ids.csv", s.run("export")), "a.csv", "b.csv")...)
		cmd.Dir = s.dir
		out, err := cmd.Output()
		require.NoError(t, err)
		return string(out)
	}
	site := s.serve().address
	type hit struct {
		Product string
		FoundBy string `json:"found_by"`
	}
	for _, query := range []string{"acme d1211", "D121", "b7", "A000477", "pads front", "D1219", "D1211X"} {
		var want []hit
		for line := range strings.Lines(command("search", "-format", "jsonl", query)) {
			want = append(want, hit{})
			require.NoError(t, json.Unmarshal([]byte(line), &want[len(want)-1]))
		}
		var got struct{ Products []hit }
		require.NoError(t, json.Unmarshal([]byte(get(t, site+"/api/search?q="+url.QueryEscape(query))), &got))
		require.NotEmpty(t, want, query)
		require.Equal(t, want, got.Products, query)
	}
	require.Contains(t, get(t, site+"/api/products/"+s.offers()["a/1"]["product"]), `"replacements: D1211"`)
	require.Equal(t, command("compare", "-format", "csv"), get(t, site+"/api/compare?format=csv"))
	require.Contains(t, get(t, site+"/api/compare"), `"best_supplier":"b"`)

	const order = "2 x D1210\nD1211\n"
	require.Equal(t, command("quote", "-format", "csv", s.write("order.txt", order)), send(t, http.MethodPost, site+"/api/quote?format=csv", order, http.StatusOK, asIs))
	require.Contains(t, send(t, http.MethodPost, site+"/api/quote", "D1210 qty abc", http.StatusBadRequest, asIs), "line 1")

	send(t, http.MethodGet, site+"/api/changes", "", http.StatusNotFound, asIs)
	post(t, site+"/api/baseline", "", http.StatusAccepted)
	s.load("b", columns+"B-7,Acme,D-1211,Pad set,25.30,1,,\n")
	changes := get(t, site+"/api/changes")
	require.Contains(t, changes, `"percent":"10.0"`)
	require.Contains(t, changes, `"change":"new best supplier"`)
}
