package match_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/normalize"
)

func TestACausesRulesSettleItsPairs(t *testing.T) {
	for question, sides := range map[string][2]string{
		"is Knecht the same brand as Mahle?":       {"Mahle|OC%d", "Knecht|OC %d"},
		"is FXR the code for Fox at B?":            {"Fox|%d", "Fox|FXR-%d"},
		"is KEN one maker's code at both A and B?": {"|KEN%d", "|KEN-%d"},
	} {
		lines := []string{"A9|TRW|JTC1244", "B9|TRW|JTC1245"}
		for i := range 5 {
			number := 30471 + i*7919
			lines = append(lines, fmt.Sprintf("A%d|"+sides[0], i, number), fmt.Sprintf("B%d|"+sides[1], i, number))
		}
		c := run(t, match.Options{}, rows(lines...))
		causes, single := c.GroupByCause(must(c.Review(t.Context())))
		require.Len(t, causes, 1, question)
		assert.Equal(t, question, causes[0].Question)
		assert.Len(t, causes[0].Pairs, 5)
		assert.Len(t, single, 1)

		settled := must(c.Rematch(t.Context(), match.Options{Normalizer: must(normalize.New(normalize.Options{Rules: causes[0].Rules}))}))
		assert.Equal(t, 7, settled.Len())
		assert.Equal(t, "A9~B9", queue(t, settled))
	}
}
