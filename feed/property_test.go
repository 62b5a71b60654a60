package feed_test

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/feed"
)

func TestCatalogsAreReadBackWhateverTheirHabits(t *testing.T) {
	for seed := range uint64(400) {
		checkHabits(t, seed)
	}
}

func FuzzHabits(f *testing.F) {
	f.Add(uint64(1000))
	f.Fuzz(checkHabits)
}

// checkHabits wants each value right or, beside an odd cell, unknown. Stock is never too high.
func checkHabits(t *testing.T, seed uint64) {
	h := newHabits(rand.New(rand.NewPCG(seed, 21)))
	parts := make([]part, 3+h.random.IntN(30))
	for i := range parts {
		parts[i] = h.newPart(i)
	}
	file, isOdd := h.write(parts)
	got := read(t, file, feed.Config{})
	require.NoError(t, got.err, "seed %d\n%s", seed, file)
	require.Zero(t, got.stats.Rejected, "seed %d: %v\n%s", seed, got.problems, file)
	bySKU := map[string][]feed.Row{}
	for _, row := range got.rows {
		bySKU[row.SKU] = append(bySKU[row.SKU], row)
	}
	require.Len(t, bySKU, len(parts), "seed %d\n%s", seed, file)
	for _, p := range parts {
		for _, row := range bySKU[p.sku] {
			fault := h.faultIn(row, p, isOdd[p.sku])
			require.Empty(t, fault, "seed %d: %+v\n%+v\n%s", seed, p, row, file)
		}
		require.True(t, len(bySKU[p.sku]) == 1 || isOdd[p.sku], "seed %d: %s is repeated\n%s", seed, p.sku, file)
	}
	if len(isOdd) == 0 {
		require.Empty(t, got.problems, "seed %d\n%s", seed, file)
	}
}

func (h habits) faultIn(row feed.Row, p part, isOdd bool) string {
	const microsPerCent = 10_000
	pack := max(row.Pack, 1)
	pieces, truth := row.Stock.Count*pack, h.shippable(p)
	switch {
	case row.Brand != p.brand || row.MPN != p.mpn || row.Title != p.title:
		return "another part"
	case pieces > truth || row.Stock.InStock() && truth == 0:
		return "too much stock"
	case pieces < truth && !isOdd:
		return "too little stock"
	case isOdd && (row.Cost.IsZero() || row.Unit == feed.Package): // unknown, or for a package of unknown size
		return ""
	case (row.Cost.Currency == "EUR") != (h.currencyIn != "") || row.Cost.Currency != "EUR" && row.Cost.Currency != "":
		return "another currency"
	}
	for i, from := range breakStarts {
		cost := row.Cost
		for _, b := range row.Breaks {
			if b.From <= from {
				cost = b.Cost
			}
		}
		if h.breaksIn == "" {
			i = 0
		}
		// Where the row of one break is lost, an order pays the price before it, or must be larger.
		isLost := isOdd && h.breaksIn != "" && (row.MinOrder > from || cost.Micros > int64(p.cents[i]*pack*microsPerCent))
		if cost.Micros != int64(p.cents[i]*pack*microsPerCent) && !isLost {
			return "another cost"
		}
	}
	return ""
}
