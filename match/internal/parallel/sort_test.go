package parallel

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestSortOnAnyCores(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for _, distinct := range []int{1, 3, 1 << 30} {
		for cores := 1; cores <= 5; cores++ {
			numbers := make([]int, 20_000)
			for i := range numbers {
				numbers[i] = r.IntN(distinct)
			}
			want := slices.Sorted(slices.Values(numbers))
			sortOn(cores, numbers, cmp.Compare)
			require.True(t, slices.Equal(want, numbers), "%d values on %d cores", distinct, cores)
		}
	}
}
