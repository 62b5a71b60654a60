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
	"github.com/partmatch/partmatch/match/learn"
	"github.com/partmatch/partmatch/normalize"
)

// writers say how each seller writes a number, given its code for the maker.
var writers = map[string]func(code, number string) string{
	"shop":   func(_, number string) string { return number },
	"depot":  func(code, number string) string { return code + strings.ReplaceAll(number, "-", "") },
	"yard":   func(code, number string) string { return code + "-" + number },
	"summit": func(code, number string) string { return "MODEL #" + code + number },
	"web":    func(_, number string) string { return strings.ToLower(strings.ReplaceAll(number, "-", " ")) },
}

// makersCodes has each seller's code for each maker.
var makersCodes = map[string]map[string]string{
	"Ridgeback": {"depot": "R75", "yard": "RBK", "summit": "RDG"},
	"Torqline":  {"depot": "T12", "yard": "TQL", "summit": "TOR"},
	"Nordvik":   {"depot": "N40", "yard": "NDV", "summit": "NOR"},
}

func drawNumber(random *rand.Rand) string {
	return fmt.Sprintf("%03d-%c%d-%03d", 100+random.IntN(900), 'A'+random.IntN(12), random.IntN(10), random.IntN(1000))
}

func marketOfWriters() (rows []feed.Row) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, brand := range []string{"Ridgeback", "Torqline", "Nordvik"} {
		for range 30 {
			number := drawNumber(random)
			for seller, write := range writers {
				row := feed.Row{Supplier: seller, Brand: brand, MPN: write(makersCodes[brand][seller], number)}
				row.SKU = row.MPN
				if seller == "depot" {
					row.Brand = ""
				}
				rows = append(rows, row)
			}
		}
	}
	return rows
}

func TestLearnedHabitsSpellNumbersThatWereNeverSeen(t *testing.T) {
	learned, err := learn.Match(t.Context(), learn.Options{}, feed.Rows(marketOfWriters()...))
	require.NoError(t, err)
	random := rand.New(rand.NewPCG(3, 4))
	for brand, codes := range makersCodes {
		number := drawNumber(random)
		for seller, write := range writers {
			for _, typed := range []string{number, strings.ToLower(strings.ReplaceAll(number, "-", ""))} {
				spellings, isWhole := learned.Normalizer.Spellings(seller, brand, typed)
				assert.Equal(t, write(codes[seller], number), spellings[0], "%s %s at %s", brand, typed, seller)
				assert.True(t, isWhole)
			}
		}
	}
}

func isSpelling(p learn.Proposal) bool { return p.Kind == normalize.Kind("spelling") }

func TestSpellingsAreNotProposedAgain(t *testing.T) {
	rows := feed.Rows(marketOfWriters()...)
	first, err := learn.Match(t.Context(), learn.Options{}, rows)
	require.NoError(t, err)
	require.True(t, slices.ContainsFunc(first.Proposals, isSpelling))

	again, err := learn.Match(t.Context(), learn.Options{Table: first.Normalizer.Options()}, rows)
	require.NoError(t, err)
	assert.Empty(t, again.Proposals)
}

func TestADoubtfulCodeIsAskedWithButNotMergedBy(t *testing.T) {
	numbers := series(1, 50)
	rows := slices.Concat(priced(list("shop", "Ridgeback", "%s", numbers), 0, "Brake pads"), priced(list("depot", "", "QXZ%s", numbers), 0, "Exhaust pipe"))
	learned, err := learn.Match(t.Context(), learn.Options{}, feed.Rows(rows...))
	require.NoError(t, err)
	assert.Equal(t, len(rows), learned.Catalog.Len())
	spellings, _ := learned.Normalizer.Spellings("depot", "Ridgeback", "7777")
	assert.Equal(t, "QXZ7777", spellings[0])
}
