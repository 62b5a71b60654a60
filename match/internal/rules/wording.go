package rules

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/partmatch/partmatch/normalize"
)

// Two titles differ if they have no word in common but for brands and numbers, or if they disagree
// in a colour or a remark. Titles that look to be in two languages say nothing.

// A Vote is what one thing that two rows say, such as their titles, tells of their being one part.
type Vote int8

// The votes.
const (
	Against Vote = iota - 1
	Silent
	For
)

func compareTitles(a, b *Row) Vote {
	const variants = otherGoods | saysDerived | saysPiece
	if a.title == "" || b.title == "" {
		return Silent
	}
	if mayBeOneLanguage(a.title, b.title) && a.says(variants) != b.says(variants) || coloursDiffer(a.title, b.title) {
		return Against
	}
	return CompareWording(a.title, b.title, a.Brand, b.Brand, a.mpn, b.mpn)
}

// CompareWording compares two titles by their words, leaving out those of some names and numbers.
func CompareWording(a, b string, leftOut ...string) Vote {
	skipped := nameWords(strings.Join(leftOut, " "))
	for _, text := range leftOut {
		skipped = append(skipped, normalize.Brand(text))
	}
	short, long := tellingWords(a, skipped), tellingWords(b, skipped)
	if len(long) < len(short) {
		short, long = long, short
	}
	shared := max(countAkin(short, long), min(countAkin(long, short), len(short)))
	switch {
	case 2*shared > len(short):
		return For
	case shared == 0 && len(short) > 0 && mayBeOneLanguage(a, b):
		return Against
	}
	return Silent
}

func tellingWords(title string, skipped []string) (words []string) {
	const shortestWord = 3
	for _, word := range nameWords(title[:min(len(title), maxTitle)]) {
		word = normalize.Brand(word) // which drops accents
		if utf8.RuneCountInString(word) >= shortestWord && !slices.Contains(skipped, word) && !slices.Contains(emptyWords, word) {
			words = append(words, word)
		}
	}
	return words
}

// emptyWords are shared by titles of any two things.
var emptyWords = strings.Fields("THE FOR WITH SET KIT NEW PACK FRONT REAR LEFT RIGHT FITS GENUINE ORIGINAL PREMIUM FUR MIT")

func countAkin(words, others []string) (akin int) {
	for _, word := range words {
		if slices.ContainsFunc(others, func(other string) bool { return wordsAkin(word, other) }) {
			akin++
		}
	}
	return akin
}

// wordsAkin is true of RES and RESISTOR, of BRK and BRAKE, of FILTER and OLFILTER, and of FILTER and FILTRE.
func wordsAkin(short, long string) bool {
	const stem = 4
	if len(long) < len(short) {
		short, long = long, short
	}
	if len(short) >= stem && (strings.Contains(long, short) || short[:stem] == long[:stem]) {
		return true
	}
	hasVowel := strings.ContainsAny(short[1:], "AEIOU")
	return strings.HasPrefix(long, short) || !hasVowel && abbreviates(short, long)
}

// mayBeOneLanguage goes by the letters: plain Latin ones, accented ones, or those of another script.
func mayBeOneLanguage(a, b string) bool { return alphabetOf(a) == alphabetOf(b) }

type alphabet uint8

const (
	plainLatin alphabet = iota
	accentedLatin
	cyrillic
	otherScript
)

func alphabetOf(text string) (found alphabet) {
	for _, char := range text {
		switch {
		case char < utf8.RuneSelf || !unicode.IsLetter(char) || strings.ContainsRune(signLetters, char):
		case unicode.Is(unicode.Latin, char):
			found = max(found, accentedLatin)
		case unicode.Is(unicode.Cyrillic, char):
			found = max(found, cyrillic)
		default:
			return otherScript
		}
	}
	return found
}

// signLetters stand for units in any language.
const signLetters = "µμΩΩØø"
