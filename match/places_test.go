package match_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/match"
)

func TestRulesFindNumbersAndBrandsInOtherPlaces(t *testing.T) {
	const stated = "A1|Burris|300236|gtin=1|title=Scope|cost=200"
	for _, c := range []struct {
		row, rules string
		reason     match.Reason
		inferred   match.Inferred
	}{
		{"B|Burris||sku=300236", "number,sku,,B", match.Reason("same brand and number; one is from a SKU"), match.Inferred{MPN: "300236"}},
		{"B|Burris|X1|sku=300236", "also,sku,,B", match.Reason("same brand and number; one is from a SKU"), match.Inferred{MPN: "300236"}},
		{"B|Burris|FF3|second=300236", "also,second_mpn,,B", match.Reason("same brand and number; one is from a second number column"), match.Inferred{MPN: "300236"}},
		{"B|Burris||title=Scope 300236", "number,title,,B", match.Reason("same brand and number; one is from a title"), match.Inferred{MPN: "300236"}},
		{"B|Burris|B77|title=Scope 300236", "also,title,,B", match.Reason("same brand and number; one is from a title"), match.Inferred{MPN: "300236"}},
		{"B|Burris|300236-MOS", "suffix,MOS,,B", match.Reason("same brand and number once the seller's code after it is taken off"), match.Inferred{MPN: "300236"}},
		{"B||300236|sku=BU300236", "sku_code,BU,Burris,B", match.Reason("same number; one's brand is from a code in its SKU"), match.Inferred{Brand: "Burris"}},
		{"B||300236|title=Burris scope", "brand,title,,B", match.Reason("same number; one's brand is from its title"), match.Inferred{Brand: "Burris"}},
		{"B||300236", "brand,number,Burris,B", match.Reason("same number; no brand given and at most one brand has it"), match.Inferred{}},
		{"B|||sku=" + code(1).String(), "barcode,sku,,B", match.Reason("same barcode; one is a SKU"), match.Inferred{}},
	} {
		both := rows(stated, c.row+"|cost=210")
		assert.Equal(t, 2, run(t, match.Options{}, both).Len(), "%s, with no rule", c.row)

		opts := match.Options{Normalizer: withRules(c.rules)}
		offer, _, _ := run(t, opts, both).Offer(refOf(both[1]))
		assert.Equal(t, match.Verdict{Tier: match.Probable, Reason: c.reason}, match.Verdict{Tier: offer.Link, Reason: offer.Reason}, c.row)
		assert.Equal(t, c.inferred, offer.Inferred, c.row)
		assert.Equal(t, both[1], offer.Row, "what the supplier said is kept")

		resolved := must(run(t, opts, both[:1]).Resolve(t.Context(), both[1]))
		require.NotNil(t, resolved.Product, c.row)
		assert.Equal(t, c.reason, resolved.Reason, c.row)
	}
}

func TestWhatIsWorkedOutNeedsPricesThatAreNotFarApart(t *testing.T) {
	both := rows("A1|Burris|300236|cost=200", "B|Burris||sku=300236|cost=8000")
	assert.Equal(t, 2, run(t, match.Options{Normalizer: withRules("number,sku,,B")}, both).Len())
	assert.Equal(t, 1, run(t, match.Options{Normalizer: withRules("number,sku,,B\nprices,1,,A\nprices,40,,B")}, both).Len())
}
