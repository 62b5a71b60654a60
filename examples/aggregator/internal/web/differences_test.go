package web

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/partmatch/partmatch/feed"
)

func bracketed(spans []span) (text string) {
	for _, s := range spans {
		if s.Differs {
			s.Text = "[" + s.Text + "]"
		}
		text += s.Text
	}
	return text
}

func TestDifferencesInNumbers(t *testing.T) {
	for _, c := range []struct{ number, other, want string }{
		{"JTC-1244", "jtc1245", "JTC-124[4]"},
		{"WK 18-B5032X", "18b5032", "[WK] 18-B5032[X]"},
		{"18b5032", "WK 18-B5032X", "18b5032"},
		{"12034", "1234", "12[0]34"},
		{"1234", "12034", "1234"},
		{"Ж-77", "Ю77", "[Ж]-77"},
		{"K100", "", "K100"},
	} {
		assert.Equal(t, c.want, bracketed(differences(feed.Row{MPN: c.number}, feed.Row{MPN: c.other}).MPN))
	}
}

func TestDifferencesInWords(t *testing.T) {
	marked := differences(feed.Row{Brand: "Acme", Title: "Control arm, lower LEFT"}, feed.Row{Title: "Lower control-arm (right)"})
	assert.Equal(t, "Control arm, lower [LEFT]", bracketed(marked.Title))
	assert.Equal(t, "Acme", bracketed(marked.Brand))
}
