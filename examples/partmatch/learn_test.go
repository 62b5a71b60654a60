package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestLearnInOneStepOrTwo(t *testing.T) {
	feeds, err := filepath.Glob("../../testdata/market/*.csv")
	require.NoError(t, err)
	all, dir := " "+strings.Join(feeds, " "), t.TempDir()

	plain := ok(t, "match"+all)
	assert.Contains(t, plain.log, " 0 probable")
	assert.Contains(t, plain.log, "try -learn")

	rules := ok(t, "learn"+all).out
	write(t, dir+"/rules.csv", rules)
	twoSteps := ok(t, "match -format csv -rules "+dir+"/rules.csv"+all)
	oneStep := ok(t, "match -format csv -learn -save-rules "+dir+"/saved.csv"+all)
	assert.Equal(t, twoSteps.out, oneStep.out)
	assert.Equal(t, rules, read(t, dir+"/saved.csv"))
	assert.NotContains(t, twoSteps.log, "-learn")
	assert.Regexp(t, `\d+ rules learned and applied`, oneStep.log)

	assert.Contains(t, rules, "unnamed line")
	for _, format := range []string{"table", "csv", "jsonl"} {
		assert.NotContains(t, strings.ToLower(ok(t, "match -learn -format "+format+all).out), "unnamed")
	}
}

func TestLearnReadsEachFeedOnce(t *testing.T) {
	r, w, err := os.Pipe()
	require.NoError(t, err)
	defer r.Close()
	fmt.Fprint(w, read(t, "../../testdata/market/depot.csv"))
	require.NoError(t, w.Close())
	log := ok(t, fmt.Sprintf("match -learn ../../testdata/market/trailshop.csv /dev/fd/%d", r.Fd())).log
	assert.Contains(t, log, "3 rules learned and applied")
}

func TestADoubtfulRuleWaitsToBeAccepted(t *testing.T) {
	a, b := "brand,mpn,cost\n", "brand,mpn,cost\n"
	for i := range 13 {
		a += fmt.Sprintf("+Motive,D%d,200\n", 30373+i*i*977)
		b += fmt.Sprintf("Revolution,D-%d,390\n", 30373+i*i*977)
	}
	files(t, "a.csv", a, "b.csv", b)
	rules := ok(t, "learn a.csv b.csv").out
	require.Equal(t, []string{"doubtful"}, column(t, rules, "rule_status"))
	assert.Contains(t, rules, "have nothing in common, and no barcode agrees")
	assert.Contains(t, ok(t, "match -learn a.csv b.csv").log, " 0 probable")

	for status, products := range map[string]string{"doubtful": " 0 probable", "rejected": " 0 probable", "accepted": " 13 probable"} {
		write(t, "rules.csv", strings.Replace(rules, ",doubtful,", ","+status+",", 1))
		assert.Contains(t, ok(t, "match -rules rules.csv a.csv b.csv").log, products)
		again := regexp.MustCompile(`(?m)^spelling,.*\n`).ReplaceAllString(ok(t, "learn -rules rules.csv a.csv b.csv").out, "")
		assert.Equal(t, []string{status}, column(t, again, "rule_status"))
	}

	log := ok(t, "match -review review.csv a.csv b.csv").log
	assert.Contains(t, log, "13 pairs: is +Motive the same brand as Revolution?")
	write(t, "rules.csv", "kind,text,brand,supplier\n"+column(t, read(t, "review.csv"), "rule")[0])
	assert.Contains(t, ok(t, "match -rules rules.csv a.csv b.csv").log, " 13 probable")
}

func TestSpellWritesEachSellersWay(t *testing.T) {
	rules := ok(t, "learn ../../testdata/market/depot.csv ../../testdata/market/longhaul.csv ../../testdata/market/summit.csv ../../testdata/market/trailshop.csv").out
	files(t, "rules.csv", rules)
	spell := func(stdin string, args ...string) result {
		r := partmatch(t, stdin, append([]string{"spell", "-rules", "rules.csv"}, args...)...)
		require.Zero(t, r.code, r.log)
		return r
	}
	for supplier, want := range map[string]string{"depot": "R7588408910", "longhaul": "RBK-884-08-910", "summit": "MODEL #RBK884-08-910"} {
		r := spell("", "-supplier", supplier, "-brand", "Ridgeback Shocks", "884-08-910")
		assert.Equal(t, want, strings.Split(r.out, "\t")[0])
		assert.Empty(t, r.log)
	}

	r := spell("\ufeffA-1\r\n\nN/A\nB\t2", "-supplier", "nobody")
	assert.Equal(t, "A-1\tA1\n\n\nB 2\tB2\n", r.out, "a line for each line")
	assert.Equal(t, r.out, spell("A-1\r\rN/A\rB\t2\r", "-supplier", "nobody").out, "whatever ends it")
	assert.Contains(t, r.log, `no rule names the supplier "nobody"`)
	assert.Contains(t, spell("", "-supplier", "depot", "-brand", "Acme", "100").log, "the list is not whole")
	assert.Equal(t, 2, partmatch(t, "", "spell", "100").code)
}
