package rules

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestEveryMeasureMayBeOne(t *testing.T) {
	pieces := strings.Fields("1 5 19 20 05 110 802.11 2005 - - / . x × X mm GB w W in IN port way usb DDR cat sata RJ pc f/ r zr L th e")
	r, measures := rand.New(rand.NewPCG(1, 1)), 0
	for range 50_000 {
		word := ""
		for range 1 + r.IntN(5) {
			word += pieces[r.IntN(len(pieces)/(1+2*r.IntN(2)))] // figures and signs most often
		}
		if measure.MatchString(word) {
			measures++
			require.True(t, mayBeMeasure(word), word)
		}
	}
	require.Greater(t, measures, 5000)
	require.True(t, isMeasure("3-in-100"))
}
