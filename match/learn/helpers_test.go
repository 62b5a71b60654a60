package learn_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/gtin"
	"github.com/partmatch/partmatch/match/learn"
)

// series returns n different numbers of seven digits, the same for one seed.
func series(seed uint64, n int) (numbers []string) {
	r := rand.New(rand.NewPCG(seed, 9))
	for len(numbers) < n {
		if number := fmt.Sprint(1_000_000 + r.IntN(9_000_000)); !slices.Contains(numbers, number) {
			numbers = append(numbers, number)
		}
	}
	return numbers
}

// list gives a supplier's rows of a brand, written by a format.
func list(supplier, brand, format string, numbers []string) (rows []feed.Row) {
	for _, n := range numbers {
		number := fmt.Sprintf(format, n)
		rows = append(rows, feed.Row{Supplier: supplier, SKU: brand + number, Brand: brand, MPN: number})
	}
	return rows
}

func barcoded(rows []feed.Row, from int) []feed.Row {
	for i := range rows {
		body := fmt.Sprint(400902600000 + from + i)
		check, _ := gtin.CheckDigit(body)
		rows[i].GTINs = []gtin.GTIN{gtin.MustParse(fmt.Sprint(body, check))}
	}
	return rows
}

func priced(rows []feed.Row, dollars int64, title string) []feed.Row {
	for i := range rows {
		rows[i].Cost, rows[i].Title = feed.Money{Micros: dollars * 1e6, Currency: "USD"}, title
	}
	return rows
}

func learned(t *testing.T, opts learn.Options, rows []feed.Row) learn.Result {
	t.Helper()
	result, err := learn.Match(t.Context(), opts, feed.Rows(rows...))
	require.NoError(t, err)
	for _, p := range result.Proposals {
		assert.NotEmpty(t, p.Examples)
		assert.NotEmpty(t, p.Evidence)
	}
	return result
}

// outline gives the rules as lines of a file, with a question mark before the doubtful.
// outline gives the rules that matching reads.
func outline(proposals []learn.Proposal) string {
	proposals = slices.DeleteFunc(slices.Clone(proposals), isSpelling)
	var rules []string
	for _, p := range proposals {
		rule := p.CSV()
		if p.Doubtful {
			rule = "?" + rule
		}
		rules = append(rules, rule)
	}
	return strings.Join(rules, " ")
}

func merged(r learn.Result) int { return r.Catalog.Stats().Offers - r.Catalog.Len() }
