package normalize_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/normalize"
)

var asciiWord = regexp.MustCompile(`[A-Za-z]+`)

// FuzzSaysReman holds the search, which skips, to a look at every word.
func FuzzSaysReman(f *testing.F) {
	for _, word := range []string{"reman", "REMFG", "Remanufactured", "premium", "foreman", "remand", "rema"} {
		for pad := range 9 {
			f.Add(strings.Repeat("-", pad) + word)
			f.Add(strings.Repeat("1", pad) + word + " rear")
		}
	}
	f.Fuzz(func(t *testing.T, title string) {
		has := false
		for _, word := range asciiWord.FindAllString(title, -1) {
			word = strings.ToLower(word)
			has = has || word == "reman" || word == "remfg" || word == "remanufactured"
		}
		if !has || !strings.Contains(strings.ToLower(title), "no") {
			require.Equal(t, has, normalize.SaysReman(title))
		}
	})
}
