package main

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestWhatInspectPrintsIsAConfig(t *testing.T) {
	files(t, "acme.txt", "A-100;12,50;4009026037935\nA-101;3,10;036000291452\n")
	assert.Contains(t, partmatch(t, "", "read", "acme.txt").log, "no_header")
	inspected := ok(t, "inspect acme.txt")
	assert.Regexp(t, `#2 +cost +"12,50" "3,10" +guessed`, inspected.log)
	write(t, "acme.toml", inspected.out)
	assert.Equal(t, []string{"12.50", "3.10"}, column(t, ok(t, "read -format csv -config acme.toml").out, "cost"))
}

func TestWarningsAndTermsAreShown(t *testing.T) {
	files(t, "a.csv", "sku,mpn,X,Y,price,price 10+\nA,K1,2,40,5.00,4.00\nB,K2,0,0,5.00,4.00\n")
	assert.Contains(t, ok(t, "read a.csv").log, `warning: no offer has stock; if it is in`)
	for _, command := range []string{"read", "match"} {
		out := ok(t, command+" -format csv -col stock=X -col stock=Y a.csv").out
		assert.Equal(t, []string{"42", "10=4.00", "X=2 | Y=40"}, []string{column(t, out, "stock")[0], column(t, out, "breaks")[0], column(t, out, "warehouses")[0]})
	}
}

func TestSkippedLinesAreListedAndRowsCanBeChosen(t *testing.T) {
	files(t, "a.csv", "Country,MPN,Price incl. VAT\nBrakes,,\nChile,K1,11.90\nPeru,K1,23.80\n")
	r := ok(t, "read -format csv -only Country=Peru -tax-rate 19 -skipped skipped.csv a.csv")
	assert.Equal(t, []string{"20.00"}, column(t, r.out, "cost"))
	assert.Contains(t, r.log, "2 skipped as no offers (line 2, 3)")
	assert.NotContains(t, r.log, "warning")
	listed, err := os.ReadFile("skipped.csv")
	require.NoError(t, err)
	assert.Equal(t, []string{"a heading", "left out by the only setting"}, column(t, string(listed), "cause"))
}

func TestAnUnknownCurrencyIsWarnedOfWhereItMatters(t *testing.T) {
	files(t, "a.csv", "mpn,cost\nK1,5\n", "b.csv", "mpn,cost\nK1,6\n", "c.csv", "mpn,cost\nK1,7 EUR\n")
	assert.NotContains(t, ok(t, "match a.csv b.csv").log, "warning")
	assert.Contains(t, ok(t, "match a.csv c.csv").log, "declare it in the currency setting")
}
