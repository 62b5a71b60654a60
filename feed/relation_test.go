package feed_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/feed"
)

func TestRelationsAreReadFromColumns(t *testing.T) {
	const file = "sku,mpn,Replaced By,Supersedes,OE Numbers,Cross Ref 1,Cross Ref 2,Status,OEM Price\n" +
		`1,K100,K101,"K98, K99","000 477 34 15 (Nordic, AB) | 5830674/1066192",Acme: W 712/75,N/A,Discontinued,4.50` + "\n" +
		"2,K101,,,,,X-5,Active,4.50\n"
	result := read(t, file, feed.Config{KeepExtra: true})
	require.NoError(t, result.err)
	var got []string
	for _, r := range result.rows[0].Relations {
		got = append(got, fmt.Sprint(r.Kind, " ", r))
	}
	assert.Equal(t, []string{
		"replaced_by K101", "replaces K98", "replaces K99", "oe 000 477 34 15 (Nordic, AB)", "oe 5830674", "oe 1066192", "equivalent W 712/75 (Acme)",
	}, got)
	assert.True(t, result.rows[0].Discontinued)
	assert.Equal(t, "K101", result.rows[0].Extra["Replaced By"], "a passed-through column stays one")
	assert.Equal(t, []feed.Relation{{Kind: feed.FieldEquivalent, Number: "X-5"}}, result.rows[1].Relations)
	assert.False(t, result.rows[1].Discontinued)
}
