package main

import (
	"testing"

	"github.com/stretchr/testify/assert"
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
