package learn_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/internal/markets"
	"github.com/partmatch/partmatch/match/learn"
	"github.com/partmatch/partmatch/normalize"
)

func TestMarketsWithShuffledHabits(t *testing.T) {
	var total markets.Score
	kinds := map[normalize.Kind]bool{}
	for seed := range uint64(30) {
		m := markets.New(markets.Shape{Seed: seed, Sellers: 2 + int(seed%2), Makers: 10, Barcoded: float64(seed%3) / 5})
		result := learned(t, learn.Options{}, m.Rows)
		score := m.Score(result.Catalog)
		assert.Greater(t, score.Recall(), 0.5, "seed %d: %+v", seed, m.Sellers)
		assert.Greater(t, score.Precision(), 0.98, "seed %d: %+v", seed, m.Sellers)
		total = markets.Score{Right: total.Right + score.Right, Wrong: total.Wrong + score.Wrong, Missed: total.Missed + score.Missed}
		for _, p := range result.Proposals {
			kinds[p.Kind] = true
		}
	}
	t.Logf("precision %.4f, recall %.4f", total.Precision(), total.Recall())
	assert.Greater(t, total.Precision(), 0.998)
	assert.Greater(t, total.Recall(), 0.95)
	for _, kind := range []normalize.Kind{
		normalize.Kind("number"), normalize.Kind("also"), normalize.Kind("brand"), normalize.Kind("sku_code"), normalize.Prefix, normalize.Kind("suffix"), normalize.Kind("prices"),
	} {
		assert.True(t, kinds[kind], kind)
	}
}

func TestTwentySellersWithNoPartInCommonGiveNoSureRule(t *testing.T) {
	for seed := range uint64(3) {
		m := markets.New(markets.Shape{Seed: seed, Sellers: 20, Makers: 60, Disjoint: true, Barcoded: 0.2})
		sure, err := learn.Propose(t.Context(), learn.Options{}, feed.Rows(m.Rows...))
		require.NoError(t, err)
		assert.Empty(t, outline(sure), "seed %d", seed)
	}
}

func TestSKUsThatWereCountedUpAreNoNumbers(t *testing.T) {
	for _, step := range []int{1, 3, 7} {
		var rows []feed.Row
		for i, number := range series(1, 400) {
			sku := fmt.Sprint(10000 + i/2*step)
			rows = append(rows, feed.Row{Supplier: fmt.Sprint("s", i%2), SKU: sku, Brand: "Acme", MPN: number, Title: "Item " + sku})
		}
		assert.Empty(t, outline(learned(t, learn.Options{}, rows).Proposals), step)
	}
}

func TestSavedRulesGiveTheSameProductsInALiveCatalog(t *testing.T) {
	for seed := range uint64(6) {
		m := markets.New(markets.Shape{Seed: seed, Sellers: 3, Makers: 5})
		result := learned(t, learn.Options{}, m.Rows)
		saved, err := normalize.New(normalize.Options{Rules: normalize.InForce(learn.Entries(nil, result.Proposals))})
		require.NoError(t, err)
		live := match.NewLive(match.Options{Normalizer: saved})
		for some := range slices.Chunk(m.Rows, 50) {
			_, err := live.Put(t.Context(), some...)
			require.NoError(t, err)
		}
		offers := func(products []match.Product) (all [][]match.Offer) {
			for _, p := range products {
				all = append(all, p.Offers)
			}
			return all
		}
		assert.Equal(t, offers(slices.Collect(result.Catalog.Products())), offers(slices.Collect(live.Products())), "seed %d", seed)
	}
}

func TestAcceptingEverySureSuggestionIsLearning(t *testing.T) {
	for seed := range uint64(6) {
		m := markets.New(markets.Shape{Seed: seed, Sellers: 2, Makers: 5})
		suggestions, err := learn.Suggest(t.Context(), learn.Options{}, feed.Rows(m.Rows...))
		require.NoError(t, err)
		var accepted []learn.Proposal
		for _, s := range suggestions {
			if !s.IsDoubtful {
				assert.Positive(t, s.Merges, "seed %d: %s", seed, outline(s.Proposals))
				accepted = append(accepted, s.Proposals...)
			}
		}
		sure, err := learn.Propose(t.Context(), learn.Options{}, feed.Rows(m.Rows...))
		require.NoError(t, err)
		assert.ElementsMatch(t, slices.DeleteFunc(sure, isSpelling), accepted, "seed %d", seed)
	}
}

func TestWhereEachSellerKeepsItsNumbers(t *testing.T) {
	numbers := series(1, 40)
	stated := barcoded(list("a", "Burris", "%s", numbers), 0)
	for rules, write := range map[string]func(r *feed.Row, i int){
		"number,sku,,b":        func(r *feed.Row, i int) { r.SKU = numbers[i] },
		"number,second_mpn,,b": func(r *feed.Row, i int) { r.SecondMPN = numbers[i] },
		"number,title,,b":      func(r *feed.Row, i int) { r.Title = "Scope " + numbers[i] },
		"also,title,,b":        func(r *feed.Row, i int) { r.MPN, r.Title = r.SKU, "Scope "+numbers[i] },
		"also,second_mpn,,b":   func(r *feed.Row, i int) { r.MPN, r.SecondMPN = fmt.Sprint("FF", i), numbers[i] },
		"barcode,sku,,b":       func(r *feed.Row, i int) { r.SKU = stated[i].GTINs[0].String() },
		"suffix,BUR,Burris,b":  func(r *feed.Row, i int) { r.MPN = numbers[i] + "-BUR" },
		"brand,title,,b":       func(r *feed.Row, i int) { r.Brand, r.MPN, r.Title = "", numbers[i], "Burris scope" },
	} {
		rows := slices.Clone(stated)
		for i := range numbers {
			row := feed.Row{Supplier: "b", SKU: fmt.Sprint("K", 100+i), Brand: "Burris"}
			write(&row, i)
			rows = append(rows, row)
		}
		result := learned(t, learn.Options{}, rows)
		assert.Equal(t, rules, outline(result.Proposals))
		assert.Equal(t, len(numbers), merged(result), rules)
	}
}

func TestASmallSellerNeedsLessForAHabitThatAnotherHas(t *testing.T) {
	numbers := series(1, 40)
	inTitles := func(supplier string, count int) []feed.Row {
		rows := list(supplier, "Xerox", "106R%s", numbers[:count])
		for i := range rows {
			rows[i].SKU, rows[i].Title, rows[i].MPN = fmt.Sprint(supplier, i), "Toner "+rows[i].MPN, ""
		}
		return rows
	}
	alone := slices.Concat(list("a", "Xerox", "106R%s", numbers), inTitles("small", 2))
	assert.Empty(t, learned(t, learn.Options{}, alone).Proposals)
	beside := slices.Concat(alone, inTitles("large", 30))
	assert.Equal(t, "number,title,,large number,title,,small", outline(learned(t, learn.Options{}, beside).Proposals))
}

func TestBarcodesCheckEveryRule(t *testing.T) {
	numbers := series(1, 40)
	inSKU := barcoded(list("b", "Burris", "%s", numbers), 500)
	for i := range inSKU {
		inSKU[i].SKU, inSKU[i].MPN = numbers[i], ""
	}
	assert.Empty(t, learned(t, learn.Options{}, slices.Concat(barcoded(list("a", "Burris", "%s", numbers), 0), inSKU)).Proposals)
}
