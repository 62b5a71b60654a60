package review

import (
	"bytes"
	"math"
	"strings"

	"github.com/partmatch/partmatch/match/internal/batch"
)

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
	twoNumbers      = -1.4 // both rows state a number, and they are not equal
	sameBrand       = 0.8  // and as much against for different ones
	sharedTitle     = 1.3  // times the share of the longer title that the other has
	sharedCode      = 1.2  // both titles have one rare code
	ownWords        = -2.3 // times the rarity of a word that each title has and the other lacks
	differentFigure = -1.7
	differentColour = -4.0
	closePrice      = 0.7 // and as much against at half the price
	equalPrice      = 1.6
)

// A blend weighs those points against the likeness of two titles, which counts for more the fewer numbers are stated.
type blend struct{ baseline, points, likeness, shared, figures, colours float64 }

var (
	withNoNumber   = blend{baseline: -2.2, points: 0.55, likeness: 7.9}
	withOneNumber  = blend{baseline: -4.7, points: 0.8, likeness: 3.6, shared: 2.9, figures: -1, colours: -3.9}
	withTwoNumbers = blend{baseline: -1.3, points: 0.85, likeness: 1.5, shared: 1, figures: -0.4, colours: -2}
)

func blendFor(a, b *side) blend {
	switch {
	case a.statesNumber && b.statesNumber:
		return withTwoNumbers
	case a.statesNumber || b.statesNumber:
		return withOneNumber
	}
	return withNoNumber
}

func (w blend) of(points, likeness float64, titles titleComparison) float64 {
	sum := w.baseline + w.points*points + w.likeness*likeness + w.shared*titles.shared
	if titles.figures {
		sum += w.figures
	}
	if titles.colours {
		sum += w.colours
	}
	return sum
}

// A judgement is how much two rows look like one part.
type judgement struct {
	odds   float64
	Reason Reason
	// unopposed is true if the titles are missing or the same, so that numbers are all there is.
	unopposed bool
}

// A scorer is one goroutine's means of judging pairs. It keeps some rows prepared, since neighbours in a series meet the same others.
type scorer struct {
	*catalog
	first   side
	seconds [1 << 10]*side // by row
	row     batch.Matched  // the last that was prepared
	hashes  []uint32       // of its trigrams
}

func (s *scorer) sideFor(row uint32) *side {
	slot := &s.seconds[int(row)%len(s.seconds)]
	if *slot == nil {
		*slot = new(side)
	}
	return *slot
}

func (s *scorer) judge(i, j uint32) judgement {
	const sameTitle = 0.99
	a, b := s.prepare(&s.first, i), s.prepare(s.sideFor(j), j)
	if len(a.number) > len(b.number) {
		a, b = b, a
	}
	brands := compareBrands(a, b)
	titles := compareTitles(a, b)
	reason, points := s.compareNumbers(a, b, brands > 0 || a.brandless && b.brandless)
	points += baseline + sameBrand*brands + sharedTitle*titles.shared + ownWords*titles.ownWords
	if titles.colours {
		points += differentColour
	}
	if a.statesNumber && b.statesNumber && !bytes.Equal(a.number, b.number) {
		points += twoNumbers
	}
	if a.price > 0 && b.price > 0 && a.currency == b.currency {
		points += closePrice * closeness(a.price, b.price)
		if a.price == b.price {
			points += equalPrice
		}
	}
	if reason == noReason || reason == NearMiss { // no number is shared, so the rest must speak
		if titles.figures {
			points += differentFigure
		}
		if s.shareCode(a, b) {
			points += sharedCode
		}
		siblings := areSiblings(a, b)
		if siblings {
			points += siblingNumber
		} else {
			points += partOfNumber * sharedPieces(a, b)
		}
		if reason == noReason && s.titlesCanSpeak(a, b, titles) && (!siblings || !a.statesNumber && !b.statesNumber) {
			reason = SimilarTitles
		}
	}
	if a.weight > 0 && b.weight > 0 {
		points = blendFor(a, b).of(points, s.likeness(a, b), titles)
	}
	titlesAreMissing := a.weight == 0 && b.weight == 0 || min(a.weight, b.weight) == 0 && !areInSeries(a.number, b.number)
	unopposed := titlesAreMissing || titles.shared > sameTitle
	return judgement{math.Exp(points), reason, unopposed}
}

// closeness is 1 for equal prices, and falls to -1 where one is half the other.
func closeness(a, b float64) float64 { return max(4*min(a, b)/max(a, b)-3, -1) }

// titlesCanSpeak: only a catalog of some size shows a title to be rare enough to outweigh two numbers.
func (s *scorer) titlesCanSpeak(a, b *side, titles titleComparison) bool {
	const enoughTitles = 200
	if titles.shared == 0 || min(len(a.terms), len(b.terms)) < 2 {
		return false
	}
	return !a.statesNumber || !b.statesNumber || s.words.titles >= enoughTitles
}

// compareBrands gives 1 if they agree, even loosely, -1 if they differ, and else 0.
func compareBrands(a, b *side) float64 {
	switch {
	case a.brand != "" && a.brand == b.brand, b.names(a.brand), a.names(b.brand):
		return 1
	case a.brand == "" || b.brand == "":
		return 0
	}
	return -1
}

func (x *side) names(brand string) bool {
	return len(brand) > 1 && (strings.HasPrefix(x.brand, brand) || bytes.Contains(x.title, []byte(brand)))
}
