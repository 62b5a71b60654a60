package normalize_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/normalize"
)

func compiled(lines ...string) (*normalize.Normalizer, error) {
	rules, err := normalize.ReadRules(strings.NewReader("kind,text,brand,supplier\n" + strings.Join(lines, "\n")))
	if err != nil {
		return nil, err
	}
	return normalize.New(normalize.Options{Rules: rules})
}

func TestASuppliersHabits(t *testing.T) {
	n, err := compiled("number,SKU,,depot", "also,title,,depot", `prices,"1,35",,depot`, "sku_code,BU,Burris,depot", "suffix,-MOS,Mossberg,depot")
	require.NoError(t, err)
	depot := n.For("depot", "")
	assert.Equal(t, normalize.Places{SKU: true}, depot.Habits().NumberIn)
	assert.Equal(t, normalize.Places{Title: true}, depot.Habits().AlsoIn)
	assert.InDelta(t, 1.35, depot.Habits().PriceLevel, 1e-6)
	assert.Zero(t, n.For("shop", "").Habits())

	rest, brands := depot.CutCode("sku_code", "BU-300236")
	assert.Equal(t, "300236 Burris", rest+" "+brands[0])
	for cell, want := range map[string]string{"28059-MOS": "28059", "28059mos": "28059", "28059-MOS (2 pcs)": "28059", "28059-AMOS": "28059-AMOS", "A-MOS": "A-MOS"} {
		assert.Equal(t, want, depot.ReadCell(cell).Number)
		assert.Equal(t, normalize.Number(cell), depot.Number(cell), "no key changes")
	}
	assert.Equal(t, "28059-MOS", n.For("depot", "Acme").ReadCell("28059-MOS").Number, "it is another brand's code")
}

func TestBadHabits(t *testing.T) {
	for rules, want := range map[string]string{
		"number,sku,,":                     "needs a supplier",
		"number,price,,depot":              `"price" of a number rule is not one of [sku second_mpn title]`,
		"brand,title,Acme,depot":           "leave its brand blank",
		"prices,0,,depot":                  "no number above 0",
		"prices,NaN,,depot":                "no number above 0",
		"prices,2,,depot\nprices,3,,depot": "two prices rules",
	} {
		_, err := compiled(rules)
		require.ErrorIs(t, err, normalize.ErrRule, rules)
		assert.ErrorContains(t, err, want)
	}
}
