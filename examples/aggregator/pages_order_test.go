package main

import (
	"fmt"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/feed/source"
)

// columnsOf reads three columns of a file back, of which the last is money.
func columnsOf(t *testing.T, path, first, second, money string) (rows []string) {
	dialect := source.Dialect{Columns: map[feed.Field]string{feed.FieldSKU: first, feed.FieldTitle: second, feed.FieldCost: money}}
	file, err := source.Open("quote", path, dialect, nil)
	require.NoError(t, err)
	defer file.Close()
	for row, err := range file.Rows() {
		require.NoError(t, err)
		rows = append(rows, fmt.Sprint(row.SKU, " ", row.Title, " ", row.Cost))
	}
	return rows
}

func (b *browser) upload(path string) {
	b.do(chromedp.SetUploadFiles(chromedp.CSS("input[type=file]"), []string{path}))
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
	require.Equal(t, "2 of 3 lines priced: 44.60 USD", b.text("#totals h2"))
	require.Contains(t, b.texts("#lines tbody tr")[2], "unknown")
	b.look("order")
	require.Equal(t, []string{"D1210 b 36.00 EUR", "0042-7 a 5.00 USD", "NOSUCH99  "}, columnsOf(t, b.download("#whole", "order.xlsx"), "query", "supplier", "total"))

	b.follow("#lines .wide a")
	evaluate[bool](b, "history.back(), true")
	b.shows("#totals h2", "2 of 3 lines priced: 44.60 USD")
	b.load(http.StatusOK, chromedp.Reload())

	b.upload(s.write("order.csv", "\ufeffPart Number;Quantity\r\n0042-7;30\r\n"))
	b.follow("#order .primary")
	require.Equal(t, "3 of 4 lines priced: 59.60 USD", b.text("#totals h2"), "the file's line, and those that were pasted")
	b.click("[name=split]")
	b.follow("#order .primary")
	require.Contains(t, b.text("#totals h2"), "3 of 4 lines", "the file need not be chosen again")

	b.click("[name=keep]")
	evaluate[bool](b, `document.querySelector("textarea").value = "D1210 qty abc", true`)
	b.load(http.StatusBadRequest, b.pointAt("#order .primary"))
	require.Contains(t, b.text("#problem"), "Line 1")
	require.Equal(t, "D1210 qty abc", evaluate[string](b, `document.querySelector("textarea").value`), "nothing is lost")

	require.Contains(t, b.text("#order"), "up to 10 MiB")
	b.upload(s.write("large.csv", strings.Repeat("D1210,1\n", 10<<20/8+1)))
	require.Equal(t, "An order may be 10 MiB at most.", evaluate[string](b, `document.querySelector("input[type=file]").validationMessage`))
	b.load(http.StatusRequestEntityTooLarge, chromedp.Submit(chromedp.CSS("#order")))
	require.Equal(t, "An order may be 10 MiB at most.", b.text("#problem"))
}

func TestPagesTurnABillOfMaterialsIntoPurchaseOrders(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	s.load("a", header+"A1,Acme,RC10K,,Resistor,0.10,30\nA2,Acme,SMF33,,Diode 33 V,0.40,100\nA3,Acme,K100,,Relay,2,100\n")
	s.load("b", header+"B1,Acme,RC-10K,,Resistor,0.20,100\nB2,Nordic,K100,,Fuse,1,100\n")
	s.configure("[suppliers.b]\nfreight = 4.5\n")
	b := newBrowser(t, s.serve())
	b.open("/order")
	b.upload(s.write("bom.csv", "Board 7\n\nItem,Designator,MPN,DNP\n1,\"R1,R2,R3,R4\",RC10K,\n2,D1,SMF3.3,\n3,F1,K100,\n4,J1,K100,x\n5,J2,,\n"))
	b.click("[name=split]")
	b.click("[name=times]")
	b.glance()
	b.enter("10")
	require.Contains(t, b.text("#reading"), `Designators from "Designator", mpn from "MPN", not_fitted from "DNP"`)
	require.Equal(t, "1 of 5 lines priced: 9.50 USD", b.text("#totals h2"))
	require.Equal(t, []string{"near", "ambiguous", "skipped", "no part number"}, b.texts("#lines .lead .tag"))
	b.look("bill")

	b.follow("#line-1 button")
	require.Contains(t, b.text("#line-1"), "Acme SMF33 Diode 33 V found by: chosen by a person")
	b.follow("#line-2 button")
	require.Equal(t, "3 of 5 lines priced: 33.50 USD", b.text("#totals h2"))
	b.follow("#line-2 button") // which is now "Choose again"
	b.follow("#line-2 .candidate + .candidate button")
	require.Equal(t, "3 of 5 lines priced: 23.50 USD", b.text("#totals h2"))

	ofA := b.download(`[data-supplier=a] [data-format=csv]`, "a.csv")
	require.Equal(t, []string{"A1 30 3.00 USD", "A2 10 4.00 USD"}, columnsOf(t, ofA, "sku", "quantity", "total"))
	ofB := b.download(`[data-supplier=b] [data-format=xlsx]`, "b.xlsx")
	require.Equal(t, []string{"B1 10 2.00 USD", "B2 10 10.00 USD"}, columnsOf(t, ofB, "sku", "quantity", "total"))

	s.load("b", header+"B1,Acme,RC-10K,,Resistor,0.20,100\nB2,Nordic,K100,,Fuse,1.10,100\n")
	b.load(http.StatusConflict, b.pointAt(`[data-supplier=b] [data-format=csv]`))
	require.Contains(t, b.text("#problem"), "prices or stock have changed")
	require.Equal(t, "3 of 5 lines priced: 24.50 USD", b.text("#totals h2"))
}

func TestQuotesByTheAPI(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	old := s.write("old.csv", header+"A1,Acme,K100,,Relay,2,8\n")
	threeDaysAgo := time.Now().Add(-73 * time.Hour)
	require.NoError(t, os.Chtimes(old, threeDaysAgo, threeDaysAgo))
	s.run("load", "-supplier", "a", old)
	site := s.serve().address + "/api/quote"

	require.Contains(t, send(t, http.MethodPost, site, strings.Repeat("K1000 ", 20_000), http.StatusBadRequest, asIs), "line 1: past a limit")
	require.Contains(t, send(t, http.MethodPost, site+"?times=0", "K100", http.StatusBadRequest, asIs), "times is a whole number")
	answer := send(t, http.MethodPost, site+"?times=2", "mpn,qty\nK100,3", http.StatusOK, asIs)
	for _, want := range []string{`"status":"unconfirmed"`, `"total":"12.00"`, "3 days old", `"reading":["mpn from`} {
		require.Contains(t, answer, want)
	}
	require.Contains(t, send(t, http.MethodPost, site+"?format=csv&supplier=a", "K100 x3", http.StatusOK, asIs), "\nA1,3,Acme,K100")
	send(t, http.MethodPost, site+"?supplier=b", "K100 x3", http.StatusNotFound, asIs)
}
