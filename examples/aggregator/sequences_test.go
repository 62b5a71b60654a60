package main

import (
	"fmt"
	"net"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/examples/aggregator/internal/standin"
)

const hour = time.Hour

// A week is a shop whose supplier a has 100 offers with 50 in stock, of which S0001 is listed as "one".
type week struct {
	*guarded
	mu    sync.Mutex
	files map[string]served // by path
	url   string
}

type served struct {
	content string
	date    time.Time
}

func newWeek(t *testing.T, settings string) *week {
	t.Parallel()
	w := &week{guarded: &guarded{shop: newShop(t)}, files: map[string]served{}}
	w.hook, w.hookURL = w.receiver()
	w.url = w.web(func(to http.ResponseWriter, r *http.Request) {
		w.mu.Lock()
		defer w.mu.Unlock()
		file := w.files[r.URL.Path]
		http.ServeContent(to, r, "", file.date, strings.NewReader(file.content))
	})
	w.configure("[suppliers.a]\nurl = '%s/feed'\nstock.url = '%[1]s/stock'\n%s", w.url, settings)
	w.fetch(0, "/feed", header+parts(1, 100, "10", 50), time.Time{})
	w.list("one,a,S0001,,\n")
	w.server = w.serveHook()
	w.sells(50)
	return w
}

func (w *week) publish(path, content string, date time.Time) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.files[path] = served{content, date}
}

// fetch publishes a file, and loads it with the given exit code.
func (w *week) fetch(code int, path, content string, date time.Time, flags ...string) string {
	w.Helper()
	w.publish(path, content, date)
	return w.fail(code, append([]string{"load", "-supplier", "a", fmt.Sprint("-stock-only=", path == "/stock")}, flags...)...)
}

func (w *week) sells(quantity int) {
	w.Helper()
	w.settles()
	w.shows("one", quantity)
}

func (w *week) press(button string) {
	w.Helper()
	post(w, fmt.Sprint(w.server.address, "/api/runs/", value[int](w.shop, `SELECT run FROM holds`), "/", button), "", http.StatusAccepted)
}

// counts is a stock file that gives the first few offers one count and the others, up to the last, another.
func counts(few, count, last, other int) string {
	text := "sku,qty\n"
	for i := 1; i <= last; i++ {
		text += fmt.Sprintf("S%04d,%d\n", i, map[bool]int{true: count, false: other}[i <= few])
	}
	return text
}

func TestHeldChangesAreNeverDropped(t *testing.T) {
	w := newWeek(t, "stock.changes_only = true")
	w.fetch(3, "/stock", counts(60, 0, 61, 70), time.Now())
	w.fetch(0, "/stock", "sku,qty\nS0099,7\n", time.Now())
	w.sells(0)
	w.press("force")
	w.eventually("the hold ends", func() bool { return value[int](w.shop, `SELECT count(*) FROM holds`) == 0 })
	stocks := w.stocks()
	require.Equal(t, []string{"0", "70", "7"}, []string{stocks["S0001"], stocks["S0061"], stocks["S0099"]})
	w.fetch(0, "/stock", "sku,qty\nS0001,9\n", time.Now())
	w.sells(9)
}

func TestAnOlderFileEndsNoHold(t *testing.T) {
	w := newWeek(t, "")
	w.fetch(3, "/stock", counts(60, 0, 100, 50), time.Now())
	w.fetch(0, "/stock", counts(0, 0, 100, 50), time.Now().Add(-24*hour))
	require.Contains(t, w.run("status"), "HELD")
	w.sells(0)
}

