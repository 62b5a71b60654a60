package main

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const pads = "sku,brand,mpn,cost\n1,Acme,D1210,22\n"

// refused returns the log of a command line that must fail.
func refused(t *testing.T, line string) string {
	t.Helper()
	r := partmatch(t, "", strings.Fields(line)...)
	require.Equal(t, 1, r.code, r.log)
	return r.log
}

func TestDecideTakesOutAndJoins(t *testing.T) {
	files(t, "a.csv", pads, "b.csv", pads, "c.csv", pads+"2,Nordic,77001,20\n")
	const feeds = " -decisions d.csv a.csv b.csv c.csv"
	ok(t, "decide -take-out a:1"+feeds)
	ok(t, "decide -join a:1 -join c:2"+feeds)
	r := ok(t, "match -format csv"+feeds)
	assert.Contains(t, r.log, "4 offers in 2 products")
	assert.Equal(t, []string{"c", "a", "b", "c"}, column(t, r.out, "supplier"))

	ok(t, "decide -join a:1 -join b:1"+feeds) // the last decision on a pair is in force
	assert.Contains(t, ok(t, "match -format csv"+feeds).log, "4 offers in 1 products")
}

func TestTypedDecisionsAreNeverErased(t *testing.T) {
	files(t, "a.csv", pads, "b.csv", "sku,mpn\n1,D1210\n")
	ok(t, "match -review r.csv a.csv b.csv")
	typed := strings.ReplaceAll(read(t, "r.csv"), ",\n", ",same\n")
	write(t, "r.csv", typed)
	assert.Contains(t, refused(t, "match -review r.csv a.csv b.csv"), "r.csv: line 2 has a decision")
	assert.Equal(t, typed, read(t, "r.csv"))

	write(t, "d.csv", typed)
	assert.Contains(t, ok(t, "match -review r.csv -decisions d.csv a.csv b.csv").log, "0 pairs to review")
}

func TestAFailedRunLeavesItsOutputsAlone(t *testing.T) {
	files(t, "a.csv", pads, "b.csv", "nothing,known\nx,y\n", "rejects.csv", "last week's")
	refused(t, "match -rejects rejects.csv a.csv b.csv")
	assert.Equal(t, "last week's", read(t, "rejects.csv"))
	left, err := filepath.Glob("*.part")
	require.NoError(t, err)
	assert.Empty(t, left)
}

func TestIDsFollowPartsThroughDatedFileNames(t *testing.T) {
	files(t, "a-0105.csv", pads+"2,Acme,77001,5\n", "a-0112.csv", pads, "a-0119.csv", "sku,brand,mpn\n7,Acme,D-1210\n8,Acme,77001\n")
	first := ok(t, "match -format csv -ids ids.csv a-0105.csv").out
	want := column(t, first, "product")
	ok(t, "match -ids ids.csv a-0112.csv")
	assert.Equal(t, want, column(t, ok(t, "match -format csv -ids ids.csv a-0119.csv").out, "product"))

	write(t, "first.csv", first)
	assert.Equal(t, want, column(t, ok(t, "match -format csv -previous first.csv a-0119.csv").out, "product"))
	write(t, "first.csv", first[:strings.LastIndex(first, want[1])+4])
	assert.Contains(t, refused(t, "match -previous first.csv a-0119.csv"), "first.csv: line 3: the file was cut short")
}

func TestARuleAddsAConditionWord(t *testing.T) {
	files(t, "a.csv", "sku,brand,mpn,condition\n1,Acme,K100,Tausch\n2,Acme,K200,new\n", "rules.csv", "kind,text\nreman,TAUSCH\n")
	assert.Equal(t, []string{"reman", "new"}, column(t, ok(t, "match -format csv -rules rules.csv a.csv").out, "condition"))
}

func TestAPinnedDecisionLapsesWithItsSKU(t *testing.T) {
	const header, feeds = "sku,brand,mpn,cost\n", " -decisions d.csv a.csv b.csv"
	files(t, "a.csv", pads, "b.csv", header+"1,Nordic,77001,20\n", "d.csv", "supplier_a,sku_a,supplier_b,sku_b,decision\na,1,b,1,same\n")
	assert.Contains(t, ok(t, "decide -pin"+feeds).log, "1 of 1")
	write(t, "b.csv", header+"1,Mahle,OC4711,4\n")
	assert.Regexp(t, `(?s)line 2: .* it has lapsed.*2 offers in 2 products`, ok(t, "match"+feeds).log)
	write(t, "b.csv", header+"1,Mahle,OC4711,4\n2,Nordic,77001,20\n")
	assert.Contains(t, ok(t, "match"+feeds).log, "3 offers in 2 products")
}
