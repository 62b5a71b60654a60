package main

import (
	"compress/gzip"
	"crypto/ed25519"
	"encoding/pem"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/crypto/ssh"

	"github.com/partmatch/partmatch/examples/aggregator/internal/standin"
	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/gtin"
)

const hush = "s3cret-Value"

func (s *shop) web(h http.HandlerFunc) string {
	server := httptest.NewServer(h)
	s.Cleanup(func() { server.CloseClientConnections(); server.Close() })
	return server.URL
}

// refused checks that a load fails for a reason, changes nothing, and gives no secret away.
func (s *shop) refused(reason string) {
	s.Helper()
	before := s.run("export")
	out := s.fail(1, "load", "-supplier", "a")
	require.Contains(s, out, reason)
	require.Contains(s, s.run("status"), reason)
	require.NotContains(s, out+s.run("status"), hush)
	require.Equal(s, before, s.run("export"))
}

func TestSFTP(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	s.env = append(s.env, "RIGHT="+hush, "WRONG=not-"+hush)
	public, private, err := ed25519.GenerateKey(nil)
	require.NoError(t, err)
	key, err := ssh.NewPublicKey(public)
	require.NoError(t, err)
	block, err := ssh.MarshalPrivateKeyWithPassphrase(private, "", []byte("not-"+hush))
	require.NoError(t, err)
	s.write("key", string(pem.EncodeToMemory(block)))
	start := func(cutAfter int64) *standin.SFTP {
		server, err := standin.NewSFTP(standin.SFTPOptions{Dir: s.dir, Password: hush, Key: key, CutAfter: cutAfter})
		require.NoError(t, err)
		t.Cleanup(func() { server.Close() })
		return server
	}
	use := func(server *standin.SFTP, knownHosts, login string) {
		s.write("known_hosts", knownHosts)
		s.configure("[suppliers.a]\nurl = 'sftp://me@%s%s'\nknown_hosts = 'known_hosts'\n%s", server.Addr(), s.path("remote.csv"), login)
	}
	good, cut := start(0), start(50_000)

	s.writeAged("remote.csv", header+parts(1, 3000, "10", 5), 3*time.Hour)
	use(good, good.KnownHosts, "password_env = 'RIGHT'")
	require.Contains(t, s.run("load", "-supplier", "a"), "3000 added")
	require.Contains(t, s.run("status"), "3h0m")
	use(good, good.KnownHosts, "key_file = 'key'\npassword_env = 'WRONG'")
	require.Contains(t, s.run("load", "-supplier", "a"), "0 added")

	s.write("remote.csv", header+parts(1, 3000, "11", 5))
	use(good, good.KnownHosts, "password_env = 'WRONG'")
	s.refused("unable to authenticate")
	use(good, good.KnownHosts, "password_env = 'UNSET'")
	s.refused("UNSET is not set")
	use(good, cut.KnownHosts, "password_env = 'RIGHT'")
	s.refused("the host key is not in")
	_, otherKey, _ := strings.Cut(cut.KnownHosts, " ")
	use(good, strings.Fields(good.KnownHosts)[0]+" "+otherKey, "password_env = 'RIGHT'")
	s.refused("the host key differs")
	use(cut, cut.KnownHosts, "password_env = 'RIGHT'")
	s.refused("broke off")
}

func TestHTTP(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	s.env = append(s.env, "TOKEN="+hush)
	elsewhere := s.web(func(w http.ResponseWriter, r *http.Request) {
		assert.NotContains(t, fmt.Sprint(r.Header), hush)
		w.Header().Set("Last-Modified", time.Now().Add(-2*time.Hour).UTC().Format(http.TimeFormat))
		w.Header().Set("Content-Disposition", `attachment; filename="../prices.csv.gz"`)
		zipped := gzip.NewWriter(w)
		fmt.Fprint(zipped, header+parts(1, 50, "10", 5))
		zipped.Close()
	})
	address := s.web(func(w http.ResponseWriter, r *http.Request) {
		assert.Equal(t, []string{hush, hush}, []string{r.Header.Get("X-Key"), r.FormValue("token")})
		switch r.URL.Path {
		case "/good":
			http.Redirect(w, r, elsewhere, http.StatusFound)
		case "/cut":
			w.Header().Set("Content-Length", "100000")
			fmt.Fprint(w, header+parts(1, 49, "11", 5))
		case "/silent":
			<-r.Context().Done()
		default:
			http.Error(w, "bad token "+hush, http.StatusForbidden)
		}
	})
	use := func(path, timeout string) {
		s.configure("[suppliers.a]\nurl = '%s%s?token=${TOKEN}'\nheaders = { X-Key = '${TOKEN}' }\ntimeout = '%s'", address, path, timeout)
	}
	use("/good", "1m")
	require.Contains(t, s.run("load", "-supplier", "a"), "50 added")
	require.Contains(t, s.run("status"), "2h0m")
	use("/cut", "1m")
	s.refused("broke off")
	use("/denied", "1m")
	s.refused("403 Forbidden")
	use("/silent", "200ms")
	s.refused("timeout")
}

func TestScheduledCrawlWithBackfill(t *testing.T) {
	t.Parallel()
	s := newShop(t).withRealServers()
	s.load("b", header+"1,Acme,K-1,036000291452,Pump,5,1\n")
	price := feed.Money{Micros: 4e6, Currency: "USD"}
	pages := standin.Shop([]feed.Row{{SKU: "w1", Brand: "Acme", MPN: "K1", Title: "Pump", Cost: price, Backfill: feed.Backfill{GTIN: gtin.MustParse("036000291452")}}})
	var broken atomic.Bool
	address := s.web(func(w http.ResponseWriter, r *http.Request) {
		if broken.Load() && r.URL.Path != "/robots.txt" {
			w.WriteHeader(http.StatusForbidden)
			_, _ = io.WriteString(w, "no")
			return
		}
		pages.ServeHTTP(w, r)
	})
	s.configure("[suppliers.a]\nevery = '1s'\nscrape = { listings = ['%s/parts'], delay = '1ms' }\nbackfill = { url = '%[1]s/p/{sku}', delay = '1ms' }", address)
	first, second := s.serve(), s.serve()
	s.eventually("the backfill links", func() bool { return value[bool](s, `SELECT EXISTS (SELECT FROM products WHERE tier = 'verified')`) })
	s.eventually("it runs again", func() bool {
		return value[int](s, `SELECT count(*) FROM runs WHERE supplier = 'a' AND status = 'applied'`) >= 3
	})
	first.kill()
	second.kill()
	require.Equal(t, address+"/p/w1", s.offers()["a/w1"]["backfill_url"])

	broken.Store(true)
	s.refused("incomplete")
}
