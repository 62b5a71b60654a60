package match_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/normalize"
)

func TestLineCodeThatTheMakerWritesToo(t *testing.T) {
	opts := match.Options{Normalizer: withRules("prefix,EVO,Evo,A")}
	for want, lines := range map[string][]string{
		"A1+B1 probable":           {"A1|Evo|EVO-3050", "B1|Evo|EVO-3050"},
		"A1+B1+C1 probable":        {"A1|Evo|EVO-3050", "B1|Evo|EVO3050", "C1|Evo|3050"},
		"A1+B1 probable; B2":       {"A1|Evo|EVO-3050", "B1|Evo|EVO-3050", "B2|Evo|3050"},
		"A1+B1 probable; C1":       {"A1|Evo|EVO-3050", "B1|Evo|EVO-3050|gtin=1", "C1|Evo|3050|gtin=2"},
		"A1+B1 probable reman; C1": {"A1|Evo|EVO-3050X", "B1|Evo|EVO-3050X", "C1|Evo|3050"},
	} {
		assert.Equal(t, want, outline(run(t, opts, rows(lines...))))
	}
	opts.Brandless = true
	assert.Equal(t, "A1+B1 probable", outline(run(t, opts, rows("A1||EVO-3050", "B1||EVO-3050"))))
}

func TestLineCodesNeverPartRowsThatAgreedAsWritten(t *testing.T) {
	for seed := range uint64(1500) {
		r := rand.New(rand.NewPCG(seed, 3))
		pick := func(s ...string) string { return s[r.IntN(len(s))] }
		var lines []string
		for i := range 2 + r.IntN(12) {
			number := pick("", "EVO", "EVO-", "evo ", "EVOEVO-", "F75") + pick("3050", "3050", "03050", "30/50") + pick("", "", "", "X", "L")
			// Each row's barcode is its own, so that it can only conflict.
			lines = append(lines, fmt.Sprintf("%s%d|Rockline|%s%s", pick("A", "B", "C", "D"), i, number, pick("", "", "", fmt.Sprint("|gtin=", i))))
		}
		rules := ""
		for range 1 + r.IntN(3) {
			rules += fmt.Sprintf("prefix,%s,%s,%s\n", pick("EVO", "EVO", "EV", "EVOEVO", "F75", "F7"), pick("Rockline", ""), pick("A", "B", "C"))
		}
		all := rows(lines...)
		coded := run(t, match.Options{Normalizer: withRules(rules)}, all)
		for p := range run(t, match.Options{}, all).Products() {
			_, want, _ := coded.Offer(ref(p.Offers[0].SKU))
			for _, o := range p.Offers {
				_, got, _ := coded.Offer(ref(o.SKU))
				require.Equal(t, want, got, "%s left %s under %q in %q", o.SKU, p.Offers[0].SKU, rules, lines)
			}
		}
	}
}

func TestUnnamedLineIsNeverShown(t *testing.T) {
	line := normalize.UnnamedLine("S53")
	n := withRules(fmt.Sprintf("prefix,S53,%s,A\nprefix,SMB,%[1]s,B\n", line))
	c := run(t, match.Options{Normalizer: n}, rows("A1||S532783", "B1||SMB2783"))
	assert.Equal(t, "A1+B1 probable", outline(c))
	var p match.Product
	c.Load(0, &p)
	assert.Empty(t, p.Brand)
	assert.Equal(t, "2783", p.MPN)
	assert.NotContains(t, n.For("A", "").Explain("S532783").String(), "unnamed")
}

func TestRematch(t *testing.T) {
	all := rows("A1|Fox|98002|cost=5", "A1|Fox|98002|cost=6", "B1||F7598002")
	opts := match.Options{Normalizer: withRules("prefix,F75,Fox,B")}
	before := run(t, match.Options{}, all)
	after := must(before.Rematch(t.Context(), opts))
	assert.Equal(t, everything(t, run(t, opts, all)), everything(t, after))
	assert.Len(t, after.Stats().Repeats, 1)
	assert.Equal(t, "A1; B1", outline(before))
}
