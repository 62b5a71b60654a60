package main

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/examples/aggregator/internal/standin"
	"github.com/partmatch/partmatch/examples/aggregator/internal/store"
)

// A guarded shop has supplier a's parts 1 to 3, five of each, listed on a webhook as one, two and three.
type guarded struct {
	*shop
	hook    *standin.Receiver
	hookURL string
	server  *process
}

func (s *shop) receiver() (*standin.Receiver, string) {
	hook := standin.NewReceiver()
	s.env = append(s.env, "WEBHOOK_SECRET="+hook.Secret)
	return hook, s.web(hook.ServeHTTP)
}

func newGuarded(s *shop, config string) *guarded {
	g := &guarded{shop: s}
	g.hook, g.hookURL = s.receiver()
	s.configure("%s", config)
	s.load("a", header+parts(1, 3, "10", 5))
	g.list("one,a,S0001,,\ntwo,a,S0002,,\nthree,a,S0003,,\n")
	g.server = g.serveHook()
	g.eventually("the first report", func() bool { return len(g.hook.Arrivals()) == 3 })
	g.settles()
	return g
}

func (g *guarded) serveHook() *process { return g.serve("-webhook", g.hookURL) }

func (g *guarded) list(rows string, flags ...string) string {
	return g.run(append([]string{"listings", "-channel", "webhook", g.write("listings.csv", "sku,supplier,supplier_sku,product,pack\n"+rows)}, flags...)...)
}

// settles waits until nothing is left to do for the webhook.
func (s *shop) settles() {
	s.Helper()
	s.eventually("the backlog empties", func() bool {
		return value[bool](s, `SELECT NOT EXISTS (SELECT FROM changes WHERE channel = 'webhook' UNION ALL SELECT FROM sweeps UNION ALL SELECT FROM unfollowed UNION ALL SELECT FROM unmatched
			UNION ALL SELECT FROM items WHERE channel = 'webhook' AND acked IS DISTINCT FROM wanted AND refusal = '')`)
	})
}

func (g *guarded) shows(sku string, quantity int) {
	g.Helper()
	g.eventually(fmt.Sprint(sku, " shows ", quantity), func() bool { a, ok := g.hook.Latest(sku); return ok && a.Quantity == quantity })
}

// inOrder checks that no SKU got an older quantity after a newer one.
func (g *guarded) inOrder() {
	g.Helper()
	last := map[string]int64{}
	for _, a := range g.hook.Arrivals() {
		require.GreaterOrEqual(g, a.Version, last[a.SKU], a.SKU)
		last[a.SKU] = a.Version
	}
}

func TestWithoutListingsTheWebhookReportsEveryProduct(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	g := &guarded{shop: s}
	g.hook, g.hookURL = s.receiver()
	g.serveHook()
	s.load("a", header+parts(1, 2, "10", 5))
	s.load("b", header+"X,Acme,unlike,,Part,9,3\n")
	offers := s.offers()
	one, two, other := offers["a/S0001"]["product"], offers["a/S0002"]["product"], offers["b/X"]["product"]
	g.shows(two, 5)
	g.shows(other, 3)
	require.Equal(t, g.hook.Arrivals()[0].SKU, g.hook.Arrivals()[0].Product)

	s.load("b", header+"X,Acme,K1001-7,,Part,9,3\n")
	merged := s.offers()["b/X"]["product"]
	g.shows(merged, 8)
	g.shows(map[string]string{one: other, other: one}[merged], 0)

	s.load("b", header+"X,Acme,unlike,,Part,9,3\n")
	g.shows(s.offers()["a/S0001"]["product"], 5)
	g.shows(s.offers()["b/X"]["product"], 3)

	s.load("a", header+parts(1, 1, "10", 5))
	g.shows(two, 0)
}

func TestWhatIsSellable(t *testing.T) {
	t.Parallel()
	g := newGuarded(newShop(t), "[guard]\nyes = 10\nlow = 2\nbuffer = 1\n")
	g.shows("one", 4)
	g.load("b", header+"X,Acme,K1001-7,,Part,9,yes\nY,Acme,K1002-14,,Part,9,low\n")
	g.shows("one", 14)
	g.stock("a", "S0003,5\n")
	g.shows("one", 9)
	g.shows("two", 1)
	g.load("a", header+parts(2, 2, "10", 3))
	g.shows("three", 0)
	g.shows("two", 4)
	g.settles()
	g.shows("one", 9) // its own offer is delisted, and b stands in

	require.Contains(t, g.list("pair,,,"+g.offers()["b/X"]["product"]+",2\nlater,c,Z,,\none,a,S0001,,\n", "-replace"), `line 3: "later": no c "Z"`)
	g.shows("pair", 4)
	g.shows("later", 0)
	g.shows("two", 0)
	g.load("c", "sku,mpn,pack,qty\nZ,55,10,3\n")
	g.shows("later", 2) // boxes of ten, with one unit held back
}

func TestAWeakLinkNeedNotStandIn(t *testing.T) {
	t.Parallel()
	g := newGuarded(newShop(t), "[guard]\nstand_in = 'verified'\n")
	g.load("b", header+"X,Acme,K1001-7,,Part,9,20\nY,Acme,K1002-14,036000291452,Part,9,20\nZ,Acme,K1003-21,,Part,9,20\n")
	g.load("a", header+"S0001,Acme,K1001-7,,Part,10,0\nS0002,Acme,K1002-14,036000291452,Part,10,0\n")
	g.settles()
	g.shows("one", 0)
	g.shows("two", 20)
	g.shows("three", 0) // delisted, and b's is only probably the same
}

