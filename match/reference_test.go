package match_test

import (
	"bytes"
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/report"
)

func TestWhetherAnOfferIsStillItsPart(t *testing.T) {
	for _, c := range []struct {
		was, now string
		isStill  bool
	}{
		{"Acme|D1210", "ACME Inc|d-1210|title=Pads|gtin=1", true},
		{"Acme|D1210", "|ZKD1210|pack=10", true},
		{"Acme|18-B5032", "Acme|WK18B5032", true},
		{"Acme|D1210|gtin=1", "Nordic|D1210|gtin=1", true},
		{"Acme|D1210|gtin=1", "Acme||gtin=2|gtin=1", true},
		{"Acme|D1210|gtin=036000291452", "Acme|D1210|gtin=10036000291459|pack=12", true},
		{"Fox|98002", "Fox Racing|98002", true},
		{"||title=Brake pads, front", "||title=Front brake pads (ceramic)", true},

		{"Acme|D1210", "Acme|F220", false},
		{"Acme|D1210|gtin=1", "Acme|F220|gtin=1", false},
		{"Acme|K1000", "Acme|K10001", false},
		{"Acme|K1000", "Acme|K1000L", false},
		{"Acme|AC1234", "Acme|BRK1234", false},
		{"Acme|18B5032", "Acme|18B5032X", false},
		{"Acme|D1210", "Acme|D1210-REMAN", false},
		{"Acme|D1210", "Acme|D1210|title=Rebuilt caliper", false},
		{"Acme|D1210", "Nordic|D1210", false},
		{"Acme|D1210|gtin=1", "Acme|D1210|gtin=2", false},
		{"||title=Oil filter", "||title=Air filter", false},
		{"||title=HP CF283A black toner", "||title=HP CE285A black toner", false},
	} {
		both := rows("A1|"+c.was, "A1|"+c.now)
		assert.Equal(t, c.isStill, match.PartOf(&both[0]).IsStill(&both[1]), "%s to %s", c.was, c.now)
	}
}

// throughAFile returns decisions as a later run of the command would read them.
func throughAFile(t *testing.T, decisions []match.Decision) match.Options {
	t.Helper()
	var file bytes.Buffer
	require.NoError(t, report.WriteDecisions(&file, decisions))
	return match.Options{Decisions: must(match.ReadDecisions(&file))}
}

func TestSameLapsesWithARecycledSKUAndFollowsARenamedOne(t *testing.T) {
	const pads, others = "A1|Acme|D1210|gtin=1", "|Nordic|77001|gtin=2"
	opts := throughAFile(t, joining(t, run(t, match.Options{}, rows(pads, "B1"+others)), "A1", "B1"))
	for _, recycled := range []string{"B1|Mahle|OC4711", "B1|Acme|77001", "B1|Nordic|77001|gtin=3"} {
		c := run(t, opts, rows(pads, recycled))
		assert.Equal(t, "A1; B1", outline(c))
		require.Len(t, c.DecisionProblems(), 1)
		require.ErrorIs(t, c.DecisionProblems()[0], match.ErrLapsed)

		c = run(t, opts, rows(pads, recycled, "B2"+others))
		assert.Equal(t, "A1+B2 probable; B1", outline(c))
		assert.Empty(t, c.DecisionProblems())
	}
}

func TestALiveCatalogGivesDecisionsTheirParts(t *testing.T) {
	ctx, live := t.Context(), match.NewLive(match.Options{Decisions: decide("A1=B1")})
	must(live.Put(ctx, rows("A1|Acme|D1210", "B1|Nordic|77001")...))
	require.Equal(t, 1, live.Len())
	live = restored(t, live)
	update := must(live.Put(ctx, rows("B1|Mahle|OC4711")...))
	assert.Equal(t, "A1; B1", liveOutline(t, live))
	require.Len(t, update.Problems, 1)
	require.ErrorIs(t, update.Problems[0], match.ErrLapsed)
	assert.Equal(t, update.Problems, must(live.DecisionProblems(ctx)))
}

func TestWhatIsKeptApartStaysSoUnderNewSKUs(t *testing.T) {
	c := run(t, match.Options{}, rows("A1|Acme|D1210", "B1|Acme|D1210", "C1|Acme|D1210"))
	renamed := rows("A7|Acme|D1210", "B7|Acme|D1210", "C7|Acme|D1210")
	assert.Equal(t, "A7; B7+C7 probable", outline(run(t, throughAFile(t, takenOut(t, c, "A1")), renamed)))

	different := decide("A1!B1")
	require.NoError(t, c.PinDecisions(t.Context(), different))
	assert.Equal(t, "A7; B7", outline(run(t, throughAFile(t, different), renamed[:2])))
}

