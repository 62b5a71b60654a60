package audit_test

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/gtin"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/audit"
	"github.com/partmatch/partmatch/match/internal/markets"
	"github.com/partmatch/partmatch/match/learn"
	"github.com/partmatch/partmatch/normalize"
)

// offer takes the number of a barcode, or 0 for none.
func offer(supplier, brand, number string, barcode int) feed.Row {
	row := feed.Row{Supplier: supplier, SKU: "S" + brand + number, Brand: brand, MPN: number}
	if barcode > 0 {
		body := fmt.Sprint(400902600000 + barcode)
		check, _ := gtin.CheckDigit(body)
		row.GTINs = []gtin.GTIN{gtin.MustParse(fmt.Sprint(body, check))}
	}
	return row
}

func audited(t *testing.T, opts audit.Options, rows ...feed.Row) audit.Report {
	t.Helper()
	report, err := audit.Run(t.Context(), opts, feed.Rows(rows...))
	require.NoError(t, err)
	return report
}

func TestBarcodesScoreAMatchThatCannotSeeThem(t *testing.T) {
	alias := normalize.Rule{Kind: normalize.Alias, Text: "Knecht", Brand: "Mahle"}
	opts := audit.Options{Options: learn.Options{Table: normalize.Options{Rules: []normalize.Rule{alias}}}}
	got := audited(t, opts,
		offer("a", "Acme", "1001", 1), offer("b", "Acme", "1001", 1), offer("c", "Acme", "10-01", 1), // right
		offer("a", "Mahle", "2002", 2), offer("b", "Knecht", "2002", 3), // wrong
		offer("a", "Acme", "4004", 4), offer("b", "", "", 4), // missed
		offer("a", "Acme", "5005", 5), offer("b", "Acme", "5005", 0), // unchecked
		offer("a", "Acme", "6006", 6), offer("b", "Nordic", "77", 6), // contradicted
		offer("a", "Acme", "7007", 7), offer("a", "Acme", "8008", 7), offer("b", "", "9", 7), // reused
	).Barcodes
	assert.Equal(t, audit.Barcodes{
		Score: audit.Score{Right: 3, Wrong: 1, Missed: 1}, Apart: 1, Unchecked: 1,
		Suppliers: []audit.Share{
			{A: "a", B: "b", Score: audit.Score{Right: 1, Wrong: 1, Missed: 1}},
			{A: "a", B: "c", Score: audit.Score{Right: 1}}, {A: "b", B: "c", Score: audit.Score{Right: 1}},
		},
		Reasons: []audit.Share{
			{Reason: match.Reason("same brand and number"), Score: audit.Score{Right: 1, Wrong: 1, Missed: 3}},
			{Reason: match.Reason("same brand and number but for separators"), Score: audit.Score{Right: 2, Missed: 2}},
		},
		Rules: []audit.Share{{Rule: alias, Score: audit.Score{Wrong: 1, Missed: 4}}},
	}, got)
}

func TestTheAuditIsNearTheTrueScore(t *testing.T) {
	for seed := range uint64(6) {
		m := markets.New(markets.Shape{Seed: seed, Sellers: 3, Makers: 12, Barcoded: 0.8})
		b := audited(t, audit.Options{Learn: true}, m.Rows...).Barcodes
		for i := range m.Rows {
			m.Rows[i].GTINs = nil
		}
		blind, err := learn.Match(t.Context(), learn.Options{}, feed.Rows(m.Rows...))
		require.NoError(t, err)
		precision, _ := b.Precision()
		recall, _ := b.Recall()
		assert.InDelta(t, m.Score(blind.Catalog).Precision(), precision, 0.02, "seed %d", seed)
		assert.InDelta(t, m.Score(blind.Catalog).Recall(), recall, 0.02, "seed %d", seed)
		assert.Zero(t, b.Apart, "seed %d", seed)
	}
}

func TestNoFigureWithoutEvidence(t *testing.T) {
	figures := func(rows ...feed.Row) string {
		text, err := json.Marshal(audited(t, audit.Options{}, rows...))
		require.NoError(t, err)
		var got struct{ Precision, Recall, Judged json.RawMessage }
		require.NoError(t, json.Unmarshal(text, &got))
		return fmt.Sprintf("%s %s %s", got.Precision, got.Recall, got.Judged)
	}
	assert.Equal(t, "null null null", figures())
	assert.Equal(t, "null null null", figures(offer("a", "Acme", "1001", 1), offer("b", "Acme", "1001", 0)))
	assert.Equal(t, "null 0 null", figures(offer("a", "Acme", "1001", 1), offer("b", "", "", 1)))
	assert.Equal(t, "1 1 null", figures(offer("a", "Acme", "1001", 1), offer("b", "Acme", "1001", 1)))
}

