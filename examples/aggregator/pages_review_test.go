package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/require"
)

func (s *shop) countsProducts(want int) {
	s.Helper()
	s.eventually(fmt.Sprint(want, " products"), func() bool { return value[int](s, `SELECT count(*) FROM products`) == want })
}

func (s *shop) decisions() int { return value[int](s, `SELECT count(DISTINCT step) FROM decisions`) }

// loadDoubtfulPairs gives two suppliers the same numbers, under brands that no rule could make one.
func (s *shop) loadDoubtfulPairs(count int) {
	for _, supplier := range []string{"a", "b"} {
		var rows strings.Builder
		for i := range count {
			brand := fmt.Sprintf("%s%c%cworks", supplier, 'a'+i/26, 'a'+i%26)
			fmt.Fprintf(&rows, "%s%02d,%s,%dH%d,,Water pump %c%c type %s,30,5\n", supplier, i, brand, 1000+293*i, 100+11*i, 'A'+i/26, 'A'+i%26, supplier)
		}
		s.load(supplier, header+rows.String())
	}
}

func (s *shop) loadTheMarket() (files []string) {
	files, err := filepath.Glob("../../testdata/market/*.csv")
	require.NoError(s, err)
	for _, file := range files {
		content, err := os.ReadFile(file)
		require.NoError(s, err)
		s.load(strings.TrimSuffix(filepath.Base(file), ".csv"), string(content))
	}
	return files
}

func TestPagesAcceptAndWithdrawLearnedRules(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	files := s.loadTheMarket()
	unmatched := value[int](s, `SELECT count(*) FROM products`)
	b := newBrowser(t, s.serve())
	b.open("/")
	b.reloadUntil(".notice", "Rules learned from your feeds")
	b.follow(".notice a")
	require.Regexp(t, `^Learned rules .*\nPairs`, b.text("h1"))

	b.press("jp")
	first := b.texts(".suggestion")[0]
	require.Regexp(t, `^\d+ products would merge sure .*numbers that start.* Preview .*trailshop`, first)
	b.look("rules-suggested")
	b.press("a")
	b.shows(".suggestion .notice", "Accepted")
	merged := func() int { return value[int](s, `SELECT count(*) FROM products WHERE tier <> 'none'`) }
	var promised int
	_, err := fmt.Sscan(first, &promised)
	require.NoError(t, err)
	s.eventually("as many merge as the preview said", func() bool { return merged() == promised })
	b.press("u")
	b.shows(".suggestion .notice", "undone")
	s.countsProducts(unmatched)

	s.eventually("learning rests", func() bool { return value[bool](s, `SELECT `+tasksAreDone) })
	b.open("/review")
	b.follow("#accept-sure button")
	require.Contains(t, b.text("#outcome"), "Accepted")
	b.open("/?q=884-08-910")
	require.Len(t, b.texts(".offer"), 4)
	b.follow(".product h2 a")
	require.Contains(t, b.text(".offer"), "R75 is its code for the maker")

	b.open("/rules")
	b.look("rules")
	args := []string{"-rules", b.download(`a[href="/rules.csv"]`, "rules.csv")}
	for _, file := range files {
		args = append(args, filepath.Base(file))
	}
	s.equalsPartmatch(args...)

	b.click("input[name=q]")
	b.enter("R75")
	require.Len(t, b.texts(".rule"), 1)
	b.click(".rule button")
	b.shows(".rule .notice", "withdrawn")
	s.eventually("depot's offer leaves", func() bool { return s.productOf("depot/R7588408910") != s.productOf("trailshop/TS-1001") })

	b.open("/review")
	b.reloadUntil(".suggestion", "R75")
	b.click(".suggestion [value=rejected]")
	b.shows(".suggestion .notice", "will not be suggested again")
	b.reloadUntil("main", "The feeds suggest no further rule")
}

func TestPagesAcceptWhereASupplierKeepsItsNumbers(t *testing.T) {
	t.Parallel()
	const parts = 30
	s := newShop(t)
	stated, inSKU := header, "sku,title,cost,stock\n"
	for i := range parts {
		number, cost := 300236+i*i*977, 20+i*i
		stated += fmt.Sprintf("A%d,Burris,%d,,Scope,%d,5\n", i, number, cost)
		inSKU += fmt.Sprintf("%d,Burris scope,%d,5\n", number, cost+1)
	}
	s.load("a", stated)
	s.load("b", inSKU)
	b := newBrowser(t, s.serve())
	b.open("/review")
	b.reloadUntil(".suggestion", "the maker's is in the SKU")
	b.press("jp")
	require.Regexp(t, `^30 products would merge sure .* Preview .*b 300236`, b.texts(".suggestion")[0])
	b.look("rules-for-a-supplier")
	b.press("a")
	s.countsProducts(parts)
	b.open("/rules")
	s.equalsPartmatch("-rules", b.download(`a[href="/rules.csv"]`, "rules.csv"), "a.csv", "b.csv")
}

