package main

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

const (
	pads   = "Acme,D1210,,Brake pads,40,"
	filter = "Mahle,OC4711,,Oil filter,4,"
	others = "Nordic,77001,,Brake pads,40,"
)

// newSeller serves a webhook, and has a's A1, which is brake pads with none in stock, and b's B1, which is other pads with 50.
func newSeller(t *testing.T) *guarded {
	t.Parallel()
	return newSellerIn(newShop(t))
}

func newSellerIn(s *shop) *guarded {
	g := &guarded{shop: s}
	g.hook, g.hookURL = g.receiver()
	g.load("a", header+"A1,"+pads+"0\nA2,Acme,K2,,Bolt,1,1\n")
	g.load("b", header+"B1,"+others+"50\nB2,Acme,K3,,Nut,1,1\n")
	g.list("by-offer,a,A1,,\nby-product,,," + g.idOf("a", "A1") + ",\n")
	g.server = g.serveHook()
	g.sellsBoth(0)
	return g
}

func (g *guarded) sellsNow(sku string, quantity int) {
	g.Helper()
	g.settles()
	g.shows(sku, quantity)
}

func (g *guarded) sellsBoth(quantity int) {
	g.Helper()
	g.sellsNow("by-offer", quantity)
	g.shows("by-product", quantity)
}

func (s *shop) idOf(supplier, sku string) string {
	s.Helper()
	return value[string](s, `SELECT product FROM product_offers WHERE (supplier, sku) = ($1, $2)`, supplier, sku)
}

func (s *shop) lastStep() int { return value[int](s, `SELECT max(step) FROM decisions`) }

func (g *guarded) decide(skuA, skuB, verdict string) (step int) {
	g.Helper()
	post(g, g.server.address+"/api/decisions", fmt.Sprintf(`{"supplier_a":"a","sku_a":%q,"supplier_b":"b","sku_b":%q,"decision":%q}`, skuA, skuB, verdict), http.StatusAccepted)
	g.settles()
	return g.lastStep()
}

func (g *guarded) undo(step int) {
	g.Helper()
	post(g, fmt.Sprint(g.server.address, "/steps/", step, "/undo"), "{}", http.StatusOK)
}

// leadsTo returns the product that the link to an id shows, or "".
func (g *guarded) leadsTo(id string) string {
	g.Helper()
	resp, err := http.Get(g.server.address + "/api/products/" + id)
	require.NoError(g, err)
	defer resp.Body.Close()
	var reply struct{ Product string }
	require.NoError(g, json.NewDecoder(resp.Body).Decode(&reply))
	return reply.Product
}

func TestAnUndoneMergeLeavesAListingOnItsOwnPart(t *testing.T) {
	g := newSeller(t)
	own, other := g.idOf("a", "A1"), g.idOf("b", "B1")
	step := g.decide("A1", "B1", "same")
	g.sellsBoth(50)
	require.Contains(t, g.list("by-product,,,"+own+",\nagain,,,"+other+",\n"), "of which 0 name nothing", "one of the two ids is merged away")
	g.sellsNow("again", 50)
	g.undo(step)
	g.sellsBoth(0)
	g.sellsNow("again", 50)

	step = g.decide("A1", "B1", "same")
	g.load("a", header+"A2,Acme,K2,,Bolt,1,1\n")
	g.sellsBoth(50)
	g.undo(step)
	g.sellsBoth(0)
	require.Equal(t, other, g.idOf("b", "B1"))
}

func TestAWithdrawnAliasLeavesADelistedOffersListingAtZero(t *testing.T) {
	g := newSeller(t)
	g.load("c", header+"C1,Acme Pro,D1210,,Brake pads,40,9\n")
	setRules := func(rules string) {
		g.write("rules.csv", "kind,text,brand,supplier\n"+rules)
		g.configure("rules = 'rules.csv'\n")
		g.run("export")
	}
	setRules("alias,Acme Pro,Acme,\n")
	g.sellsBoth(9)
	g.load("a", header+"A2,Acme,K2,,Bolt,1,1\n")
	g.sellsBoth(9)
	setRules("")
	g.sellsBoth(0)
}

