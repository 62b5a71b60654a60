package main

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/examples/aggregator/internal/standin"
)

func TestAServerThatTricklesFailsWithTheCause(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	s.configure("[suppliers.a]\nurl = '%s'\ntimeout = '1s'", s.web(func(w http.ResponseWriter, r *http.Request) {
		for r.Context().Err() == nil {
			fmt.Fprint(w, "x")
			_ = http.NewResponseController(w).Flush()
			time.Sleep(100 * time.Millisecond)
		}
	}))
	s.refused("the server is too slow")
}

func TestCausesAreInWords(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	s.configure("[suppliers.a]\nurl = '%s'", s.web(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }))
	s.refused("the server closed the connection before it had finished")

	s.load("a", header+parts(1, 1, "10", 5))
	s.receiver()
	s.configure("[channels.webhook]\ntype = 'webhook'\ntimeout = '100ms'\nurl = '%s'", s.gate("").url)
	s.serve()
	s.awaitStatus("failing: the server did not answer within the timeout")
}

func TestAServerThatAsksUsToWaitIsLeftAlone(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	var requests atomic.Int32
	s.configure("[suppliers.a]\nurl = '%s'\nevery = '1s'", s.web(func(w http.ResponseWriter, _ *http.Request) {
		if requests.Add(1) > 1 {
			fmt.Fprint(w, header+parts(1, 3, "10", 5))
			return
		}
		w.Header().Set("Retry-After", "3600")
		w.WriteHeader(http.StatusTooManyRequests)
	}))
	s.serve()
	s.eventually("more loads fall due", func() bool {
		return value[int](s, `SELECT count(*) FROM river_job WHERE kind = 'load' AND state = 'completed'`) >= 3
	})
	require.Contains(t, s.fail(1, "load", "-supplier", "a"), "the server has asked us to wait, for another 59m")
	require.EqualValues(t, 1, requests.Load())
	s.exec(s.db, `UPDATE waits SET until = now()`)
	s.eventually("it loads", func() bool { return len(s.offers()) == 3 })
}

func TestWhatAServerSaysBesideTheFile(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	address := s.web(func(w http.ResponseWriter, r *http.Request) {
		_, errCookie := r.Cookie("session")
		switch {
		case r.URL.Path == "/changes":
			w.WriteHeader(http.StatusNoContent)
		case r.URL.Path == "/login":
			http.SetCookie(w, &http.Cookie{Name: "session", Value: "1"})
			http.Redirect(w, r, "/feed", http.StatusFound)
		case errCookie != nil:
			w.WriteHeader(http.StatusForbidden)
		default:
			w.Header().Set("Content-Type", "text/csv; charset=windows-1252")
			fmt.Fprint(w, header+"S1,Acme,K1,,\xd6lfilter,10,5\n")
		}
	})
	s.configure("[suppliers.a]\nurl = '%s/login'\nstock = { url = '%[1]s/changes', changes_only = true }", address)
	s.run("load", "-supplier", "a")
	require.Contains(t, s.run("load", "-supplier", "a", "-stock-only"), "applied: 0 rows read")
	offer := s.offers()["a/S1"]
	require.Equal(t, []string{"Ölfilter", "5"}, []string{offer["title"], offer["stock"]})
}

func TestAServersDefaultCharsetDoesNotSpoilAFile(t *testing.T) {
	t.Parallel()
	const feed = header + "S1,Acme,K1,,Ölfilter,10,5\n"
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	fmt.Fprint(packer, feed)
	require.NoError(t, packer.Close())
	s := newShop(t)
	for name, sent := range map[string]struct{ contentType, body string }{
		"marked.csv":    {"text/csv; charset=ISO-8859-1", "\ufeff" + feed},
		"packed.csv.gz": {"application/gzip; charset=ISO-8859-1", packed.String()},
		"declared.xml": {"text/xml; charset=utf-8", `<?xml version="1.0" encoding="ISO-8859-1"?><items>` +
			"<item><sku>S1</sku><mpn>K1</mpn><title>\xd6lfilter</title></item><item><sku>S2</sku><mpn>K2</mpn><title>Pads</title></item></items>"},
	} {
		address := s.web(func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", sent.contentType)
			fmt.Fprint(w, sent.body)
		})
		supplier, _, _ := strings.Cut(name, ".")
		s.configure("[suppliers.%s]\nurl = '%s/%s'", supplier, address, name)
		s.run("load", "-supplier", supplier)
		require.Equal(t, "Ölfilter", s.offers()[supplier+"/S1"]["title"], name)
	}
}

func TestAnUnchangedFileIsNotFetchedAgain(t *testing.T) {
	t.Parallel()
	for _, hasTag := range []bool{true, false} {
		s := newShop(t)
		var sent, version atomic.Int32
		start := time.Now().Add(-time.Hour)
		address := s.web(func(w http.ResponseWriter, r *http.Request) {
			if hasTag {
				w.Header().Set("ETag", fmt.Sprintf(`"%d"`, version.Load()))
			}
			content := strings.NewReader(header + parts(1, 3+int(version.Load()), "10", 5) + ",Acme,K1,,Part,10,5\n")
			http.ServeContent(w, r, "feed.csv", start.Add(time.Duration(version.Load())*time.Minute), content)
			if at, _ := content.Seek(0, io.SeekCurrent); at > 0 {
				sent.Add(1)
			}
		})
		load := func(settings string) string {
			s.configure("[suppliers.a]\nurl = '%s'\n%s", address, settings)
			return s.run("load", "-supplier", "a")
		}
		load("")
		load("")
		require.Contains(t, load(""), "the file has not changed")
		require.EqualValues(t, 1, sent.Load())
		require.Contains(t, s.run("status"), "1 of 4 rows rejected", "which is as true as it was")
		version.Add(1)
		require.Contains(t, load(""), "1 added")
		require.Contains(t, load("columns = { title = '-' }"), "4 changed", "it is read otherwise now")
		s.load("a", header+parts(1, 2, "10", 5))
		require.Contains(t, load("columns = { title = '-' }"), "2 added", "another file has come between")
	}
}

func TestSFTPServersWithHabits(t *testing.T) {
	t.Parallel()
	for name, opts := range map[string]standin.SFTPOptions{
		"read once": {ReadOnce: true}, "short reads": {LongestRead: 1000}, "group exchange": {KeyExchanges: []string{"diffie-hellman-group-exchange-sha256"}},
	} {
		t.Run(name, func(t *testing.T) {
			s := newShop(t)
			opts.Dir, opts.Password, s.env = s.dir, hush, append(s.env, "PASSWORD="+hush)
			server, err := standin.NewSFTP(opts)
			require.NoError(t, err)
			defer server.Close()
			s.write("known_hosts", server.KnownHosts)
			s.configure("[suppliers.a]\nurl = 'sftp://me@%s%s'\nknown_hosts = 'known_hosts'\npassword_env = 'PASSWORD'", server.Addr(), s.write("remote.csv", header+parts(1, 3000, "10", 5)))
			require.Contains(t, s.run("load", "-supplier", "a"), "3000 added")
		})
	}
}
