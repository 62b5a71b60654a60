package main

import (
	"encoding/json"
	"io"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func send(t testing.TB, method, address, body string, want int, change func(*http.Request)) string {
	t.Helper()
	req, err := http.NewRequestWithContext(t.Context(), method, address, strings.NewReader(body))
	require.NoError(t, err)
	req.Header.Set("Content-Type", "application/json")
	change(req)
	resp, err := http.DefaultClient.Do(req)
	require.NoError(t, err)
	defer resp.Body.Close()
	reply, err := io.ReadAll(resp.Body)
	require.NoError(t, err)
	require.Equal(t, want, resp.StatusCode, string(reply))
	return string(reply)
}

func asIs(*http.Request) {}

func get(t testing.TB, address string) string {
	t.Helper()
	return send(t, http.MethodGet, address, "", http.StatusOK, asIs)
}

func post(t testing.TB, address, body string, want int) {
	t.Helper()
	send(t, http.MethodPost, address, body, want, asIs)
}

type searchReply struct {
	Hidden   int `json:"hidden_reman"`
	Products []struct {
		Product, Tier string
		Offers        []struct {
			Supplier, Stock string
			Best, Stale     bool
		}
	}
}

func search(t testing.TB, p *process, query, more string) (reply searchReply) {
	t.Helper()
	require.NoError(t, json.Unmarshal([]byte(get(t, p.address+"/api/search?q="+url.QueryEscape(query)+more)), &reply))
	return reply
}

func TestSearchAPI(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	s.loadSamples()
	p := s.serve()
	for _, query := range []string{"18-B5032", "18b5032", " WK-018B5032 "} {
		found := search(t, p, query, "")
		require.Len(t, found.Products, 1, query)
		require.Equal(t, 1, found.Hidden)
		require.Len(t, found.Products[0].Offers, 4)
		require.Equal(t, "webparts", found.Products[0].Offers[0].Supplier, "eastline is cheaper, and out of stock")
		require.Contains(t, get(t, p.address+"/api/products/"+found.Products[0].Product), `"stock_as_of"`)
	}
	require.Len(t, search(t, p, "18B5032", "&reman=1").Products, 2)
	require.Len(t, search(t, p, "088412000009", "").Products, 1)
	for _, query := range []string{"", "%", "1%2", "' OR 1=1 --", "\x00\xff"} {
		require.Empty(t, search(t, p, query, "").Products, query)
	}
	for _, path := range []string{"/api/products/P0", "/products/%00", "/runs/x", "/api/runs/999"} {
		send(t, http.MethodGet, p.address+path, "", http.StatusNotFound, asIs)
	}
	post(t, p.address+"/api/decisions", `{"decision": "same", "supplier_a": "no", "sku_a": "1", "supplier_b": "no", "sku_b": "2"}`, http.StatusNotFound)
	post(t, p.address+"/api/decisions", `{"decision": "perhaps"}`, http.StatusBadRequest)
	post(t, p.address+"/api/decisions", `{"decision": "different", "supplier_a": "webparts", "sku_a": "wp-412", "supplier_b": "northgate", "sku_b": "NG-1004"}`, http.StatusAccepted)
	s.eventually("the split", func() bool { return len(search(t, p, "HU7197X", "").Products) == 2 })
}

func TestStaleStockIsNeverTheBestOffer(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	s.run("load", "-supplier", "old", s.writeAged("old.csv", header+parts(1, 1, "5", 9), 72*time.Hour))
	s.load("fresh", header+parts(1, 1, "6", 1))
	offers := search(t, s.serve(), "K1001-7", "").Products[0].Offers
	require.Equal(t, []string{"fresh", "old", "9"}, []string{offers[0].Supplier, offers[1].Supplier, offers[1].Stock})
	require.True(t, offers[0].Best && offers[1].Stale && !offers[1].Best)
}

func TestCostsStayConfidential(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	require.Contains(t, s.fail(1, "serve", "-listen", ":0"), "AGGREGATOR_PASSWORD")
	open := s.serve()
	send(t, http.MethodGet, open.address, "", http.StatusForbidden, func(r *http.Request) { r.Host = "rebound.example" })
	for name, value := range map[string]string{"Sec-Fetch-Site": "cross-site", "Origin": "https://other.example"} {
		for _, path := range []string{"/decisions", "/order", "/suggestions", "/steps/1/undo"} {
			send(t, http.MethodPost, open.address+path, "", http.StatusForbidden, func(r *http.Request) { r.Header.Set(name, value) })
		}
	}

	s.env = append(s.env, "AGGREGATOR_PASSWORD="+hush)
	closed := s.serve()
	for _, path := range []string{"/", "/api/status", "/metrics", "/review"} {
		send(t, http.MethodGet, closed.address+path, "", http.StatusUnauthorized, asIs)
		send(t, http.MethodGet, closed.address+path, "", http.StatusUnauthorized, func(r *http.Request) { r.SetBasicAuth("me", "wrong") })
		send(t, http.MethodGet, closed.address+path, "", http.StatusOK, func(r *http.Request) { r.SetBasicAuth("me", hush); r.Host = "shop.example" })
	}
	require.Equal(t, "ok\n", get(t, closed.address+"/healthz"))
}

func TestForcingAppliesOnlyWhatWasHeld(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	s.configure("[suppliers.a]\nfile = 'a.csv'\n")
	s.load("a", header+parts(1, 100, "10", 5))
	s.fail(3, "load", "-supplier", "a", s.write("a.csv", header+parts(1, 50, "10", 5)))
	p := s.serve()
	s.write("a.csv", header)
	post(t, p.address+"/api/runs/2/force", "", http.StatusAccepted)
	s.eventually("the hold ends", func() bool { return value[int](s, `SELECT count(*) FROM holds`) == 0 })
	require.Len(t, s.offers(), 50)

	s.fail(3, "load", "-supplier", "a", s.write("a.csv", header+parts(1, 25, "10", 5)))
	seen := value[string](s, `SELECT run::text FROM holds`)
	s.fail(3, "load", "-supplier", "a", s.write("a.csv", header+parts(26, 50, "10", 5)))
	post(t, p.address+"/api/runs/"+seen+"/force", "", http.StatusNotFound)
}
