package match_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/match"
)

func TestReviewSignals(t *testing.T) {
	for reason, pair := range map[match.Reason][]string{
		match.Reason("same number under a missing or different brand"):                         {"A1|Acme|KFC1652", "B1||KFC-1652"},
		match.Reason("one's number is in the other's title"):                                   {"A1|Acme|KFC1652|title=Speaker", "B1|Acme||title=Acme KFC-1652 speaker"},
		match.Reason("numbers differ by a short affix"):                                        {"A1|Acme|KFC1652", "B1|Acme|KFC1652-BLK"},
		match.Reason("near miss: numbers differ by one character"):                             {"A1|Acme|KFC1652", "B1|Acme|KFC1852"},
		match.Reason("conflict: barcodes differ"):                                              {"A1|Acme|KFC1652|gtin=1", "B1|Acme|KFC1652|gtin=2"},
		match.Reason("conflict: a barcode or number is shared, but the rest shows two things"): {"A1|Acme|KFC1652|gtin=1", "B1|Nordic|77|gtin=1"},
		match.Reason("merged by barcode; brand and number differ"):                             {"A1|Acme|KFC1652|gtin=1|title=Speaker", "B1|Nordic|77|gtin=1|title=Speaker"},
	} {
		got := must(run(t, match.Options{}, rows(pair...)).Review(t.Context()))
		require.Len(t, got, 1, reason)
		assert.Equal(t, reason, got[0].Reason)
	}
}

func TestReviewRanksByTitleAndPrice(t *testing.T) {
	got := must(run(t, match.Options{}, rows("A1|TRW|JTC1240|title=Control arm front left|cost=50",
		"B1|TRW|JTC1241|title=Brake hose|cost=9", "B2|TRW|JTC1242|title=Control arm front left|cost=51",
		"B3|TRW|JTC1243|title=Mirror|cost=200", "B4|TRW|JTC1244|title=Fan|cost=3", "B5|TRW|JTC1245|title=Lamp|cost=4",
	)).Review(t.Context()))
	require.Len(t, got, 3, "only a row's best few are kept")
	assert.Equal(t, "B2", got[0].B.SKU)
	assert.True(t, slices.IsSortedFunc(got, func(a, b match.Candidate) int { return int(1e9 * (b.Score - a.Score)) }))
}
