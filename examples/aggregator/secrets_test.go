package main

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"html"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"
)

// everything returns all that is stored in any table, and what status says.
func (s *shop) everything() string {
	text := s.run("status") + s.run("export")
	for _, table := range value[[]string](s, `SELECT array_agg(tablename::text) FROM pg_tables WHERE schemaname = 'public'`) {
		text += value[string](s, `SELECT coalesce(string_agg(t::text, ''), '') FROM `+table+` t`)
	}
	return text
}

func echoesOf(secret string) []string {
	asJSON, _ := json.Marshal(secret)
	return []string{
		secret, strings.ToLower(secret), html.EscapeString(secret), string(asJSON), url.QueryEscape(secret),
		html.EscapeString(string(asJSON)), url.QueryEscape(url.QueryEscape(secret)), base64.StdEncoding.EncodeToString([]byte("me:" + secret)),
	}
}

func TestASecretInAnyEscapingIsShownAndStoredNowhere(t *testing.T) {
	t.Parallel()
	for _, secret := range []string{"Tr4de&Parts2026", `Tr4de"Parts 2026`} {
		s := newShop(t)
		s.env = append(s.env, "PASSWORD="+secret)
		var reply atomic.Value
		s.configure("[suppliers.a]\nurl = '%s'\npassword_env = 'PASSWORD'", s.web(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, reply.Load()) }))
		out, rows := "", "sku,mpn,title,url,warehouse,cost,qty\n"
		for i, echo := range echoesOf(secret) {
			reply.Store("Wrong password " + echo)
			out += s.fail(1, "load", "-supplier", "a")
			cell := `"` + strings.ReplaceAll(echo, `"`, `""`) + `"`
			rows += fmt.Sprintf("U%d,K%[1]d,Pad,%[2]s,North,1,5\nW%[1]d,K%[1]d,Pad,,%[2]s,1,5\nC%[1]d,K%[1]d,Pad,,North,%[2]s,5\nT%[1]d,K%[1]d,%[2]s,,North,1,5\n", i, cell)
		}
		reply.Store(rows)
		out += s.run("load", "-supplier", "a", "-force")
		require.Contains(t, out, "8 rejected; 24 added")
		require.Equal(t, "5", s.offers()["a/W0"]["stock"])
		out = strings.ToLower(out + s.everything())
		for _, piece := range []string{"tr4de", "parts2026", "parts 2026", strings.ToLower(echoesOf(secret)[7][4:16])} {
			require.NotContains(t, out, piece)
		}
	}
}

func TestAnAccountNameInTheURLAltersNoOffer(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	s.env = append(s.env, "ACCOUNT=northgate", "CUSTOMER_NO=C1042887", "LIST=brakepads")
	address := s.web(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, "sku,mpn,title,url,qty\nnorthgate-1001,K1,Northgate brakepads,https://northgate.example/1,5\nC1042887-2,K2,Pad,,5\n")
	})
	s.configure("[suppliers.a]\nurl = '%s/${ACCOUNT}/${CUSTOMER_NO}/${LIST}.csv'", address)
	require.Contains(t, s.run("load", "-supplier", "a"), "0 rejected; 2 added")
	require.Equal(t, "Northgate brakepads https://northgate.example/1", value[string](s, `SELECT title || ' ' || url FROM offers WHERE sku = 'northgate-1001'`))
}

func TestAShopsEchoIsShownAndStoredNowhere(t *testing.T) {
	t.Parallel()
	const token = "Tr4de&Parts2026"
	g := &guarded{shop: newShop(t)}
	g.env = append(g.env, "TOKEN="+token)
	g.receiver()
	var requests atomic.Int32
	echoes := echoesOf(token)
	address := g.web(func(w http.ResponseWriter, _ *http.Request) {
		http.Error(w, strings.Repeat("no ", 63)+echoes[int(requests.Add(1))%len(echoes)], http.StatusBadRequest)
	})
	g.load("a", header+parts(1, 8, "10", 5))
	g.configure("[channels.webhook]\ntype = 'webhook'\nurl = '%s/?key=${TOKEN}'\n", address)
	p := g.serve()
	g.eventually("each is refused", func() bool { return value[int](g.shop, `SELECT count(*) FROM items WHERE refusal <> ''`) == 8 })
	out := g.everything() + p.log.String() + get(t, p.address+"/feeds")
	require.Contains(t, out, "400 Bad Request: [secret]")
	require.NotContains(t, strings.ToLower(out), "tr4de")
}