func TestASuppliersOtherOfferIsNotTakenForOneThatWasTakenOut(t *testing.T) {
	c := run(t, match.Options{}, rows("A1|Acme|D1210", "A2|Acme|D1210", "B1|Acme|D1210"))
	opts := throughAFile(t, takenOut(t, c, "A1"))
	assert.Equal(t, "A2+B1 probable", outline(run(t, opts, rows("A2|Acme|D1210", "B1|Acme|D1210"))))
}

func TestAnIDGoesWithItsPartAndNotWithItsSKU(t *testing.T) {
	for _, recycled := range []string{"B1|Nordic|D1210", "B1|Acme|D1210-REMAN", "B1|Acme|D1210|gtin=2"} {
		eachIDKeeper(t, func(t *testing.T, next idKeeper) {
			first, _ := next(match.Options{}, "B1|Acme|D1210|gtin=1")
			pads := first("B1")
			id, _ := next(match.Options{}, recycled, "B2|Acme|D1210|gtin=1")
			assert.Equal(t, pads, id("B2"), recycled)
			assert.NotEqual(t, pads, id("B1"), recycled)
		})
	}
}

func TestAPartThatAProgramFilledInMaySpellItsConditionFreely(t *testing.T) {
	for condition, isKept := range map[feed.Condition]bool{"NEW": true, "blue": true, "Rebuilt": false} {
		part := match.Part{Brand: "Acme", MPN: "D1210", Condition: condition}
		c := run(t, match.Options{}, rows("B1|Acme|D1210"))
		must(c.KeepIDs(t.Context(), match.Assignments(match.Assignment{Ref: ref("A1"), Product: "mine", Part: part})))
		assert.Equal(t, isKept, slices.Collect(c.Products())[0].ID == "mine", condition)
	}
}

func TestAnIDStaysWithTheOfferThatIsNotTakenOut(t *testing.T) {
	for _, other := range []string{"B1|Acme|D1210", "B1|Acme|77001|gtin=1"} {
		ctx, live := t.Context(), run(t, match.Options{}, rows("A1|Acme|D1210|gtin=1", other)).Live()
		before := idsByOffer(live.Products())
		for _, skus := range [][2]string{{"A1", "B1"}, {"B1", "A1"}, {"A1", "B1"}} {
			_, decisions, err := live.TakeOut(ctx, ref(skus[0]))
			require.NoError(t, err)
			assert.Equal(t, before[ref("A1")], idsByOffer(live.Products())[ref(skus[1])], "%s is taken from %s", skus[0], other)
			must(live.Undo(ctx, decisions...))
			assert.Equal(t, before, idsByOffer(live.Products()))
		}
	}
}

func TestAnIDStaysWithMostOffersWhenOneTurnsOutToBeAFitting(t *testing.T) {
	eachIDKeeper(t, func(t *testing.T, next idKeeper) {
		const pads = "|Acme|D1210|title=Brake pad set|cost=40"
		first, _ := next(match.Options{}, "A1"+pads, "B1"+pads, "C1"+pads)
		id, _ := next(match.Options{}, "A1|Acme|D1210|title=Hardware clip only|cost=1.10", "B1"+pads, "C1"+pads)
		assert.Equal(t, first("A1"), id("B1"))
		assert.NotEqual(t, first("A1"), id("A1"))
	})
}

func TestALedgerFileBringsEveryIDBackAfterARule(t *testing.T) {
	offers := rows("A1|Acme|D1210", "A2|Acme|D-1210", "B1|Nordic|D1210", "C1|Nordic|D1210", "D1|Nordic|D1210", "A3|||title=Rag")
	var ledger bytes.Buffer
	next := func(opts match.Options, offers []feed.Row) map[string]string {
		c := run(t, opts, offers)
		if ledger.Len() > 0 {
			must(c.KeepIDs(t.Context(), report.ReadAssignments(&ledger)))
		}
		require.NoError(t, report.WriteLedger(&ledger, c))
		return idsOf(c)
	}
	alias := match.Options{Normalizer: withRules("alias,Nordic,Acme,")}
	next(match.Options{}, offers)
	apart := next(match.Options{}, offers[1:]) // so that an id has lost the offer that it was made from
	merged := next(alias, offers[1:])
	assert.Equal(t, apart["B1"], merged["A2"])
	assert.Equal(t, apart, next(match.Options{}, offers[1:]))
	assert.Equal(t, merged, next(alias, offers[1:]))
}

