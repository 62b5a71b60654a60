package match_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/search"
)

func onlyProduct(t *testing.T, lines ...string) (p match.Product) {
	t.Helper()
	c := run(t, match.Options{}, rows(lines...))
	assert.Equal(t, 1, c.Len())
	c.Load(0, &p)
	return p
}

func TestOffersRankByUnitCost(t *testing.T) {
	p := onlyProduct(t, "A1|X|51|stock=9", "B1|X|51|cost=0.80|stock=8|list=1.00", "C1|X|51|cost=6.50|pack=10|stock=0", "D1|X|51|cost=0|stock=1")
	assert.Equal(t, []string{"C1", "B1", "A1", "D1"}, skus(p))
	assert.Equal(t, "0.65 USD", p.Offers[0].UnitCost.String())
	best, _ := p.Best("")
	assert.Equal(t, "B1", best.SKU)
	usd := func(micros int64) feed.Money { return feed.Money{Micros: micros, Currency: "USD"} }
	assert.Equal(t, []feed.Money{usd(350_000), usd(200_000), {}, {}}, p.Margins())
}

func TestCurrenciesAreNotRanked(t *testing.T) {
	p := onlyProduct(t, "A1|X|51|cost=5|stock=1|list=9", "B1|X|51|cost=6 EUR|stock=1")
	_, ok := p.Best("")
	assert.False(t, ok)
	best, _ := p.Best("EUR")
	assert.Equal(t, "B1", best.SKU)
	assert.Zero(t, p.Margins()[0], "a list price in dollars says nothing of a cost in euros")
}

func TestUnsizedCaseHasNoUnitCost(t *testing.T) {
	p := onlyProduct(t, "A1|X|51|gtin=10036000291459|cost=1|stock=1", "B1|X|51|gtin=10036000291459|gtin=036000291452|cost=2|stock=1")
	assert.Equal(t, []string{"B1", "A1"}, skus(p))
	assert.True(t, p.Offers[1].UnsizedCase)
}

func TestSearch(t *testing.T) {
	c := run(t, match.Options{Normalizer: withRules("prefix,F75,Fox,C")}, rows(
		"A1|Acme|18-B5032|gtin=036000291452", "A2|Acme|18B5032X", "A3|MANN|HU 719/7 x", "B1|Nordic|18B5032", "C1||F7598002"))
	for _, q := range []struct {
		query  string
		reman  bool
		want   []string
		hidden int
	}{
		{"wk 018b5032", false, []string{"A1", "B1"}, 1},
		{"18B5032", true, []string{"B1", "A1", "A2"}, 0},
		{"18B5032-REMAN", true, []string{"A2"}, 0},
		{"0036000291452", false, []string{"A1"}, 0},
		{"HU7197X", false, []string{"A3"}, 0},
		{"980-02", false, []string{"C1"}, 0},
		{"F7598002", false, []string{"C1"}, 0},
		{"N/A", false, nil, 0},
	} {
		found := must(search.Find(t.Context(), c, q.query, search.Options{Reman: q.reman, ExactOnly: true}))
		var got []string
		for _, hit := range found.Hits {
			got = append(got, skus(hit.Product)...)
		}
		assert.Equal(t, q.want, got, q.query)
		assert.Equal(t, q.hidden, found.Hidden, q.query)
	}
}

func TestQuantity(t *testing.T) {
	now := time.Unix(1e9, 0)
	has := func(supplier, stock string) match.Supply {
		return match.Supply{Supplier: supplier, Stock: must(feed.ParseStock(stock))}
	}
	expired, listed, packs := has("B", "50"), has("A", "0"), has("A", "2")
	expired.Expires, listed.Listed, packs.Pack = now, true, 10
	policy := match.SellPolicy{Yes: 5, Low: 2, Buffer: 1, StandIn: match.Verified}
	for name, c := range map[string]struct {
		tier     match.Tier
		supplies []match.Supply
		want     int
	}{
		"suppliers add up":                {match.Exact, []match.Supply{has("A", "3"), has("B", "Yes"), has("C", "Low"), has("D", "10+")}, 19},
		"one supplier's offers do not":    {match.None, []match.Supply{has("A", "3"), has("A", "4")}, 3},
		"another supplier stands in":      {match.Verified, []match.Supply{listed, has("B", "8")}, 7},
		"but not at a weak tier":          {match.Probable, []match.Supply{listed, has("B", "8")}, 0},
		"where the lowest is all we know": {match.Probable, []match.Supply{has("A", "3"), has("B", "8")}, 2},
		"expired and unknown are none":    {match.Exact, []match.Supply{has("A", "call"), expired}, 0},
		"packs are units":                 {match.None, []match.Supply{packs}, 19},
		"no offers":                       {match.Probable, nil, 0},
	} {
		assert.Equal(t, c.want, policy.Quantity(c.tier, c.supplies, now), name)
	}
}

func TestMetresAreNotAddedToPieces(t *testing.T) {
	rolls, metres := match.Supply{Supplier: "A", Stock: feed.StockOf(3)}, match.Supply{Supplier: "B", Stock: feed.StockOf(500), Unit: "m"}
	assert.Equal(t, 3, match.SellPolicy{}.Quantity(match.Exact, []match.Supply{rolls, metres}, time.Time{}))
	metres.Listed = true
	assert.Equal(t, 500, match.SellPolicy{}.Quantity(match.Exact, []match.Supply{rolls, metres}, time.Time{}))
}
