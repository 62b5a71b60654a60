package match_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/partmatch/partmatch/match"
)

func TestAKeyThatIsCutConnectsNothing(t *testing.T) {
	const number, junk, neverAdded = 1, 2, 3
	a, b, c := match.Ref{SKU: "a"}, match.Ref{SKU: "b"}, match.Ref{SKU: "c"}
	var plan match.Plan
	plan.Add(a, number)
	plan.Add(b, number)
	plan.Add(c, junk)
	assert.False(t, plan.Add(b, junk))
	assert.Equal(t, []match.LinkKey{number, junk}, plan.Unfollowed())
	assert.Empty(t, plan.Unfollowed())
	assert.Equal(t, [][]match.Ref{{a, b, c}}, slices.Collect(plan.Batches(1)))

	plan.Cut(junk)
	plan.Cut(neverAdded)
	assert.Equal(t, [][]match.Ref{{a, b}, {c}}, slices.Collect(plan.Batches(1)))
	assert.Equal(t, [][]match.Ref{{a, b, c}}, slices.Collect(plan.Batches(10)))
}