func TestAListingDoesNotStayWithAnOfferThatOnlyADecisionTiedItTo(t *testing.T) {
	ctx := t.Context()
	live := run(t, match.Options{}, rows("A1|Acme|D1210|title=Brake pad set|cost=40|stock=0", "B1|Acme|D1210|title=Hardware clip only|cost=1.10|stock=500")).Live()
	listings := []match.Listing{{Offer: ref("A1")}, {Product: idsByOffer(live.Products())[ref("A1")]}}
	require.NoError(t, live.Pin(ctx, listings))
	sells := func() (quantities []int) {
		for i, at := range must(live.Follow(ctx, listings...)) {
			quantities = append(quantities, match.SellPolicy{}.Sell(listings[i], at))
		}
		return quantities
	}
	must(live.Decide(ctx, decide("A1=B1")...))
	must(live.Remove(ctx, ref("A1")))
	assert.Equal(t, []int{500, 500}, sells())
	must(live.Undo(ctx, decide("A1=B1")...))
	assert.Equal(t, []int{0, 0}, sells())
}

func TestCorrectionsDoWhatTheySayAmongConflictingBarcodes(t *testing.T) {
	ctx := t.Context()
	live := run(t, match.Options{Decisions: decide("A1=B1 B1=C1")},
		rows("A1|Acme|D1210|gtin=1", "B1|Acme|D1210|gtin=2", "C1|Acme|D1210|gtin=3", "D1|Acme|D1210", "E1|Acme|D1210|gtin=1")).Live()
	require.Equal(t, "A1+B1+C1+D1+E1 probable", liveOutline(t, live))
	_, _, err := live.TakeOut(ctx, ref("B1"))
	require.NoError(t, err)
	require.Equal(t, "A1+C1+D1+E1 probable; B1", liveOutline(t, live))

	_, joined, err := live.Join(ctx, ref("B1"), ref("D1"))
	require.NoError(t, err)
	assert.Equal(t, "A1+B1+C1+D1+E1 probable", liveOutline(t, live))
	must(live.Undo(ctx, joined...))
	assert.Equal(t, "A1+C1+D1+E1 probable; B1", liveOutline(t, live), "the take-out is in force again")
}

func TestAJoinOverrulesWhatADelistedOfferHasLeftToItsHeirs(t *testing.T) {
	opts := match.Options{Decisions: []match.Decision{{A: ref("A1"), B: ref("Z1"), PartB: match.Part{Brand: "Acme", MPN: "D1210"}}}}
	offers := rows("A1|Acme|D1210", "B1|Acme|D1210", "C1|Acme|D1210")
	opts.Decisions = append(opts.Decisions, joining(t, run(t, opts, offers), "A1", "C1")...)
	assert.Equal(t, "A1+B1+C1 probable", outline(run(t, opts, offers)))
}

// growth is how many times the allocations ten times the size takes.
func growth(t *testing.T, work func(size int) func()) float64 {
	t.Helper()
	const size = 40
	return testing.AllocsPerRun(1, work(10*size)) / testing.AllocsPerRun(1, work(size))
}

func TestTheWorkOfDecisionsIsLinear(t *testing.T) {
	const linear = 12
	assert.Less(t, growth(t, func(size int) func() {
		var offers []feed.Row
		for i := range size {
			offers = append(offers, feed.Row{Supplier: fmt.Sprint("s", i), SKU: "1", Brand: "Acme", MPN: "D1210"})
		}
		return func() {
			_, _, err := run(t, match.Options{}, offers).Live().TakeOut(t.Context(), match.RefOf(&offers[0]))
			require.NoError(t, err)
		}
	}), float64(linear), "a take-out")

	assert.Less(t, growth(t, func(size int) func() {
		var offers []feed.Row
		var opts match.Options
		for i := range size {
			pair := rows(fmt.Sprint("A", i, "|Acme|D", 10_000+7*i), fmt.Sprint("B", i, "|Acme|D", 10_000+7*i))
			offers = slices.Concat(offers, pair)
			opts.Decisions = append(opts.Decisions, match.Decision{A: match.RefOf(&pair[0]), B: match.RefOf(&pair[1]), Out: true})
		}
		return func() { must(run(t, opts, offers).Review(t.Context())) }
	}), float64(linear), "a review beside many")
}

func takenOut(t *testing.T, c *match.Catalog, sku string) []match.Decision {
	_, decisions, err := c.Live().TakeOut(t.Context(), ref(sku))
	require.NoError(t, err)
	return decisions
}

func joining(t *testing.T, c *match.Catalog, a, b string) []match.Decision {
	_, decisions, err := c.Live().Join(t.Context(), ref(a), ref(b))
	require.NoError(t, err)
	return decisions
}
