package learn_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/learn"
	"github.com/partmatch/partmatch/normalize"
)

func TestASuggestionDoesWhatItsPreviewSays(t *testing.T) {
	fox, unnamed := series(1, 30), series(2, 20)
	rows := slices.Concat(
		list("shop", "Fox", "%s", fox), list("depot", "", "F75%s", fox[:25]),
		list("depot", "", "S53%s", unnamed), list("yard", "", "SMB%s", unnamed),
	)
	apart := match.Decision{A: match.RefOf(&rows[0]), B: match.RefOf(&rows[30])}
	opts := learn.Options{Match: match.Options{Decisions: []match.Decision{apart}}}
	suggestions, err := learn.Suggest(t.Context(), opts, feed.Rows(rows...))
	require.NoError(t, err)
	require.Len(t, suggestions, 2)
	assert.Equal(t, "prefix,F75,Fox,depot", outline(suggestions[0].Proposals))
	assert.Equal(t, 24, suggestions[0].Merges, "one pair was decided to be different")
	assert.Len(t, suggestions[1].Proposals, 2, "neither code merges anything alone")

	for _, s := range suggestions {
		accepted := opts.Match
		accepted.Normalizer, err = normalize.New(normalize.Options{Rules: normalize.InForce(learn.Entries(nil, s.Proposals))})
		require.NoError(t, err)
		catalog, err := match.Run(t.Context(), accepted, feed.Rows(rows...))
		require.NoError(t, err)
		assert.Equal(t, len(rows)-s.Merges, catalog.Len())
		assert.Len(t, s.Preview, 10)
		assert.Subset(t, slices.Collect(catalog.Products()), s.Preview)
		assert.Zero(t, s.Splits)
		assert.False(t, s.IsDoubtful)
	}
}
