package main

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/gtin"
)

// numberInSKU writes two feeds with 40 parts in common, of which b has the number only as its SKU.
func numberInSKU(t *testing.T, withBarcodes bool) {
	t.Helper()
	a, b := "sku,brand,mpn,upc\n", "Item #,brand,upc\n"
	for i := range 40 {
		barcode := ""
		if withBarcodes {
			check, _ := gtin.CheckDigit(fmt.Sprint(400902600000 + i))
			barcode = fmt.Sprintf("%d%d", 400902600000+i, check)
		}
		a += fmt.Sprintf("A%d,Burris,%d,%s\n", i, 300236+i*i*977, barcode)
		b += fmt.Sprintf("%d,Burris,%s\n", 300236+i*i*977, barcode)
	}
	files(t, "a.csv", a, "b.csv", b)
}

func TestAuditByBarcodes(t *testing.T) {
	numberInSKU(t, true)
	var got struct {
		Precision, Recall float64
		ByRule            []struct{ Rule string } `json:"by_rule"`
	}
	require.NoError(t, json.Unmarshal([]byte(ok(t, "audit -learn -format json a.csv b.csv").out), &got))
	assert.Equal(t, "{1 1 [{number,sku,,b}]}", fmt.Sprint(got))

	plain := ok(t, "audit a.csv b.csv").out
	assert.Contains(t, plain, "precision unknown, recall 0.0000")
	assert.Contains(t, plain, "-learn")
}

func TestAuditByASample(t *testing.T) {
	numberInSKU(t, false)
	assert.Contains(t, ok(t, "audit -learn -sample s.csv -sample-size 20 a.csv b.csv").out, "barcodes say nothing")
	sample := read(t, "s.csv")
	require.Len(t, column(t, sample, "pair"), 20)
	assert.Contains(t, ok(t, "audit -learn -judged s.csv a.csv b.csv").out, "No merged pair was judged")

	judged := strings.ReplaceAll(strings.Replace(sample, ",\n", ",different\n", 2), ",\n", ",same\n")
	write(t, "s.csv", judged)
	assert.Contains(t, ok(t, "audit -learn -judged s.csv a.csv b.csv").out, "precision 0.900 (0.699 to 0.972)")
	assert.Contains(t, ok(t, "audit -learn -judged s.csv -format json a.csv b.csv").out, "{\n  \"precision\": 0.9,\n  \"recall\": null,")
	assert.Contains(t, ok(t, "audit -judged s.csv a.csv b.csv").out, "20 verdicts are on pairs that are not merged")

	refused := partmatch(t, "", "audit", "-sample", "s.csv", "a.csv", "b.csv")
	assert.Equal(t, 1, refused.code)
	assert.Equal(t, judged, read(t, "s.csv"))
}

func TestTheSummarySaysWhyLittleMatched(t *testing.T) {
	numberInSKU(t, false)
	assert.Contains(t, ok(t, "match a.csv b.csv").log, "b: 0 of 40 matched; most of its rows have no part number\n    try -learn")

	log := ok(t, "match -learn -save-rules rules.csv a.csv b.csv").log + ok(t, "match -rules rules.csv a.csv b.csv").log
	assert.Equal(t, 2, strings.Count(log, "40 probable"))
	assert.NotContains(t, log, "few offers matched")
	assert.NotContains(t, log, "cannot match")
}