func TestAnOfferThatReturnsAsAnotherPartNeverCounts(t *testing.T) {
	g := newSeller(t)
	const withCondition = "sku,brand,mpn,upc,title,cost USD,qty,condition\nW2,Acme,K9,,Washer,1,1,\n"
	for _, back := range []string{filter + "500,", pads + "500,used"} {
		g.load("w", withCondition+"W1,"+pads+"2,\n")
		g.sellsBoth(2)
		g.load("w", withCondition)
		g.sellsBoth(0)

		// No match can run meanwhile, so the guard sees the new row in its former product.
		still, err := g.db.Begin(t.Context())
		require.NoError(t, err)
		g.exec(still, `SELECT pg_advisory_xact_lock(hashtextextended('partmatch "public" match', 0))`)
		p := g.start("load", "-supplier", "w", g.write("w.csv", withCondition+"W1,"+back+"\n"))
		g.eventually("it is loaded", func() bool { return value[bool](g.shop, `SELECT listed FROM offers WHERE sku = 'W1'`) })
		g.stock("a", "A1,1\nA2,1\n")
		g.shows("by-offer", 1)
		require.NoError(t, still.Rollback(context.Background()))
		require.Zero(t, p.exitCode())
		g.stock("a", "A1,0\nA2,1\n")
		g.sellsBoth(0)
	}
	for _, a := range g.hook.Arrivals() {
		require.LessOrEqual(t, a.Quantity, 2)
	}
}

func TestAListingLapsesWithItsSKUAndKeepsItsPack(t *testing.T) {
	g := newSeller(t)
	const withPack = "sku,brand,mpn,upc,title,cost USD,qty,pack\n"
	g.load("c", withPack+"C1,Acme,F2205,,Fuse,5,7,10\nC2,Acme,H4711,,Hose,5,3,\n")
	const listings = "box,c,C1,,\nhose,c,C2,,\n"
	g.list(listings)
	g.sellsNow("box", 7)
	g.load("c", withPack+"C1,Acme,F2205,,Fuse,5,70,1\nC2,"+filter+"500,\n", "-force")
	g.sellsNow("hose", 0)
	g.shows("box", 7)
	require.Contains(t, g.run("status"), "LAPSED: The listing hose at webhook has lapsed, and sells none. c's C2 was Acme H4711, and is now Mahle OC4711.")

	require.Contains(t, g.list(listings), `line 3: "hose": its SKU names another part`)
	g.sellsNow("hose", 0)
	g.shows("box", 7)

	g.load("c", withPack+"C1,Acme,F2205,,Fuse,5,70,1\nC2,"+filter+"500,\nC3,Acme,H4711,,Hose,5,4,\n")
	g.sellsNow("hose", 4)
	require.NotContains(t, g.run("status"), "LAPSED", "the part is back, under a new SKU")
	g.list("hose,c,C2,,\n", "-repin")
	g.sellsNow("hose", 500)
}

func TestAListingOfAnOfferToComeTakesItsFirstPart(t *testing.T) {
	g := newSeller(t)
	g.list("later,c,C1,,\n")
	g.load("c", header+"C1,Acme,H4711,,Hose,5,3\n")
	g.sellsNow("later", 3)
	g.load("c", header+"C1,"+filter+"500\n", "-force")
	g.sellsNow("later", 0)
}

func TestPagesMendWhatHasLapsed(t *testing.T) {
	g := newSeller(t)
	g.list("stays,b,B1,,\ngoes,b,B1,,\n")
	g.decide("A1", "B1", "same")
	g.load("b", header+"B1,"+filter+"500\nB2,Acme,K3,,Nut,1,1\n", "-force")
	g.sellsBoth(0)
	require.NotEqual(t, g.idOf("a", "A1"), g.idOf("b", "B1"))
	require.Contains(t, g.run("status"), "The decision on a's A1 and b's B1 has lapsed. b's B1 was Nordic 77001, and is now Mahle OC4711.")

	b := newBrowser(t, g.server)
	b.open("/decisions")
	require.Contains(t, b.text(".step"), "Nordic 77001 lapsed")
	b.open("/feeds")
	require.Len(t, b.texts(".lapse"), 3)
	b.look("lapses")
	b.follow(`.lapse button[formaction*="sku=stays"]`)
	g.sellsNow("stays", 500)
	b.follow(`.lapse form[action*="sku=goes"] button`)
	b.follow(`.lapse form[action*="/undo"] button`)
	require.Equal(t, "Nothing is wrong", b.text("h1"))
	g.sellsNow("goes", 0)
}

