package rules_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/gtin"
	"github.com/partmatch/partmatch/match/internal/rules"
	"github.com/partmatch/partmatch/normalize"
)

// pick takes the first choice for most rows, so that most components come near to being plain.
func pick[T any](r *rand.Rand, usual T, others ...T) T {
	if r.IntN(6) > 0 {
		return usual
	}
	return others[r.IntN(len(others))]
}

func randomOffer(r *rand.Rand, seller int, spellings []string) feed.Row {
	offer := feed.Row{
		Supplier: fmt.Sprint("s", seller), SKU: pick(r, "1", "036000291452", "K4711"),
		Brand: pick(r, "Acme", "ACME Inc", "Acme", "Acme", "Acme Tools", "Bolt", ""),
		MPN:   spellings[r.IntN(len(spellings))] + pick(r, "", "", "", "", "X", "-REMAN", " 5 pack", "L"),
		Title: pick(r, "Oil filter", "", "Ceramic brake disc", "Oil filter (pack of 3)", "Compatible filter", "A used filter", "Rebuilt pump", "Filter K4711"),
		Cost:  feed.Money{Micros: pick[int64](r, 10, 0, 11, 13, 29, 39, 41, 45, 90) * 1e6, Currency: pick(r, "USD", "EUR")},
	}
	if r.IntN(2) == 0 {
		offer.GTINs = []gtin.GTIN{gtin.MustParse(pick(r, "036000291452", "4006381333931", "10036000291459", "000000000000", "036000291452"))}
	}
	return offer
}

func randomSpellings(r *rand.Rand) []string {
	families := [][]string{
		{"18-B5032", "18B5032", "18 b5032", "018B5032", "WK18B5032", "BRK-18-B5032", "18.B5032", "ZZ18B5032", "18/B5032"},
		{"4711", "04711", "WK4711", "AC4711", "ACD4711", "47.11", "4.711", "471.1", "47-11", "4711.0", "47110", "ZZ4711", "Acme 4711", "47/11"},
	}
	family := families[r.IntN(len(families))]
	r.Shuffle(len(family), func(i, j int) { family[i], family[j] = family[j], family[i] })
	return family[:1+r.IntN(4)]
}

func randomRules(t *testing.T, r *rand.Rand) *rules.Rules {
	all := []normalize.Rule{
		{Kind: normalize.Prefix, Text: "ZZ", Supplier: "s1"}, {Kind: normalize.Prefix, Text: "ZZ", Brand: "Acme", Supplier: "s2"},
		{Kind: normalize.Keep, Text: "WK", Supplier: "s0"}, {Kind: normalize.Alias, Text: "Acme Tools", Brand: "Acme"},
		{Kind: "also", Text: "title", Supplier: "s1"}, {Kind: "barcode", Text: "sku", Supplier: "s2"}, {Kind: "number", Text: "sku", Supplier: "s0"},
		{Kind: "prices", Text: "5", Supplier: "s0"}, {Kind: "prices", Text: "1", Supplier: "s1"}, {Kind: "brand", Text: "title", Supplier: "s3"},
	}
	r.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
	table, err := normalize.New(normalize.Options{Rules: all[:r.IntN(4)]})
	require.NoError(t, err)
	return &rules.Rules{Scope: table.For, RuledBrands: table.RuledBrands(), Brandless: r.IntN(2) == 0, Titles: r.IntN(2) == 0, KeysByBrand: r.IntN(2) == 0}
}

func readBothWays(t *testing.T, settings *rules.Rules, offer *feed.Row) (row *rules.Row, plain rules.PlainRow, keys []rules.Key, isPlain bool) {
	scope := settings.Scope(offer.Supplier, offer.Brand)
	row = new(rules.Row)
	settings.Read(row, offer, scope)
	plain = rules.PlainRow{Scope: scope, MPN: offer.MPN, Title: offer.Title, Cost: offer.Cost.Micros}
	if len(offer.GTINs) > 0 {
		plain.Barcode = offer.GTINs[0]
	}
	var junk rules.Junk
	keys, isPlain = settings.AppendPlainKeys(nil, &plain, &junk)
	require.True(t, isPlain && junk == row.Junk || !isPlain && junk == rules.Junk{}, "%+v", offer)
	return row, plain, keys, isPlain
}

const tables, triesPerTable = 100, 200

func TestPlainRowsAreReadAsAnyOther(t *testing.T) {
	r, plainRows := rand.New(rand.NewPCG(1, 1)), 0
	for range tables {
		settings := randomRules(t, r)
		for range triesPerTable {
			offer := randomOffer(r, r.IntN(4), randomSpellings(r))
			row, plain, keys, isPlain := readBothWays(t, settings, &offer)
			if !isPlain {
				continue
			}
			plainRows++
			require.Equal(t, settings.AppendKeys(nil, row), keys, "%+v", offer)
			require.Equal(t, row.Outcome, rules.Outcome{Barcoded: !plain.Barcode.IsZero()}, "%+v", offer)
			require.Equal(t, offer.Brand, row.Brand)
		}
	}
	require.Greater(t, plainRows, tables*triesPerTable/2)
}

func TestPlainComponentsFollowTheRules(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	seen := map[rules.Link]int{}
	for range tables {
		settings := randomRules(t, r)
		for range triesPerTable {
			var offers []feed.Row
			var rows []*rules.Row
			var quick rules.PlainComponent
			spellings, seller := randomSpellings(r), 0
			for range 2 + r.IntN(3) {
				offer := randomOffer(r, seller, spellings)
				if row, plain, _, isPlain := readBothWays(t, settings, &offer); isPlain {
					row.Seller, plain.Seller = seller, seller
					offers, rows, quick.Rows = append(offers, offer), append(rows, row), append(quick.Rows, plain)
				}
				seller += pick(r, 1, 0, 2)
			}
			if len(rows) < 2 || !quick.Settle() {
				continue
			}
			want := settings.NewMatcher().Match(rows, nil)
			require.Equal(t, want.Respelled == 1, quick.IsRespelled, "%+v", offers)
			want.Respelled = 0
			require.Zero(t, want, "%+v", offers)
			require.Zero(t, rules.PriceGap(costsOf(offers)), "%+v", offers)
			for i, row := range rows {
				got := rules.Outcome{Link: quick.Rows[i].Link, Tier: quick.Tier, Barcoded: !quick.Rows[i].Barcode.IsZero()}
				require.Equal(t, row.Outcome, got, "row %d of %+v", i, offers)
				require.Zero(t, row.First, "%+v", offers)
				seen[got.Link]++
			}
		}
	}
	for _, link := range []rules.Link{rules.ByOwnBarcode, rules.ByNumber, rules.ByNumberButSeparators, rules.ByNumberButZeros, rules.ByNumberButPrefix} {
		require.Greater(t, seen[link], 100, "link %d", link)
	}
}

func costsOf(offers []feed.Row) (costs []float64) {
	for _, o := range offers {
		if o.Cost.Micros > 0 {
			costs = append(costs, float64(o.Cost.Micros))
		}
	}
	slices.Sort(costs)
	return costs
}