func TestAFeedFetchedAgainUndoesNoZero(t *testing.T) {
	w := newWeek(t, "")
	w.fetch(0, "/stock", counts(1, 0, 100, 50), time.Now())
	asOf := value[time.Time](w.shop, `SELECT stock_as_of FROM suppliers`)
	for _, date := range []time.Time{{}, time.Now().Add(24 * hour)} {
		w.fetch(0, "/feed", header+parts(1, 100, "10", 50), date)
		w.sells(0)
	}
	require.Equal(t, asOf, value[time.Time](w.shop, `SELECT stock_as_of FROM suppliers`), "it is no fresher for that")
	w.fetch(0, "/feed", header+parts(1, 100, "11", 50), time.Now())
	w.sells(0)
	w.fetch(0, "/feed", header+parts(1, 100, "11", 70), time.Time{})
	w.sells(70)
}

func TestASlowClock(t *testing.T) {
	w := newWeek(t, "")
	w.fetch(0, "/stock", counts(1, 0, 100, 50), time.Now().Add(-2*hour))
	w.sells(0)
	w.fetch(0, "/stock", counts(1, 8, 100, 50), time.Now().Add(-2*hour))
	w.sells(8)
}

func TestAHeldFileLowers(t *testing.T) {
	w := newWeek(t, "")
	out := w.fetch(3, "/feed", header+parts(1, 40, "20", 1)+parts(41, 100, "20", 90), time.Now())
	require.Contains(t, out, "40 offers are sold at its lower quantity")
	require.Contains(t, out, "S0001: cost 10.00 -> 20.00, stock 50 -> 1")
	w.sells(1)
}

func TestChangesReviveNoExpiredStock(t *testing.T) {
	w := newWeek(t, "stock.changes_only = true")
	w.age(49 * hour)
	w.sells(0)
	w.fetch(0, "/stock", "sku,qty\n", time.Now())
	w.sells(0)
	w.fetch(0, "/stock", "sku,qty\nS0001,4\n", time.Now())
	w.sells(4)
}

func TestARejectedChangeTakesItsOfferOffSale(t *testing.T) {
	w := newWeek(t, "stock.changes_only = true")
	require.Contains(t, w.fetch(0, "/stock", "sku,qty\nS0001,0,x\n", time.Now()), "1 rejected")
	w.sells(0)
	w.fetch(0, "/stock", "sku,qty\ns0001,50\n", time.Now())
	w.sells(50)
}

func TestALostColumnIsHeld(t *testing.T) {
	w := newWeek(t, "")
	w.fetch(0, "/stock", counts(1, 0, 100, 50), time.Now())
	const head = "sku,mpn,condition,pack,cost,price,qty\n"
	rows := ""
	for i := 1; i <= 100; i++ {
		rows += fmt.Sprintf("S%04d,K%d-%d,reman,2,10,11,0\n", i, 1000+i, 7*i)
	}
	w.fetch(0, "/feed", head+rows, time.Now(), "-force")
	for _, column := range []string{"condition", "pack", "mpn", "cost", "qty"} {
		out := w.fetch(3, "/feed", strings.Replace(head, column, "x1", 1)+rows, time.Now())
		require.Contains(t, out, fmt.Sprintf("column, %q, is gone", column))
	}
	require.Contains(t, w.fetch(3, "/feed", head+strings.ReplaceAll(rows, "reman", ""), time.Now()), `"condition", is empty`)
}

func TestShiftedSKUsAreHeld(t *testing.T) {
	w := newWeek(t, "")
	shifted := header
	for i := 1; i < 100; i++ {
		shifted += fmt.Sprintf("S%04d,Acme,K%d-%d,,Part,10,50\n", i, 1001+i, 7*(i+1))
	}
	out := w.fetch(3, "/feed", shifted, time.Now())
	require.Contains(t, out, "as when SKUs are row numbers")
	require.Contains(t, out, `S0001: part "Acme K1001-7" -> "Acme K1002-14"`)
	w.sells(0)
}

func TestALoginPageIsNoFeed(t *testing.T) {
	w := newWeek(t, "")
	require.Contains(t, w.fetch(1, "/feed", "<!-- shop -->\n<html><script>\n(function(d, s, id) {\na,b,c\n", time.Now()), "a web page, not a feed")
	require.Len(t, w.offers(), 100)
}