// unevenMerges has 900 pairs with the very same number, and 100 that differ in a separator.
func unevenMerges() (rows []feed.Row) {
	for i := range 1000 {
		number := fmt.Sprint(10000 + i)
		rows = append(rows, offer("a", "Acme", number, 0))
		if i >= 900 {
			number = number[:2] + "-" + number[2:]
		}
		rows = append(rows, offer("b", "Acme", number, 0))
	}
	return rows
}

func sampleOf(t *testing.T, report audit.Report, size int, seed uint64) []match.Candidate {
	t.Helper()
	sample, err := report.Sample(t.Context(), size, seed)
	require.NoError(t, err)
	return sample
}

func TestASampleIsSeededAndSpreadOverTheReasons(t *testing.T) {
	rows := unevenMerges()
	report := audited(t, audit.Options{}, rows...)
	sample := sampleOf(t, report, 40, 7)
	reasons := map[match.Reason]int{}
	for _, pair := range sample {
		reasons[pair.Reason]++
	}
	assert.Equal(t, map[match.Reason]int{match.Reason("same brand and number"): 20, match.Reason("same brand and number but for separators"): 20}, reasons)
	assert.Equal(t, sample[:10], sampleOf(t, report, 10, 7))
	assert.NotEqual(t, sample, sampleOf(t, report, 40, 8))
	assert.Len(t, sampleOf(t, report, 5000, 7), 1000)

	slices.Reverse(rows)
	assert.Equal(t, sample, sampleOf(t, audited(t, audit.Options{}, rows...), 40, 7))
}

func judge(sample []match.Candidate, isSame func(match.Candidate) bool) (verdicts []match.Decision) {
	for _, pair := range sample {
		verdicts = append(verdicts, match.Decision{Pair: pair.ID, Same: isSame(pair)})
	}
	return verdicts
}

func TestTheIntervalHasTheTruePrecision(t *testing.T) {
	// One in ten of the common pairs is wrong, and half of the rare ones.
	const truePrecision, trials = 0.86, 60
	isSame := func(pair match.Candidate) bool {
		last := pair.A.SKU[len(pair.A.SKU)-1]
		return last != '0' && pair.Reason == match.Reason("same brand and number") || last >= '5'
	}
	rows := unevenMerges()
	report := audited(t, audit.Options{}, rows...)
	inside, sum := 0, 0.0
	for seed := range uint64(trials) {
		got, known := audited(t, audit.Options{Judged: judge(sampleOf(t, report, 100, seed), isSame)}, rows...).Judged.Precision()
		require.True(t, known)
		assert.Less(t, got.High-got.Low, 0.25)
		if got.Low <= truePrecision && truePrecision <= got.High {
			inside++
		}
		sum += got.Value
	}
	assert.GreaterOrEqual(t, inside, trials*9/10)
	assert.InDelta(t, truePrecision, sum/trials, 0.015)
}

func TestWhatWasNotJudgedWidensTheInterval(t *testing.T) {
	all := audit.JudgedReason{Pairs: 500, Right: 50}
	alone, _ := all.Precision()
	assert.InDelta(t, 0.9286, alone.Low, 0.0001, "Wilson's bound for 50 of 50")

	half, known := audit.Estimate{Reasons: []audit.JudgedReason{all, {Pairs: 500}}}.Precision()
	assert.True(t, known)
	assert.InDelta(t, alone.Low/2, half.Low, 1e-9)

	_, known = audit.JudgedReason{Pairs: 500}.Precision()
	assert.False(t, known)
}

func TestVerdictsAreCountedAndNotObeyed(t *testing.T) {
	a, b := offer("a", "Acme", "1001", 0), offer("b", "Acme", "1001", 0)
	different := match.Decision{A: match.RefOf(&a), B: match.RefOf(&b)}
	opts := audit.Options{Judged: []match.Decision{different, {A: different.A, B: match.Ref{Supplier: "c", SKU: "1"}}}}
	opts.Match.Decisions = []match.Decision{different}
	assert.Equal(t, audit.Estimate{Reasons: []audit.JudgedReason{{Reason: match.Reason("same brand and number"), Pairs: 1, Wrong: 1}}, Strays: 1}, audited(t, opts, a, b).Judged)
}

func TestCancel(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	report := audited(t, audit.Options{}, unevenMerges()...)
	cancel()
	_, err := report.Sample(ctx, 10, 1)
	require.ErrorIs(t, err, context.Canceled)
	_, err = audit.Run(ctx, audit.Options{}, feed.Rows(unevenMerges()...))
	require.ErrorIs(t, err, context.Canceled)
}
