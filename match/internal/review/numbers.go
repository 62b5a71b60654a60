package review

import (
	"bytes"
	"slices"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"

	"github.com/partmatch/partmatch/match/internal/rules"
)

const digits = "0123456789"

// compareNumbers takes the row with the shorter number first.
func (s *scorer) compareNumbers(a, b *side, oneBrand bool) (Reason, float64) {
	bonus := func(x *side) float64 { return distinctNumber * distinctiveness(x.number) }
	equal := len(a.number) > 0 && bytes.Equal(a.number, b.number)
	switch {
	case equal && a.brand != "" && a.brand == b.brand:
		return Ambiguous, sameNumber + bonus(a)
	case equal:
		return BrandsDiffer, sameNumber + bonus(a)
	case oneBrand && differByOneCharacter(a.number, b.number):
		return NearMiss, nearMiss
	case differByAffixes(a.number, b.number):
		return ShortAffix, shortAffix + bonus(a)
	case s.isInTitle(b.number, a):
		return NumberInTitle, numberInTitle + bonus(b)
	case s.isInTitle(a.number, b):
		return NumberInTitle, numberInTitle + bonus(a)
	}
	return noReason, 0
}

// Resemblance says whether two numbers of one brand, at their coarsest, are a NearMiss or differ by a ShortAffix.
func Resemblance(a, b []byte) (reason Reason, areAlike bool) {
	if len(a) > len(b) {
		a, b = b, a
	}
	if differByAffixes(a, b) {
		return ShortAffix, true
	}
	return NearMiss, len(a) >= MinStem && mayDifferByOne(a, b) && differByOneCharacter(a, b)
}

// mayDifferByOne only saves time: all but one character must be in what the two start or end with.
func mayDifferByOne(shorter, longer []byte) bool {
	start, end := 0, 0
	for start < len(shorter) && shorter[start] == longer[start] {
		start++
	}
	for end < len(shorter) && shorter[len(shorter)-1-end] == longer[len(longer)-1-end] {
		end++
	}
	return start+end >= len(longer)-1 || shorter[min(start, len(shorter)-1)] >= utf8.RuneSelf
}

func differByOneCharacter(shorter, longer []byte) bool {
	if len(shorter) == 0 || len(shorter) > maxClueNumber || len(longer)-len(shorter) > 1 {
		return false
	}
	return levenshtein.ComputeDistance(string(shorter), string(longer)) == 1
}

func differByAffixes(shorter, longer []byte) bool {
	return len(shorter) >= MinStem && len(longer)-len(shorter) <= 2*maxAffix && bytes.Contains(longer, shorter)
}

func (s *scorer) isInTitle(number []byte, other *side) bool {
	const (
		maxTitlesForName = 3 // a number with no digit is more often a plain word
		minAcrossWords   = 5 // a shorter one turns up there by chance
	)
	hash := wordHash(number)
	isPlainWord := !bytes.ContainsAny(number, digits) && s.words.count(hash) > maxTitlesForName
	if len(number) < minWord || isPlainWord {
		return false
	}
	if other.hasWord(hash) {
		return true
	}
	return len(number) >= minAcrossWords && distinctiveness(number) > 0 && bytes.Contains(other.title, number)
}

// shareCode reports whether both titles have one rare word of letters and digits.
func (s *scorer) shareCode(a, b *side) bool {
	const maxTitles = 6
	return slices.ContainsFunc(a.words, func(w word) bool {
		isCode := w.digits > 0 && w.digits < w.length && w.length >= MinStem
		return isCode && s.words.count(w.hash) <= maxTitles && b.hasWord(w.hash)
	})
}

func areSiblings(a, b *side) bool {
	return areInSeries(a.number, b.number) || b.titleHasSibling(a.number) || a.titleHasSibling(b.number)
}

// areInSeries reports whether two codes look like neighbours in one maker's series.
func areInSeries(a, b []byte) bool {
	if len(a) != len(b) || len(a) < MinStem {
		return false
	}
	differences := 0
	for i := range a {
		if a[i] != b[i] {
			differences++
		}
	}
	return differences > 0 && (2*differences <= len(a) || isAllDigits(a) && isAllDigits(b))
}

func isAllDigits(text []byte) bool { return len(bytes.Trim(text, digits)) == 0 }

func (x *side) titleHasSibling(number []byte) bool {
	rest := x.title
	for _, w := range x.words {
		if w.joined {
			continue
		}
		if w.digits > 0 && areInSeries(number, rest[:w.length]) {
			return true
		}
		rest = rest[w.length:]
	}
	return false
}

// sharedPieces is the greatest share of one row's number that the other row has anywhere.
func sharedPieces(a, b *side) float64 {
	return max(shareIn(a.number, b.number), shareIn(a.number, b.title), shareIn(b.number, a.title))
}

// shareIn is the share of a number's pieces of MinStem characters that a text has.
func shareIn(number, text []byte) float64 {
	if len(number) <= MinStem || len(number) > maxClueNumber || distinctiveness(number) == 0 {
		return 0
	}
	pieces := len(number) - MinStem + 1
	found := 0
	for start := range pieces {
		if bytes.Contains(text, number[start:start+MinStem]) {
			found++
		}
	}
	return float64(found) / float64(pieces)
}

// distinctiveness, from 0 to 1, is how unlikely a number is to recur by chance.
func distinctiveness(number []byte) float64 {
	const common, distinct = 3, 8
	return min(max(float64(rules.Distinctiveness(number)-common)/(distinct-common), 0), 1)
}
