package main

import (
	"fmt"
	"net/http"
	"os"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/feed/source"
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
	g.load("e", header+"E,Acme,ZX900,,The same in other words,9,100\n")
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
	b.look("join")
	b.follow(".pair button")
	require.Len(t, b.texts(".offer"), 4)
	g.shows("one", 135)

	b.open(oldLink)
	require.Contains(t, b.text("#merged"), "was merged into this one")
	require.Len(t, b.texts(".step"), 2)
	b.click(".step button")
	b.shows(".step .notice", "undone")
	g.shows("one", 35)
	b.open(oldLink)
	require.Len(t, b.texts(".offer"), 1)

	g.load("e", header+"F,Acme,ZY100,,Something else,9,1\n")
	b.load(http.StatusGone, chromedp.Reload())
	require.Regexp(t, `^Acme ZX900 is no longer listed .* e had it as E`, b.text("#ended"))
	b.look("ended")
}

// pricedLines reads a quote's workbook back, and gives each line's query, supplier and total.
func pricedLines(t *testing.T, path string) (lines []string) {
	dialect := source.Dialect{Sheet: "order", Columns: map[feed.Field]string{feed.FieldSKU: "query", feed.FieldTitle: "supplier", feed.FieldCost: "total"}}
	workbook, err := source.Open("quote", path, dialect, nil)
	require.NoError(t, err)
	defer workbook.Close()
	for row, err := range workbook.Rows() {
		require.NoError(t, err)
		lines = append(lines, fmt.Sprint(row.SKU, " ", row.Title, " ", row.Cost))
	}
	return lines
}

func TestPagesPriceAnOrder(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	s.load("a", header+"1,Acme,D1210,,Pads,22,9\n2,Acme,0042-7,,Clip,0.50,100\n")
	s.load("b", header+"B1,Acme,D-1210,,Pads,18 EUR,9\n")
	b := newBrowser(t, s.serve())
	b.open("/order")
	b.press("2 x D1210\r0042-7, 10\rNOSUCH99")
	b.follow("#order .primary")
	require.Contains(t, b.text("#totals"), "1 of 3 lines priced: 5.00 USD")
	require.Contains(t, b.text(".notice"), "Give an exchange rate")
	b.click("input[name=rate]")
	b.enter("EUR=1.10USD")
	require.Regexp(t, `^2 of 3 lines priced: 36.00 EUR \+ 5.00 USD`, b.text("#totals"))
	require.Contains(t, b.texts("#lines tbody tr")[2], "unknown")
	b.look("order")

	priced := func() []string { return pricedLines(t, b.download("button[name=download]", "order.xlsx")) }
	require.Equal(t, []string{"D1210 b 36.00 EUR", "0042-7 a 5.00 USD", "NOSUCH99  "}, priced())

	upload := func(name, content string) {
		b.do(chromedp.SetUploadFiles(chromedp.CSS("input[type=file]"), []string{s.write(name, content)}))
	}
	upload("order.csv", "\ufeffPart Number;Quantity\r\n0042-7;30\r\n")
	b.follow("#order .primary")
	require.Contains(t, b.text("#totals"), "1 of 1 line priced: 15.00 USD")
	require.Equal(t, []string{"0042-7 a 15.00 USD"}, priced(), "the file need not be chosen again")

	b.click("textarea")
	b.press("D1210 qty abc")
	b.load(http.StatusBadRequest, b.pointAt("#order .primary"))
	require.Contains(t, b.text("#problem"), "Line 1")
	require.Equal(t, "D1210 qty abc", evaluate[string](b, `document.querySelector("textarea").value`), "nothing is lost")

	require.Contains(t, b.text("#order"), "up to 10 MiB")
	upload("large.csv", strings.Repeat("D1210,1\n", 10<<20/8+1))
	require.Equal(t, "An order may be 10 MiB at most.", evaluate[string](b, `document.querySelector("input[type=file]").validationMessage`))
	b.load(http.StatusRequestEntityTooLarge, chromedp.Submit(chromedp.CSS("#order")))
	require.Equal(t, "An order may be 10 MiB at most.", b.text("#problem"))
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
	changes := saved("#changes [value=csv]", "changes.csv")
	require.Contains(t, changes, "a,S0002,Acme,K1002-14,10.00,11.50,USD,15.0")
	require.Contains(t, changes, "new best supplier,b")
}
