// Package keys spells the keys of a match.Index. A number's key has no small letters, and each
// other kind starts with its name.
package keys

import (
	"iter"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/normalize"
)

// Version must rise with any change to a key.
const Version = 1

// The starts of the kinds of key.
const (
	BarcodeKind = "gtin:"
	BrandKind   = "brand:"
	skuKind     = "sku:"
	wordKind    = "word:"
	startKind   = "start:"
)

// IsNumber reports whether a key is that of a product's own number.
func IsNumber(key string) bool { return key != "" && (key[0] < 'a' || key[0] > 'z') }

// Brand takes a brand's key from package normalize.
func Brand(brand string) string { return BrandKind + brand }

// SKU ignores case and punctuation.
func SKU(sku string) string { return skuKind + string(AppendLettersAndDigits(nil, sku)) }

// AppendLettersAndDigits appends those of a text, in capitals.
func AppendLettersAndDigits(dst []byte, text string) []byte {
	for _, r := range text {
		switch {
		case 'A' <= r && r <= 'Z' || '0' <= r && r <= '9':
			dst = append(dst, byte(r))
		case unicode.IsLetter(r) || unicode.IsDigit(r):
			dst = append(dst, string(unicode.ToUpper(r))...)
		}
	}
	return dst
}

// Form is a number as a relation or the start of a number is compared.
func Form(n *normalize.Normalizer, number string) string {
	form, marker := n.For("", "").AppendForm(nil, number, normalize.IgnoreMarks)
	if marker.Letter != 0 {
		form = append(form, marker.Letter)
	}
	return string(form)
}

// Relation is the key of the products that name a number in one way.
func Relation(n *normalize.Normalizer, kind feed.Field, number string) string {
	return string(kind) + ":" + Form(n, number)
}

// startLengths are those that have keys. A longer start is looked up by the longest, and then checked.
var startLengths = [...]int{3, 5, 7}

// AppendStarts appends the keys of a number's starts. It passes over other keys.
func AppendStarts(dst []string, key string) []string {
	number, _, _ := strings.Cut(key, ":")
	for _, length := range startLengths {
		if IsNumber(key) && len(number) > length {
			dst = append(dst, startKey(number[:length]))
		}
	}
	return dst
}

func startKey(start string) string { return startKind + strings.ToValidUTF8(start, "") }

// Start returns the key under which the numbers with a start are found.
func Start(form string) (key string, ok bool) {
	for _, length := range startLengths {
		if len(form) >= length {
			key, ok = startKey(form[:length]), true
		}
	}
	return key, ok
}

// Words yields a text's first words, without case, accents or a plural's s.
func Words(text string) iter.Seq[string] {
	const mostWords, shortestPlural = 40, 4
	return func(yield func(string) bool) {
		count := 0
		isBreak := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r) }
		for word := range strings.FieldsFuncSeq(norm.NFD.String(text), isBreak) {
			word = strings.ToUpper(strings.Map(dropMark, word))
			if len(word) >= shortestPlural {
				word = strings.TrimSuffix(word, "S")
			}
			if count++; count > mostWords || word != "" && !yield(word) {
				return
			}
		}
	}
}

func dropMark(r rune) rune {
	if r >= '\u0300' && unicode.IsMark(r) {
		return -1
	}
	return r
}

// AppendWords appends the keys of a text's words.
func AppendWords(dst []string, text string) []string {
	for word := range Words(text) {
		dst = append(dst, wordKind+word)
	}
	return dst
}
