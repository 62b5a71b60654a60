package main

import (
	"net/http"
	"os"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/require"
)

// productOf returns the id that an offer, as "supplier/sku", has in the export.
func (s *shop) productOf(offer string) string { return s.offers()[offer]["product"] }

func TestPagesFindOnePartAfterAnother(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	b := newBrowser(t, s.serve())
	b.open("/")
	require.Contains(t, b.text("#empty"), "aggregator load -supplier")
	b.look("empty")

	s.loadSamples()
	b.enter("WK-018B5032")
	require.Len(t, b.texts(".product"), 1)
	require.Len(t, b.texts(".offer"), 4)
	require.Regexp(t, `^webparts best.*59\.95 USD.*43%.*10\+.* old.*probable.*prefix`, b.texts(".offer")[0])
	require.Contains(t, b.text("#hidden"), "1 remanufactured hidden")

	b.enter("088412004113") // as a scanner types it, with no click between
	require.Equal(t, "1 product for “088412004113”", b.text("h1"))
	require.Contains(t, b.text(".product h2"), "HU 719/7 x")
	for query, want := range map[string]string{"ng1007": "513288", "pad ceramic": "17-D1210", "brakewell 18b5032": "18-B5032"} {
		b.enter(query)
		require.Contains(t, b.text(".product"), want, query)
	}
	b.enter("18B5033")
	require.Contains(t, b.text("h1"), "these numbers are near it")
	b.enter("ZZZ99999")
	require.Contains(t, b.text("#nothing"), "Try the number without its brand")

	b.enter("WK-018B5032")
	b.follow("[name=reman]")
	require.Equal(t, "2 products for “WK-018B5032”", b.text("h1"), "the tick keeps the query")
	b.follow("[name=reman]")
	b.follow("#hidden a")
	require.Len(t, b.texts(".product"), 2)
	require.Contains(t, b.text("main"), "+ 35.00 USD core")
	b.look("search")

	s.load("many", header+parts(1, 55, "10", 5))
	b.enter("K10")
	first := b.texts(".product h2")
	require.Equal(t, "5 more", b.text("a[rel=next]"))
	b.follow("a[rel=next]")
	require.Len(t, first, 50)
	require.Len(t, b.texts(".product"), 5)
	require.NotContains(t, first, b.texts(".product h2")[0])

	s.load("more", header+parts(56, 1010, "10", 5))
	b.enter("part")
	require.Equal(t, "Over 1000 products for “part”", b.text("h1"))

	s.load("reels", "sku,brand,mpn,cost,qty,moq\nR1,Acme,RC0805-10K,0.01,9000,4000\n")
	b.enter("[)>{RS}06{GS}PBOARD7{GS}1PRC0805-10K{GS}Q10{GS}20Z" + strings.Repeat("0", 120))
	require.Regexp(t, `^reels best.*minimum 4000`, b.text(".offer"))
	b.enter("[)>061PRC0805-10KQ10")
	require.Contains(t, b.text("#nothing"), "lost its separators")
}

func TestPagesShowAllOfAProduct(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	s.load("a", "sku,brand,mpn,title,cost USD,price 100+,moq,Qty North,Qty South,replaced by,oe\n"+
		"A1,Acme,D1210,Front pads,22,19.50,4,0,40,D1211,A 000 477 (Nordic)\n"+
		"A2,Acme,D1211,Front pads mark 2,24,21,1,3,3,,\n"+
		"A3,Acme,,Shop rag,1,0.90,1,1,1,,\n")
	s.load("b", "sku,brand,mpn,title,cost USD,pack,qty\nB1,ACME INC,d-1210,Pad clips,5,3,7\n")
	b := newBrowser(t, s.serve())
	b.open("/?q=D1210")
	b.follow(".product h2 a")
	offers := b.text(".offer")
	for _, want := range []string{
		"Acme D1210 Front pads", "Minimum 4", "Breaks 19.50 USD from 100", "Qty North: 0 Qty South: 40",
		"ACME INC d-1210", "Pad clips", "1.67 USD 5.00 for 3", "same brand and number",
	} {
		require.Contains(t, offers, want)
	}
	require.Regexp(t, `Replaced by says a .*D1211 Acme D1211 Front pads mark 2.*Vehicle maker's number says a Nordic A 000 477`, b.text("#relations"))
	b.look("product")
	b.follow("#relations a")
	require.Contains(t, b.text(".product h2"), "D1211")

	b.open("/products/" + s.productOf("a/A3"))
	require.Equal(t, "Acme (no part number) Shop rag", b.text(".product h2"))
}

