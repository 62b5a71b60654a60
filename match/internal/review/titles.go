package review

import "github.com/partmatch/partmatch/match/internal/rules"

type titleComparison struct {
	shared           float64 // the lesser share of one title that the other has
	ownWords         float64 // about 0 to 1
	figures, colours bool    // each title has one that the other lacks
}

func compareTitles(a, b *side) titleComparison {
	if a.weight == 0 || b.weight == 0 {
		return titleComparison{}
	}
	x, y := a.titleBeside(b), b.titleBeside(a)
	return titleComparison{
		shared:   min(x.shared, y.shared, 1),
		ownWords: min(x.ownWords, y.ownWords),
		figures:  x.figures && y.figures,
		colours:  x.colours && y.colours,
	}
}

// titleBeside is one half of compareTitles.
func (x *side) titleBeside(other *side) (c titleComparison) {
	const rareWord = 8 // the weight of a word in one title of 3,000
	for _, t := range x.terms {
		switch {
		case other.hasTerm(t.hash):
			c.shared += t.weight
		case !t.code:
			c.ownWords = max(c.ownWords, t.weight/rareWord)
			c.figures = c.figures || t.figure
			c.colours = c.colours || t.colour
		}
	}
	c.shared /= x.weight
	return c
}

func isColour(word []byte) bool {
	_, ok := rules.Colour(string(word))
	return ok
}