func TestAFilesDecisionsAndBackfillsKeepTheirParts(t *testing.T) {
	g := newSeller(t)
	const decisions, backfills = "supplier_a,sku_a,supplier_b,sku_b,decision\na,A1,b,B1,same\n", "supplier,sku,gtin\nb,B1,036000291452\n"
	g.write("decisions.csv", decisions)
	g.write("backfills.csv", backfills)
	g.configure("decisions = 'decisions.csv'\nbackfills = 'backfills.csv'\n")
	require.NotEmpty(t, g.offers()["b/B1"]["backfill_gtin"])
	g.sellsBoth(50)

	g.load("b", header+"B1,"+filter+"500\nB2,Acme,K3,,Nut,1,1\n", "-force")
	g.write("decisions.csv", decisions+"a,A2,b,B2,different\n")
	require.Empty(t, g.offers()["b/B1"]["backfill_gtin"])
	g.sellsBoth(0)
	require.Regexp(t, `(?s)Take line 2 out of the decisions file.*barcode has lapsed.*out of the backfills file`, g.run("status"))

	g.load("b", header+"B1,"+filter+"500\nB2,Acme,K3,,Nut,1,1\nB7,"+others+"8\n")
	require.NotEmpty(t, g.offers()["b/B7"]["backfill_gtin"])
	g.sellsBoth(8)
}

func TestAJoinOverrulesTheConfigsFile(t *testing.T) {
	g := newSeller(t)
	g.load("c", header+"C1,"+pads+"2\n")
	g.load("d", header+"D1,"+pads+"3\n")
	g.write("decisions.csv", "supplier_a,sku_a,supplier_b,sku_b,decision\nb,B1,c,C1,different\nb,B1,x,gone,different\n")
	g.configure("decisions = 'decisions.csv'\n")
	g.run("export")
	post(t, g.server.address+"/api/products/"+g.idOf("a", "A1")+"/join", `{"other":"`+g.idOf("b", "B1")+`"}`, http.StatusAccepted)
	g.sellsBoth(55)
	g.undo(g.lastStep())
	g.sellsBoth(5)
}

func TestACardThatHasGainedBarcodesDecidesNothing(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	row := func(sku, brand, barcode string) string {
		return fmt.Sprintf("%s%s,%s,1293H111,%s,Water pump,30,5\n", header, sku, brand, barcode)
	}
	s.load("a", row("A1", "Aworks", ""))
	s.load("b", row("B1", "Zenith", ""))
	b := newBrowser(t, s.serve())
	b.open("/review")
	s.load("a", row("A1", "Aworks", "036000291452"))
	s.load("b", row("B1", "Zenith", "4009026000014"))
	b.click(`.pair button[value="same"]`)
	b.shows(".pair .notice", "Nothing was done")
	require.Zero(t, s.decisions())
}

func TestEveryOfferThatHoldsKeepOffSaleIsListed(t *testing.T) {
	w := newWeek(t, "")
	w.fetch(3, "/feed", header+parts(1, 60, "10", 50), time.Time{})
	out := w.fetch(3, "/feed", header+parts(41, 100, "10", 50), time.Time{})
	require.Contains(t, out, "80 offers are off sale until this is settled: 40 that it says are gone, and 40 that an earlier held file did")
	page := get(t, w.server.address+"/runs/"+value[string](w.shop, `SELECT run::text FROM holds`))
	require.Equal(t, 80, strings.Count(page, ">paused<"))

	w.age(49 * hour)
	reply := send(t, http.MethodPost, fmt.Sprint(w.server.address, "/runs/", value[int](w.shop, `SELECT run FROM holds`), "/keep-selling?stay"), "{}", http.StatusOK, asIs)
	require.Contains(t, reply, "stock has expired, so its offers stay off sale")
}

func TestAHeldFeedWhoseStockKeepsMovingCanBeApplied(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	var fetches atomic.Int32
	url := s.web(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, header+parts(1, 50, "10", int(fetches.Add(1))))
	})
	s.load("a", header+parts(1, 100, "10", 5))
	s.configure("[suppliers.a]\nurl = '%s'\nevery = '1s'\n", url)
	p := s.serve()
	held := func() int { return value[int](s, `SELECT count(*) FROM runs WHERE status = 'held'`) }
	s.eventually("it is held", func() bool { return held() > 0 })
	shown := value[string](s, `SELECT run::text FROM holds`)
	s.eventually("and again", func() bool { return held() > 2 })
	post(t, p.address+"/api/runs/"+shown+"/force", "", http.StatusAccepted)
	s.eventually("it is applied", func() bool { return len(s.offers()) == 50 })
}

func TestRowsThatAreRejectedAtEachLoadAreSaid(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	s.load("a", header+parts(1, 26, "10", 5)+strings.Repeat(",Acme,K1,,Part,10,5\n", 4))
	const said = "The last full file of a had 4 of 30 rows rejected."
	require.Contains(t, s.run("status"), said)
	page := get(t, s.serve().address+"/feeds")
	require.Contains(t, page, said)
	require.NotContains(t, page, "Nothing is wrong")
}

