package learn_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match/learn"
	"github.com/partmatch/partmatch/normalize"
)

type lists = [][]feed.Row

func gearSets() (numbers []string) {
	for _, axle := range []string{"D30", "D35", "D44", "F88"} {
		for _, ratio := range []string{"373", "410", "456", "488"} {
			numbers = append(numbers, axle+"-"+ratio)
		}
	}
	return numbers[:13]
}

func TestRulesAndWhatTheyMerge(t *testing.T) {
	n, other := series(1, 500), series(2, 60)
	var prefixed lists
	for i := range 12 {
		brand, own := fmt.Sprint("Make", i), series(uint64(10+i), 8)
		prefixed = append(prefixed, list("a", brand, "%s", own), list("c", brand, "ZQ%s", own[:1]), list("c", brand, "%s", own[4:]))
	}
	for name, c := range map[string]struct {
		lists  lists
		rules  string
		merged int
	}{
		"a third of a range is shared":          {lists{list("a", "Arb", "AQB-%s", n[:300]), list("b", "Arb", "%s", n[200:])}, "prefix,AQB,Arb,a", 100},
		"a code that matching takes off anyway": {lists{list("a", "Arb", "ARB-%s", n[:300]), list("b", "Arb", "%s", n[200:])}, "", 100},
		"a code with digits":                    {lists{list("a", "Fox", "%s", n[:20]), list("b", "", "F75%s", n[:12])}, "prefix,F75,Fox,b", 12},
		"a separator":                           {lists{list("a", "Fox", "K%s", n[:20]), list("b", "", "FOX_K%s", n[:12])}, "prefix,FOX,Fox,b", 12},
		"two hits are nothing":                  {lists{list("a", "Fox", "%s", n[:20]), list("b", "", "F75%s", n[18:40])}, "", 0},
		"both coded, one brand": {
			lists{list("a", "", "BAJ%s", n[:300]), list("b", "Baja", "BJD-%s", n[:300])}, "prefix,BAJ,Baja,a prefix,BJD,Baja,b", 300},
		"both coded, no brand": {lists{list("a", "", "BAJ%s", n[:300]), list("b", "", "BJD-%s", n[:300])},
			"prefix,BAJ,(unnamed line BAJ at a = BJD at b),a prefix,BJD,(unnamed line BAJ at a = BJD at b),b", 300},
		"codes of different lengths": {
			lists{list("a", "", "FX%s", n[:30]), list("a", "", "BILST%s", other), list("b", "Fox", "%s", n[:40]), list("b", "Bilstein", "%s", other[20:])},
			"prefix,BILST,Bilstein,a prefix,FX,Fox,a", 70},
		"a label, and a code behind it": {
			lists{list("a", "Fox", "STOCK #FXR%s", n[:30]), list("a", "Arb", "STOCK #%s", other), list("b", "Fox", "%s", n[:30]), list("b", "Arb", "%s", other[:9])},
			"prefix,STOCK #,,a prefix,STOCK #FXR,Fox,a", 39},
		"a maker's series is no label": {lists{list("a", "Mann", "HU %s", n[:30]), list("b", "Mann", "CU %s", other)}, "", 0},
		"a cut that eats a digit":      {lists{list("a", "", "BDW1%.4s", n[:200]), list("a", "", "BDW2%.4s", other), list("b", "", "VIA4%.4s", n[:200])}, "", 0},
		"one code for two makers": {
			lists{list("a", "Kentrol", "%s", n[:40]), list("a", "Fishbone", "%s", other), list("b", "", "KEN%s", n[:40]), list("b", "", "KEN%s", other)},
			"prefix,KEN,Fishbone,b prefix,KEN,Kentrol,b", 100},
		"a prefix, once in each brand":   {prefixed, "prefix,ZQ,,c", 60},
		"a seller lists both spellings":  {lists{list("a", "Ebc", "%s", n[:30]), list("b", "Ebc", "%s", n[:30]), list("b", "Ebc", "UD%s", n[:30])}, "", 30},
		"the brand column gives it away": {lists{list("a", "Kross", "KRS-%s", n[:40]), list("b", "Kross", "%s", n[39:60])}, "prefix,KRS,Kross,a", 1},
		"nobody bears the giveaway out":  {lists{list("a", "Kross", "KRS-%s", n[:40])}, "", 0},
		"others write the start too":     {lists{list("a", "Evo", "EVO-%s", n[:40]), list("b", "Evo", "EVO-%s", n[20:60])}, "", 20},
		"numbers that a whole trade shares": {lists{priced(list("a", "Brembo", "D%s", n[:271]), 52, "Brake pads"), priced(list("b", "Duralast", "D%s", n[:271]), 40, "Brake pads")},
			"?alias,Duralast,Brembo,", 0},
		"an alias that titles bear out": {lists{list("a", "Knecht", "OC%s", n[:30]), priced(list("b", "Mahle", "OC %s", n[:12]), 0, "Knecht filter")}, "alias,Mahle,Knecht,", 12},
		"two of a maker's series": {lists{list("a", "", "CM%s", n[:40]), list("a", "", "CW%s", n[:20]), list("b", "Kahr", "CW%s", n[:40]), list("b", "Kahr", "CM%s", n[:20]), list("b", "Kahr", "P%s", other)},
			"brand,number,Kahr,a", 40},
		"an alias of like names, by few":  {lists{list("a", "Dana Spicer", "%s", n[:90]), list("b", "dana", "%s", n[86:150])}, "alias,dana,Dana Spicer,", 4},
		"an alias by barcodes":            {lists{barcoded(list("a", "Knecht", "%s", n[:9]), 0), barcoded(list("b", "Mahle", "%s", other[:6]), 0)}, "alias,Mahle,Knecht,", 6},
		"a few rows under a wrong brand":  {lists{barcoded(list("a", "Knecht", "%s", n[:60]), 0), barcoded(list("b", "Bosch", "%s", other), 56)}, "", 0},
		"barcodes that differ throughout": {lists{barcoded(list("a", "Knecht", "%s", n[:60]), 0), barcoded(list("b", "Bosch", "%s", n[:60]), 100)}, "", 0},
		"makers that number alike": {
			lists{priced(list("a", "Motive", "%s", gearSets()), 200, "Gear set"), priced(list("b", "Revolution", "%s", gearSets()), 380, "Ring and pinion gear")},
			"", 0},
		"unlike names and prices": {
			lists{priced(list("a", "Motive", "%s", n[:13]), 200, ""), priced(list("b", "Revolution", "%s", n[:13]), 380, "")},
			"?alias,Revolution,Motive,", 0},
		"titles that disagree throughout": {
			lists{priced(list("a", "Brembo", "%s", n[:50]), 0, "Brake pads"), priced(list("b", "", "FEN%s", n[:50]), 0, "Exhaust pipe")}, "?prefix,FEN,Brembo,b", 0},
		"one code after every number": {lists{list("a", "Fox", "%s", n[:20]), list("a", "Arb", "%s", other), list("b", "Fox", "%sEU", n[:20]), list("b", "Arb", "%s-BLKEU", other)},
			"suffix,EU,,b", 20},
		"an X with no twins": {lists{list("a", "Mann", "%sX", n[:12])}, "?keep,X,Mann,", 0},
		"an X with twins":    {lists{list("a", "Acme", "%sX", n[:12]), list("a", "Acme", "%s", n[:12])}, "", 0},
		"a dearer twin":      {lists{priced(list("a", "Fox", "%s", n[:1]), 200, ""), priced(list("a", "Fox", "%sR", n[:1]), 400, ""), list("b", "Fox", "%s", n[:1])}, "keep,R,Fox,", 1},
		"a cheaper twin":     {lists{priced(list("a", "Fox", "%s", n[:1]), 200, ""), priced(list("a", "Fox", "%sR", n[:1]), 120, "")}, "", 0},
	} {
		t.Run(name, func(t *testing.T) {
			rows := slices.Concat(c.lists...)
			result := learned(t, learn.Options{}, rows)
			assert.Equal(t, c.rules, outline(result.Proposals))
			assert.Equal(t, c.merged, merged(result))

			slices.Reverse(rows)
			assert.Equal(t, result.Proposals, learned(t, learn.Options{}, rows).Proposals)

			saved := learn.Options{Table: normalize.Options{Rules: normalize.InForce(learn.Entries(nil, result.Proposals))}}
			more, err := learn.Propose(t.Context(), saved, feed.Rows(rows...))
			require.NoError(t, err)
			assert.Empty(t, more, "with its own rules given, nothing is left to learn")
		})
	}
}

