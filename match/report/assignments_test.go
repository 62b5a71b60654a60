package report_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match/report"
)

func TestALedgersConditionsAsTheyWereRetyped(t *testing.T) {
	const file = "product,supplier,sku,condition\nP1,north,N1,NEW\nP2,north,N2,Rebuilt\nP3,north,N3,\nP4,north,N4,blue\n"
	var got []feed.Condition
	var last error
	for a, err := range report.ReadAssignments(strings.NewReader(file)) {
		if last = err; err == nil {
			got = append(got, a.Part.Condition)
		}
	}
	assert.Equal(t, []feed.Condition{feed.New, feed.Reman, ""}, got)
	require.ErrorContains(t, last, "is not a condition")
	assert.ErrorContains(t, last, `line 5: "blue"`)
}
