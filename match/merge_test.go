package match_test

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"runtime/metrics"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/normalize"
)

func merge(request match.Request, all []feed.Row) match.Answer[*feed.Row] {
	return match.Merge(request, pointersTo(all), rowAt)
}

// answered gives "exact A1+B1; near C1": each product with its list, and its offers in their order.
func answered[T any](answer match.Answer[T]) string {
	var products []string
	for i, list := range [][]match.Hit[T]{answer.Exact, answer.Reman, answer.Near, answer.Other} {
		for _, hit := range list {
			products = append(products, []string{"exact", "reman", "near", "other"}[i]+" "+strings.Join(skus(hit.Product), "+"))
		}
	}
	return strings.Join(products, "; ")
}

func TestSixSpellingsAreOneResult(t *testing.T) {
	spellings := []string{"18-B5032", "18B5032", "018-B5032", "WK18B5032", "ACD18B5032", "BRK-18B5032"}
	for name, brands := range map[string][]string{"no brands": {""}, "some": {"", "ACDelco"}, "all": {"AC Delco", "ACDELCO"}} {
		var lines []string
		for i, number := range append(slices.Clone(spellings), "18B5032X") {
			lines = append(lines, fmt.Sprintf("%c1|%s|%s|cost=%d", 'A'+i, brands[i%len(brands)], number, 50-i))
		}
		for _, query := range spellings {
			assert.Equal(t, "exact F1+E1+D1+C1+B1+A1; reman G1", answered(merge(match.Request{Query: query}, rows(lines...))), "%s, %s", name, query)
		}
	}
}

func TestEachProductIsInTheListThatItsEvidenceAllows(t *testing.T) {
	twins := rows("A1|Acme|18B5032", "B1|Acme|18B5032X", "C1|Acme|18B5032|is=used")
	twoBrands := rows("A1|Brembo|P 34 007", "B1|Fenno|P34007", "C1||P34007")
	fox := rows("A1|Fox|983-02-070", "B1||F7598302070", "C1|Fox|FOX-983-02-070")
	for name, c := range map[string]struct {
		request match.Request
		rows    []feed.Row
		want    string
	}{
		"only the new part":          {match.Request{Query: "18b5032"}, twins, "exact A1; reman B1; reman C1"},
		"reman too":                  {match.Request{Query: "18b5032", Reman: true}, twins, "exact A1; exact B1; reman C1"},
		"reman by its letter":        {match.Request{Query: "18B5032X"}, twins, "exact B1; near A1; other C1"},
		"reman by a word":            {match.Request{Query: "18B5032 reman"}, twins, "exact B1; reman C1; near A1"},
		"a letter with no twin":      {match.Request{Query: "18B5032"}, rows("B1|Acme|18B5032X"), "near B1"},
		"two brands, none asked":     {match.Request{Query: "P34007"}, twoBrands, "exact A1; exact B1; exact C1"},
		"two brands, one typed":      {match.Request{Query: "brembo p34007"}, twoBrands, "exact A1; near C1; other B1"},
		"two brands, one given":      {match.Request{Query: "p34007", Brand: "Fenno"}, twoBrands, "exact B1; near C1; other A1"},
		"a short number, no brand":   {match.Request{Query: "4711", Brand: "Acme"}, rows("A1|Acme|4711", "B1||4711"), "exact A1; near B1"},
		"the brand is in the title":  {match.Request{Query: "4711", Brand: "Acme"}, rows("B1||4711|title=Acme pump"), "exact B1"},
		"zeros that tell two apart":  {match.Request{Query: "AP103"}, rows("A1|Filtron|AP0103", "A2|Filtron|AP103"), "exact A2; near A1"},
		"a decimal point":            {match.Request{Query: "SMF3.3"}, rows("A1|Acme|SMF3.3", "B1|Acme|SMF33"), "exact A1; near B1"},
		"no decimal point":           {match.Request{Query: "SMF33"}, rows("A1|Acme|SMF3.3", "B1|Acme|SMF33"), "exact B1; near A1"},
		"a neighbour and a stranger": {match.Request{Query: "18B5032"}, rows("A1|Acme|18B5033", "A2|Acme|JTC1244", "B1|Acme|jtc-1244"), "near A1; other A2+B1"},
		"another brand's neighbour":  {match.Request{Query: "18B5032", Brand: "Acme"}, rows("A1|Nordic|18B5033"), "other A1"},
		"a number in a title":        {match.Request{Query: "18B5032"}, rows("A1|||title=Caliper 18-B5032", "B1|||title=Pads for 18B5032"), "near A1; other B1"},
		"a barcode":                  {match.Request{Query: code(1).String()}, rows("A1|Acme|K100|gtin=1", "B1|Acme|K100", "C1|Acme|K200|gtin=2"), "exact A1+B1; other C1"},
		"a reused barcode":           {match.Request{Query: code(1).String()}, rows("A1|Acme|K100|gtin=1", "A2|Acme|M777|gtin=1"), "other A1; other A2"},
		"a SKU":                      {match.Request{Query: "a-55710"}, rows("A-55710|Acme|K100", "B1|Acme|K100"), "exact A-55710+B1"},
		"no rules":                   {match.Request{Query: "Fox 983-02-070"}, fox, "exact A1+C1; near B1"},
		"saved rules":                {match.Request{Query: "Fox 983-02-070", Normalizer: withRules("prefix,F75,Fox,B")}, fox, "exact A1+B1+C1"},
		"no query":                   {match.Request{}, twins[:1], "other A1"},
		"no rows":                    {match.Request{Query: "18B5032"}, nil, ""},
	} {
		answer := merge(c.request, c.rows)
		assert.Equal(t, c.want, answered(answer), name)
		for _, hit := range answer.Exact {
			assert.Empty(t, hit.Reason, name)
		}
		for _, hit := range slices.Concat(answer.Near, answer.Reman) {
			assert.NotEmpty(t, hit.Reason, name)
		}
	}
}

