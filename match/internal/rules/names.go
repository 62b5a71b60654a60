package rules

import (
	"slices"
	"strings"

	"github.com/partmatch/partmatch/normalize"
)

// Sellers shorten a brand's name, add its division, or add the name in another script. Names that
// are alike do not make one brand, but they do not speak against it either.

// NamesAlike reports whether one of two brand names is the start of the other, or short for it.
func NamesAlike(a, b string) bool {
	const shortestName, shortestStart = 2, 3
	x, y := normalize.Brand(a), normalize.Brand(b)
	if len(y) < len(x) {
		a, b, x, y = b, a, y, x
	}
	short, long := nameWords(a), nameWords(b)
	if len(x) < shortestName || len(short) == 0 || len(long) == 0 {
		return false
	}
	initials := ""
	for _, word := range long {
		initials += word[:1]
	}
	// "Brand 1" is not short for "Brand 12".
	starts := len(x) >= shortestStart && strings.HasPrefix(y, x) && (len(x) == len(y) || !isDigit(y[len(x)]))
	return starts || x == initials || startWithOneWord(short, long) && goOnAlike(short[1:], long[1:])
}

// NamesAkin is NamesAlike, or true of names such as "Amphenol ICC" and "Amphenol Communications Solutions".
func NamesAkin(a, b string) bool {
	const shortestWord = 4
	x, y := nameWords(a), nameWords(b)
	isTelling := func(word string) bool {
		return len(word) >= shortestWord && !hasDigit(word) && !isCommonInNames(word) && !isFillerInNames(word)
	}
	isNumbered := slices.ContainsFunc(x, isAllDigits) && slices.ContainsFunc(y, isAllDigits)
	shareAWord := slices.ContainsFunc(x, func(word string) bool {
		return isTelling(word) && slices.Contains(y, word) && (word == x[0] || word == y[0])
	})
	return shareAWord && !isNumbered || NamesAlike(a, b)
}

func startWithOneWord(a, b []string) bool { return a[0] == b[0] && !isCommonInNames(a[0]) }

// goOnAlike is true of what follows the first word in "JKS MFG" and "JKS Manufacturing".
func goOnAlike(a, b []string) bool {
	if len(a) == 0 || len(b) == 0 {
		return true
	}
	return isFillerInNames(a[0]) || isFillerInNames(b[0]) || !hasDigit(a[0]) && (IsShortFor(a[0], b[0]) || IsShortFor(b[0], a[0]))
}

// IsShortFor reports whether a code in capitals is a name's first letter and some of the others, in order.
func IsShortFor(code, name string) bool {
	const shortestCode = 2
	return len(code) >= shortestCode && abbreviates(code, normalize.Brand(name))
}

func abbreviates(short, long string) bool {
	if !strings.HasPrefix(long, short[:1]) {
		return false
	}
	for _, letter := range short {
		var found bool
		if _, long, found = strings.Cut(long, string(letter)); !found {
			return false
		}
	}
	return true
}

func isFillerInNames(word string) bool {
	return slices.Contains([]string{"MFG", "MANUFACTURING", "PRODUCTS", "PARTS", "INDUSTRIES", "AUTOMOTIVE", "PERFORMANCE",
		"RACING", "OFFROAD", "ENGINEERING", "ENTERPRISES", "SYSTEMS", "GROUP", "INTERNATIONAL", "USA"}, word)
}

// isCommonInNames knows the words with which unrelated makers' names start.
func isCommonInNames(word string) bool {
	return slices.Contains([]string{"THE", "PRO", "AUTO", "AMERICAN", "POWER", "SUPER", "PERFORMANCE", "PRECISION", "GENERAL",
		"UNITED", "NATIONAL", "STANDARD", "GLOBAL", "EURO", "MOTOR", "ROCK", "ROAD", "BLACK", "ALL", "NEW",
		"SHENZHEN", "SHANGHAI", "GUANGDONG", "JIANGSU", "NINGBO", "ZHEJIANG", "TAIWAN", "NIPPON"}, word)
}

func nameWords(name string) []string { return strings.FieldsFunc(strings.ToUpper(name), isPunctuation) }

// TitleNames reports whether a title has a brand's name, or its first word, before it speaks of other parts.
func TitleNames(title, brand string) bool {
	const mostWords = 3
	if title == "" {
		return false
	}
	whole, first := normalize.Brand(brand), normalize.Brand(FirstWord(brand))
	if isCommonInNames(first) {
		first = whole
	}
	words := ownWords(title)
	for i := range words {
		for _, last := range words[i:min(i+mostWords, len(words))] {
			name := normalize.Brand(title[words[i].From:last.To])
			if name != "" && (name == whole || name == first) {
				return true
			}
			if !strings.HasPrefix(whole, name) {
				break
			}
		}
	}
	return false
}

func hasDigit(text string) bool {
	for i := range len(text) {
		if isDigit(text[i]) {
			return true
		}
	}
	return false
}

func isAllDigits(text string) bool { return strings.Trim(text, "0123456789") == "" }
