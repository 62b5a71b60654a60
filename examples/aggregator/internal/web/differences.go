package web

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/partmatch/partmatch/feed"
)

// A span is a piece of a text. A text's spans add up to the text as it was written.
type span struct {
	Text    string
	Differs bool
}

// marked is a row's text, cut into spans for a reviewer's eye.
type marked struct{ Brand, MPN, Title []span }

// differences marks what a row has and another lacks: words of the brand and the title, and
// characters of the number. Case and punctuation are no difference, and nothing differs from a
// blank. It is an aid to reading, and says nothing of whether the rows are one part.
func differences(row, other feed.Row) marked {
	return marked{markWords(row.Brand, other.Brand), markCharacters(row.MPN, other.MPN), markWords(row.Title, other.Title)}
}

var wordOrGap = regexp.MustCompile(`[\pL\pN]+|[^\pL\pN]+`)

func markWords(text, other string) (spans []span) {
	known := map[string]bool{}
	for _, word := range wordOrGap.FindAllString(strings.ToUpper(other), -1) {
		known[word] = true
	}
	for _, piece := range wordOrGap.FindAllString(text, -1) {
		differs := other != "" && strings.ContainsFunc(piece, isLetterOrDigit) && !known[strings.ToUpper(piece)]
		spans = appendSpan(spans, piece, differs)
	}
	return spans
}

// markCharacters marks what lies around the other number, if that is inside this one.
// Otherwise it marks what lies between the start and the end that they share.
func markCharacters(number, other string) (spans []span) {
	own, others := lettersAndDigits(number), lettersAndDigits(other)
	differs := differsBetweenEnds(own, others)
	if inside := indexOf(own, others); inside >= 0 {
		differs = func(place int) bool { return place < inside || place >= inside+len(others) }
	}
	isWithinOther := indexOf(others, own) >= 0
	place := 0
	for _, r := range number {
		counts := isLetterOrDigit(r)
		spans = appendSpan(spans, string(r), counts && len(others) > 0 && !isWithinOther && differs(place))
		if counts {
			place++
		}
	}
	return spans
}

func differsBetweenEnds(own, others []rune) func(place int) bool {
	shorter := min(len(own), len(others))
	start, end := 0, 0
	for start < shorter && own[start] == others[start] {
		start++
	}
	for start+end < shorter && own[len(own)-1-end] == others[len(others)-1-end] {
		end++
	}
	return func(place int) bool { return place >= start && place < len(own)-end }
}

func indexOf(text, part []rune) int {
	for i := 0; i+len(part) <= len(text); i++ {
		if slices.Equal(text[i:i+len(part)], part) {
			return i
		}
	}
	return -1
}

func isLetterOrDigit(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }

func lettersAndDigits(text string) (kept []rune) {
	for _, r := range text {
		if isLetterOrDigit(r) {
			kept = append(kept, unicode.ToUpper(r))
		}
	}
	return kept
}

func appendSpan(spans []span, text string, differs bool) []span {
	if last := len(spans) - 1; last >= 0 && spans[last].Differs == differs {
		spans[last].Text += text
		return spans
	}
	return append(spans, span{text, differs})
}
