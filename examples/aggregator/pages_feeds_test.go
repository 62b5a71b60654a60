package main

import (
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/require"
)

func TestPagesSayWhatIsWrongWithTheFeeds(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	var isDown atomic.Bool
	release := make(chan struct{})
	address := s.web(func(w http.ResponseWriter, r *http.Request) {
		if isDown.Load() {
			http.Error(w, "down", http.StatusServiceUnavailable)
			return
		}
		select {
		case <-release:
			fmt.Fprint(w, "sku,brand,mpn,cost,qty\n1,Acme,K100,,5\n")
		case <-r.Context().Done():
		}
	})
	s.configure("[suppliers.web]\nurl = '%s'\n", address)
	s.load("a", header+parts(1, 3, "10", 5))
	b := newBrowser(t, s.serve())
	b.open("/feeds")
	require.Contains(t, b.text(".trouble"), "web has never been loaded")

	const loadNow = `[action*="supplier=web"] button`
	b.follow(loadNow)
	require.Contains(t, b.text("#outcome"), "A load of web's full file is queued")
	b.reloadUntil("#suppliers .running", "running")
	close(release)
	b.reloadUntil("h1", "Nothing is wrong")
	b.reloadUntil("#suppliers", "warning no offer has a cost")

	isDown.Store(true)
	b.follow(loadNow)
	b.reloadUntil("#suppliers", "retrying attempt")
	require.Regexp(t, `The full file of web is failing\. \d failures? .*503.* Its offers stay as they were`, b.text(".trouble"))

	// The same file comes again and again, and has not changed for most of its allowed age.
	frozen := s.writeAged("frozen.csv", header+parts(1, 3, "10", 5), 30*time.Hour)
	for range 5 {
		s.run("load", "-supplier", "frozen", frozen)
	}
	s.fail(1, "load", "-supplier", "a", s.write("a.csv", "sku,brand,mpn,cost,pack\n1,Acme,K1,5,0\n2,Acme,K2,5,0\n"))
	b.open("/feeds")
	require.Contains(t, b.text(".trouble"), "The full file of frozen looks frozen")
	require.Regexp(t, `frozen, full file run \d+ applied 3 rows read, 0 rejected; 3 added`, b.text("#runs"), "runs that changed nothing push out no other")
	require.Contains(t, b.text("#runs"), "2 rows read, 2 rejected")
	b.look("feeds")
	b.follow(".trouble a")
	require.Len(t, b.texts("#problems tbody tr"), 2)
}

func TestPagesSettleAHold(t *testing.T) {
	t.Parallel()
	g := newGuarded(newShop(t), "[suppliers.a]\nfile = 'a.csv'\nhold.min_offers = 1\n")
	g.fail(3, "load", "-supplier", "a", g.write("a.csv", header+parts(1, 1, "30", 2)))
	g.shows("two", 0)
	b := newBrowser(t, g.server)
	b.open("/")
	require.Contains(t, b.text(".notice.held"), "The 2 offers that it says are gone are off sale until this is settled. 1 offer is sold at its lower quantity.")
	b.follow(`nav a[href="/feeds"]`)
	require.Equal(t, "Something needs your attention", b.text("h1"))
	b.follow(".hold a.button")
	require.Equal(t, []string{
		"Acme K1002-14 S0002 10.00 USD stock 5 not listed paused 0",
		"Acme K1003-21 S0003 10.00 USD stock 5 not listed paused 0",
		"Acme K1001-7 S0001 10.00 USD stock 5 30.00 USD stock 2 lowered 2",
	}, b.texts(".hold tbody tr"))
	b.look("hold")

	b.follow(`.hold [formaction$="keep-selling"]`)
	require.Contains(t, b.text("#outcome"), "on sale as they were before")
	require.Contains(t, b.text(".hold"), "STILL ON SALE")
	g.shows("two", 5)

	b.follow(".hold a.button")
	b.tabTo(".hold .primary")
	b.enter("")
	require.Contains(t, b.text("#outcome"), "is being applied")
	b.reloadUntil("h1", "Nothing is wrong")
	g.shows("two", 0)
	g.shows("one", 2)
	require.Equal(t, "30.00", g.offers()["a/S0001"]["cost"])
}

func TestPagesTraceAQuantityToItsFile(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	s.load("a", header+parts(1, 2, "10", 5))
	s.stock("a", "S0001,3\nS0002,5\n")
	s.load("a", header+parts(1, 2, "10", 5))
	b := newBrowser(t, s.serve())
	b.open("/products/" + s.productOf("a/S0001"))
	require.Regexp(t, `^Quantity set by the stock file, a-stock.csv, \S+ ago the supplier's other file says 5`, b.text(".origin"))
	b.follow(".origin a")
	require.Equal(t, "Run 2 a, stock file", b.text("h1"))
	require.Regexp(t, `S0001 .*5.*3`, b.text("#examples"))
	b.look("run")
	b.follow("h1 a")
	require.Len(t, b.texts("#runs tbody tr"), 3)
	b.look("runs")
}

func TestPagesOfErrorsLeadBack(t *testing.T) {
	t.Parallel()
	s := newShopAlone(t)
	b := newBrowser(t, s.serve())
	for path, status := range map[string]int{"/nowhere": 404, "/products/P0": 404, "/runs/77": 404, "/?q=1&skip=x": 400} {
		b.load(status, chromedp.Navigate(b.site+path))
		require.NotEmpty(t, b.text("[role=alert]"), path)
		b.follow(`main a[href="/"]`)
	}
	s.restartPostgres("fast", func() {
		b.load(http.StatusInternalServerError, b.pointAt(`nav a[href="/feeds"]`))
		b.look("error")
	})
	s.eventually("the database is back", func() bool {
		resp, err := chromedp.RunResponse(b.ctx, chromedp.Reload())
		return err == nil && resp.Status == http.StatusOK
	})
	require.Equal(t, "No feeds yet", b.text("h1"))
}

func TestPagesKeepSuppliersTextAsText(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	const markup, supplier, sku = `<img src=x><b>bold</b>`, "<i>a</i>", "1&x=<u>#"
	const columns = "sku,brand,mpn,title,url,cost,qty,replaced by\n"
	row := strings.Join([]string{sku, markup, "K100", markup, "javascript:void(0)", "5", "5", "<u>K101"}, ",")
	s.run("load", "-supplier", supplier, s.write("<u>.csv", columns+row+"\n<u>,too few\n"))
	s.load("b", "sku,brand,mpn,title\n1,Other,K100,"+markup+"\n")
	s.fail(3, "load", "-supplier", supplier, s.write("empty.csv", ""))
	b := newBrowser(t, s.serve())
	isText := func() {
		t.Helper()
		require.Empty(t, b.texts(`img, b, i, u, a[href^=javascript]`), b.text("h1"))
	}
	b.open("/review")
	require.Contains(t, b.text(".pair"), markup)
	b.click(`.pair [value=different]`)
	b.shows(".pair .notice", supplier+"'s "+sku)
	isText()
	require.Equal(t, sku, value[string](s, `SELECT sku_a FROM decisions`))

	product := "/products/" + s.productOf(supplier+"/"+sku)
	for _, path := range []string{"/?q=K100", "/?q=<u>K100", product, product + "/join?q=K100", "/decisions", "/feeds", "/runs/1", "/runs/3", "/runs?supplier=" + supplier} {
		b.open(path)
		isText()
	}
	b.open("/order")
	b.press("K100\r</textarea><u>K100")
	b.follow("#order .primary")
	isText()
}
