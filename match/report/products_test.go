package report_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/match/report"
)

func TestAResultThatWasSortedAndTotalled(t *testing.T) {
	const file = `supplier,sku,product,cost,stock,currency
north,N1,P1,12.00,3,USD
north,N2,P2,5.00,3,USD
south,S1,P1,10.00,3,USD
Total,,,27.00,,
`
	got := map[string][]string{}
	for p, err := range report.ReadProducts(strings.NewReader(file)) {
		require.NoError(t, err)
		require.NotContains(t, got, p.ID)
		for _, o := range p.Offers {
			got[p.ID] = append(got[p.ID], o.SKU)
		}
	}
	assert.Equal(t, map[string][]string{"P1": {"S1", "N1"}, "P2": {"N2"}}, got)
}