func TestTheUsersRulesWin(t *testing.T) {
	n := series(1, 40)
	coded := slices.Concat(list("a", "Fox", "%s", n), list("b", "", "F75%s", n))
	given := func(rules ...normalize.Rule) learn.Options {
		return learn.Options{Table: normalize.Options{Rules: rules}}
	}
	rule := normalize.Rule{Kind: normalize.Prefix, Text: "f75", Brand: "FOX", Supplier: "b"}
	assert.Zero(t, merged(learned(t, learn.Options{Rejected: []normalize.Rule{rule}}, coded)))

	rule.Brand = "Falken"
	coded = slices.Concat(coded, list("a", "Falken", "%s", n[:10]))
	assert.NotContains(t, outline(learned(t, given(rule), coded).Proposals), "prefix")

	reman := normalize.Rule{Kind: normalize.Reman, Text: "X", Brand: "Mann"}
	assert.Empty(t, learned(t, given(reman), list("a", "Mann", "%sX", n)).Proposals)

	alias := normalize.Rule{Kind: normalize.Alias, Text: "Knecht", Brand: "Mahle", Supplier: "c"}
	two := slices.Concat(list("a", "Knecht", "%s", n), priced(list("b", "Mahle", "%s", n[:20]), 0, "Knecht filter"))
	assert.Equal(t, "alias,Knecht,Mahle,", outline(learned(t, given(alias), two).Proposals))
}