func TestStockExpiresAndComesBack(t *testing.T) {
	t.Parallel()
	g := newGuarded(newShop(t), "[suppliers.b]\nmax_stock_age = '1h'\n")
	g.list("four,b,S0004,,\n")
	file := g.writeAged("b.csv", header+parts(4, 4, "10", 6), time.Hour-3*time.Second)
	g.run("load", "-supplier", "b", file)
	g.eventually("it expires", func() bool {
		return value[bool](g.shop, `SELECT stock_as_of < now() - max_stock_age FROM suppliers WHERE name = 'b'`)
	})
	g.shows("four", 0)
	g.run("load", "-supplier", "b", file)
	require.Contains(t, g.run("status"), "stale", "loading the same file again does not make it fresh")

	require.Contains(t, g.stock("b", "S0004,6\n"), "0 changed")
	g.shows("four", 6)
}

func TestTheSweepRepairsWhatNoChangeAnnounced(t *testing.T) {
	t.Parallel()
	g := newGuarded(newShop(t), "[guard]\nsweep_every = '1s'\n")
	value[bool](g.shop, `UPDATE offers SET stock = '0' WHERE sku = 'S0002' RETURNING true`)
	g.shows("two", 0)
	require.Len(t, g.hook.Arrivals(), 4)
}

func TestAHeldFeedAndSales(t *testing.T) {
	t.Parallel()
	g := newGuarded(newShop(t), "[suppliers.a]\nhold.min_offers = 1\n")
	short := []string{"load", "-supplier", "a", g.write("short.csv", header+parts(1, 1, "10", 5))}
	require.Contains(t, g.fail(3, short...), "The 2 offers that it says are gone are off sale")
	g.shows("two", 0)

	post(t, g.server.address+"/api/runs/2/keep-selling", "", http.StatusAccepted)
	g.shows("two", 5)
	require.Contains(t, g.fail(3, short...), "STILL ON SALE", "the choice stands for the same content")
	require.Contains(t, get(t, g.server.address+"/metrics"), `aggregator_held_offers_on_sale{kind="full",supplier="a"} 2`)

	g.fail(3, "load", "-supplier", "a", g.write("other.csv", header+parts(2, 2, "10", 5)))
	g.shows("one", 0)
	g.load("a", header+parts(1, 3, "10", 5))
	g.shows("one", 5)

	g.configure("[suppliers.a]\nhold = { min_offers = 1, keep_selling = true }\n")
	require.Contains(t, g.fail(3, short...), "STILL ON SALE")
	require.Contains(t, g.run("status"), "STILL ON SALE")
	g.settles()
	g.shows("two", 5)
}

func TestZerosGoFirst(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	hook, url := s.receiver()
	const n = 5000
	s.load("a", header+parts(1, n, "10", 5))
	s.serve("-webhook", url)
	s.eventually("the first report", func() bool { return len(hook.Arrivals()) == n })
	s.load("a", header+parts(1, n/2, "10", 9)+parts(n/2+1, n, "10", 0))
	s.eventually("the changes", func() bool { return len(hook.Arrivals()) == 2*n })
	for i, a := range hook.Arrivals()[n:] {
		require.Equal(t, i < n/2, a.Quantity == 0, "arrival %d", i)
	}
}

func TestALargeMatchQueuesOnlyWhatIsSoldAndBehindKnownZeros(t *testing.T) {
	t.Parallel()
	g := newGuarded(newShop(t).withRealServers(), "")
	g.server.kill()
	g.load("b", header+parts(1, 3000, "10", 5))
	queued := value[[]store.Priority](g.shop, `SELECT array_agg(priority) FROM changes WHERE product <> ''`)
	require.Equal(t, []store.Priority{store.SweptZero, store.SweptZero, store.SweptZero}, queued)
}

func TestBadListingsAreRefusedWhole(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	for rows, want := range map[string]string{
		"ok,a,1,,\nx,a,,,\n":   "line 3: give supplier and supplier_sku",
		"x,a,1,,\nx,a,2,,\n":   `line 3: the sku "x" is mapped otherwise on line 2`,
		"ok,a,1,,\nx,a,1,,0\n": `line 3: the pack "0"`,
	} {
		require.Contains(t, s.fail(1, "listings", "-channel", "web", s.write("l.csv", "sku,supplier,supplier_sku,product,pack\n"+rows)), want)
	}
}

// The planner has no statistics on a new channel, and must not be left to read all its items for each batch.
func TestAFirstReportReadsEachItemAFewTimes(t *testing.T) {
	t.Parallel()
	const items = 15_000
	s := newShop(t).withRealServers()
	s.load("a", header+parts(1, items, "10", 5))
	s.exec(s.db, `ALTER TABLE items SET (autovacuum_enabled = false); ALTER TABLE changes SET (autovacuum_enabled = false)`)
	hook, url := s.receiver()
	p := s.serve("-webhook", url)
	s.eventually("the first report", func() bool { return len(hook.Arrivals()) >= items })
	p.kill()
	s.closeStores()
	s.eventually("its sessions end, and so hand in their counts", func() bool {
		return value[bool](s, `SELECT NOT EXISTS (SELECT FROM pg_stat_activity WHERE datname = current_database() AND application_name = 'aggregator')`)
	})
	for _, table := range []string{"items", "changes"} {
		read := value[int](s, `SELECT seq_tup_read + idx_tup_fetch FROM pg_stat_user_tables WHERE relname = $1`, table)
		require.GreaterOrEqual(t, read, items, table)
		require.Less(t, read, 8*items, table)
	}
}
