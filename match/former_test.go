package match_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match"
)

func TestDecisionsAndIDsFollowAFormerSKU(t *testing.T) {
	old, other := match.Ref{Supplier: "a", SKU: "Acme K100"}, match.Ref{Supplier: "b", SKU: "1"}
	rows := feed.Rows(feed.Row{Supplier: "a", SKU: "BBBB K100", FormerSKU: "K100", OlderSKU: old.SKU}, feed.Row{Supplier: "b", SKU: "1"})
	for _, d := range []match.Decision{{A: old, B: other, Same: true}, {Pair: (match.Decision{A: old, B: other}).PairID(), Same: true}} {
		catalog, err := match.Run(t.Context(), match.Options{Decisions: []match.Decision{d}}, rows)
		require.NoError(t, err)
		require.Equal(t, 1, catalog.Len())
		_, err = catalog.KeepIDs(t.Context(), func(yield func(match.Assignment, error) bool) {
			yield(match.Assignment{Ref: old, Product: "kept"}, nil)
		})
		require.NoError(t, err)
		for p := range catalog.Products() {
			assert.Equal(t, "kept", p.ID)
		}
	}
}

func TestTwoPartsUnderOneSKUAreReported(t *testing.T) {
	catalog, err := match.Run(t.Context(), match.Options{}, feed.Rows(
		feed.Row{SKU: "2942", Brand: "Acme", MPN: "2942", Line: 2}, feed.Row{SKU: "2942", Brand: "Nordic", MPN: "2942", Line: 3}))
	require.NoError(t, err)
	r := catalog.Stats().Repeats[0]
	assert.ElementsMatch(t, []string{"Acme 2942", "Nordic 2942"}, []string{r.KeptPart, r.DroppedPart})
}