// Each seller has its own makers, whose numbers fill the same stretches.
func TestSellersWhoShareNoPartsGiveNoSureRule(t *testing.T) {
	for seed := range uint64(12) {
		r := rand.New(rand.NewPCG(seed, 1))
		density := []float64{0.1, 0.4, 0.8, 1}[seed%4]
		start := []int{1000, 50_000, 7_100_000}[seed%3]
		step := []int{1, 1, 1, 10, 5}[seed%5]
		var rows []feed.Row
		for seller := range 20 {
			for maker := range 2 {
				code := fmt.Sprintf("%c%c%c", 'A'+seller, 'A'+maker, 'A'+r.IntN(26))
				brand, format := "", []string{code + "%s", code + "-%s", "%s", code + "-%s"}[seller%4]
				if seller%4 >= 2 {
					brand = code + "tron"
				}
				var numbers []string
				from := r.IntN(100)
				for i := from; i < from+200; i++ {
					if r.Float64() < density {
						numbers = append(numbers, fmt.Sprint(start+i*step))
					}
				}
				rows = append(rows, list(fmt.Sprint("s", seller), brand, format, numbers)...)
			}
		}
		sure, err := learn.Propose(t.Context(), learn.Options{}, feed.Rows(rows...))
		require.NoError(t, err)
		assert.Empty(t, sure, "seed %d", seed)
	}
}

func TestCancel(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	result := learned(t, learn.Options{}, list("a", "Fox", "%s", series(1, 5)))
	cancel()
	_, err := learn.From(ctx, learn.Options{}, result.Catalog)
	assert.ErrorIs(t, err, context.Canceled)
}

// FuzzLearn holds that whatever is learned from any text can be compiled, doubtful rules and all.
func FuzzLearn(f *testing.F) {
	f.Add("MODEL #", "F75", "Fox", "fox-racing")
	f.Add("Ж-", "ß", "", "0")
	f.Fuzz(func(t *testing.T, codeA, codeB, brandA, brandB string) {
		if len(codeA+codeB+brandA+brandB) > 500 {
			t.Skip()
		}
		var rows []feed.Row
		for _, n := range series(1, 12) {
			rows = append(rows, feed.Row{Supplier: "a", SKU: n, Brand: brandA, MPN: codeA + n},
				feed.Row{Supplier: "b", SKU: n, Brand: brandB, MPN: codeB + n + "X"[:len(codeA)%2]},
				feed.Row{Supplier: "c", SKU: n, MPN: codeA + codeB + n})
		}
		var all []normalize.Rule
		for _, p := range learned(t, learn.Options{}, rows).Proposals {
			all = append(all, p.Rule)
		}
		_, err := normalize.New(normalize.Options{Rules: all})
		require.NoError(t, err)
	})
}

func TestLearningAgainTakesNoMakersSeriesForACode(t *testing.T) {
	common, few := series(1, 30), series(2, 6)
	rows := slices.Concat(
		list("depot", "", "Q7XCE%s", common),
		list("north", "Acme", "CE-%s", slices.Concat(common, few)),
		list("south", "Acme", "%s", few),
	)
	first := learned(t, learn.Options{}, rows)
	require.Equal(t, "prefix,Q7X,Acme,depot", outline(first.Proposals))
	again := learned(t, learn.OptionsOf(learn.Entries(nil, first.Proposals)), rows)
	assert.Empty(t, outline(again.Proposals))
}
