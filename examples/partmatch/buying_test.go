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
