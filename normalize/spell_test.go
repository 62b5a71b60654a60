package normalize_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/normalize"
)

func tableOf(t testing.TB, lines ...string) *normalize.Normalizer {
	rules, err := normalize.ReadRules(strings.NewReader("kind,text,brand,supplier\n" + strings.Join(lines, "\n")))
	require.NoError(t, err)
	n, err := normalize.New(normalize.Options{Rules: rules})
	require.NoError(t, err)
	return n
}

func TestAPatternGivesTheFirstSpelling(t *testing.T) {
	for _, c := range []struct{ pattern, number, want string }{
		{"{CODE}{PLAIN}", "983-02-070", "F7598302070"},
		{"MODEL #{CODE}-{NUMBER}", "ab-12", "MODEL #F75-AB-12"},
		{"{code}_{number}", "AB-12", "f75_ab-12"},
		{"{Number}", "HU 719/7 x", "HU 719/7 x"},
		{"{PLAIN}", "HU 719/7 x", "HU719/7X"},
		{"{NUMBER}.{CODE}", "28059", "28059.MOS"},
		{"0{NUMBER}", "18B5032", "018B5032"},
		{"{999}-{99}-{PLAIN}", "98302070", "983-02-070"},
		{"{999}-{99}-{PLAIN}", "9830 20.70", "983-02-070"},
		{"{AAA}{NUMBER}", "EVO-1070-2D", "EVO1070-2D"},
		{"{AA} {9999} {a}", "HU7008Z", "HU 7008 z"},
		{"{AA} {9999} | {AA}.{PLAIN}", "HU7008Z", "HU.7008Z"}, // more is left than the masks take
		{"{AA}-{PLAIN} | x{PLAIN}", "98302070", "x98302070"},  // a letter is no digit
		{"{PLAIN} | {99}-{PLAIN}", "332122", "33-2122"},       // it was typed without its separators
		{"{PLAIN} | {99}-{PLAIN}", "33-2122", "332122"},
	} {
		n := tableOf(t, "prefix,F75,Fox,depot", "suffix,MOS,Fox,depot", "spelling,"+c.pattern+",,depot")
		spellings, isWhole := n.Spellings("depot", "FOX Inc", c.number)
		assert.Equal(t, c.want, spellings[0], "%s of %s", c.pattern, c.number)
		assert.True(t, isWhole)
	}
}

func TestSpellingsComeFromCodesAlone(t *testing.T) {
	n := tableOf(t, "prefix,F75,Fox,depot", "prefix,EVO,Evo,depot", "prefix,BJD,Baja,yard", "prefix,B34,Baja,depot",
		"suffix,MOS,Mossberg,north", "prefix,ZQ,,south", "alias,Fox Racing,Fox,")
	for _, c := range []struct{ supplier, brand, number, want string }{
		{"depot", "Fox Racing", "983-02-070", "F75983-02-070 F7598302070 F75-983-02-070 983-02-070 98302070"},
		{"depot", "Fox", "Fox 98302", "F7598302 F75-98302 98302 Fox 98302"},
		{"depot", "Evo", "EVO3050", "EVO3050 EVOEVO3050 EVO-EVO3050"},
		{"depot", "Baja", "BJD750", "B34BJD750 B34750 B34-BJD750 BJD750"}, // copied from yard
		{"north", "Mossberg", "28059", "28059-MOS 28059MOS 28059"},
		{"south", "Acme", "1234", "ZQ1234 ZQ-1234 1234"},
		{"west", "Acme", "wk-018b5032x", "wk-018b5032x WK-018B5032X WK018B5032X wk018b5032x 18B5032X"},
		{"west", "Acme", "N/A", ""},
	} {
		spellings, _ := n.Spellings(c.supplier, c.brand, c.number)
		assert.Equal(t, c.want, strings.Join(spellings, " "))
	}
}

func TestTheListSaysWhetherItIsWhole(t *testing.T) {
	lines := []string{"prefix,F75,Fox,small", "prefix,B34,Baja,small", "spelling,{CODE}{PLAIN},,large", "spelling,J46{PLAIN},JKS,large"}
	for i := range 60 {
		lines = append(lines, fmt.Sprintf("prefix,K%d,Maker %d,large", 10+i, i))
	}
	n := tableOf(t, lines...)
	for _, c := range []struct {
		supplier, brand, first string
		isWhole                bool
	}{
		{"small", "", "B34A-100", true},
		{"large", "", "A-100", false},
		{"large", "Maker 7", "K17A100", true},
		{"large", "JKS", "J46A100", true},
		{"large", "Acme", "A-100", false},
		{"unknown", "", "A-100", true},
	} {
		spellings, isWhole := n.Spellings(c.supplier, c.brand, "A-100")
		assert.Equal(t, c.first, spellings[0], c)
		assert.Equal(t, c.isWhole, isWhole, c)
		assert.LessOrEqual(t, len(spellings), 8)
		assert.Contains(t, spellings, "A-100")
	}
}

func TestSpellingRulesChangeNoFingerprint(t *testing.T) {
	lines := []string{"spelling,A{PLAIN},,depot", "spelling,B{PLAIN},,depot"}
	n := tableOf(t, lines...)
	assert.Equal(t, tableOf(t).Fingerprint(), n.Fingerprint())

	slices.Reverse(lines)
	spellings, _ := n.Spellings("depot", "", "100")
	reversed, _ := tableOf(t, lines...).Spellings("depot", "", "100")
	assert.Equal(t, spellings, reversed)
}

func TestABadSpellingRuleNamesItsFault(t *testing.T) {
	for line, want := range map[string]string{
		"spelling,{NUMBER},,":                "needs a supplier",
		"spelling,F75,,depot":                "needs {NUMBER}",
		"spelling,{NUMBER} |,,depot":         "needs {NUMBER}",
		"spelling,{NUMBER,,depot":            "a brace with no partner",
		"spelling,A}{NUMBER},,depot":         "a brace with no partner",
		"spelling,{MPN},,depot":              "has {MPN}, which is not",
		"spelling,{NUMBER}-{NUMBER},,depot":  "after the number has ended",
		"spelling,{PLAIN}-{99} | {9},,depot": `"{PLAIN}-{99}" has {99} after`,
	} {
		_, err := normalize.ReadRules(strings.NewReader("kind,text,brand,supplier\n" + line))
		require.ErrorIs(t, err, normalize.ErrRule, line)
		assert.ErrorContains(t, err, "line 2")
		assert.ErrorContains(t, err, want)
	}
}

func FuzzSpellings(f *testing.F) {
	f.Add("{CODE}-{999}-{aa}{PLAIN} | {number}", "Fox", "983-ab.070")
	f.Fuzz(func(t *testing.T, pattern, brand, number string) {
		n, err := normalize.New(normalize.Options{Rules: []normalize.Rule{
			{Kind: normalize.Prefix, Text: "F75", Brand: "Fox", Supplier: "depot"}, {Kind: normalize.Kind("spelling"), Text: pattern, Supplier: "depot"},
		}})
		if err != nil {
			require.ErrorIs(t, err, normalize.ErrRule)
			return
		}
		spellings, _ := n.Spellings("depot", brand, number)
		if normalize.Number(strings.TrimSpace(number)).IsZero() {
			require.Empty(t, spellings)
			return
		}
		require.Contains(t, spellings, strings.TrimSpace(number))
		require.Len(t, slices.Compact(slices.Sorted(slices.Values(spellings))), min(len(spellings), 8))
	})
}
