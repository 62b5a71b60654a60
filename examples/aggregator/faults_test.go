package main

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/examples/aggregator/internal/standin"
)

const impatient = "[channels.webhook]\ntimeout = '1500ms'\n"

// holdNext keeps the next message from landing until release is called.
func (g *guarded) holdNext() (arrived <-chan struct{}, release func()) {
	here, free := make(chan struct{}), make(chan struct{})
	var first atomic.Bool
	g.hook.Intercept(func(http.ResponseWriter, *http.Request, []standin.Arrival) bool {
		if !first.Swap(true) {
			close(here)
			<-free
		}
		return true
	})
	release = sync.OnceFunc(func() { close(free) })
	g.Cleanup(release)
	return here, release
}

func TestKillBetweenCommitAndPush(t *testing.T) {
	t.Parallel()
	g := newGuarded(newShop(t).withRealServers(), "")
	g.server.kill()
	g.stock("a", "S0002,5\nS0003,5\n")
	require.Equal(t, 1, value[int](g.shop, `SELECT count(*) FROM changes`), "the change is queued with its commit")
	require.Positive(t, value[int](g.shop, `SELECT count(*) FROM river_job WHERE kind = 'push' AND state = 'available'`))
	g.serveHook()
	g.shows("one", 0)
}

func TestKillDuringAPush(t *testing.T) {
	t.Parallel()
	g := newGuarded(newShop(t).withRealServers(), impatient)
	arrived, release := g.holdNext()
	g.stock("a", "S0001,9\nS0002,5\nS0003,5\n")
	<-arrived
	g.server.kill()
	g.stock("a", "S0001,5\nS0002,0\nS0003,5\n") // five is what the channel last acknowledged
	g.serveHook()
	g.shows("two", 0)
	g.settles()

	release() // the 9 lands long after any timeout
	g.shows("one", 9)
	g.shows("one", 5)
}

func TestNothingOvertakesARequestThatMayStillLand(t *testing.T) {
	t.Parallel()
	g := newGuarded(newShop(t), "[channels.webhook]\ntimeout = '9s'\n")
	g.serveHook()
	arrived, release := g.holdNext()
	g.stock("a", "S0001,9\nS0002,5\nS0003,5\n")
	<-arrived
	// The sender loses its lock with its request under way, and the other instance takes over.
	value[int](g.shop, `SELECT count(pg_terminate_backend(pid)) FROM pg_locks WHERE locktype = 'advisory' AND granted
		AND database = (SELECT oid FROM pg_database WHERE datname = current_database())`)
	g.stock("a", "S0001,0\nS0002,0\nS0003,5\n")
	g.shows("two", 0)
	release()
	g.shows("one", 0)
	g.settles()
	g.inOrder()
}

func TestPostgresRestart(t *testing.T) {
	t.Parallel()
	g := newGuarded(newShopAlone(t), impatient)
	g.hook.Intercept(func(w http.ResponseWriter, _ *http.Request, _ []standin.Arrival) bool {
		w.WriteHeader(http.StatusServiceUnavailable)
		return false
	})
	g.stock("a", "S0002,5\nS0003,5\n")
	g.restartPostgres("immediate", func() {
		resp, err := http.Get(g.server.address + "/healthz")
		require.NoError(t, err)
		resp.Body.Close()
		require.Equal(t, http.StatusServiceUnavailable, resp.StatusCode)
		g.hook.Intercept(nil)
	})
	g.shows("one", 0)
	g.stock("a", "S0003,5\n")
	g.shows("two", 0)
	g.inOrder()
}

func TestAChannelThatIsDownDelaysNoOther(t *testing.T) {
	t.Parallel()
	g := newGuarded(newShop(t).withRealServers(), "")
	g.server.kill()
	other := standin.NewReceiver()
	other.Secret = g.hook.Secret
	g.configure("[channels.other]\ntype = 'webhook'\nurl = '%s'\n", g.web(other.ServeHTTP))
	g.server = g.serveHook()
	var mu sync.Mutex
	var ids []string
	g.hook.Intercept(func(w http.ResponseWriter, r *http.Request, _ []standin.Arrival) bool {
		mu.Lock()
		defer mu.Unlock()
		ids = append(ids, r.Header.Get("webhook-id"))
		w.WriteHeader(http.StatusServiceUnavailable)
		return false
	})
	g.stock("a", "S0002,5\nS0003,5\n")
	one := g.offers()["a/S0001"]["product"]
	g.eventually("the other has the zero", func() bool { a, ok := other.Latest(one); return ok && a.Quantity == 0 })
	g.eventually("three tries", func() bool { return value[int](g.shop, `SELECT failures FROM channels WHERE name = 'webhook'`) >= 3 })
	require.Contains(t, g.run("status"), "failing: 503")
	require.Contains(t, get(t, g.server.address+"/metrics"), `aggregator_channel_backlog{channel="webhook"} 1`)
	mu.Lock()
	require.Len(t, slices.Compact(slices.Clone(ids)), 1, "a retry has the same id")
	mu.Unlock()

	g.hook.Intercept(nil)
	g.shows("one", 0)
	g.settles()
	require.NotContains(t, g.run("status"), "failing")
}

