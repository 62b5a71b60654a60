package match_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match"
)

func liveOutline(t *testing.T, live *match.Live) string {
	t.Helper()
	return outline(must(live.Snapshot(t.Context())))
}

func TestTakingOutLasts(t *testing.T) {
	ctx := t.Context()
	live := run(t, match.Options{}, rows("A1|Acme|D1210", "B1|Acme|D1210", "C1|Acme|D-1210", "D1|Acme|D1210")).Live()
	_, decisions, err := live.TakeOut(ctx, ref("A1"))
	require.NoError(t, err)
	assert.Equal(t, "A1; B1+C1+D1 probable", liveOutline(t, live))

	must(live.Put(ctx, rows("E1|Acme|D1210")...))
	assert.Equal(t, "A1; B1+C1+D1+E1 probable", liveOutline(t, live), "a newcomer joins the rest")
	must(live.Remove(ctx, ref("B1"), ref("C1"), ref("D1")))
	assert.Equal(t, "A1; E1", liveOutline(t, live), "though all that it was made against are gone")
	must(live.Undo(ctx, decisions...))
	assert.Equal(t, "A1+E1 probable", liveOutline(t, live))
}

func TestTakingOutABridgeLeavesTheOthersTogether(t *testing.T) {
	live := run(t, match.Options{}, rows("A1|Acme|D1210|gtin=1", "B1|||gtin=1", "C1|Acme|D1210")).Live()
	_, _, err := live.TakeOut(t.Context(), ref("A1"))
	require.NoError(t, err)
	assert.Equal(t, "A1; B1+C1 probable", liveOutline(t, live))
}

func TestJoiningLasts(t *testing.T) {
	ctx := t.Context()
	live := run(t, match.Options{}, rows("A1|Acme|D1210", "B1|Acme|D1210|gtin=1", "C1|Nordic|77001|gtin=2", "D1|Nordic|77001", "E1|Acme|D1210-REMAN")).Live()
	_, _, err := live.Join(ctx, ref("B1"), ref("D1"))
	require.NoError(t, err)
	assert.Equal(t, "A1+B1+C1+D1 probable; E1 reman", liveOutline(t, live))
	must(live.Remove(ctx, ref("C1")))
	assert.Equal(t, "A1+B1+D1 probable; E1 reman", liveOutline(t, live))

	_, _, err = live.Join(ctx, ref("A1"), ref("E1"))
	require.ErrorIs(t, err, match.ErrConditions)

	_, _, err = live.TakeOut(ctx, ref("B1"))
	require.NoError(t, err)
	_, _, err = live.Join(ctx, ref("B1"), ref("A1"))
	require.NoError(t, err)
	assert.Equal(t, "A1+B1+D1 probable; E1 reman", liveOutline(t, live), "joining replaces what stood in its way")
}

func TestDifferentOutlastsItsOffer(t *testing.T) {
	rest := rows("A1|Acme|D1210", "C1|Acme|D1210", "D1|Acme|D-1210")
	gone := match.Decision{A: ref("A1"), B: ref("B1")}
	assert.Equal(t, "A1; C1+D1 probable", outline(run(t, match.Options{Decisions: []match.Decision{gone}}, rest)))

	gone.Pair, gone.PartB = (match.Decision{A: gone.A, B: gone.B}).PairID(), match.Part{Brand: "Acme", MPN: "WK D1211"}
	assert.Equal(t, "A1+C1+D1 probable", outline(run(t, match.Options{Decisions: []match.Decision{gone}}, rest)), "it was about another part")
	gone.PartB.MPN = "d-1210"
	c := run(t, match.Options{Decisions: []match.Decision{gone}}, rest)
	assert.Equal(t, "A1; C1+D1 probable", outline(c))
	assert.Empty(t, c.DecisionProblems())
}

// An idKeeper shows one run's rows after another's to the library, and says which product an offer is in.
type idKeeper func(opts match.Options, lines ...string) (idOf func(sku string) string, successor func(id string) string)

func eachIDKeeper(t *testing.T, test func(t *testing.T, next idKeeper)) {
	t.Run("ledger", func(t *testing.T) {
		var ledger []match.Assignment
		test(t, func(opts match.Options, lines ...string) (func(string) string, func(string) string) {
			c := run(t, opts, rows(lines...))
			must(c.KeepIDs(t.Context(), match.Assignments(ledger...)))
			ledger = slices.Collect(c.Ledger())
			return func(sku string) string { return productOf(c, sku).ID }, c.Live().Successor
		})
	})
	t.Run("live", func(t *testing.T) {
		live := match.NewLive(match.Options{})
		test(t, func(opts match.Options, lines ...string) (func(string) string, func(string) string) {
			must(live.Undo(t.Context(), live.Decisions()...))
			for _, supplier := range []string{"A", "B", "C", "Z"} {
				own := slices.DeleteFunc(rows(lines...), func(r feed.Row) bool { return r.Supplier != supplier })
				must(force(t.Context(), live, supplier, own))
			}
			must(live.Decide(t.Context(), opts.Decisions...))
			c := must(live.Snapshot(t.Context()))
			return func(sku string) string { return productOf(c, sku).ID }, live.Successor
		})
	})
}

func TestAnIDStaysWithItsPart(t *testing.T) {
	eachIDKeeper(t, func(t *testing.T, next idKeeper) {
		none := match.Options{}
		first, _ := next(none, "B1|Acme|D1210", "B2|Acme|77001", "B3|||title=Rag")
		pad, belt, rag := first("B1"), first("B2"), first("B3")

		id, _ := next(none, "B9|Acme|D-1210", "B2|Acme|88002")
		assert.Equal(t, pad, id("B9"), "a renamed SKU")
		assert.NotContains(t, []string{pad, belt, rag}, id("B2"), "a recycled SKU")

		id, _ = next(none, "Z1|Acme|D1210", "Z2|Acme|77001", "B3|||title=Rag")
		assert.Equal(t, []string{pad, belt, rag}, []string{id("Z1"), id("Z2"), id("B3")}, "a new supplier's name, and a missed run")

		next(none, "Z1|Acme|D1210|gtin=1", "A1|Nordic|5555|gtin=1", "C1|Nordic|5555|gtin=1")
		id, _ = next(none, "Z1|Acme|D1210", "A1|Nordic|5555", "C1|Nordic|5555")
		assert.Equal(t, pad, id("Z1"), "wrong offers came and went")
	})
}

func TestMergedIDsLeadOnAndComeBack(t *testing.T) {
	eachIDKeeper(t, func(t *testing.T, next idKeeper) {
		all := []string{"A1|Acme|D1210", "B1|Acme|77001", "C1|Acme|88002"}
		first, _ := next(match.Options{}, all...)
		same := func(a, b string) match.Decision { return match.Decision{A: ref(a), B: ref(b), Same: true} }
		next(match.Options{Decisions: []match.Decision{same("B1", "C1")}}, all...)
		id, successor := next(match.Options{Decisions: []match.Decision{same("B1", "C1"), same("A1", "B1")}}, all...)
		for _, sku := range []string{"A1", "B1", "C1"} {
			assert.Equal(t, id("A1"), successor(first(sku)))
		}
		id, successor = next(match.Options{}, all...)
		for _, sku := range []string{"A1", "B1", "C1"} {
			assert.Equal(t, first(sku), id(sku))
			assert.Equal(t, first(sku), successor(first(sku)))
		}
	})
}
