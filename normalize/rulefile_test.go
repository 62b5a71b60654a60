package normalize_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/normalize"
)

func TestEntriesReadBack(t *testing.T) {
	entries := []normalize.Entry{
		{Rule: normalize.Rule{Kind: normalize.Prefix, Text: "MODEL #", Supplier: "=north"}},
		{Rule: normalize.Rule{Kind: normalize.Alias, Text: "'t Huis", Brand: `A;"B"`}, Status: normalize.Status("doubtful"), Support: 13,
			Examples: []string{"-1", "2,5"}, Evidence: "a, b"},
		{Rule: normalize.Rule{Kind: normalize.Keep, Text: "R", Brand: "+Fox"}, Status: normalize.Status("accepted")},
		{Rule: normalize.Rule{Kind: normalize.Keep, Text: "X"}, Status: normalize.Status("rejected")},
	}
	var file strings.Builder
	require.NoError(t, normalize.WriteEntries(&file, entries))
	assert.Contains(t, file.String(), ",'=north,")

	back, err := normalize.ReadEntries(strings.NewReader(file.String()))
	require.NoError(t, err)
	assert.Equal(t, entries, back)
	rules, err := normalize.ReadRules(strings.NewReader(file.String()))
	require.NoError(t, err)
	assert.Equal(t, []normalize.Rule{entries[0].Rule, entries[2].Rule}, rules)
}

func TestStatus(t *testing.T) {
	for file, inForce := range map[string]int{
		"kind,text,status\nkeep,X,doubtful\n":      1, // a column of the user's own
		"kind,text,Rule Status\nkeep,X,Doubtful\n": 0,
		"kind,text,rule_status\nkeep,X\n":          1,
	} {
		rules, err := normalize.ReadRules(strings.NewReader(file))
		require.NoError(t, err)
		assert.Len(t, rules, inForce, file)
	}
	_, err := normalize.ReadRules(strings.NewReader("kind,text,rule_status\nkeep,X,acepted\n"))
	assert.ErrorContains(t, err, `line 2: bad rule: rule_status "acepted"`)
}

// largeTables have n rules each, in the shapes that could take time in the square of n.
func largeTables(n int) map[string][]normalize.Rule {
	tables := map[string][]normalize.Rule{}
	for i := range n {
		brand := fmt.Sprint("Brand", i)
		prefix := normalize.Rule{Kind: normalize.Prefix, Text: "ZZ", Brand: brand}
		tables["brands"] = append(tables["brands"], prefix)
		tables["chain"] = append(tables["chain"], normalize.Rule{Kind: normalize.Alias, Text: brand, Brand: fmt.Sprint("Brand", i+1)})
		if i%10 == 1 {
			prefix = normalize.Rule{Kind: normalize.Keep, Text: "X", Supplier: fmt.Sprint("s", i)}
		}
		tables["suppliers"] = append(tables["suppliers"], prefix)
	}
	return tables
}

func TestLargeTables(t *testing.T) {
	compiled := map[string]*normalize.Normalizer{}
	for name, rules := range largeTables(10_000) {
		n, err := normalize.New(normalize.Options{Rules: rules})
		require.NoError(t, err)
		compiled[name] = n
	}
	assert.Equal(t, "BRAND10000", compiled["chain"].Brand("Brand 7"))
	assert.Equal(t, "12:REMAN", compiled["brands"].For("s11", "Brand 7").Number("ZZ12X").String())
	assert.Equal(t, "12X", compiled["suppliers"].For("s11", "Brand 7").Number("ZZ12X").String())
}

// BenchmarkNew compiles ten times the rules of its baseline, so linear is 0.1x the speed.
func BenchmarkNew(b *testing.B) {
	for _, size := range []struct {
		name  string
		rules int
	}{{"baseline", 1000}, {"10x-rules", 10_000}} {
		tables := largeTables(size.rules)
		b.Run(size.name, func(b *testing.B) {
			for b.Loop() {
				for _, rules := range tables {
					_, err := normalize.New(normalize.Options{Rules: rules})
					require.NoError(b, err)
				}
			}
		})
	}
}
