package match_test

import (
	"bytes"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/search"
	"github.com/partmatch/partmatch/normalize"
)

func saved(t testing.TB, live *match.Live) []byte {
	var file bytes.Buffer
	require.NoError(t, live.Save(&file))
	return file.Bytes()
}

func restored(t testing.TB, live *match.Live, stages ...normalize.Stage) *match.Live {
	return must(match.RestoreLive(t.Context(), bytes.NewReader(saved(t, live)), stages...))
}

// smallLive has a rule, a decision, a delisted offer, an id that was merged away, and a held feed.
func smallLive(t *testing.T) *match.Live {
	ctx := t.Context()
	live := match.NewLive(match.Options{Normalizer: withRules("prefix,F75,Fox,C"), Titles: true, Prefer: "B"})
	must(live.Put(ctx, rows("A1|Fox|980-02|gtin=1", "B1|Fox|98002|gtin=1|cost=3", "C1||F7598002", "A2|Acme|77001", "B2|Acme|88002", "A3|Acme|5120-REMAN",
		"C2|||title=Acme belt 77001")...))
	must(live.Decide(ctx, match.Decision{A: ref("A2"), B: ref("B2"), Same: true}))
	must(live.Remove(ctx, ref("A3")))
	take(t, live, inStock(20), byAge)
	take(t, live, inStock(2), byAge)
	return live
}

func requireSameCatalog(t *testing.T, want, got *match.Live) {
	t.Helper()
	require.Equal(t, slices.Collect(want.Products()), slices.Collect(got.Products()))
	require.Equal(t, want.Decisions(), got.Decisions())
	require.Equal(t, slices.Collect(must(want.Snapshot(t.Context())).Ledger()), slices.Collect(must(got.Snapshot(t.Context())).Ledger()))
	for _, live := range []*match.Live{want, got} {
		require.Len(t, must(search.Find(t.Context(), live.Index(), "fox 98002", search.Options{})).Hits[0].Offers, 3)
	}
}

func TestASavedCatalogComesBackWhole(t *testing.T) {
	live := smallLive(t)
	again := restored(t, live)
	requireSameCatalog(t, live, again)
	assert.Equal(t, "0", stockOf(again, "S19"), "the hold stands")
	take(t, again, inStock(20), byAge)
	assert.Equal(t, "4", stockOf(again, "S19"))
}

// testdata/format1.live is what Save wrote of smallLive in the first format.
func TestACatalogOfFormat1Opens(t *testing.T) {
	requireSameCatalog(t, smallLive(t), must(match.RestoreLive(t.Context(), bytes.NewReader(must(os.ReadFile("testdata/format1.live"))))))
}

func TestACutOrDamagedFileIsRefused(t *testing.T) {
	file := saved(t, smallLive(t))
	for at := range file {
		_, err := match.RestoreLive(t.Context(), bytes.NewReader(file[:at]))
		require.ErrorIs(t, err, match.ErrDamaged, "cut at %d", at)
		if at%7 == 0 {
			damaged := slices.Clone(file)
			damaged[at] ^= 0x40
			_, err = match.RestoreLive(t.Context(), bytes.NewReader(damaged))
			require.Error(t, err, "damaged at %d", at)
		}
	}
	_, err := match.RestoreLive(t.Context(), strings.NewReader("sku,brand,mpn\n"))
	assert.ErrorIs(t, err, match.ErrNotSaved)
	file[bytes.IndexByte(file, '\n')+1]++
	_, err = match.RestoreLive(t.Context(), bytes.NewReader(file))
	assert.ErrorContains(t, err, "it has format 2")
}

func TestACatalogThatIsRestoredUnderOtherStagesKeepsItsIDs(t *testing.T) {
	stage := func(name, suffix string) normalize.Stage {
		return normalize.Stage{Name: name, Rewrite: func(number string) string { return strings.TrimSuffix(number, suffix) }}
	}
	live := match.NewLive(match.Options{Normalizer: must(normalize.New(normalize.Options{Stages: []normalize.Stage{stage("one", "-BOX")}}))})
	must(live.Put(t.Context(), rows("B1|Acme|77001")...))
	must(live.Put(t.Context(), rows("A1|Acme|77001-BOX", "C1|Acme|77001-BAG")...))
	before, _ := live.ProductOf(ref("A1"))

	_, err := match.RestoreLive(t.Context(), bytes.NewReader(saved(t, live)))
	require.ErrorContains(t, err, `the stages ["one"]`)
	again := restored(t, live, stage("one", "-BOX"), stage("two", "-BAG"))
	after, _ := again.ProductOf(ref("C1"))
	assert.Equal(t, before.ID, after.ID)
	assert.Equal(t, 1, again.Len())
}

// FuzzRecord gives the engine what a damaged database might.
func FuzzRecord(f *testing.F) {
	store := match.NewMemoryStore()
	engine := match.NewEngine(store, match.Options{Titles: true})
	must(engine.Apply(f.Context(), match.Edit{Put: feed.Rows(rows("A1|Acme|77001|gtin=1", "B1|||title=Acme belt 77001")...)}))
	for record := range store.All(f.Context()) {
		f.Add(record.Data)
	}
	f.Fuzz(func(t *testing.T, data string) {
		if known, err := engine.Read(match.Record{ID: "P1", Data: data}); err == nil {
			require.Equal(t, "P1", known.ID)
			for _, o := range known.Offers {
				require.NoError(t, o.Tidy())
			}
		}
	})
}