func TestAnUpdateChangesOnlyWhatItLists(t *testing.T) {
	w := newWeek(t, "")
	out := w.fetch(0, "/feed", `<BMECAT><T_UPDATE_PRODUCTS><ARTICLE mode="delete"><SUPPLIER_AID>S0002</SUPPLIER_AID></ARTICLE>
		<ARTICLE><SUPPLIER_AID>S0001</SUPPLIER_AID><ARTICLE_PRICE_DETAILS><ARTICLE_PRICE price_type="net_customer">
		<PRICE_AMOUNT>11</PRICE_AMOUNT></ARTICLE_PRICE></ARTICLE_PRICE_DETAILS></ARTICLE></T_UPDATE_PRODUCTS></BMECAT>`, time.Now())
	require.Contains(t, out, "0 added, 1 changed, 1 delisted")
	one := w.offers()["a/S0001"]
	require.Equal(t, []string{"11.00", "K1001-7", "50"}, []string{one["cost"], one["mpn"], one["stock"]})
}

func TestWhatAHoldSaysIsWhatIsSold(t *testing.T) {
	w := newWeek(t, "")
	w.fetch(3, "/stock", counts(60, 0, 100, 50), time.Now())
	w.press("keep-selling")
	w.sells(50)
	require.Contains(t, w.fetch(3, "/stock", counts(61, 0, 100, 50), time.Now()), "Of the 61 offers that it says are gone, 60 are STILL ON SALE")
	w.age(49 * hour)
	w.sells(0)
	require.NotContains(t, w.run("status"), "STILL ON SALE")
}

// A hold from before files were kept must be fetched again.
func TestTheLastChoiceStands(t *testing.T) {
	w := newWeek(t, "")
	forceWithNoFile := func(published string) {
		w.exec(w.db, `DELETE FROM held_files`)
		w.publish("/stock", published, time.Now())
		w.press("force")
	}
	saysWhy := func() bool { return strings.Contains(get(t, w.server.address+"/feeds"), "the file has changed since") }
	w.fetch(3, "/stock", counts(60, 0, 100, 50), time.Now())
	forceWithNoFile(counts(61, 0, 100, 49))
	w.eventually("the page says why", saysWhy)
	w.fetch(3, "/stock", counts(62, 0, 100, 50), time.Now())
	require.False(t, saysWhy(), "nobody has asked for this later one to be applied")

	forceWithNoFile("<html>down for maintenance</html>")
	w.eventually("it fails", func() bool { return value[bool](w.shop, `SELECT EXISTS (SELECT FROM runs WHERE status = 'failed')`) })
	w.press("keep-selling")
	w.publish("/stock", counts(62, 0, 100, 50), time.Now())
	w.eventually("the retry is over", func() bool {
		return value[bool](w.shop, `SELECT NOT EXISTS (SELECT FROM river_job WHERE kind = 'load' AND finalized_at IS NULL)`)
	})
	w.sells(50)
}

func TestAChannelThatTakesNothingIsNotOK(t *testing.T) {
	for code, state := range map[int]string{http.StatusBadRequest: "failing: 400", http.StatusTooManyRequests: "throttled"} {
		t.Run(state, func(t *testing.T) {
			w := newWeek(t, "")
			w.hook.Intercept(func(to http.ResponseWriter, _ *http.Request, _ []standin.Arrival) bool {
				to.Header().Set("Retry-After", "1")
				to.WriteHeader(code)
				return false
			})
			w.fetch(0, "/stock", counts(1, 0, 100, 50), time.Now())
			w.awaitStatus(state)
			require.Contains(t, get(t, w.server.address+"/metrics"), `aggregator_channel_up{channel="webhook"} 0`)
			w.hook.Intercept(nil)
			w.shows("one", 0)
			w.awaitStatus("  ok\n")
		})
	}
}