func TestARenamedChannelCanBeRetired(t *testing.T) {
	t.Parallel()
	g := newSellerIn(newShop(t).withRealServers())
	require.Contains(t, g.fail(1, "retire", "-channel", "webhook"), "an instance still serves that channel")
	g.load("a", header+"A1,"+filter+"500\nA2,Acme,K2,,Bolt,1,1\n", "-force")
	g.list("bolt,a,A2,,\n")
	g.server.kill()
	g.exec(g.db, `UPDATE channels SET served_at = now() - interval '1 minute'`)
	renamed, url := g.receiver()
	g.configure("[channels.storefront]\ntype = 'webhook'\nurl = '%s'\n", url)
	require.Contains(t, g.run("status"), "aggregator retire -channel webhook")

	b := newBrowser(t, g.serve())
	b.open("/feeds")
	b.look("unserved-channel")
	b.follow(`form[action$="/retire"] button`)
	require.NotContains(t, g.run("status"), "webhook")
	g.hook = renamed
	g.shows("bolt", 1)
	g.shows("by-offer", 0) // it has kept its part
	require.Contains(t, g.fail(1, "retire", "-channel", "webhook"), "not found")
}

// Set AGGREGATOR_TEST_FEEDS to a folder, to try it on feeds of your own.
func TestPagesUndoTheSureRulesExactly(t *testing.T) {
	t.Parallel()
	g := &guarded{shop: newShop(t)}
	g.hook, g.hookURL = g.receiver()
	files, err := filepath.Glob(filepath.Join(cmp.Or(os.Getenv("AGGREGATOR_TEST_FEEDS"), "../../testdata/market"), "*.csv"))
	require.NoError(t, err)
	for _, file := range files {
		content, err := os.ReadFile(file)
		require.NoError(t, err)
		supplier := strings.TrimSuffix(filepath.Base(file), ".csv")
		g.load(supplier, string(content))
		var stock strings.Builder
		for i, sku := range value[[]string](g.shop, `SELECT array_agg(sku) FROM offers WHERE supplier = $1`, supplier) {
			fmt.Fprintf(&stock, "%q,%d\n", sku, i%7)
		}
		g.stock(supplier, stock.String(), "-force")
	}
	g.list(value[string](g.shop, `SELECT string_agg(format(E'O%s,%I,%I,,\nP%1$s,,,%4$s,\n', n, supplier, sku, product), '')
		FROM (SELECT *, row_number() OVER () AS n FROM product_offers) o`))
	g.server = g.serveHook()
	quantities := func() map[string]string {
		g.settles()
		latest := map[string]string{}
		for _, a := range g.hook.Arrivals() {
			latest[a.SKU] = fmt.Sprint(a.Quantity, " of ", a.Product)
		}
		return latest
	}
	export, before := g.run("export"), quantities()
	require.Len(t, before, 2*len(g.offers()))

	g.eventually("learning rests", func() bool { return value[bool](g.shop, `SELECT `+tasksAreDone) })
	b := newBrowser(t, g.server)
	b.open("/review")
	b.follow("#accept-sure button")
	require.NotEqual(t, export, g.run("export"))
	require.False(t, maps.Equal(before, quantities()))
	b.follow("#outcome button")
	require.True(t, export == g.run("export"), "the export is as it was")
	require.True(t, maps.Equal(before, quantities()), "and so is every quantity")
	t.Log(len(before), "listings")
}

func TestPagesAnswerACardAgainAndWithdrawItWhole(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	s.loadTheMarket()
	b := newBrowser(t, s.serve())
	s.eventually("learning rests", func() bool { return value[bool](s, `SELECT `+tasksAreDone) })
	card := "#rules-" + value[string](s, `SELECT id FROM suggestions WHERE rules > 1 ORDER BY rank LIMIT 1`)
	b.open("/review?rules=all")
	b.click(card + ` button[value="accepted"]`)
	b.shows(card+" .notice", "Accepted")
	b.click(card + " .notice button")
	b.shows(card+" .notice", "undone")
	b.click(card + ` button[value="rejected"]`)
	b.shows(card+" .notice", "Rejected")

	b.open("/rules")
	b.look("rules-by-card")
	b.follow(".whole-card button")
	require.Contains(t, b.text("main"), "No suggested rule has been answered yet")
}
