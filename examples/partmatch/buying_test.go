package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"
)

func buyersFiles(t *testing.T) {
	t.Helper()
	files(t, "a.csv", "sku,brand,mpn,cost USD,qty\n1,Acme,D1210,22,5\n2,Acme,00771,4,5\n", "b.csv", "sku,brand,mpn,cost\n1,Acme,D-1210,19 EUR\n2,,00771,$5\n")
}

func TestCompareAndQuote(t *testing.T) {
	buyersFiles(t)
	r := ok(t, "compare -format csv -rate EUR=1.1USD a.csv b.csv")
	assert.Equal(t, []string{"20.90", "4.00", "5.00"}, column(t, r.out, "best_cost"))
	assert.Equal(t, []string{"19.00", "", "5.00"}, column(t, r.out, "b cost"))
	assert.Contains(t, r.log, "compared at EUR=1.1USD")
	assert.Contains(t, ok(t, "compare a.csv b.csv").out, "currencies differ")

	r = partmatch(t, "3 x acme D1210\nnothing 1\n", strings.Fields("quote -format csv -rate EUR=1.1USD - a.csv b.csv")...)
	assert.Equal(t, []string{"ok", "unknown"}, column(t, r.out, "status"))
	assert.Equal(t, []string{"57.00", ""}, column(t, r.out, "total"))

	write(t, "order.csv", "mpn,qty\nD1210,abc\n")
	assert.Contains(t, refused(t, "quote order.csv a.csv"), `order.csv: bad order: line 2: the quantity "abc"`)
}

func TestPurchaseOrders(t *testing.T) {
	files(t,
		"a.csv", "sku,brand,mpn,title,cost,qty,pack\n=A1,Acme,D1210,Pads,20,3,2\nA2,Acme,K100,Clip,1.10,50,1\n",
		"b.csv", "sku,brand,mpn,cost,qty\nB1,Acme,D-1210,11,50\nB2,Acme,K100,1,50\n",
		"c.csv", "sku,brand,mpn,cost,qty\nC1,Acme,K100,0.90,50\n",
		"all.toml", "[suppliers.b]\nfreight = 2.5\nfree_freight_from = \"30\"\n[suppliers.c]\nmin_order_value = 100\n",
		"bom.csv", "Designator,MPN\n\"R1,R2,R3\",D1210\nC1,D1210\nJ1,K100\n")
	ok(t, "quote -orders out bom.csv a.csv b.csv c.csv")
	require.FileExists(t, "out/c.csv")

	r := ok(t, "quote -config all.toml -times 2 -split -orders out -format csv bom.csv a.csv b.csv c.csv")
	assert.Equal(t, []string{"2", "2", "3", "4"}, column(t, r.out, "line"), "the first line is split, which earns b's free freight")
	assert.Contains(t, r.log, `order: designators from "Designator", mpn from "MPN"`)
	assert.Regexp(t, `\(all\) +3 +86.00 +86.00`, r.log)
	assert.Equal(t, "sku,quantity,brand,mpn,title,pack,unit,pack_cost,total,currency,core\n'=A1,2,Acme,D1210,Pads,2,,20.00,40.00,,\n", read(t, "out/a.csv"))
	assert.Equal(t, []string{"4", "2"}, column(t, read(t, "out/b.csv"), "quantity"))
	assert.NoFileExists(t, "out/c.csv", "an earlier plan's order is not left to be sent")
	assert.FileExists(t, "out/c.csv.old")

	ok(t, "quote -format xlsx -orders books bom.csv b.csv")
	book, err := excelize.OpenFile("books/b.xlsx")
	require.NoError(t, err)
	rows, err := book.GetRows("purchase order")
	require.NoError(t, err)
	assert.Equal(t, []string{"B1", "4"}, rows[1][:2])

	assert.Contains(t, refused(t, "quote -orders . bom.csv b.csv"), "b.csv is read by this run")
	write(t, "bad.toml", "[suppliers.b]\nfreight = \"free\"\n")
	assert.Contains(t, refused(t, "quote -config bad.toml bom.csv b.csv"), `supplier b: bad feed setting: freight is an amount`)
}

func TestChangesSinceEitherFormat(t *testing.T) {
	for _, format := range []string{"csv", "jsonl"} {
		buyersFiles(t)
		write(t, "monday", ok(t, "match -format "+format+" a.csv").out)
		write(t, "a.csv", "sku,brand,mpn,cost USD,qty\n1,Acme,D1210,11,5\n2,Acme,00771,5,5\n")
		out := ok(t, "changes -previous monday -format csv a.csv").out
		assert.Equal(t, []string{"price down", "price up"}, column(t, out, "change"))
		assert.Equal(t, []string{"-50.0", "25.0"}, column(t, out, "percent"))
	}
}

func TestChangesOfBreaksCoresAndFirstPrices(t *testing.T) {
	const header = "sku,brand,mpn,cost USD,price 100+,core,pack\n"
	for _, format := range []string{"csv", "jsonl"} {
		files(t, "a.csv", header+"1,Acme,K100,20,10,,2\n2,Acme,K200,,,,1\n3,Acme,K300,9,,30,1\n4,Acme,K400,8,7,5,2\n5,Acme,K500,1,,,1\n")
		write(t, "monday", ok(t, "match -format "+format+" a.csv").out)
		write(t, "a.csv", header+"1,Acme,K100,20,13,,2\n2,Acme,K200,4,,,1\n3,Acme,K300,9,,35,1\n4,Acme,K400,8,7,5,2\n5,Acme,K500,,,,1\n")
		out := ok(t, "changes -previous monday -format csv a.csv").out
		assert.Equal(t, []string{"core up", "break up", "first price", "price gone"}, column(t, out, "change"), format)
		assert.Equal(t, []string{"16.7", "30.0", "", ""}, column(t, out, "percent"), format)
		assert.Equal(t, []string{"", "200", "", ""}, column(t, out, "from"), format)
		assert.NotEmpty(t, column(t, out, "since")[0])
	}
}

func TestAReviewWorkbookIsReadBack(t *testing.T) {
	buyersFiles(t)
	ok(t, "match -review review.xlsx a.csv b.csv")
	book, err := excelize.OpenFile("review.xlsx")
	require.NoError(t, err)
	require.NoError(t, book.SetCellValue("review", "R2", "Same"))
	require.NoError(t, book.Save())
	assert.Contains(t, ok(t, "match -decisions review.xlsx a.csv b.csv").log, "4 offers in 2 products")
	assert.Contains(t, refused(t, "match -review review.xlsx a.csv b.csv"), "line 2 has a decision")
}