func TestADownloadWithNoLength(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	whole := "sku,mpn,cost\n" + strings.Repeat("A,K1,1.00\n", 3) + "B,K2,129.50\nC,K3,1.00\n"
	var cuts atomic.Int32
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	t.Cleanup(func() { listener.Close() })
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			_, _ = conn.Read(make([]byte, 4096))
			body := whole
			if cuts.Add(-1) >= 0 {
				body, _, _ = strings.Cut(whole, "9.50")
			}
			fmt.Fprint(conn, "HTTP/1.0 200 OK\r\n\r\n", body)
			conn.Close()
		}
	}()
	s.configure("[suppliers.a]\nurl = 'http://%s/feed.csv'", listener.Addr())
	cuts.Store(1)
	s.run("load", "-supplier", "a")
	cuts.Store(100)
	require.Contains(t, s.fail(3, "load", "-supplier", "a"), "may have been cut")
	require.Equal(t, "129.50", s.offers()["a/B"]["cost"])
}

func TestAnEchoedSecretIsStoredNowhere(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	const inPath = "9f8e7d6c5b4a"
	s.env = append(s.env, "TOKEN="+hush)
	var reply atomic.Value
	s.configure("[suppliers.a]\nurl = '%s/%s/feed.csv?key=${TOKEN}'", s.web(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, reply.Load()) }), inPath)
	out := ""
	for text, code := range map[string]int{
		strings.Repeat("no ", 97) + hush: 1, "bad key " + hush + " at /" + inPath: 1, "sku,url,cost\nA,https://shop.example/?key=" + hush + "," + hush + "\n" + hush + "\n": 0,
	} {
		reply.Store(text)
		out += s.fail(code, "load", "-supplier", "a") + s.run("status")
	}
	for _, table := range []string{"runs", "problems", "offers", "suppliers"} {
		out += value[string](s, `SELECT string_agg(t::text, '') FROM `+table+` t`)
	}
	require.Contains(t, out, "[secret]")
	require.NotContains(t, out, hush[:8])
	require.NotContains(t, out, inPath)
}

// A gate is a supplier's server that keeps its requests waiting.
type gate struct {
	url     string
	waiting atomic.Int32
	open    func()
}

func (s *shop) gate(content string) *gate {
	opened := make(chan struct{})
	g := &gate{open: sync.OnceFunc(func() { close(opened) })}
	g.url = s.web(func(w http.ResponseWriter, _ *http.Request) {
		g.waiting.Add(1)
		<-opened
		fmt.Fprint(w, content)
	})
	s.Cleanup(g.open)
	return g
}

func TestManySuppliersDueTogether(t *testing.T) {
	t.Parallel()
	const suppliers = 60
	s := newShop(t)
	feeds, config := s.gate(header+parts(10, 12, "10", 5)), ""
	for i := range suppliers {
		config += fmt.Sprintf("[suppliers.s%d]\nurl = '%s'\nevery = '24h'\nstock.url = '%[2]s'\n", i, feeds.url)
	}
	g := newGuarded(s, config)
	g.eventually("all are downloading", func() bool { return feeds.waiting.Load() == 2*suppliers })
	g.stock("a", "S0002,5\nS0003,5\n")
	g.shows("one", 0)
	require.Equal(t, "ok\n", get(t, g.server.address+"/healthz"))
	feeds.open()
	g.eventually("all load", func() bool {
		return value[int](s, `SELECT count(DISTINCT (supplier, kind)) FROM runs WHERE status = 'applied' AND supplier <> 'a'`) == 2*suppliers
	})
}

func TestTermsAndWarningsAreStored(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	const head = "sku,mpn,price,price 10+,MOQ,Qty North,Qty South\n"
	require.Contains(t, s.load("a", head+"A,K1,5.00,4.00,2,1,2\n"), "warning: nothing tells the currency")
	require.Contains(t, s.run("status"), "declare it in the currency setting")
	s.equalsPartmatch("a.csv")
	s.load("a", head+"A,K1,5.00,3.00,2,2,1\n")
	s.equalsPartmatch("a.csv")
	require.Equal(t, "Qty North=2 | Qty South=1", s.offers()["a/A"]["warehouses"])
}
