package manual

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/normalize"
)

// Programs compare with these words, and have only the manual to find them in.
func TestTheManualListsTheWordsOfResults(t *testing.T) {
	constant := regexp.MustCompile(`(?m)^(?:\t|const )\w+ +(?:\w+ +)?= "([^"]+)"`)
	for file, page := range map[string]string{
		"match/internal/because/because.go":     "matching.md",
		"match/internal/foundby/foundby.go":     "buying.md",
		"match/internal/pricenote/pricenote.go": "buying.md",
		"match/compare/since.go":                "buying.md",
		"match/quote/quote.go":                  "orders.md",
		"feed/internal/warn/warn.go":            "feeds.md",
	} {
		constants := constant.FindAllStringSubmatch(read(t, root+"/"+file), -1)
		require.NotEmpty(t, constants, file)
		text := read(t, root+"/docs/"+page)
		for _, found := range constants {
			assert.True(t, strings.Contains(text, "`"+found[1]+"`"), "%s lacks %q", page, found[1])
		}
	}
}

func TestTheSpellingPatterns(t *testing.T) {
	examples := regexp.MustCompile("(?m)^\\| `\\{.*").FindAllString(read(t, root+"/docs/rules.md"), -1)
	require.NotEmpty(t, examples)
	for _, example := range examples {
		cells := cellsOf(example)
		normalizer, err := normalize.New(normalize.Options{Rules: []normalize.Rule{
			{Kind: normalize.Prefix, Text: "F75", Brand: "Fox", Supplier: "depot"},
			{Kind: "spelling", Text: cells[0], Supplier: "depot"},
		}})
		require.NoError(t, err)
		spellings, _ := normalizer.Spellings("depot", "Fox", cells[1])
		assert.Equal(t, cells[2], spellings[0])
	}
}