func TestPagesMendAWrongMergeAndAMissedOne(t *testing.T) {
	t.Parallel()
	g := newGuarded(newShop(t), "")
	g.load("b", header+"B,Acme,K1001-7,,Part,9,10\n")
	g.load("c", header+"C,Acme,K10017,,Part,9,20\n")
	g.load("d", header+"D,Acme,K-1001-7,,Quite another thing,9,40\n")
	g.load("e", header+"E,Acme Manufacturing,ZX900,036000291452,The same in other words,9,100\n")
	g.load("f", header+"F,Acme,ZX900-REMAN,,Rebuilt,9,100\n")
	g.shows("one", 75)
	b := newBrowser(t, g.server)
	b.open("/products/" + g.productOf("a/S0001"))
	require.Contains(t, b.text("#listings"), "webhook one: 75 to sell")

	const takeOut = `form[action*="take-out?supplier=d"]`
	b.tabTo(`details:has(` + takeOut + `) summary`)
	b.press("\r\t")
	b.enter("")
	require.Contains(t, b.text("#outcome"), "d's D was taken out")
	require.Len(t, b.texts(".offer"), 3, "the others stay together")
	g.shows("one", 35)
	b.look("taken-out")

	oldLink := "/products/" + g.productOf("e/E")
	b.click("#join input")
	b.enter("zx900")
	require.Contains(t, b.text(".pair"), "making one product of 4 offers")
	require.Len(t, b.texts(".pair"), 1)
	require.Contains(t, b.text("#other-condition"), "1 product of another condition")
	b.do(chromedp.EmulateViewport(narrowestPhone, phoneHeight))
	require.Empty(t, evaluate[[]string](b, "%s", brokenWords))
	b.look("join")
	b.follow(".pair button")
	require.Len(t, b.texts(".offer"), 4)
	g.shows("one", 135)

	b.open(oldLink)
	require.Contains(t, b.text("#merged"), "was merged into this one")
	require.Len(t, b.texts(".step"), 2)
	b.follow(".step button")
	require.Contains(t, b.text("#outcome"), "undone")
	require.Len(t, b.texts(".offer"), 1, "the page shows the product as it is now")
	g.shows("one", 35)
	b.open(oldLink)
	require.Len(t, b.texts(".offer"), 1)

	g.load("e", header+"F,Acme,ZY100,,Something else,9,1\n")
	b.load(http.StatusGone, chromedp.Reload())
	require.Regexp(t, `^Acme Manufacturing ZX900 is no longer listed .* e had it as E`, b.text("#ended"))
	b.look("ended")
}

func TestPagesGiveTheReports(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	s.load("a", header+parts(1, 2, "10", 5))
	s.load("b", header+parts(1, 1, "11", 5))
	p := s.serve()
	b := newBrowser(t, p)
	saved := func(selector, name string) string {
		content, err := os.ReadFile(b.download(selector, name))
		require.NoError(t, err)
		return string(content)
	}
	b.open("/reports")
	require.Equal(t, get(t, p.address+"/api/compare?format=csv"), saved("#compare [value=csv]", "prices.csv"))
	require.Equal(t, get(t, p.address+"/api/compare?format=xlsx"), saved("#compare [value=xlsx]", "prices.xlsx"))

	require.Contains(t, b.text("#changes"), "there is none yet")
	b.follow(`#changes [action="/baseline"] button`)
	require.Contains(t, b.text("#outcome"), "now looks back")
	b.look("reports")
	s.load("a", header+parts(1, 2, "11.50", 5))
	require.Regexp(t, `,since\n.*,20\d\d-\d\d-\d\d\n`, get(t, p.address+"/api/changes?format=csv"))
	changes := saved("#changes [value=csv]", "changes.csv")
	require.Contains(t, changes, "a,S0002,Acme,K1002-14,10.00,11.50,USD,15.0")
	require.Contains(t, changes, "new best supplier,b")

	b.follow("#changes .primary")
	require.Regexp(t, `^3 changes since 20\d\d-`, b.text("h1"))
	require.Contains(t, b.text("#report"), "price up 10.00 USD 11.50 USD +15.0%")
	b.look("changes")
	b.open("/reports")
	b.follow("#compare .primary")
	require.Contains(t, b.text("#report"), "b 11.00 USD 0.50 USD")
	b.look("compare")

	b.open("/reports")
	b.click("#changes summary")
	b.follow(`#changes [action="/baseline"] button`)
	require.NotContains(t, get(t, p.address+"/api/changes?format=csv"), "price up")
	b.follow("#other button")
	require.Equal(t, changes, get(t, p.address+"/api/changes?format=csv"), "a new baseline can be undone")
}

func TestTheBaselineHasBreaksAndCores(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	const columns = "sku,brand,mpn,cost,price 100+,core,pack,qty\n"
	s.load("a", columns+"1,Acme,K100,20,10,30,2,5\n2,Acme,K200,5,,,1,5\n")
	site := s.serve().address
	post(t, site+"/api/baseline", "", http.StatusAccepted)
	require.Contains(t, get(t, site+"/api/changes"), `"changes":[]`)
	s.load("a", columns+"1,Acme,K100,20,13,24,2,5\n2,Acme,K200,5,,,1,5\n")
	require.Regexp(t, `\ncore down,a,1,Acme,K100,15.00,12.00,.*\nbreak up,a,1,Acme,K100,5.00,6.50,`, get(t, site+"/api/changes?format=csv"))
}