func TestEachOfferHasItsOwnPayload(t *testing.T) {
	type result struct {
		source, sku, condition string
		cents                  int64
	}
	results := []result{{"b", "1", "", 900}, {"a", "", "", 700}, {"a", "", "", 500}, {"b", "1", "", 900}, {"a", "", "", 500}, {"c", "2", "broken", 100}, {"", "", "", 800}}
	answer := match.Merge(match.Request{Query: "18B5032"}, results, func(r result) feed.Row {
		cost := feed.Money{Micros: r.cents * 10_000, Currency: "usd"}
		return feed.Row{Supplier: r.source, SKU: r.sku, MPN: "18B5032", Condition: feed.Condition(r.condition), Cost: cost, Line: 7}
	})
	require.Len(t, answer.Exact, 1)
	var payloads []result
	for _, o := range answer.Exact[0].Offers {
		payloads = append(payloads, o.Payload)
		assert.Equal(t, []any{o.Payload.source, o.Payload.sku, 7}, []any{o.Supplier, o.SKU, o.Line})
	}
	assert.Equal(t, []result{results[2], results[1], results[6], results[0]}, payloads, "by price, and a repeat once")

	best, found := answer.Exact[0].Best("USD")
	assert.True(t, found)
	assert.Equal(t, results[2], best.Payload)
	best, found = answer.Exact[0].Best("EUR")
	assert.False(t, found)
	assert.Empty(t, best.Supplier)

	require.Len(t, answer.Rejected, 1)
	require.ErrorIs(t, answer.Rejected[0], feed.ErrRow)
	assert.ErrorContains(t, answer.Rejected[0], `item 5: bad row: supplier "c"`)
}

func TestAttachGivesAnyProductPayloads(t *testing.T) {
	var p match.Product
	run(t, match.Options{}, rows("A1|Acme|K100|cost=5", "B1|Acme|K100|cost=4")).Load(0, &p)
	with := match.Attach(p, map[match.Ref]int{ref("A1"): 17})
	assert.Equal(t, []int{0, 17}, []int{with.Offers[0].Payload, with.Offers[1].Payload})
	assert.Equal(t, "A1", with.Offers[1].SKU)
}

