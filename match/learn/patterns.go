package learn

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/partmatch/partmatch/match/internal/group"
	"github.com/partmatch/partmatch/match/internal/rulekind"
	"github.com/partmatch/partmatch/normalize"
)

// This file works out which patterns of a Spelling rule would give one seller's spelling of one number.

// A frame is a seller's text, cut at the two ends of the maker's number. "FOX-983-02-070" has the head "FOX-".
type frame struct {
	// head and tail are pieces of a pattern: they have {CODE} for a code that the table knows.
	head, number, tail string
}

func isSeparator(r rune) bool { return !isLetterOrDigit(r) }

// frameOf finds a number's letters and digits in a text, whatever stands between them.
func frameOf(text, number string, scope normalize.Scope) (f frame, found bool) {
	var letters []rune
	var starts, ends []int
	for at, char := range text {
		if isLetterOrDigit(char) {
			letters, starts, ends = append(letters, unicode.ToUpper(char)), append(starts, at), append(ends, at+len(string(char)))
		}
	}
	wanted := plain(number)
	at := strings.LastIndex(string(letters), wanted)
	if wanted == "" || at < 0 || strings.ContainsAny(text, "{|}") {
		return frame{}, false
	}
	first := len([]rune(string(letters)[:at]))
	from, to := starts[first], ends[first+len([]rune(wanted))-1]
	f = frame{text[:from], text[from:to], text[to:]}
	f.nameCodes(text, scope)
	return f, true
}

// nameCodes puts {CODE} for the seller's code, where that is all that stands beside the number.
func (f *frame) nameCodes(text string, scope normalize.Scope) {
	afterPrefix, _ := scope.CutCode(normalize.Prefix, text)
	afterSKUCode, _ := scope.CutCode(rulekind.SKUCode, text)
	beforeSuffix, _ := scope.CutCode(rulekind.Suffix, text)
	numberOn, upToNumber := len(f.number)+len(f.tail), len(f.head)+len(f.number)
	if code := strings.TrimRightFunc(f.head, isSeparator); code != "" && (len(afterPrefix) == numberOn || len(afterSKUCode) == numberOn) {
		f.head = pieceFor("Code", code) + f.head[len(code):]
	} else if code := strings.TrimLeftFunc(f.tail, isSeparator); code != "" && len(beforeSuffix) == upToNumber {
		f.tail = f.tail[:len(f.tail)-len(code)] + pieceFor("Code", code)
	}
}

// pieceFor writes a piece's name in the case that gives a text's.
func pieceFor(name, text string) string {
	switch text {
	case strings.ToUpper(text):
		name = strings.ToUpper(name)
	case strings.ToLower(text):
		name = strings.ToLower(name)
	}
	return "{" + name + "}"
}

// patternsFrom returns the patterns that give the frame's text from a number, the most general first.
func (f frame) patternsFrom(number string) (patterns []string) {
	const mostMasks = 5
	written, masks := f.number, ""
	for range mostMasks + 1 {
		rests := endings(number, written)
		if masks != "" { // a mask is for numbers that come without their separators too
			slices.SortStableFunc(rests, func(a, b string) int { return group.TrueFirst(hasPlain(a), hasPlain(b)) })
		}
		for _, rest := range rests {
			patterns = append(patterns, f.head+masks+rest+f.tail)
		}
		// The next mask reaches up to the next separator of either.
		length := min(firstWordLength(number), firstWordLength(written))
		if length == 0 || !isASCII(written[:length]) {
			break
		}
		after := strings.TrimLeftFunc(written[length:], isSeparator)
		masks += maskOf(written[:length]) + written[length:len(written)-len(after)]
		number, written = strings.TrimLeftFunc(number[length:], isSeparator), after
		if written == "" {
			return append(patterns, f.head+masks+f.tail)
		}
	}
	return patterns
}

// endings returns the pieces that give the rest of a text from the rest of a number. One with no letters fits every case.
func endings(number, written string) (pieces []string) {
	stem, marker := normalize.Scope{}.AppendForm(nil, number, normalize.IgnoreSeparators)
	plainNumber := string(stem) + marker.String()
	for _, form := range [...]struct{ name, text string }{{"Number", number}, {"Plain", plainNumber}} {
		if written == strings.ToUpper(form.text) {
			pieces = append(pieces, "{"+strings.ToUpper(form.name)+"}")
		}
		if written == form.text {
			pieces = append(pieces, "{"+form.name+"}")
		}
		if written == strings.ToLower(form.text) {
			pieces = append(pieces, "{"+strings.ToLower(form.name)+"}")
		}
	}
	return pieces
}

func isASCII(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII })
}

func maskOf(word string) string {
	return "{" + strings.Map(func(r rune) rune {
		switch {
		case unicode.IsDigit(r):
			return '9'
		case unicode.IsLower(r):
			return 'a'
		}
		return 'A'
	}, word) + "}"
}

var (
	maskInPattern  = regexp.MustCompile(`\{[9Aa]+\}`)
	pieceInPattern = regexp.MustCompile(`\{\w+\}`)
)

// hasOwnText is true of a pattern such as EVO-{NUMBER}, whose letters may be one brand's.
func hasOwnText(pattern string) bool {
	return plain(pieceInPattern.ReplaceAllString(pattern, "")) != ""
}

func hasMask(pattern string) bool { return maskInPattern.MatchString(pattern) }

func hasPlain(pattern string) bool { return strings.Contains(strings.ToUpper(pattern), "{PLAIN}") }

// isAllMasks is true of a pattern that fits only the numbers of one shape, such as {999}-{99}-{999}.
func isAllMasks(pattern string) bool {
	return !hasPlain(pattern) && !strings.Contains(strings.ToUpper(pattern), "{NUMBER}")
}