func TestASlowChannel(t *testing.T) {
	t.Parallel()
	g := newGuarded(newShop(t), impatient)
	arrived, release := g.holdNext()
	g.stock("a", "S0001,9\nS0002,5\nS0003,5\n")
	<-arrived
	g.stock("a", "S0001,0\nS0002,5\nS0003,5\n")
	g.shows("one", 0)
	release()
	g.shows("one", 9)
	g.shows("one", 0)
}

func TestAThrottlingChannelIsLeftAlone(t *testing.T) {
	t.Parallel()
	g := newGuarded(newShop(t), "")
	var until atomic.Int64
	g.hook.Intercept(func(w http.ResponseWriter, _ *http.Request, _ []standin.Arrival) bool {
		if until.CompareAndSwap(0, time.Now().Add(2*time.Second).UnixNano()) {
			w.Header().Set("Retry-After", "2")
			w.WriteHeader(http.StatusTooManyRequests)
			return false
		}
		return assert.GreaterOrEqual(t, time.Now().UnixNano(), until.Load())
	})
	g.stock("a", "S0002,5\nS0003,5\n")
	g.stock("a", "S0003,5\n")
	g.shows("one", 0)
	g.shows("two", 0)
}

func TestGoneStopsAChannelUntilRestart(t *testing.T) {
	t.Parallel()
	g := newGuarded(newShop(t).withRealServers(), "")
	g.hook.Intercept(func(w http.ResponseWriter, _ *http.Request, _ []standin.Arrival) bool {
		w.WriteHeader(http.StatusGone)
		return false
	})
	g.stock("a", "S0002,5\nS0003,5\n")
	g.eventually("it stops", func() bool { return strings.Contains(g.run("status"), "stopped until restart: 410") })
	g.hook.Intercept(nil)
	g.server.kill()
	g.serveHook()
	g.shows("one", 0)
}

func TestOneRefusedSKUDelaysNoOther(t *testing.T) {
	t.Parallel()
	for _, status := range []int{http.StatusUnprocessableEntity, http.StatusInternalServerError} {
		t.Run(fmt.Sprint(status), func(t *testing.T) {
			t.Parallel()
			s := newShop(t)
			hook, url := s.receiver()
			s.load("a", header+parts(1, 300, "10", 5))
			bad := s.offers()["a/S0123"]["product"]
			hook.Intercept(func(w http.ResponseWriter, _ *http.Request, items []standin.Arrival) bool {
				if slices.ContainsFunc(items, func(a standin.Arrival) bool { return a.SKU == bad }) {
					http.Error(w, "unknown item", status)
					return false
				}
				return true
			})
			s.serve("-webhook", url)
			s.eventually("the others arrive", func() bool { // one of them twice, to see whether the channel takes any
				arrived := map[string]bool{}
				for _, a := range hook.Arrivals() {
					arrived[a.SKU] = true
				}
				return len(arrived) == 299
			})
			s.eventually("it is reported", func() bool { return strings.Contains(s.run("status"), bad) })
			hook.Intercept(nil)
			s.eventually("it is retried", func() bool { _, ok := hook.Latest(bad); return ok })
		})
	}
}

func TestRapidChangesWithTwoInstances(t *testing.T) {
	t.Parallel()
	g := newGuarded(newShop(t).withRealServers(), impatient)
	second := g.serveHook()
	var busy atomic.Int32
	g.hook.Intercept(func(http.ResponseWriter, *http.Request, []standin.Arrival) bool {
		defer busy.Add(-1)
		assert.Equal(t, int32(1), busy.Add(1), "one request at a time")
		time.Sleep(150 * time.Millisecond)
		return true
	})
	for i := range 15 {
		g.stock("a", fmt.Sprintf("S0001,%d\nS0002,%d\nS0003,5\n", i%2*7, (i+1)%2*(i+1)))
	}
	g.settles()
	second.kill()
	for sku, want := range map[string]int{"one": 0, "two": 15, "three": 5} {
		got, _ := g.hook.Latest(sku)
		require.Equal(t, want, got.Quantity, sku)
	}
	g.inOrder()
	g.stock("a", "S0003,5\n")
	g.shows("two", 0)
}
