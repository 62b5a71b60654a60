package normalize_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/normalize"
)

func TestOneTableOfConditionWords(t *testing.T) {
	n, err := normalize.New(normalize.Options{Rules: []normalize.Rule{
		{Kind: normalize.Reman, Text: "Austausch"}, {Kind: normalize.Keep, Text: "rebuilt", Brand: "Rebuilt Racing"},
	}})
	require.NoError(t, err)
	for title, want := range map[string]bool{
		"Starter, REBUILT": true, "Anlasser (Austausch)": true, "Стартер ВОССТАНОВЛЕННЫЙ": true, "123reman": true, "Pump–Reman": true,
		"Rebuild kit": false, "New, not rebuilt": false, "non-reman": false, "Foreman grill": false,
	} {
		assert.Equal(t, want, n.For("", "Acme").SaysReman(title), title)
	}
	assert.False(t, n.For("", "Rebuilt Racing").SaysReman("Rebuilt Racing shock"))
	assert.False(t, normalize.Scope{}.SaysReman("Anlasser (Austausch)"))
}

var asciiWord = regexp.MustCompile(`[A-Za-z]+`)

// FuzzSaysReman holds the search, which skips, to a look at every word.
func FuzzSaysReman(f *testing.F) {
	for _, word := range []string{"reman", "REMFG", "Remanufactured", "premium", "foreman", "remand", "rema"} {
		f.Add("-" + word)
		f.Add("1" + word + " rear")
	}
	f.Fuzz(func(t *testing.T, title string) {
		if strings.Contains(strings.ToLower(title), "no") || strings.ContainsFunc(title, func(r rune) bool { return r > '~' }) {
			return
		}
		has := slices.ContainsFunc(asciiWord.FindAllString(title, -1), normalize.Scope{}.SaysReman)
		require.Equal(t, has, normalize.Scope{}.SaysReman(title))
	})
}
