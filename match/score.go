package match

import (
	"bytes"
	"math"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

const maxAffix, minStem = 6, 4

// The weights, in log-odds. They were fitted on labelled pairs (see docs/accuracy.md) and rounded.
const (
	baseline        = -2.4
	sameNumber      = 4.5
	numberInTitle   = 4.5
	shortAffix      = 3.25
	nearMiss        = 1.0
	distinctNumber  = 1.5  // times distinctiveness, for the three kinds of shared number
	partOfNumber    = 2.4  // times the share of a number that the other row has
	siblingNumber   = -2.2 // the numbers are neighbours in a series
	twoNumbers      = -1.4 // both rows have a number, and they are not equal
	sameBrand       = 0.8  // and as much against for different ones
	sharedTitle     = 1.3  // times the share of the longer title that the other has
	sharedCode      = 1.2  // both titles have one rare code
	ownWords        = -2.3 // times the rarity of a word that each title has and the other lacks
	differentFigure = -1.7
	differentColour = -4.0
	closePrice      = 0.7 // and as much against at half the price
	equalPrice      = 1.6
)

// A judgement is how much two rows look like one part.
type judgement struct {
	reason Reason // blank if there is nothing to say for the pair
	odds   float64
	// unopposed is true if the titles are missing or the same, so that numbers are all there is.
	unopposed bool
}

func (s *scorer) judge(i, j uint32) judgement {
	a, b := s.prepare(&s.sides[0], i), s.prepare(&s.sides[1], j)
	if len(a.number) > len(b.number) {
		a, b = b, a
	}
	brands, titles := compareBrands(a, b), compareTitles(a, b)
	reason, points := s.compareNumbers(a, b, brands > 0)
	points += baseline + sameBrand*brands + sharedTitle*titles.shared + ownWords*titles.ownWords
	if titles.colours {
		points += differentColour
	}
	if len(a.number) > 0 && !bytes.Equal(a.number, b.number) {
		points += twoNumbers
	}
	if a.price > 0 && b.price > 0 && a.money == b.money {
		points += closePrice * max(4*min(a.price, b.price)/max(a.price, b.price)-3, -1)
		if a.price == b.price {
			points += equalPrice
		}
	}
	if reason == "" || reason == NearMiss { // no number is shared, so the rest must speak
		if titles.figures {
			points += differentFigure
		}
		if s.shareCode(a, b) {
			points += sharedCode
		}
		if isSibling(a.number, b.number) || hasSibling(a, b) || hasSibling(b, a) {
			points += siblingNumber
		} else {
			points += partOfNumber * max(shareIn(a.number, b.number), shareIn(a.number, b.title), shareIn(b.number, a.title))
			// Only a catalog of some size shows a title to be rare enough to outweigh two numbers.
			if reason == "" && titles.shared > 0 && min(len(a.terms), len(b.terms)) > 1 && (len(a.number) == 0 || s.words.titles >= 200) {
				reason = SimilarTitles
			}
		}
	}
	return judgement{reason, math.Exp(points), a.weight == 0 || b.weight == 0 || titles.shared > 0.99}
}

// compareNumbers takes the row with the shorter number first.
func (s *scorer) compareNumbers(a, b *side, oneBrand bool) (Reason, float64) {
	shared := func(x *side) float64 { return distinctNumber * distinctiveness(x.number) }
	switch numbered, extra := len(a.number) > 0, len(b.number)-len(a.number); {
	case numbered && bytes.Equal(a.number, b.number) && a.brand != "" && a.brand == b.brand:
		return Ambiguous, sameNumber + shared(a)
	case numbered && bytes.Equal(a.number, b.number):
		return BrandsDiffer, sameNumber + shared(a)
	case numbered && extra <= 1 && oneBrand && len(a.number) <= maxClueNumber &&
		levenshtein.ComputeDistance(string(a.number), string(b.number)) == 1:
		return NearMiss, nearMiss
	case len(a.number) >= minStem && extra <= 2*maxAffix && bytes.Contains(b.number, a.number):
		return ShortAffix, shortAffix + shared(a)
	case s.inTitle(b, a):
		return NumberInTitle, numberInTitle + shared(b)
	case s.inTitle(a, b):
		return NumberInTitle, numberInTitle + shared(a)
	}
	return "", 0
}

func (s *scorer) shareCode(a, b *side) bool {
	return slices.ContainsFunc(a.words, func(w word) bool {
		return w.digits > 0 && w.digits < w.length && w.length >= minStem && s.words.count(w.hash) <= 6 && hasWord(b.words, w.hash)
	})
}

func hasWord(words []word, hash uint64) bool {
	return slices.ContainsFunc(words, func(w word) bool { return w.hash == hash })
}

// inTitle reports whether a's number is in b's title.
func (s *scorer) inTitle(a, b *side) bool {
	hash := wordHash(a.number)
	if len(a.number) < 3 || !bytes.ContainsAny(a.number, "0123456789") && s.words.count(hash) > 3 {
		return false
	}
	return hasWord(b.words, hash) || len(a.number) >= 5 && distinctiveness(a.number) > 0 && bytes.Contains(b.title, a.number)
}

// isSibling reports whether two codes look like neighbours in one maker's series.
func isSibling(a, b []byte) bool {
	if len(a) != len(b) || len(a) < minStem {
		return false
	}
	differ := 0
	for i := range a {
		if a[i] != b[i] {
			differ++
		}
	}
	return differ > 0 && (2*differ <= len(a) || len(bytes.Trim(a, "0123456789"))+len(bytes.Trim(b, "0123456789")) == 0)
}

func hasSibling(a, b *side) bool {
	at := 0
	for _, w := range b.words {
		if !w.joined {
			if at += int(w.length); w.digits > 0 && isSibling(a.number, b.title[at-int(w.length):at]) {
				return true
			}
		}
	}
	return false
}

// shareIn is the share of a number's four-character pieces that a text has.
func shareIn(number, text []byte) float64 {
	if len(number) <= minStem || len(number) > maxClueNumber || distinctiveness(number) == 0 {
		return 0
	}
	found := 0
	for i := minStem; i <= len(number); i++ {
		if bytes.Contains(text, number[i-minStem:i]) {
			found++
		}
	}
	return float64(found) / float64(len(number)-minStem+1)
}

// distinctiveness is how unlikely a number is to recur by chance.
func distinctiveness(number []byte) float64 {
	digits := 0
	for _, c := range number {
		if c-'0' < 10 {
			digits++
		}
	}
	if digits == 0 {
		return 0
	}
	return min(max(float64(len(number)+min(len(number)-digits, 2)-3)/5, 0), 1)
}

// compareBrands gives 1 if they agree, even loosely, -1 if they differ, and else 0.
func compareBrands(a, b *side) float64 {
	named := func(brand string, other *side) bool {
		return len(brand) > 1 && (strings.HasPrefix(other.brand, brand) || bytes.Contains(other.title, []byte(brand)))
	}
	switch {
	case a.brand != "" && a.brand == b.brand, named(a.brand, b), named(b.brand, a):
		return 1
	case a.brand == "" || b.brand == "":
		return 0
	}
	return -1
}

type titleComparison struct {
	shared           float64 // the lesser share of one title that the other has
	ownWords         float64 // about 0 to 1
	figures, colours bool    // each title has one that the other lacks
}

func compareTitles(a, b *side) titleComparison {
	if a.weight == 0 || b.weight == 0 {
		return titleComparison{}
	}
	const rareWord = 8 // the weight of a word in one title of 3,000
	c := titleComparison{shared: 1, ownWords: math.Inf(1), figures: true, colours: true}
	for _, sides := range [2][2]*side{{a, b}, {b, a}} {
		var shared, rarest float64
		var figure, colour bool
		for _, t := range sides[0].terms {
			if sides[1].hasTerm(t.hash) {
				shared += t.weight
			} else if !t.code {
				rarest, figure, colour = max(rarest, t.weight), figure || t.figure, colour || t.colour
			}
		}
		c = titleComparison{min(c.shared, shared/sides[0].weight), min(c.ownWords, rarest/rareWord), c.figures && figure, c.colours && colour}
	}
	return c
}