func TestPagesDecidePairsFromTheKeyboard(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	const pairs = 30
	s.loadDoubtfulPairs(pairs)
	b := newBrowser(t, s.serve())
	b.open("/review")
	b.reloadUntil("main", "The feeds suggest no further rule")
	require.Contains(t, b.text("#pairs"), "30 waiting")
	require.Contains(t, b.texts(".pair mark"), "a", "the titles differ in their last word")
	b.look("pairs")

	b.press("j")
	for _, key := range "sd" + strings.Repeat("s", 23) {
		b.glance()
		card := evaluate[string](b, `document.activeElement.id`)
		b.press(string(key))
		b.await(`document.activeElement.id !== %q`, card)
	}
	s.countsProducts(2*pairs - 24)
	require.Contains(t, b.texts(".pair .notice")[1], "are different parts")

	b.press("u")
	b.shows(".pair .notice", "undone")
	s.countsProducts(2*pairs - 23)
	b.press("j")
	b.enter("")
	rest := b.texts(".pair")
	require.Len(t, rest, 5, "the next page starts after this one, whatever was decided")
	b.press("jjs")
	b.shows(".pair .notice", "are the same part")
	b.await(`document.activeElement === document.querySelectorAll(".pair")[2]`)
	b.load(200, chromedp.Reload())
	require.Equal(t, append(rest[:1:1], rest[2:]...), b.texts(".pair"), "the page keeps its place")
	require.Equal(t, rest[2], b.text(".pair:target"))

	// The oldest decision is found by a number, in any spelling, and undone.
	sku := value[string](s, `SELECT sku_a FROM decisions ORDER BY step LIMIT 1`)
	offer := s.offers()["a/"+sku]
	b.open("/decisions")
	require.Len(t, b.texts(".step"), 25)
	b.tabTo("input[name=q]")
	b.enter(strings.ReplaceAll(offer["mpn"], "H", "-h-"))
	require.Len(t, b.texts(".step"), 1)
	require.Contains(t, b.text(".step"), offer["title"])
	b.look("decisions")
	b.press("ju")
	b.shows("#outcome", "undone")
	s.eventually("the two part", func() bool { return s.productOf("a/"+sku) != s.productOf("b/b"+sku[1:]) })
}

func TestPagesNeverDecideWhatWasNotSeen(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	s.loadDoubtfulPairs(6)
	b := newBrowser(t, s.serve())
	b.open("/review")
	colleague := b.newTab()
	colleague.open("/review")
	b.comeToFront()

	// A slow double click: the answer comes between its halves.
	click := b.pointAt(".pair [value=same]")
	b.do(click)
	b.shows(".pair .notice", "are the same part")
	b.do(click)

	// A quick double press, and then a key that stays down.
	b.press("j")
	wait, err := s.db.Begin(t.Context())
	require.NoError(t, err)
	s.exec(wait, `LOCK decisions`)
	b.press("dd")
	require.NoError(t, wait.Rollback(t.Context()))
	b.shows(".pair .notice", "are different parts")
	b.glance()
	_, err = chromedp.Call(b.ctx, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "keyDown", Key: "d", Text: "d", AutoRepeat: new(true)})
	require.NoError(t, err)
	require.Len(t, b.texts(".pair:has(button:disabled)"), 2)
	require.Equal(t, 2, s.decisions())

	colleague.comeToFront()
	colleague.click(".pair [value=different]")
	colleague.shows(".pair .notice", "Nothing was done, because these offers were changed or decided")
	colleague.look("stale")
	require.True(t, value[bool](s, `SELECT same FROM decisions ORDER BY step LIMIT 1`))

	// An offer joins the last pair's product after the page was shown.
	last := s.offers()["a/"+colleague.texts(".pair:last-of-type .lead small")[0]]
	s.load("c", header+fmt.Sprintf("C,%s,%s,,Gasket only,30,1\n", last["brand"], last["mpn"]))
	colleague.click(".pair:last-of-type [value=same]")
	colleague.shows(".pair:last-of-type .notice", "Nothing was done")
	require.Equal(t, 2, s.decisions())
	colleague.click(".pair:last-of-type .notice a")
	colleague.shows(".pair", "making one product of 3 offers")
	require.Contains(t, colleague.text(".pair"), "Gasket only")
}

func TestPagesTakeOneOfferOutOfFour(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	for supplier, rest := range map[string]string{"a": "Pad set,40", "b": "Pad set,42", "c": "Pad set,44", "d": "Pad set,1.10"} {
		s.load(supplier, header+"1,Acme,D1210,,"+rest+",5\n")
	}
	b := newBrowser(t, s.serve())
	b.open("/review")
	require.Len(t, b.texts(".pair .lead"), 4, "all its offers are in view")
	b.click(`.pair [formaction*="supplier=d"]`)
	b.shows(".pair .notice", "d's 1 was taken out")
	s.countsProducts(2)
	require.Equal(t, []string{s.productOf("a/1"), s.productOf("a/1")}, []string{s.productOf("b/1"), s.productOf("c/1")})
}

func TestPagesWorkWithoutJavaScript(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	s.loadDoubtfulPairs(2)
	b := newBrowser(t, s.serve())
	b.turnScriptsOff()
	b.open("/review")
	b.follow(".pair [value=same]")
	s.countsProducts(3)
	b.follow("#outcome button")
	require.Equal(t, "That decision is undone.", b.text("#outcome"))
	require.Len(t, b.texts(".pair"), 2, "it is back on the review page")
	s.countsProducts(4)
}
