package review

import (
	"math"
	"slices"
)

// Titles are also compared by their runs of three characters, which no spacing or abbreviation can part. Rare runs weigh more.

type trigram struct {
	hash   uint32
	weight float64
}

const trigramLength = 3

// appendTrigrams takes a title without its separators.
func appendTrigrams(hashes []uint32, text []byte) []uint32 {
	for i := trigramLength; i <= len(text); i++ {
		hashes = append(hashes, uint32(text[i-3])<<16|uint32(text[i-2])<<8|uint32(text[i-1]))
	}
	return hashes
}

func (c *catalog) countTrigrams() *wordCounts {
	var hashes []uint32
	var text []byte
	return countInSample(&c.Table, func(title string, count func(hash uint64)) {
		text = text[:0]
		for _, char := range []byte(title[:min(len(title), maxTitle)]) {
			if folded[char] > insideCode {
				text = append(text, folded[char])
			}
		}
		hashes = appendTrigrams(hashes[:0], text)
		for _, hash := range hashes {
			count(uint64(hash))
		}
	})
}

// trigramsOf returns them in order, with weights whose squares add up to 1.
func (s *scorer) trigramsOf(x *side) []trigram {
	if len(x.trigrams) > 0 {
		return x.trigrams
	}
	counts := s.trigrams()
	s.hashes = appendTrigrams(appendTrigrams(s.hashes[:0], x.title), x.number)
	sortFew(s.hashes)
	squares := 0.0
	for _, hash := range slices.Compact(s.hashes) {
		weight := counts.weight(uint64(hash))
		x.trigrams = append(x.trigrams, trigram{hash, weight})
		squares += weight * weight
	}
	length := math.Sqrt(squares)
	for i := range x.trigrams {
		x.trigrams[i].weight /= length
	}
	return x.trigrams
}

// likeness is the cosine of two titles, from 0 to 1.
func (s *scorer) likeness(a, b *side) (cosine float64) {
	x, y := s.trigramsOf(a), s.trigramsOf(b)
	for i, j := 0, 0; i < len(x) && j < len(y); {
		own, other := x[i].hash, y[j].hash
		if own == other {
			cosine += x[i].weight * y[j].weight
		}
		i, j = i+oneIf(own <= other), j+oneIf(other <= own)
	}
	return cosine
}

// oneIf needs no branch, which the processor would often guess wrongly.
func oneIf(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

// sortFew is slices.Sort. Of a few dozen numbers in no order, it is quicker to pass each along the whole row
// than to guess wrongly where it will stop.
func sortFew(numbers []uint32) {
	const few = 48
	if len(numbers) > few {
		slices.Sort(numbers)
		return
	}
	for i, moving := range numbers {
		for j, resting := range numbers[:i] {
			numbers[j], moving = min(resting, moving), max(resting, moving)
		}
		numbers[i] = moving
	}
}
