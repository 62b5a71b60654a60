package review

import (
	"cmp"
	"math"
	"slices"
)

// Titles are also compared by their runs of three characters, which no spacing or abbreviation can part. Rare runs weigh more.

type trigram struct {
	hash   uint64
	weight float64
}

const trigramLength = 3

// eachTrigram takes a title without its separators.
func eachTrigram(text []byte, do func(hash uint64)) {
	for i := trigramLength; i <= len(text); i++ {
		do(uint64(text[i-3])<<16 | uint64(text[i-2])<<8 | uint64(text[i-1]))
	}
}

func (c *catalog) countTrigrams() wordCounts {
	var text []byte
	return countInSample(&c.Table, func(title string, count func(hash uint64)) {
		text = text[:0]
		for _, char := range []byte(title[:min(len(title), maxTitle)]) {
			if folded[char] > insideCode {
				text = append(text, folded[char])
			}
		}
		eachTrigram(text, count)
	})
}

// trigramsOf returns them in order, with weights whose squares add up to 1.
func (s *scorer) trigramsOf(x *side) []trigram {
	if len(x.trigrams) > 0 {
		return x.trigrams
	}
	counts := s.trigrams()
	add := func(hash uint64) { x.trigrams = append(x.trigrams, trigram{hash, counts.weight(hash)}) }
	eachTrigram(x.title, add)
	eachTrigram(x.number, add)
	slices.SortFunc(x.trigrams, func(a, b trigram) int { return cmp.Compare(a.hash, b.hash) })
	x.trigrams = slices.Compact(x.trigrams)
	squares := 0.0
	for _, t := range x.trigrams {
		squares += t.weight * t.weight
	}
	for i := range x.trigrams {
		x.trigrams[i].weight /= math.Sqrt(squares)
	}
	return x.trigrams
}

// likeness is the cosine of two titles, from 0 to 1.
func (s *scorer) likeness(a, b *side) (cosine float64) {
	x, y := s.trigramsOf(a), s.trigramsOf(b)
	for len(x) > 0 && len(y) > 0 {
		switch {
		case x[0].hash < y[0].hash:
			x = x[1:]
		case x[0].hash > y[0].hash:
			y = y[1:]
		default:
			cosine += x[0].weight * y[0].weight
			x, y = x[1:], y[1:]
		}
	}
	return cosine
}