func TestMergeGivesTheProductsOfARunInAnyOrder(t *testing.T) {
	for seed := range uint64(1500) {
		r := rand.New(rand.NewPCG(seed, 1))
		all := slices.Concat(randomRows(r, true), randomRows(r, seed%2 == 0))
		request := match.Request{Query: all[0].MPN, Normalizer: randomRules(r), Titles: r.IntN(2) == 0}
		answer := merge(request, all)
		var products []match.Product
		for _, hit := range slices.Concat(answer.Exact, answer.Near, answer.Reman, answer.Other) {
			products = append(products, hit.Product)
			for _, o := range hit.Offers {
				require.Equal(t, *o.Payload, o.Row, "seed %d", seed)
			}
		}
		catalog := run(t, match.Options{Normalizer: request.Normalizer, Titles: request.Titles, Brandless: true}, all)
		byID := func(a, b match.Product) int { return strings.Compare(a.ID, b.ID) }
		require.Equal(t, slices.SortedFunc(catalog.Products(), byID), slices.SortedFunc(slices.Values(products), byID), "seed %d", seed)

		r.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
		require.Equal(t, answered(answer), answered(merge(request, all)), "seed %d", seed)
	}
}

func TestMergeIsSafeSideBySide(t *testing.T) {
	all := requestShapes[1].rows()
	request := match.Request{Query: "18-B5032", Normalizer: withRules("keep,R,ACDelco,\nprefix,ZZ,ACDelco,source1")}
	want := answered(merge(request, all))
	var callers sync.WaitGroup
	for range 8 {
		callers.Go(func() { assert.Equal(t, want, answered(merge(request, all))) })
	}
	callers.Wait()
}

func TestMergeStartsNoGoroutine(t *testing.T) {
	all := requestShapes[1].rows()
	started := func() uint64 {
		sample := []metrics.Sample{{Name: "/sched/goroutines-created:goroutines"}}
		metrics.Read(sample)
		return sample[0].Value.Uint64()
	}
	runtime.GC() // which starts the collector's own
	const calls = 200
	before := started()
	for range calls {
		merge(match.Request{Query: "18-B5032"}, all)
	}
	assert.Less(t, started()-before, uint64(calls/10))
}

func FuzzMerge(f *testing.F) {
	f.Add("Acme 18-B5032 reman", "", "18B5032X", "ACME")
	f.Fuzz(func(t *testing.T, query, asked, number, brand string) {
		all := append(rows("A1|Acme|18B5032", "B1||18B5032X"), feed.Row{Supplier: "C", Brand: brand, MPN: number, Title: query})
		answer := merge(match.Request{Query: query, Brand: asked}, all)
		offers := len(answer.Rejected)
		for _, hit := range slices.Concat(answer.Exact, answer.Near, answer.Reman, answer.Other) {
			offers += len(hit.Offers)
		}
		require.Equal(t, len(all), offers)
	})
}

func TestMergeKeepsEachSuppliersRulesToIt(t *testing.T) {
	cutOwn := func(number string) string { return strings.TrimSuffix(number, "/OWN") }
	for name, c := range map[string]struct {
		table      normalize.Options
		brand, mpn string
	}{
		"alias":     {normalize.Options{Rules: []normalize.Rule{{Kind: normalize.Alias, Text: "Knecht", Brand: "Mahle", Supplier: "B"}}}, "Knecht", "OC90"},
		"line code": {normalize.Options{Rules: []normalize.Rule{{Kind: normalize.Prefix, Text: "M5X", Brand: "Mahle", Supplier: "B"}}}, "Mahle", "M5XOC90"},
		"stage":     {normalize.Options{Stages: []normalize.Stage{{Name: "own", Supplier: "B", Brand: "Mahle", Rewrite: cutOwn}}}, "Mahle", "OC90/OWN"},
	} {
		normalizer, err := normalize.New(c.table)
		require.NoError(t, err)
		rows := []feed.Row{{Supplier: "D", SKU: "D1", Brand: "Mahle", MPN: "OC90"}}
		for _, supplier := range []string{"A", "B", "C"} {
			rows = append(rows, feed.Row{Supplier: supplier, SKU: supplier + "1", Brand: c.brand, MPN: c.mpn})
		}
		answer := merge(match.Request{Query: "OC90", Brand: "Mahle", Normalizer: normalizer}, rows)
		require.NotEmpty(t, answer.Exact, name)
		assert.Contains(t, skus(answer.Exact[0].Product), "B1", name)
		if name == "alias" { // the others agree with B as written, whatever its rules
			assert.Equal(t, []string{"B1", "D1"}, skus(answer.Exact[0].Product))
		}
	}
}
